use std::io::Write;
use std::path::Path;

use texel13_core::seam::Plain;
use texel13_core::{Backend, PixelFormat, mode13h};

use super::destination::Destination;
use super::numbered::Numbered;
use super::pool::Pool;
use super::recorder::{Encoding, Packing, Recorder};
use super::sink::Sink;
use super::stream::Stream;
use crate::{Error, Format, Result};

/// Browsers take a delay under two hundredths of a second for ten.
const GIF_FPS: f64 = 50.0;
/// An animated PNG numbers its chunks, two a frame, in 31 bits.
const MOST_FRAMES: u64 = 1 << 30;

/// How a series of frames is to be saved. Opening it gives a [`Recorder`].
///
/// ```
/// # use texel13_core::{Frame, Palette};
/// # use texel13_files::Recording;
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("fade.gif");
/// let mut frame = Frame::new(320, 200)?;
/// let mut recorder = Recording::new(35).fps(35.0).to_file(path)?;
/// for k in 0..35 {
///     frame.fill(7 * k);
///     recorder.push(&frame, &Palette::grey())?;
/// }
/// recorder.finish()?;
/// # Ok::<(), texel13_files::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Recording<'a> {
    frames: u64,
    format: Option<Format>,
    fps: Option<f64>,
    first_number: u64,
    transparent: Option<u8>,
    true_colour: bool,
    backend: &'a dyn Backend,
}

impl<'a> Recording<'a> {
    /// A recording of exactly this many frames. An animated PNG must know that at its start.
    pub fn new(frames: u64) -> Self {
        Self {
            frames,
            format: None,
            fps: None,
            first_number: 0,
            transparent: None,
            true_colour: false,
            backend: &Plain,
        }
    }

    /// The format, instead of the one that the file's extension names.
    pub fn format(self, format: impl Into<Option<Format>>) -> Self {
        Self { format: format.into(), ..self }
    }

    /// Frames a second. The default is mode 13h's 70, but a GIF's is 50, which is also its most.
    pub fn fps(self, fps: impl Into<Option<f64>>) -> Self {
        Self { fps: fps.into(), ..self }
    }

    /// The number of the first numbered file, instead of 0.
    pub fn first_number(self, first_number: u64) -> Self {
        Self { first_number, ..self }
    }

    /// The index to save as transparent, where the format can.
    pub fn transparent(self, index: impl Into<Option<u8>>) -> Self {
        Self { transparent: index.into(), ..self }
    }

    /// Saves PNG and PCX in true colour. An animated PNG needs that if its palette is to change.
    pub fn true_colour(self, true_colour: bool) -> Self {
        Self { true_colour, ..self }
    }

    /// The backend that turns indices into [`Format::Rgb`] and [`Format::Rgba`].
    pub fn backend(self, backend: &'a dyn Backend) -> Self {
        Self { backend, ..self }
    }

    /// Opens one file for all frames or, given a name such as `frame-%04d.png`, one for each. An
    /// existing file stays as it is until its replacement is complete.
    pub fn to_file(&self, path: impl AsRef<Path>) -> Result<Recorder<'static>> {
        let path = path.as_ref();
        let open = || {
            let format = self.format.map_or_else(|| Format::of_path(path), Ok)?;
            let names = Numbered::parse(path);
            let encoding = self.encoding(format, names.is_none())?;
            let sink = match names {
                Some(names) => Sink::Numbered { names, next: self.first_number },
                None => Sink::File { destination: Destination::open(path)?, path: path.into() },
            };
            Ok(Recorder::new(sink, encoding, self.frames))
        };
        open().map_err(|error: Error| error.in_file(path))
    }

    /// Sends the frames to `writer`, in the [`format`](Self::format) that must have been set.
    pub fn to_writer<'w>(&self, writer: impl Write + 'w) -> Result<Recorder<'w>> {
        let encoding = self.encoding(self.format.ok_or(Error::NoFormat)?, true)?;
        Ok(Recorder::new(Sink::Writer(Box::new(writer)), encoding, self.frames))
    }

    fn encoding(&self, format: Format, in_one_file: bool) -> Result<Encoding> {
        let Self { frames, transparent, true_colour, .. } = *self;
        let usual = if format == Format::Gif { GIF_FPS } else { mode13h::REFRESH_RATE.into() };
        let fps = self.fps.unwrap_or(usual);
        let animated = in_one_file && frames > 1;
        let stream = |format| Ok(Encoding::Stream(Stream::new(self.backend, format, transparent)));
        match format {
            _ if !(1..=MOST_FRAMES).contains(&frames) => Err(Error::FrameCount(frames)),
            _ if !(0.01..=1000.0).contains(&fps) => Err(Error::Rate(fps)),
            Format::Gif if fps > GIF_FPS => Err(Error::GifRate(fps)),
            Format::Pcx if animated => Err(Error::SeveralInPcx(frames)),
            Format::Raw => stream(None),
            Format::Rgb => stream(Some(PixelFormat::Rgb)),
            Format::Rgba => stream(Some(PixelFormat::Rgba)),
            Format::Png | Format::Gif | Format::Pcx => {
                let true_colour = true_colour && format != Format::Gif;
                let packing =
                    Packing { format, fps: animated.then_some(fps), transparent, true_colour };
                Ok(Encoding::Packed(packing, Pool::new()?))
            }
        }
    }
}
