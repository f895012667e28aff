//! A plane deformation of one's own. A table can give each pixel any texel, and the tunnel's
//! kernels draw it. This one writes `deformation.gif`.
#![forbid(unsafe_code)]

use std::f64::consts::TAU;

use texel13::files::Recording;
use texel13::{Auto, Frame, Offset, Palette, Remap, Table, Texture};

const FRAMES: i64 = 64;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // A tunnel whose cross-section is a flower, and which twists as it recedes.
    let table = Table::from_fn(320, 200, |x, y| {
        let (x, y) = (x as f64 - 159.5, y as f64 - 99.5);
        let angle = y.atan2(x);
        let depth = 5000.0 * (1.0 + 0.25 * (5.0 * angle).cos()) / x.hypot(y);
        // Going through `i64` wraps, where `as u8` alone would saturate.
        (depth as i64 as u8, (256.0 * angle / TAU + depth / 4.0).floor() as i64 as u8)
    })?;
    let texture = Texture::from_fn(256, 256, |x, y| (4 * (x ^ y)) as u8)?;
    let palette = Palette::from_fn(|index| {
        // Up and down again, so that the colours can cycle without a seam.
        let heat = 2 * index.min(255 - index);
        [heat, heat / 2, 96 - heat / 4]
    });

    let mut flower = Remap::new(&Auto::new(), &table, &texture);
    let mut frame = Frame::new(320, 200)?;
    let mut gif = Recording::new(FRAMES as u64).to_file("deformation.gif")?;
    for k in 0..FRAMES {
        flower.draw(&mut frame, Offset::new(k, 0))?;
        gif.push(&frame, &palette.cycled(0..=255, 4 * k))?;
    }
    Ok(gif.finish()?)
}
