mod lzw;

use std::io;

use gif::{DisposalMethod, Encoder, Frame, Repeat};

use super::animation::Place;
use crate::Indexed;

/// A whole GIF file or, given a `place`, what one frame adds to a looping one.
pub(super) fn encode(picture: &Indexed, place: Option<&Place>) -> io::Result<Vec<u8>> {
    let (width, height, colours) = (picture.width as u16, picture.height as u16, picture.colours());
    let global = place.map_or(colours, |place| &place.first_palette.0);
    let transparent = picture.transparent();
    let frame = Frame {
        width,
        height,
        transparent,
        delay: place.map_or(0, |place| place.delay(100)),
        // The last frame must not show through this one's holes.
        dispose: transparent.map_or(DisposalMethod::Keep, |_| DisposalMethod::Background),
        palette: (colours != global).then(|| colours.as_flattened().to_vec()),
        buffer: lzw::compress(picture.indices()).into(),
        ..Frame::default()
    };

    let write = || {
        let mut encoder = Encoder::new(Vec::new(), width, height, global.as_flattened())?;
        match place {
            Some(place) if place.is_first() => encoder.set_repeat(Repeat::Infinite)?,
            Some(_) => encoder.get_mut().clear(),
            None => {}
        }
        encoder.write_lzw_pre_encoded_frame(&frame)?;
        match place {
            Some(place) if !place.is_last() => Ok(std::mem::take(encoder.get_mut())),
            _ => encoder.into_inner(),
        }
    };
    write().map_err(io::Error::other)
}
