use texel13_core::pcx::{self, Colours, Image};

use crate::{Indexed, Picture, Result, Warning};

pub(super) fn read(file: &[u8]) -> Result<Picture> {
    let Image { width, height, pixels, colours } = pcx::decode(file)?;
    Ok(match colours {
        Colours::Indexed { palette, count, missing } => Picture {
            warning: missing.then_some(Warning::NoPalette),
            ..Indexed::new(width, height, pixels, &palette.0[..count]).into()
        },
        Colours::Rgb | Colours::Rgba => Picture::true_colour(width, height, pixels),
    })
}
