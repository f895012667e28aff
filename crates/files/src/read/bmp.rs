use std::collections::HashMap;
use std::io::Cursor;

use image::ImageDecoder;
use image::codecs::bmp::BmpDecoder;

use super::{ON_TRUST, check_promise, check_size};
use crate::{Error, Indexed, Picture, Result};

/// Run-length encoding packs at most 255 pixels into two bytes.
const PIXELS_PER_BYTE: usize = 128;

pub(super) fn read(file: &[u8]) -> Result<Picture> {
    check_header(file)?;
    let decoder = BmpDecoder::new(Cursor::new(file)).map_err(damaged)?;
    let (width, height) = (decoder.dimensions().0 as usize, decoder.dimensions().1 as usize);
    check_promise(width, height, file, PIXELS_PER_BYTE)?;
    let palette = decoder.get_palette().map(<[_]>::to_vec);
    let mut bytes = vec![0; decoder.total_bytes() as usize];
    decoder.read_image(&mut bytes).map_err(damaged)?;
    let indexed = palette.and_then(|palette| on_palette(width, height, &bytes, &palette));
    Ok(indexed.map_or_else(|| Picture::true_colour(width, height, bytes), Picture::from))
}

/// Checks that the file is as long as a Windows header says. The decoder would find out only
/// after filling its buffer.
fn check_header(file: &[u8]) -> Result<()> {
    let Some(header) = file.first_chunk::<38>() else { return Ok(()) };
    let field = |at: usize| i32::from_le_bytes(std::array::from_fn(|byte| header[at + byte]));
    let [start, header_length, width, height, compression, packed_length] =
        [10, 14, 18, 22, 30, 34].map(|at| field(at).unsigned_abs() as usize);
    if header_length < 40 {
        return Ok(());
    }
    check_size(width, height)?;
    let needed = match compression {
        0 | 3 => (width * usize::from(header[28])).div_ceil(8).saturating_mul(height),
        _ if width * height > ON_TRUST => packed_length,
        _ => 0,
    };
    if start.saturating_add(needed) > file.len() {
        return Err(Error::CannotHold { width, height, length: file.len() });
    }
    Ok(())
}

/// The decoder gives colours, and a palette padded with black: find the indices again.
fn on_palette(width: usize, height: usize, rgb: &[u8], palette: &[[u8; 3]]) -> Option<Indexed> {
    let index_of: HashMap<_, _> = palette.iter().zip(0..=255u8).rev().collect();
    let indices = rgb.as_chunks().0.iter().map(|colour| index_of.get(colour).copied());
    let count = palette.iter().rposition(|&colour| colour != [0; 3]).map_or(0, |last| last + 1);
    Some(Indexed::new(width, height, indices.collect::<Option<_>>()?, &palette[..count]))
}

fn damaged(detail: impl std::fmt::Display) -> Error {
    super::damaged("BMP", detail)
}
