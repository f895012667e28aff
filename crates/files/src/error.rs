use std::path::{Path, PathBuf};
use std::{fmt, io};

use texel13_core::pcx::{self, MAX_PIXELS, MAX_SIDE};

use crate::Format;

/// The result of loading, converting or saving.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a picture cannot be loaded, converted or saved.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message explains it")]
pub enum Error {
    /// Another error, with the name of the file that it is about.
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: Box<Error> },
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Core(#[from] texel13_core::Error),
    #[error(transparent)]
    Pcx(#[from] pcx::Error),

    #[error("the file is empty")]
    Empty,
    #[error("not a PCX, PNG, GIF, BMP or JPEG picture, going by its first bytes")]
    Foreign,
    #[error("the picture is {0}, going by its first bytes: save it as PCX, PNG, GIF, BMP or JPEG")]
    Unsupported(String),
    #[error(
        "a size of {width}x{height} is outside the limits: \
         1 to {MAX_SIDE} a side and {MAX_PIXELS} pixels"
    )]
    Size { width: usize, height: usize },
    #[error(
        "the pixel data is cut short: \
         the header promises {width}x{height}, more than {length} bytes can hold"
    )]
    CannotHold { width: usize, height: usize, length: usize },
    #[error("the {format} data is damaged, cut short or unsupported: {detail}")]
    Damaged { format: &'static str, detail: String },

    #[error("the picture has no palette: it is true colour or grey, not indexed")]
    NoPalette,
    #[error("every index of the palette is reserved")]
    AllReserved,

    #[error("cannot tell the format from the name; choose from: {}", Format::choices())]
    NoFormat,
    #[error("unknown format `{0}`; choose from: {choices}", choices = Format::choices())]
    UnknownFormat(String),
    #[error(
        "a PCX file holds one picture, not {0} frames: \
         use GIF, PNG, or a numbered name such as frame-%04d.pcx"
    )]
    SeveralInPcx(u64),
    #[error("a rate of {0} fps is not valid: it must be from 0.01 to 1000")]
    Rate(f64),
    #[error("a GIF cannot run at {0} fps: browsers slow it down above 50; use PNG, or 50 or less")]
    GifRate(f64),
    #[error("{0} frames cannot be recorded: the number must be from 1 to {max}", max = 1 << 30)]
    FrameCount(u64),
    #[error("the recording was opened for {promised} frames, but was given {given}")]
    WrongFrameCount { promised: u64, given: u64 },
    #[error("a frame is {}x{}, but the first was {}x{}", size.0, size.1, first.0, first.1)]
    SizeChanged { size: (usize, usize), first: (usize, usize) },
    #[error("the palette changed, but an animated PNG has only one: record it in true colour")]
    PaletteChanged,
    #[error("the recording cannot go on after an earlier error")]
    Abandoned,
}

impl Error {
    /// The error itself, without the name of its file.
    pub fn cause(&self) -> &Self {
        if let Self::File { cause, .. } = self { cause } else { self }
    }

    /// Names the file that the error is about, unless it names one already.
    pub fn in_file(self, path: impl AsRef<Path>) -> Self {
        match self {
            Self::File { .. } => self,
            _ => Self::File { path: path.as_ref().to_owned(), cause: Box::new(self) },
        }
    }
}

/// What a user should know about a picture that did load.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Warning {
    /// A PCX header claims colour, but no palette follows the pixels.
    NoPalette,
    /// The file is an animation.
    FirstFrameOnly,
}

impl fmt::Display for Warning {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::NoPalette => "no palette was found, so the indices are shown as greys",
            Self::FirstFrameOnly => "this is an animation; only its first frame is used",
        })
    }
}
