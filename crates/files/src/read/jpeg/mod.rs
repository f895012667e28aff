mod scan;

use std::io::Cursor;

use image::DynamicImage;
use image::metadata::Orientation;
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::{CUT_SHORT, ON_TRUST, check_promise};
use crate::picture::Pixels;
use crate::{Error, Picture, Result};

/// A block of 8×8 pixels takes at least a bit.
const PIXELS_PER_BYTE: usize = 64 * 8;

pub(super) fn read(file: &[u8]) -> Result<Picture> {
    // Unless it is strict, the decoder makes up whatever the file lacks.
    let options = DecoderOptions::default().set_strict_mode(true);
    let options = options.set_max_width(usize::MAX).set_max_height(usize::MAX);
    let mut decoder = JpegDecoder::new_with_options(Cursor::new(file), options);
    decoder.decode_headers().map_err(damaged)?;
    let (width, height) = decoder.dimensions().unwrap_or_default();
    check_promise(width, height, file, PIXELS_PER_BYTE)?;
    let doubtful = width * height > ON_TRUST
        || decoder.buffers_all_coefficients() == Some(true)
        || !file.ends_with(&[0xff, scan::END_OF_IMAGE]);
    if doubtful && scan::is_cut_short(file) {
        return Err(damaged(CUT_SHORT));
    }

    let mut picture = Picture::true_colour(width, height, decoder.decode().map_err(damaged)?);
    // Cameras store what the sensor saw, and a note on which way is up.
    let orientation = decoder.exif().and_then(|exif| Orientation::from_exif_chunk(exif));
    if let (Some(orientation), Pixels::TrueColour(image)) = (orientation, &mut picture.pixels) {
        let mut upright = DynamicImage::from(std::mem::take(image));
        upright.apply_orientation(orientation);
        *image = upright.into_rgba8();
    }
    Ok(picture)
}

fn damaged(detail: impl std::fmt::Display) -> Error {
    super::damaged("JPEG", detail.to_string().replace("[strict-mode]:", "").replace('"', ""))
}
