use std::io::Write;
use std::path::PathBuf;

use super::destination::Destination;
use super::numbered::Numbered;
use crate::{Error, Result};

/// Where the encoded frames of a recording go.
pub(super) enum Sink<'w> {
    Writer(Box<dyn Write + 'w>),
    File { destination: Destination, path: PathBuf },
    Numbered { names: Numbered, next: u64 },
}

impl Sink<'_> {
    /// Takes all the bytes of one frame.
    pub fn write(&mut self, frame: &[u8]) -> Result<()> {
        match self {
            Self::Writer(writer) => Ok(writer.write_all(frame)?),
            Self::File { destination, .. } => destination.write(frame),
            Self::Numbered { names, next } => {
                let mut destination = Destination::open(&names.path(*next))?;
                destination.write(frame)?;
                destination.commit()?;
                *next = next.wrapping_add(1);
                Ok(())
            }
        }
    }

    pub fn commit(self) -> Result<()> {
        match self {
            Self::Writer(mut writer) => Ok(writer.flush()?),
            Self::File { destination, path } => destination.commit().map_err(|it| it.in_file(path)),
            Self::Numbered { .. } => Ok(()),
        }
    }

    /// `error` with the name of the file being written.
    pub fn named(&self, error: Error) -> Error {
        match self {
            Self::Writer(_) => error,
            Self::File { path, .. } => error.in_file(path),
            Self::Numbered { names, next } => error.in_file(names.path(*next)),
        }
    }
}
