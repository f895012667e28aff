//! Finding the palette, which is where writers differ most.

use super::header::Header;
use super::runs::{self, Extent};
use super::{Colours, Error};
use crate::Palette;

/// The byte before a 256-colour palette.
pub(super) const MARKER: u8 = 0x0c;
const PALETTE_BYTES: usize = 768;
const BLACK: [u8; 3] = [0; 3];

/// The `count` colours of a picture that has at most 16.
pub(super) fn in_header(header: &Header, count: usize) -> Colours {
    let stored = &header.colours[..count];
    let predates_palettes = matches!(header.version, 0 | 3);
    let colours = match *stored {
        [unlit, lit] if predates_palettes || unlit == lit => vec![BLACK, ega(15)],
        // CGA's two-colour mode stores the number of its lit colour.
        [[number @ 0x10..=0xff, 0, 0], BLACK] if (header.width, header.height) == (640, 200) => {
            vec![BLACK, ega(number >> 4)]
        }
        _ if predates_palettes || stored.iter().all(|&colour| colour == BLACK) => {
            (0..count as u8).map(ega).collect()
        }
        _ => stored.to_vec(),
    };
    indexed(&colours)
}

/// The 256 colours that follow the pixel data in `body`.
pub(super) fn after_pixels(header: &Header, body: &[u8], pixels: Extent) -> Result<Colours, Error> {
    let rest = &body[pixels.consumed..];
    let starting_at = |start: usize| Ok(indexed(rest[start..][..PALETTE_BYTES].as_chunks().0));
    let marked_at_end = body.iter().nth_back(PALETTE_BYTES) == Some(&MARKER);
    match rest.len().checked_sub(PALETTE_BYTES) {
        None if rest.is_empty() => {
            let palette = Box::new(Palette::grey());
            Ok(Colours::Indexed { palette, count: 256, missing: !header.claims_grey })
        }
        None if marked_at_end && rest[0] != MARKER => Err(Error::PixelsReachPalette),
        None => Err(Error::PaletteCutShort(rest.len())),
        // There is room for nothing else, whatever the marker.
        Some(start @ (0 | 1)) => starting_at(start),
        Some(start) => match (rest[0] == MARKER, marked_at_end) {
            (true, true) if is_whole_rows(header, &rest[..start - 1], pixels) => starting_at(start),
            (true, _) => starting_at(1),
            (false, true) => starting_at(start),
            (false, false) => Err(Error::NoPaletteMarker(rest.len())),
        },
    }
}

/// Some writers round the height up and store the spare rows, whose first pixel may be 0x0C.
fn is_whole_rows(header: &Header, between: &[u8], pixels: Extent) -> bool {
    let (length, whole_runs) =
        if header.packed { runs::measure(between) } else { (between.len(), true) };
    whole_runs && length.saturating_add(pixels.surplus).is_multiple_of(header.row_bytes())
}

fn indexed(colours: &[[u8; 3]]) -> Colours {
    let mut palette = Box::new(Palette([BLACK; 256]));
    palette.0[..colours.len()].copy_from_slice(colours);
    Colours::Indexed { palette, count: colours.len(), missing: false }
}

/// A stock EGA colour: its bits are intensity, red, green and blue, but dark yellow is brown.
fn ega(number: u8) -> [u8; 3] {
    match number {
        6 => [0xaa, 0x55, 0],
        _ => [2, 1, 0].map(|bit| 0xaa * (number >> bit & 1) + 0x55 * (number >> 3)),
    }
}
