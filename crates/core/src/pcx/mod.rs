//! ZSoft PCX, the picture format of DOS: bytes to pixels and back.
//!
//! [`decode`] reads every layout in use: one bit in one to four planes, 2, 4 or 8 bits in one
//! plane, and RGB or RGBA in three or four. [`encode`] and [`encode_rgb`] write the two layouts
//! that every other reader knows.
//!
//! ```
//! # use texel13_core::{Palette, Texture, pcx};
//! let xor = Texture::from_fn(64, 64, |x, y| (x ^ y) as u8)?;
//! let file = pcx::encode(&xor, &Palette::grey())?;
//! assert_eq!(pcx::decode(&file)?.indexed()?, (xor, Palette::grey()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod colours;
mod error;
mod header;
mod planes;
mod runs;
mod write;

pub use error::Error;
use header::{Header, Layout};
pub use write::{encode, encode_rgb};

use crate::{Palette, Texture};

/// The longest side of a picture in a file.
pub const MAX_SIDE: usize = 65_535;
/// The most pixels of a picture in a file.
pub const MAX_PIXELS: usize = 1 << 28;

/// A decoded picture.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    /// Pixels in a row.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
    /// The rows, top first, without padding: one, three or four bytes a pixel.
    pub pixels: Vec<u8>,
    /// What those bytes mean.
    pub colours: Colours,
}

impl Image {
    /// The texture and the palette of an indexed picture.
    pub fn indexed(self) -> Result<(Texture, Palette), Error> {
        let Colours::Indexed { palette, .. } = self.colours else { return Err(Error::TrueColour) };
        Ok((Texture::new(self.width, self.height, self.pixels)?, *palette))
    }
}

/// What the bytes of an [`Image`] mean.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Colours {
    /// A palette index each.
    Indexed {
        /// The colours as stored; entries from `count` on are black.
        palette: Box<Palette>,
        /// How many indices the layout has: 2, 4, 8, 16 or 256.
        count: usize,
        /// The header claims colour but the file has no palette, so a grey ramp stands in.
        missing: bool,
    },
    /// Red, green, blue.
    Rgb,
    /// Red, green, blue and straight alpha.
    Rgba,
}

/// Whether a picture of this size is not empty and within [`MAX_SIDE`] and [`MAX_PIXELS`].
pub fn size_is_valid(width: usize, height: usize) -> bool {
    [width, height].iter().all(|side| (1..=MAX_SIDE).contains(side)) && width * height <= MAX_PIXELS
}

/// Reads a whole PCX file. Memory is bounded by what the file's bytes can hold, whatever its
/// header promises.
pub fn decode(file: &[u8]) -> Result<Image, Error> {
    let (header, body) = Header::read(file)?;
    let (rows, extent) = runs::unpack(body, header.row_bytes() * header.height, header.packed)?;
    let colours = match header.layout {
        Layout::Bits { bits, planes } => colours::in_header(&header, 1 << (bits * planes)),
        Layout::Bytes { planes: 1 } => colours::after_pixels(&header, body, extent)?,
        Layout::Bytes { planes: 3 } => Colours::Rgb,
        Layout::Bytes { .. } => Colours::Rgba,
    };
    let pixels = planes::merge(&header, rows);
    Ok(Image { width: header.width, height: header.height, pixels, colours })
}
