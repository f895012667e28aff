//! From padded planes to pixels.

use super::header::{Header, Layout};

/// The pixels of the decoded `rows`.
pub(super) fn merge(header: &Header, mut rows: Vec<u8>) -> Vec<u8> {
    let &Header { width, height, plane_bytes, .. } = header;
    match header.layout {
        Layout::Bytes { planes: 1 } => {
            if plane_bytes > width {
                (1..height).for_each(|y| {
                    rows.copy_within(y * plane_bytes..y * plane_bytes + width, y * width)
                });
                rows.truncate(width * height);
            }
            rows
        }
        Layout::Bytes { planes } => each_plane(header, &rows, planes, |pixels, channel, plane| {
            for (pixel, &byte) in pixels.chunks_exact_mut(planes).zip(plane) {
                pixel[channel] = byte;
            }
        }),
        Layout::Bits { bits, .. } => each_plane(header, &rows, 1, |pixels, place, plane| {
            for (pixels, &byte) in pixels.chunks_mut(8 / bits).zip(plane) {
                for (x, pixel) in pixels.iter_mut().enumerate() {
                    *pixel |= (byte << (x * bits)) >> (8 - bits) << place;
                }
            }
        }),
    }
}

/// Calls `add(pixels of a row, number of the plane, plane)` for every plane of every row.
fn each_plane(
    header: &Header,
    rows: &[u8],
    bytes_per_pixel: usize,
    add: impl Fn(&mut [u8], usize, &[u8]),
) -> Vec<u8> {
    let pitch = header.width * bytes_per_pixel;
    let mut pixels = vec![0; pitch * header.height];
    for (pixels, row) in pixels.chunks_exact_mut(pitch).zip(rows.chunks_exact(header.row_bytes())) {
        for (number, plane) in row.chunks_exact(header.plane_bytes).enumerate() {
            add(pixels, number, plane);
        }
    }
    pixels
}
