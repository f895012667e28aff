//! The first 128 bytes. Words are unsigned, low byte first.

use super::runs::LONGEST_RUN;
use super::{Error, size_is_valid};

const LENGTH: usize = 128;
const MAGIC: u8 = 0x0a;

// Where the fields are.
const VERSION: usize = 1;
const ENCODING: usize = 2;
const BITS: usize = 3;
const MIN: usize = 4;
const MAX: usize = 8;
const RESOLUTION: usize = 12;
const COLOURS: usize = 16;
const PLANES: usize = 65;
const PLANE_BYTES: usize = 66;
const PALETTE_KIND: usize = 68;

/// How a row stores its pixels: each plane of the row in turn.
#[derive(Clone, Copy)]
pub(super) enum Layout {
    /// Up to 16 colours: several pixels a byte, the leftmost in the high bits.
    Bits { bits: usize, planes: usize },
    /// An index, or a plane for each channel.
    Bytes { planes: usize },
}

/// A header that makes sense, and that its file is long enough for.
pub(super) struct Header<'a> {
    pub width: usize,
    pub height: usize,
    pub layout: Layout,
    /// Bytes in one plane of one row, padding included.
    pub plane_bytes: usize,
    /// Whether the rows are run-length encoded.
    pub packed: bool,
    pub version: u8,
    pub claims_grey: bool,
    pub colours: &'a [[u8; 3]],
}

impl<'a> Header<'a> {
    /// Splits a file into its header and the rest.
    pub fn read(file: &'a [u8]) -> Result<(Self, &'a [u8]), Error> {
        let (bytes, body) = match file.first() {
            None => Err(Error::Empty),
            Some(&MAGIC) => file.split_at_checked(LENGTH).ok_or(Error::HeaderCutShort(file.len())),
            Some(&other) => Err(Error::Foreign(other)),
        }?;
        let word = |at: usize| usize::from(u16::from_le_bytes([bytes[at], bytes[at + 1]]));
        let side = |axis: char, at: usize| match (word(MIN + at), word(MAX + at)) {
            (min, max) if max < min => Err(Error::InvertedWindow { axis, min, max }),
            (min, max) => Ok(max - min + 1),
        };

        if bytes[ENCODING] > 1 {
            return Err(Error::Encoding(bytes[ENCODING]));
        }
        let layout = match (usize::from(bytes[BITS]), usize::from(bytes[PLANES])) {
            (bits @ 1, planes @ 1..=4) | (bits @ (2 | 4), planes @ 1) => {
                Layout::Bits { bits, planes }
            }
            (8, planes @ (1 | 3 | 4)) => Layout::Bytes { planes },
            _ => return Err(Error::Layout { bits: bytes[BITS], planes: bytes[PLANES] }),
        };
        let (width, height) = (side('x', 0)?, side('y', 2)?);
        if !size_is_valid(width, height) {
            return Err(Error::Size { width, height });
        }
        let (stored, needed) = (word(PLANE_BYTES), (width * usize::from(bytes[BITS])).div_ceil(8));
        if stored < needed {
            return Err(Error::RowsTooShort { stored, needed, width });
        }

        let header = Self {
            width,
            height,
            layout,
            plane_bytes: stored,
            packed: bytes[ENCODING] == 1,
            version: bytes[VERSION],
            claims_grey: word(PALETTE_KIND) == 2,
            colours: bytes[COLOURS..][..48].as_chunks().0,
        };
        let length = body.len();
        let most =
            if header.packed { length.div_ceil(2).saturating_mul(LONGEST_RUN) } else { length };
        if header.row_bytes().checked_mul(height).is_none_or(|promised| promised > most) {
            return Err(Error::CannotHold { width, height, length });
        }
        Ok((header, body))
    }

    /// Bytes in all planes of one row, padding included.
    pub fn row_bytes(&self) -> usize {
        let (Layout::Bits { planes, .. } | Layout::Bytes { planes }) = self.layout;
        self.plane_bytes * planes
    }
}

/// The header of a run-length encoded colour picture with eight bits in each plane.
pub(super) fn write(width: usize, height: usize, planes: u8, plane_bytes: usize) -> Vec<u8> {
    let mut bytes = vec![0; LENGTH];
    for (at, byte) in [(0, MAGIC), (VERSION, 5), (ENCODING, 1), (BITS, 8), (PLANES, planes)] {
        bytes[at] = byte;
    }
    for (at, word) in [
        (MAX, width - 1),
        (MAX + 2, height - 1),
        (RESOLUTION, 72),
        (RESOLUTION + 2, 72),
        (PLANE_BYTES, plane_bytes),
        (PALETTE_KIND, 1),
    ] {
        bytes[at..at + 2].copy_from_slice(&(word as u16).to_le_bytes());
    }
    bytes
}
