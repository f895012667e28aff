use std::io::Cursor;

use image::ImageDecoder;
use image::codecs::bmp::BmpDecoder;

use super::{CUT_SHORT, ON_TRUST, check_size};
use crate::{Error, Indexed, Picture, Result};

pub(super) fn read(file: &[u8]) -> Result<Picture> {
    let header = Header::read(file, file.len())?;
    let Header { width, height, .. } = header;
    let packed_rows = || header.count_packed_rows(&file[header.start..]);
    if header.packed && width * height > ON_TRUST && packed_rows() < height {
        return Err(damaged(CUT_SHORT));
    }
    let decoder = BmpDecoder::new(Cursor::new(file)).map_err(damaged)?;
    if let Some(colours) = decoder.get_palette() {
        return Ok(indexed(file, &header, colours)?.into());
    }
    let has_alpha = decoder.color_type().has_alpha();
    let mut bytes = pixels(decoder)?;
    // Some programs declare an alpha channel and leave it zero, which would hide the picture.
    if has_alpha && bytes.iter().skip(3).step_by(4).all(|&alpha| alpha == 0) {
        bytes.iter_mut().skip(3).step_by(4).for_each(|alpha| *alpha = 255);
    }
    Ok(Picture::true_colour(width, height, bytes))
}

/// The decoder gives only colours. With a grey ramp for a palette, those are the indices.
fn indexed(file: &[u8], header: &Header, colours: &[[u8; 3]]) -> Result<Indexed> {
    let mut ramped = file.to_vec();
    let palette = ramped.get_mut(header.end..header.start).unwrap_or_default();
    let entries = palette.chunks_exact_mut(header.entry_length).take(1 << header.bits);
    let count = entries.zip(0..=255).map(|(entry, index)| entry.fill(index)).count();
    if count == 0 {
        return Err(damaged("it has no palette"));
    }
    let greys = pixels(BmpDecoder::new(Cursor::new(&*ramped)).map_err(damaged)?)?;
    let indices = greys.into_iter().step_by(3).collect();
    Ok(Indexed::new(header.width, header.height, indices, &colours[..count]))
}

fn pixels(decoder: BmpDecoder<Cursor<&[u8]>>) -> Result<Vec<u8>> {
    let mut bytes = vec![0; decoder.total_bytes() as usize];
    decoder.read_image(&mut bytes).map_err(damaged)?;
    Ok(bytes)
}

/// What the decoder does not tell of a header.
pub(super) struct Header {
    width: usize,
    height: usize,
    bits: usize,
    /// Whether the rows are run-length encoded.
    packed: bool,
    /// Where the header ends and the palette starts.
    end: usize,
    /// The bytes of a colour in the palette.
    entry_length: usize,
    /// Where the pixels start.
    start: usize,
}

impl Header {
    /// Also checks that a file of this `length` has room for the pixels. The decoder would find
    /// out only after taking a buffer for them.
    pub fn read(head: &[u8], length: usize) -> Result<Self> {
        let bytes = head.first_chunk::<34>().ok_or_else(|| damaged("the header is not whole"))?;
        let word = |at: usize| usize::from(u16::from_le_bytes([bytes[at], bytes[at + 1]]));
        // A negative height marks rows that are stored top first.
        let long = |at: usize| ((word(at) | word(at + 2) << 16) as i32).unsigned_abs() as usize;
        let (width, height, bits, compression, entry_length) = match long(14) {
            // OS/2, and Windows before 3.0.
            12 => (word(18), word(20), word(24), 0, 3),
            _ => (long(18), long(22), word(28), long(30), 4),
        };
        check_size(width, height)?;
        let (start, packed) = (long(10), matches!(compression, 1 | 2));
        let row_bytes = if matches!(compression, 0 | 3) { (width * bits).div_ceil(8) } else { 0 };
        if start.saturating_add(row_bytes.saturating_mul(height)) > length {
            return Err(Error::CannotHold { width, height, length });
        }
        Ok(Self { width, height, bits, packed, end: 14 + long(14), entry_length, start })
    }

    /// How many rows the runs in `data` reach. A zero starts a command instead of a run.
    fn count_packed_rows(&self, mut data: &[u8]) -> usize {
        let mut rows = 0;
        loop {
            let (ended, length) = match *data {
                [0, 0, ..] => (1, 2),
                [0, 1, ..] => return rows + 1,
                [0, 2, _, down, ..] => (down.into(), 4),
                [0, literals, ..] => (0, 2 + 2 * (usize::from(literals) * self.bits).div_ceil(16)),
                _ => (0, 2),
            };
            let Some(rest) = data.get(length..) else { return rows };
            (rows, data) = (rows + ended, rest);
        }
    }
}

fn damaged(detail: impl std::fmt::Display) -> Error {
    super::damaged("BMP", detail)
}
