use std::path::Path;
use std::str::FromStr;

use crate::{Error, Result};

/// What pictures and frames can be saved as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Indexed or true colour, with alpha; animated if there are several frames.
    Png,
    /// Indexed, with one transparent index; a loop if there are several frames.
    Gif,
    /// One picture, indexed or true colour, without transparency.
    Pcx,
    /// Indices, frame after frame, without a header.
    Raw,
    /// Red, green and blue, without a header.
    Rgb,
    /// Red, green, blue and alpha, without a header.
    Rgba,
}

impl Format {
    /// Every format.
    pub const ALL: [Self; 6] = [Self::Png, Self::Gif, Self::Pcx, Self::Raw, Self::Rgb, Self::Rgba];

    /// The format's name, which is also its extension.
    pub fn name(self) -> &'static str {
        match self {
            Self::Png => "png",
            Self::Gif => "gif",
            Self::Pcx => "pcx",
            Self::Raw => "raw",
            Self::Rgb => "rgb",
            Self::Rgba => "rgba",
        }
    }

    /// The format that the extension of `path` names, in either case.
    pub fn of_path(path: impl AsRef<Path>) -> Result<Self> {
        let extension = path.as_ref().extension().ok_or(Error::NoFormat);
        extension.and_then(|it| it.to_string_lossy().parse()).map_err(|error| error.in_file(path))
    }

    /// Whether the format can say that a pixel is transparent.
    pub fn has_transparency(self) -> bool {
        matches!(self, Self::Png | Self::Gif | Self::Rgba)
    }

    pub(crate) fn choices() -> String {
        Self::ALL.map(Self::name).join(", ")
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let name = if name.eq_ignore_ascii_case("apng") { "png" } else { name };
        let found = Self::ALL.into_iter().find(|format| format.name().eq_ignore_ascii_case(name));
        found.ok_or_else(|| Error::UnknownFormat(name.to_owned()))
    }
}
