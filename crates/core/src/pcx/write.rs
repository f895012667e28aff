//! Writing, for the strictest reader: even rows, and runs that end with their plane.

use super::colours::MARKER;
use super::{Error, MAX_SIDE, header, runs, size_is_valid};
use crate::{Palette, View};

/// A 256-colour PCX file of a frame, a texture or a [`View`].
pub fn encode<'a>(picture: impl Into<View<'a>>, palette: &Palette) -> Result<Vec<u8>, Error> {
    let picture = picture.into();
    let mut file = encode_planes(picture.width(), picture.height(), 1, |y, _, plane| {
        plane.copy_from_slice(picture.row(y));
    })?;
    file.push(MARKER);
    file.extend(palette.0.as_flattened());
    Ok(file)
}

/// A true-colour PCX file of rows of red, green and blue, top first and without padding.
pub fn encode_rgb(width: usize, height: usize, pixels: &[[u8; 3]]) -> Result<Vec<u8>, Error> {
    if width.checked_mul(height) != Some(pixels.len()) {
        return Err(Error::Length { length: pixels.len(), width, height });
    }
    encode_planes(width, height, 3, |y, channel, plane| {
        for (byte, pixel) in plane.iter_mut().zip(&pixels[y * width..]) {
            *byte = pixel[channel];
        }
    })
}

/// The header and the pixel data, whose bytes come from `fill(row, number of the plane, plane)`.
fn encode_planes(
    width: usize,
    height: usize,
    planes: u8,
    fill: impl Fn(usize, usize, &mut [u8]),
) -> Result<Vec<u8>, Error> {
    if !size_is_valid(width, height) {
        return Err(Error::Size { width, height });
    }
    let mut plane = vec![0; width.next_multiple_of(2).min(MAX_SIDE)];
    let mut file = header::write(width, height, planes, plane.len());
    for y in 0..height {
        for number in 0..planes.into() {
            fill(y, number, &mut plane[..width]);
            runs::pack(&plane, &mut file);
        }
    }
    Ok(file)
}
