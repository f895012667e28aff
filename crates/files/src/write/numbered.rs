use std::path::{Path, PathBuf};

/// A file name with a place for a number, as in `frame-%04d.png` or `%d.pcx`.
pub(super) struct Numbered {
    path: PathBuf,
    before: String,
    digits: usize,
    after: String,
}

impl Numbered {
    /// `None` for an ordinary name. Folders are never numbered.
    pub fn parse(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_str()?;
        name.match_indices('%').find_map(|(at, _)| {
            let (digits, after) = name[at + 1..].split_once('d')?;
            let digits = match digits.as_bytes() {
                [] => 0,
                // Not `%20d`, which is how a space before a `d` looks in a downloaded name.
                [b'0', ..] | [_] => digits.parse::<u8>().ok()?.into(),
                _ => return None,
            };
            Some(Self { path: path.into(), before: name[..at].into(), digits, after: after.into() })
        })
    }

    pub fn path(&self, number: u64) -> PathBuf {
        let Self { path, before, digits, after } = self;
        path.with_file_name(format!("{before}{number:0digits$}{after}"))
    }
}
