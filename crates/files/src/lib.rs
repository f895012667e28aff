//! Pictures in and out. Programs use this crate as `texel13::files`, behind the feature `files`.
//!
//! - [`load`] reads PCX, PNG, GIF, BMP or JPEG into a [`Picture`], which [`Picture::indexed`]
//!   makes ready to draw from.
//! - A [`SharedPalette`] puts many pictures on the one palette that a frame has.
//! - [`save`] writes a frame, and a [`Recording`] many.
//!
//! ```
//! # use texel13_core::{Frame, Offset, Palette, Polar, Remap, Texture, seam::Plain};
//! # use texel13_files as files;
//! # let folder = tempfile::tempdir()?;
//! # let [input, output] = ["TEXTURE.PCX", "tunnel.png"].map(|name| folder.path().join(name));
//! # files::save(&input, &Texture::from_fn(64, 64, |x, y| (x ^ y) as u8)?, &Palette::grey())?;
//! let art = files::load(input)?.for_tunnel();
//! let mut tunnel = Remap::new(&Plain, &Polar::tunnel(320, 200)?.table(), &art);
//! let mut frame = Frame::new(320, 200)?;
//! tunnel.draw(&mut frame, Offset::new(0, 0))?;
//! files::save(output, &frame, art.palette())?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
#![forbid(unsafe_code)]

mod error;
mod indexed;
mod palette;
mod picture;
mod read;
mod resize;
mod write;

pub use error::{Error, Result, Warning};
pub use indexed::Indexed;
pub use palette::SharedPalette;
pub use picture::Picture;
pub use read::load;
pub use write::{Format, Recorder, Recording, save};
