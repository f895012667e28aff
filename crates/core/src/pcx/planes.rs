//! From padded planes to pixels.

use std::array::from_fn;

use super::header::{Header, Layout};

/// The pixels of the decoded `rows`.
pub(super) fn merge(header: &Header, mut rows: Vec<u8>) -> Vec<u8> {
    let &Header { width, height, plane_bytes, .. } = header;
    match header.layout {
        Layout::Bytes { planes: 1 } if plane_bytes == width => rows,
        Layout::Bytes { planes: 1 } => {
            for y in 1..height {
                rows.copy_within(y * plane_bytes..y * plane_bytes + width, y * width);
            }
            rows.truncate(width * height);
            rows
        }
        Layout::Bytes { planes: 3 } => interleave::<3>(header, rows),
        Layout::Bytes { .. } => interleave::<4>(header, rows),
        Layout::Bits { bits, planes } => spread(header, &rows, bits, planes),
    }
}

/// Brings each pixel's channels together, in place: a row never grows.
fn interleave<const CHANNELS: usize>(header: &Header, mut rows: Vec<u8>) -> Vec<u8> {
    let &Header { width, height, plane_bytes, .. } = header;
    let mut row = vec![0; CHANNELS * plane_bytes];
    for y in 0..height {
        row.copy_from_slice(&rows[y * CHANNELS * plane_bytes..][..CHANNELS * plane_bytes]);
        let planes: [_; CHANNELS] = from_fn(|channel| &row[channel * plane_bytes..][..width]);
        let pixels = &mut rows.as_chunks_mut::<CHANNELS>().0[y * width..][..width];
        for x in 0..width {
            pixels[x] = from_fn(|channel| planes[channel][x]);
        }
    }
    rows.truncate(CHANNELS * width * height);
    rows
}

/// Gives each index a byte, up to eight at a time. The next store overwrites any excess.
fn spread(header: &Header, rows: &[u8], bits: usize, planes: usize) -> Vec<u8> {
    let &Header { width, height, plane_bytes, .. } = header;
    let indices = |byte: usize| from_fn(|x| (byte << (x * bits)) as u8 >> (8 - bits));
    let words: [u64; 256] = from_fn(|byte| u64::from_le_bytes(indices(byte)));
    let mut pixels = vec![0; width * height + 8];
    for (y, row) in rows.chunks_exact(header.row_bytes()).enumerate() {
        for (at, x) in (0..width).step_by(8 / bits).enumerate() {
            let plane =
                |number: usize| words[usize::from(row[number * plane_bytes + at])] << number;
            let word: u64 = (0..planes).map(plane).sum();
            pixels[y * width + x..][..8].copy_from_slice(&word.to_le_bytes());
        }
    }
    pixels.truncate(width * height);
    pixels
}
