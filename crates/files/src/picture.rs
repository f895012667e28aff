use std::borrow::Cow;
use std::fmt;

use image::RgbaImage;
use texel13_core::Palette;

use crate::{Indexed, SharedPalette, Warning};

/// A picture as its file holds it: indexed, or true colour.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    pub(crate) pixels: Pixels,
    pub(crate) warning: Option<Warning>,
}

#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Pixels {
    Indexed(Indexed),
    TrueColour(RgbaImage),
}

impl Picture {
    /// A true-colour picture from grey or RGB, each with or without alpha: the length tells.
    pub(crate) fn true_colour(width: usize, height: usize, bytes: Vec<u8>) -> Self {
        fn widen<const N: usize>(bytes: &[u8], rgba: impl Fn([u8; N]) -> [u8; 4]) -> Vec<u8> {
            bytes.as_chunks().0.iter().copied().map(rgba).collect::<Vec<_>>().into_flattened()
        }
        let rgba = match bytes.len() / (width * height) {
            1 => widen(&bytes, |[grey]| [grey, grey, grey, 255]),
            2 => widen(&bytes, |[grey, alpha]| [grey, grey, grey, alpha]),
            3 => widen(&bytes, |[red, green, blue]| [red, green, blue, 255]),
            _ => bytes,
        };
        let image = RgbaImage::from_raw(width as u32, height as u32, rgba).expect("whole rows");
        Self { pixels: Pixels::TrueColour(image), warning: None }
    }

    /// Pixels in a row.
    pub fn width(&self) -> usize {
        match &self.pixels {
            Pixels::Indexed(picture) => picture.width,
            Pixels::TrueColour(image) => image.width() as usize,
        }
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        match &self.pixels {
            Pixels::Indexed(picture) => picture.height,
            Pixels::TrueColour(image) => image.height() as usize,
        }
    }

    /// Whether the picture has a palette of its own.
    pub fn is_indexed(&self) -> bool {
        matches!(self.pixels, Pixels::Indexed(_))
    }

    /// Whether any pixel is less than fully opaque.
    pub fn has_transparency(&self) -> bool {
        self.has_alpha(|alpha| alpha < 255)
    }

    pub(crate) fn has_alpha(&self, is_sought: impl Fn(u8) -> bool) -> bool {
        match &self.pixels {
            Pixels::Indexed(Indexed { alpha, indices, .. }) => {
                alpha.iter().any(|&alpha| is_sought(alpha))
                    && indices.iter().any(|&index| is_sought(alpha[usize::from(index)]))
            }
            Pixels::TrueColour(image) => image.pixels().any(|pixel| is_sought(pixel[3])),
        }
    }

    /// What a user should be told about the file.
    pub fn warning(&self) -> Option<Warning> {
        self.warning
    }

    /// The red, green, blue and straight alpha of each pixel, top row first.
    pub fn rgba(&self) -> Cow<'_, [[u8; 4]]> {
        match &self.pixels {
            Pixels::Indexed(picture) => {
                let entries = picture.entries();
                picture.indices.iter().map(|&index| entries[usize::from(index)]).collect()
            }
            Pixels::TrueColour(image) => image.as_chunks().0.into(),
        }
    }

    pub(crate) fn rgb(&self) -> Vec<[u8; 3]> {
        self.rgba().iter().map(|&[rgb @ .., _]| rgb).collect()
    }

    /// The picture in at most 256 colours.
    ///
    /// An indexed picture keeps its indices and palette. True colour is exact if it fits and
    /// quantised if not; in a grey picture the index is the grey level. Pixels that are less than
    /// half opaque share one [transparent](Indexed::transparent) index.
    pub fn indexed(&self) -> Indexed {
        if let Pixels::Indexed(picture) = &self.pixels {
            return picture.clone().with_one_transparent_index();
        }
        let pixels = self.rgba();
        if pixels.iter().all(|&pixel| pixel == [pixel[0], pixel[0], pixel[0], 255]) {
            let levels = pixels.iter().map(|pixel| pixel[0]).collect();
            return Indexed::new(self.width(), self.height(), levels, &Palette::grey().0);
        }
        let fitted = SharedPalette::fitted(std::slice::from_ref(self));
        fitted.and_then(|palette| palette.map(self)).expect("no index is reserved")
    }

    /// Like [`indexed`](Self::indexed), for a [`Remap`](texel13_core::Remap), whose texture is
    /// 256×256. True colour that is larger is filtered down first, so that fine detail does not
    /// turn to noise.
    pub fn for_tunnel(&self) -> Indexed {
        self.filtered_down(256, 256).indexed()
    }
}

impl From<Indexed> for Picture {
    fn from(picture: Indexed) -> Self {
        Self { pixels: Pixels::Indexed(picture), warning: None }
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let kind = if self.is_indexed() { "indexed" } else { "true colour" };
        write!(formatter, "Picture({}x{}, {kind})", self.width(), self.height())
    }
}
