//! Loading. A file's first bytes tell its format, and its header is doubted until the data bears
//! it out: no reader fills a large buffer for a file that turns out to be cut short.

mod bmp;
mod gif;
mod jpeg;
mod pcx;
mod png;

use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use texel13_core::pcx::{Error as PcxError, size_is_valid};

use crate::{Error, Picture, Result};

/// The most pixels that get a buffer before the data is known to be whole.
const ON_TRUST: usize = 1 << 23;
/// How much of a file is judged before the rest is read.
const HEAD: usize = 1 << 14;
const CUT_SHORT: &str = "it ends before the last row does";

/// Reads a PCX, PNG, GIF, BMP or JPEG file, whatever its name. An error names the file.
pub fn load(path: impl AsRef<Path>) -> Result<Picture> {
    let read = || {
        let file = File::open(&path)?;
        let facts = file.metadata()?;
        read_stream(file, facts.is_file().then_some(facts.len()))
    };
    read().map_err(|error| error.in_file(&path))
}

impl Picture {
    /// Decodes the bytes of a PCX, PNG, GIF, BMP or JPEG file. Of an animation it gives the first
    /// frame.
    pub fn from_bytes(file: &[u8]) -> Result<Self> {
        match file {
            [] => Err(Error::Empty),
            [0x0a, 0..=5, ..] | [0x0a] => pcx::read(file),
            [0x89, b'P', b'N', b'G', ..] => png::read(file),
            [b'G', b'I', b'F', b'8', ..] => gif::read(file),
            [b'B', b'M', ..] => bmp::read(file),
            [0xff, 0xd8, ..] => jpeg::read(file),
            // PCX has no signature to speak of, so with an unknown version it must prove itself.
            [0x0a, ..] => pcx::read(file).map_err(|_| Error::Foreign),
            _ => Err(image::guess_format(file).map_or(Error::Foreign, |format| {
                Error::Unsupported(format!("{format:?}").to_uppercase())
            })),
        }
    }

    /// Like [`from_bytes`](Self::from_bytes), from a stream such as standard input.
    pub fn read(stream: impl Read) -> Result<Self> {
        read_stream(stream, None)
    }
}

/// Reads to the end only if the start, and the `length` if known, leave any hope.
fn read_stream(mut stream: impl Read, length: Option<u64>) -> Result<Picture> {
    let mut file = Vec::new();
    if stream.by_ref().take(HEAD as u64).read_to_end(&mut file)? == HEAD {
        let error = Picture::from_bytes(&file).err();
        error.filter(|error| is_final(error, &file)).map_or(Ok(()), Err)?;
        if let (Some(length), [b'B', b'M', ..]) = (length, &*file) {
            bmp::Header::read(&file, length.try_into().unwrap_or(usize::MAX))?;
        }
        stream.read_to_end(&mut file)?;
    }
    Picture::from_bytes(&file)
}

/// Whether no more data could mend the error that the `head` of a file gave.
fn is_final(error: &Error, head: &[u8]) -> bool {
    match error {
        Error::Unsupported(_) | Error::Size { .. } | Error::Pcx(PcxError::Size { .. }) => true,
        Error::Foreign => head[0] != 0x0a,
        _ => false,
    }
}

fn check_size(width: usize, height: usize) -> Result<()> {
    if size_is_valid(width, height) { Ok(()) } else { Err(Error::Size { width, height }) }
}

/// Checks a size against the limits and, if it is large, against a format's best compression.
fn check_promise(width: usize, height: usize, file: &[u8], pixels_per_byte: usize) -> Result<()> {
    check_size(width, height)?;
    if width * height > ON_TRUST.max(file.len().saturating_mul(pixels_per_byte)) {
        return Err(Error::CannotHold { width, height, length: file.len() });
    }
    Ok(())
}

fn damaged(format: &'static str, detail: impl Display) -> Error {
    Error::Damaged { format, detail: detail.to_string().trim().to_owned() }
}
