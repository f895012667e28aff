//! The palette and the pictures.

use texel13::{Palette, Texture};

/// The width and height of every picture.
pub const SIDE: usize = 64;
pub const CLEAR: u8 = 0;
/// Places in the list of [`pictures`].
pub const DOOR: usize = 2;
pub const GEM: usize = 3;

// Four ramps of 64 shades, each named by its first index.
const GREY: u8 = 0;
const RED: u8 = 64;
const BLUE: u8 = 128;
const GOLD: u8 = 192;

pub fn palette() -> Palette {
    let ramps = [[200, 200, 210], [230, 100, 70], [80, 130, 240], [255, 210, 80]];
    Palette::from_fn(|index| {
        ramps[usize::from(index / 64)].map(|full| (full * u32::from(index % 64) / 63) as u8)
    })
}

/// Everything that stands upright.
pub fn pictures() -> texel13::Result<[Texture; 4]> {
    Ok([bricks(RED)?, bricks(BLUE)?, door()?, gem()?])
}

pub fn paving() -> texel13::Result<Texture> {
    bricks(GREY)
}

fn bricks(ramp: u8) -> texel13::Result<Texture> {
    Texture::from_fn(SIDE, SIDE, |x, y| match ((x + y / 16 * 16) % 32, y % 16) {
        (0, _) | (_, 0) => GREY + 10,
        (1, _) | (_, 1) => ramp + 56,
        _ => ramp + 38 + ((x * 7 + y * 13 + x * y) % 7) as u8,
    })
}

fn door() -> texel13::Result<Texture> {
    Texture::from_fn(SIDE, SIDE, |x, y| match (x, y) {
        (4..60, 26..38) if (x + y) / 6 % 2 == 0 => GOLD + 58,
        (4..60, 26..38) => GREY + 8,
        (4..60, 4..60) => GREY + 48 - (x % 14) as u8,
        _ => GREY + 24,
    })
}

fn gem() -> texel13::Result<Texture> {
    Texture::from_fn(SIDE, SIDE, |x, y| match 3 * x.abs_diff(32) + 2 * y.abs_diff(32) {
        0..60 => GOLD + 63 - 14 * u8::from(x >= 32) - 10 * u8::from(y >= 32),
        _ => CLEAR,
    })
}
