use gif::{DecodeOptions, Decoder, Frame};

use super::{CUT_SHORT, ON_TRUST, check_promise};
use crate::{Error, Indexed, Picture, Result, Warning};

/// A code of 12 bits stands for at most 4096 pixels.
const PIXELS_PER_BYTE: usize = 4096 * 8 / 12;

pub(super) fn read(file: &[u8]) -> Result<Picture> {
    let (mut decoder, frame) = open(file)?;
    let [left, top, columns, rows] =
        [frame.left, frame.top, frame.width, frame.height].map(usize::from);
    // As in browsers, the screen grows to hold its first frame.
    let width = usize::from(decoder.width()).max(left + columns);
    let height = usize::from(decoder.height()).max(top + rows);
    check_promise(width, height, file, PIXELS_PER_BYTE)?;
    check_promise(columns, rows, file, PIXELS_PER_BYTE)?;
    if columns * rows > ON_TRUST {
        let (mut trial, mut row) = (open(file)?.0, vec![0; columns]);
        for _ in 0..rows {
            if !trial.fill_buffer(&mut row).map_err(damaged)? {
                return Err(damaged(CUT_SHORT));
            }
        }
    }

    let colours = decoder.palette().map_err(damaged)?.to_vec();
    let mut part = vec![0; columns * rows];
    decoder.read_into_buffer(&mut part).map_err(damaged)?;
    let background = frame.transparent.unwrap_or(decoder.bg_color().unwrap_or(0) as u8);
    let mut indices = vec![background; width * height];
    for (row, part) in indices.chunks_mut(width).skip(top).zip(part.chunks(columns)) {
        row[left..left + columns].copy_from_slice(part);
    }

    let picture = Indexed::new(width, height, indices, colours.as_chunks().0);
    let animated = matches!(decoder.next_frame_info(), Ok(Some(_)));
    let warning = animated.then_some(Warning::FirstFrameOnly);
    Ok(Picture { warning, ..picture.with_transparent(frame.transparent).into() })
}

/// A decoder at the pixels of the first frame, and that frame's description.
fn open(file: &[u8]) -> Result<(Decoder<&[u8]>, Frame<'static>)> {
    let mut decoder = DecodeOptions::new().read_info(file).map_err(damaged)?;
    let frame = decoder.next_frame_info().map_err(damaged)?.cloned();
    Ok((decoder, frame.ok_or_else(|| damaged("it has no frame"))?))
}

fn damaged(detail: impl std::fmt::Display) -> Error {
    super::damaged("GIF", detail)
}
