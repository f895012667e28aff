use anyhow::Result;
use fast_image_resize::images::{TypedImage, TypedImageRef};
use fast_image_resize::pixels::U8;
use fast_image_resize::{ResizeAlg, ResizeOptions, Resizer};
use texel13_timing::{Role, Size};

use crate::catalogue::{Input, Workload};
use crate::{Draw, Heat};

/// Enters the crate that can do this workload, if there is one.
pub fn enter(workload: &Workload, heat: &mut Heat) -> Result<()> {
    let (label, mut draw) = match workload.name.as_str() {
        "stretch" | "stretch-vga" | "stretch-down" => ("fast_image_resize", resize(&heat.input)),
        "pcx-noisy" | "pcx-flat" => ("pcx-crate", decode(&heat.input)),
        _ => return Ok(()),
    };
    let theirs = heat.canvas.show(&mut draw, 0)?;
    let equal = theirs.iter().zip(&heat.expected[0]).filter(|(a, b)| a == b).count();
    let share = equal as f64 / theirs.len() as f64;
    heat.enter_unchecked(label, Role::Peer, draw).equal = Some(share);
    Ok(())
}

fn resize(input: &Input) -> Draw {
    let (texture, Size(width, height)) = (input.texture.clone(), input.size);
    let (mut resizer, options) =
        (Resizer::new(), ResizeOptions::new().resize_alg(ResizeAlg::Nearest));
    Box::new(move |canvas| {
        let (across, down) = (texture.width() as u32, texture.height() as u32);
        let source = TypedImageRef::<U8>::from_buffer(across, down, texture.texels())?;
        let mut target = TypedImage::from_buffer(width as u32, height as u32, canvas.bytes())?;
        Ok(resizer.resize_typed(&source, &mut target, &options)?)
    })
}

/// Only the pixels, into output that is already allocated.
fn decode(input: &Input) -> Draw {
    let (file, Size(width, _)) = (input.data.clone(), input.size);
    Box::new(move |canvas| {
        let mut reader = pcx::Reader::from_mem(&file)?;
        Ok(canvas.bytes().chunks_mut(width).try_for_each(|row| reader.next_row_paletted(row))?)
    })
}
