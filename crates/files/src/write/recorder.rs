use std::sync::Arc;

use texel13_core::{Palette, View, pcx};

use super::animation::Place;
use super::pool::Pool;
use super::sink::Sink;
use super::stream::Stream;
use super::{gif, png};
use crate::{Error, Format, Indexed, Picture, Result};

/// An open [`Recording`](crate::Recording). Its memory does not grow with the number of frames.
///
/// Dropping it before [`finish`](Self::finish) discards the unfinished file.
#[must_use = "nothing is saved until `finish`"]
pub struct Recorder<'w> {
    /// Gone after an error, so that a file with a frame missing cannot be finished.
    sink: Option<Sink<'w>>,
    encoding: Encoding,
    frames: u64,
    pushed: u64,
    /// The size and the palette of the first frame.
    first: Option<((usize, usize), Arc<Palette>)>,
}

pub(super) enum Encoding {
    /// As cheap as a copy, so done at once.
    Stream(Stream),
    /// Slower than drawing, so done on all cores.
    Packed(Packing, Pool),
}

/// How frames become PNG, GIF or PCX.
#[derive(Clone, Copy)]
pub(super) struct Packing {
    pub format: Format,
    /// The rate, if the frames make one animation instead of a file each.
    pub fps: Option<f64>,
    pub transparent: Option<u8>,
    pub true_colour: bool,
}

impl<'w> Recorder<'w> {
    pub(super) fn new(sink: Sink<'w>, encoding: Encoding, frames: u64) -> Self {
        Self { sink: Some(sink), encoding, frames, pushed: 0, first: None }
    }

    /// Adds a frame, which must have the size of the first. After an error the recording is over.
    pub fn push<'a>(&mut self, frame: impl Into<View<'a>>, palette: &Palette) -> Result<()> {
        let mut sink = self.sink.take().ok_or(Error::Abandoned)?;
        self.encode(frame.into(), palette, &mut sink).map_err(|error| sink.named(error))?;
        self.pushed += 1;
        self.sink = Some(sink);
        Ok(())
    }

    /// Waits for the last frames and completes the file.
    pub fn finish(mut self) -> Result<()> {
        let mut sink = self.sink.take().ok_or(Error::Abandoned)?;
        self.drain(&mut sink).map_err(|error| sink.named(error))?;
        sink.commit()
    }

    fn encode(&mut self, frame: View, palette: &Palette, sink: &mut Sink) -> Result<()> {
        let size @ (width, height) = (frame.width(), frame.height());
        let (first, first_palette) =
            self.first.get_or_insert_with(|| (size, Arc::new(palette.clone())));
        if self.pushed == self.frames {
            return Err(Error::WrongFrameCount { promised: self.frames, given: self.pushed + 1 });
        } else if !pcx::size_is_valid(width, height) {
            return Err(Error::Size { width, height });
        } else if size != *first {
            return Err(Error::SizeChanged { size, first: *first });
        }
        match &mut self.encoding {
            Encoding::Stream(stream) => sink.write(stream.encode(frame, palette)?),
            Encoding::Packed(packing, pool) => {
                let (number, frames, first_palette) =
                    (self.pushed, self.frames, first_palette.clone());
                let place = packing.fps.map(|fps| Place { number, frames, fps, first_palette });
                let (packing, picture) = (*packing, Indexed::of_view(frame, palette));
                pool.start(move || packing.encode(picture, place));
                let oldest = pool.is_full(width * height).then(|| pool.oldest()).flatten();
                oldest.map_or(Ok(()), |bytes| sink.write(&bytes?))
            }
        }
    }

    fn drain(&mut self, sink: &mut Sink) -> Result<()> {
        if self.pushed != self.frames {
            return Err(Error::WrongFrameCount { promised: self.frames, given: self.pushed });
        }
        if let Encoding::Packed(_, pool) = &mut self.encoding {
            std::iter::from_fn(|| pool.oldest()).try_for_each(|bytes| sink.write(&bytes?))?;
        }
        Ok(())
    }
}

impl Packing {
    fn encode(self, frame: Indexed, place: Option<Place>) -> Result<Vec<u8>> {
        let frame = frame.with_transparent(self.transparent);
        match place {
            None => self.picture(frame).encode(self.format),
            Some(place) if self.format == Format::Gif => Ok(gif::encode(&frame, Some(&place))?),
            Some(place) if self.true_colour || *frame.palette == *place.first_palette => {
                Ok(png::frame(&self.picture(frame), self.transparent.is_some(), &place)?)
            }
            Some(_) => Err(Error::PaletteChanged),
        }
    }

    fn picture(self, frame: Indexed) -> Picture {
        let picture = Picture::from(frame);
        if !self.true_colour {
            return picture;
        }
        Picture::true_colour(
            picture.width(),
            picture.height(),
            picture.rgba().into_owned().into_flattened(),
        )
    }
}
