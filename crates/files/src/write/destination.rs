use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::Result;

/// A file being written. It takes its name only on [`commit`](Self::commit), so nobody sees half
/// of it, and dropping it leaves what was there. A pipe or a device is written to directly.
pub(super) struct Destination {
    file: File,
    rename: Option<(TempPath, PathBuf)>,
}

impl Destination {
    pub fn open(path: &Path) -> Result<Self> {
        // These stand for a stream that is open already, even if it leads to a file.
        let is_stream = ["/dev/stdout", "/dev/fd", "/proc"].iter().any(|it| path.starts_with(it));
        // Opening changes nothing, and finds out whether the file may be written.
        match OpenOptions::new().append(true).open(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Self::beside(path.to_owned())?),
            Err(error) => Err(error.into()),
            Ok(file) if is_stream || !file.metadata()?.is_file() => Ok(Self { file, rename: None }),
            Ok(old) => {
                let new = Self::beside(fs::canonicalize(path)?)?;
                new.file.set_permissions(old.metadata()?.permissions())?;
                Ok(new)
            }
        }
    }

    /// A temporary file in the folder of `path`, since a rename cannot leave its file system.
    fn beside(path: PathBuf) -> io::Result<Self> {
        let folder = path.parent().unwrap_or(Path::new("."));
        let temporary = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        let (file, temporary) = temporary.into_parts();
        Ok(Self { file, rename: Some((temporary, path)) })
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        Ok(self.file.write_all(bytes)?)
    }

    /// Waits until the bytes are on the disk, if they are to replace a file.
    pub fn sync(&self) -> Result<()> {
        if self.rename.as_ref().is_some_and(|(_, path)| path.exists()) {
            self.file.sync_all()?;
        }
        Ok(())
    }

    pub fn commit(self) -> Result<()> {
        drop(self.file);
        let renamed = self.rename.map_or(Ok(()), |(temporary, path)| temporary.persist(path));
        Ok(renamed.map_err(io::Error::from)?)
    }
}
