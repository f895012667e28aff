use std::io::Cursor;

use png::{ColorType, Decoder, Reader, Transformations};

use super::{ON_TRUST, check_promise};
use crate::{Error, Indexed, Picture, Result, Warning};

/// Deflate packs at most 1032 bytes into one, and a byte holds at most eight pixels.
const PIXELS_PER_BYTE: usize = 1032 * 8;

pub(super) fn read(file: &[u8]) -> Result<Picture> {
    let mut reader = open(file)?;
    let (width, height) = (reader.info().width as usize, reader.info().height as usize);
    let length = reader.output_buffer_size().ok_or(Error::Size { width, height })?;
    if length > 4 * ON_TRUST {
        let mut trial = open(file)?;
        while trial.next_row().map_err(damaged)?.is_some() {}
    }
    let mut bytes = vec![0; length];
    let frame = reader.next_frame(&mut bytes).map_err(damaged)?;

    let info = reader.info();
    let picture = if frame.color_type == ColorType::Indexed {
        let colours = info.palette.as_deref().ok_or_else(|| damaged("it has no palette"))?;
        let indices = unpack(bytes, frame.line_size, width, frame.bit_depth as usize);
        let mut picture = Indexed::new(width, height, indices, colours.as_chunks().0);
        let stored = info.trns.as_deref().unwrap_or_default();
        picture.alpha.iter_mut().zip(stored).for_each(|(alpha, &stored)| *alpha = stored);
        picture.into()
    } else {
        Picture::true_colour(width, height, bytes)
    };
    let animated = info.animation_control.is_some_and(|control| control.num_frames > 1);
    Ok(Picture { warning: animated.then_some(Warning::FirstFrameOnly), ..picture })
}

/// A reader of indices as they are stored, or of colours in eight bits a channel.
fn open(file: &[u8]) -> Result<Reader<Cursor<&[u8]>>> {
    let mut decoder = Decoder::new(Cursor::new(file));
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info().map_err(damaged)?;
    check_promise(header.width as usize, header.height as usize, file, PIXELS_PER_BYTE)?;
    if header.color_type != ColorType::Indexed {
        decoder.set_transformations(Transformations::normalize_to_color8());
    }
    decoder.read_info().map_err(damaged)
}

/// A byte for each index, from rows of `bits` bits an index.
fn unpack(rows: Vec<u8>, row_bytes: usize, width: usize, bits: usize) -> Vec<u8> {
    if bits == 8 {
        return rows;
    }
    let index = |row: &[u8], x: usize| (row[x * bits / 8] << (x * bits % 8)) >> (8 - bits);
    rows.chunks(row_bytes).flat_map(|row| (0..width).map(move |x| index(row, x))).collect()
}

fn damaged(detail: impl std::fmt::Display) -> Error {
    super::damaged("PNG", detail)
}
