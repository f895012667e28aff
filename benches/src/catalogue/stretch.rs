//! Stretching, and expanding indices to colours.

use anyhow::Result;
use texel13::{Backend, Expander, Kernel, PixelFormat, Rect, Stretch, seam::clone_box};
use texel13_timing::{Effort, Size};

use super::input::Look;
use super::{FULL_HD, HD, Input, Source, UHD, VGA, Workload};
use crate::Draw;

pub(super) fn workloads() -> Vec<Workload> {
    let stretch = |name, about, look| {
        Workload::new(name, about, Kernel::Stretch, move |input, backend| {
            let (texture, backend) = (input.texture_for(look)?, clone_box(backend));
            let stretch = Stretch::to(Rect::new(0, 0, input.size.0 as u32, input.size.1 as u32));
            Ok(input.styled(look, move |target, _| stretch.draw(&backend, target, &texture)))
        })
    };
    let palette = Workload::new("palette", "Indices to RGBA", Kernel::LookUp, palette);
    vec![
        stretch("stretch", "A 256×256 picture stretched over the frame", Look::Plain)
            .also_at(Effort::Full, &[UHD])
            .also_at_odd_sizes(),
        stretch("stretch-vga", "A 320×200 picture enlarged", Look::Plain)
            .reading(Source::Texture(VGA))
            .at(Effort::Full, &[FULL_HD]),
        stretch("stretch-down", "A 1920×1080 picture reduced", Look::Plain)
            .reading(Source::Texture(FULL_HD))
            .at(Effort::Quick, &[VGA, HD]),
        stretch("stretch-unaligned", "A stretch at an odd address and stride", Look::Plain)
            .unaligned("stretch"),
        stretch("stretch-transparent", "A stretch with holes", Look::Transparent).beside("stretch"),
        stretch("stretch-light", "A stretch at one light level", Look::Lit).beside("stretch"),
        Workload::new("sprites", "24×24 sprites stretched to 32×32", Kernel::Stretch, sprites)
            .reading(Source::Texture(Size(24, 24)))
            .at(Effort::Quick, &[VGA]),
        Workload { bytes_per_pixel: 4, ..palette.reading(Source::Frame).also_at_odd_sizes() },
    ]
}

/// The top left corners of the squares with this side that cover a frame.
pub(super) fn squares(Size(width, height): Size, side: usize) -> impl Iterator<Item = (i32, i32)> {
    let starts = move |length: usize| (0..length as i32).step_by(side);
    starts(height).flat_map(move |y| starts(width).map(move |x| (x, y)))
}

fn sprites(input: &Input, backend: &dyn Backend) -> Result<Draw> {
    let (texture, backend) = (input.texture.clone(), clone_box(backend));
    Ok(Box::new(move |canvas| {
        let (corners, mut frame) = (squares(canvas.size, 32), canvas.frame()?);
        for (x, y) in corners {
            Stretch::to(Rect::new(x, y, 32, 32)).draw(&backend, &mut frame, &texture)?;
        }
        Ok(())
    }))
}

fn palette(input: &Input, backend: &dyn Backend) -> Result<Draw> {
    let expander = Expander::new(backend, &input.palette, PixelFormat::Rgba);
    let indices = input.texture.clone();
    Ok(Box::new(move |canvas| {
        Ok(expander.to_bytes(&indices, canvas.bytes(), 4 * indices.width())?)
    }))
}
