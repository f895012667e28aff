//! Saving. Every frame is encoded on its own, into the bytes that it adds to the file, so frames
//! can be encoded on all cores and the results merely joined.

mod animation;
mod destination;
mod format;
mod gif;
mod numbered;
mod png;
mod pool;
mod recorder;
mod recording;
mod sink;
mod stream;

use std::path::Path;

use destination::Destination;
pub use format::Format;
pub use recorder::Recorder;
pub use recording::Recording;
use texel13_core::{Palette, View, pcx};

use crate::picture::Pixels;
use crate::{Error, Indexed, Picture, Result};

/// Writes a frame or a texture in the format that the extension of `path` names. If that fails,
/// an existing file stays as it was.
pub fn save<'a>(
    path: impl AsRef<Path>,
    frame: impl Into<View<'a>>,
    palette: &Palette,
) -> Result<()> {
    Picture::from(Indexed::of_view(frame.into(), palette)).save(path)
}

impl Picture {
    /// Like [`save`], keeping true colour and transparency where the format has them.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        self.save_as(&path, Format::of_path(&path)?)
    }

    /// Like [`save`](Self::save), whatever the extension.
    pub fn save_as(&self, path: impl AsRef<Path>, format: Format) -> Result<()> {
        let write = |bytes: Vec<u8>| {
            let mut destination = Destination::open(path.as_ref())?;
            destination.write(&bytes)?;
            // This may replace the very file that the picture came from.
            destination.sync()?;
            destination.commit()
        };
        self.encode(format).and_then(write).map_err(|error| error.in_file(&path))
    }

    /// The bytes of a file in `format`.
    pub fn encode(&self, format: Format) -> Result<Vec<u8>> {
        let (width, height) = (self.width(), self.height());
        if !pcx::size_is_valid(width, height) {
            return Err(Error::Size { width, height });
        }
        Ok(match (format, &self.pixels) {
            (Format::Png, _) => png::still(self)?,
            (Format::Gif, _) => gif::encode(&self.indexed(), None)?,
            (Format::Pcx, Pixels::Indexed(picture)) => pcx::encode(picture, picture.palette())?,
            (Format::Pcx, _) => pcx::encode_rgb(width, height, &self.rgb())?,
            (Format::Raw, Pixels::Indexed(picture)) => picture.indices.clone(),
            (Format::Raw, _) => self.indexed().indices,
            (Format::Rgb, _) => self.rgb().into_flattened(),
            (Format::Rgba, _) => self.rgba().into_owned().into_flattened(),
        })
    }
}
