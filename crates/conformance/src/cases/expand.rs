use proptest::prelude::*;
use texel13_core::{Expander, Palette, PixelFormat, Result, View};

use super::{Case, Job};
use crate::inputs::{Canvas, Picture, noise, seed};

#[derive(Debug)]
pub struct ExpandCase {
    /// In pixels of the output, but for its padding and skew.
    canvas: Canvas,
    format: PixelFormat,
    scale: usize,
    source_padding: usize,
    seed: u64,
}

pub fn cases(canvas: Canvas) -> impl Strategy<Value = ExpandCase> {
    use PixelFormat::{Bgra, Rgb, Rgba, Xrgb};
    let scale = prop_oneof![2 => Just(1), 1 => 2..=9usize];
    let padding = prop_oneof![Just(0), 0..40usize];
    (proptest::sample::select(&[Rgb, Rgba, Bgra, Xrgb]), scale, padding, seed()).prop_map(
        move |(format, scale, source_padding, seed)| ExpandCase {
            canvas,
            format,
            scale,
            source_padding,
            seed,
        },
    )
}

impl Case for ExpandCase {
    fn job(&self) -> Result<Job<'_>> {
        let Self { canvas, format, scale, source_padding, seed } = *self;
        let (width, height) = (canvas.width.div_ceil(scale), canvas.height.div_ceil(scale));
        let indices = Picture { width, height, seed }.texels(width + source_padding, None);
        let colours = noise(!seed, 3 * 256);
        let palette = Palette::from_fn(|index| colours.as_chunks().0[usize::from(index)]);
        let output = Canvas {
            width: width * scale * format.bytes_per_pixel(),
            height: height * scale,
            ..canvas
        };
        Ok(Box::new(move |backend| {
            let expander = Expander::new(backend, &palette, format).with_scale(scale)?;
            let frame = View::new(&indices, width, height, width + source_padding)?;
            Ok(vec![output.write(|bytes, pitch| expander.to_bytes(frame, bytes, pitch))?])
        }))
    }
}
