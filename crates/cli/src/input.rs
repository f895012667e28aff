//! Reading the pictures that a user names.

use std::io::stdin;
use std::path::Path;

use texel13::files::{self, Picture};

/// Reads a file, or standard input for `-`, and passes on any warning about it.
pub fn load(path: &Path) -> files::Result<Picture> {
    let (name, picture) = match path.to_str() {
        Some("-") => (Path::new("standard input"), Picture::read(stdin().lock())),
        _ => (path, files::load(path)),
    };
    let picture = picture.map_err(|error| error.in_file(name))?;
    if let Some(warning) = picture.warning() {
        eprintln!("warning: {}: {warning}", name.display());
    }
    Ok(picture)
}
