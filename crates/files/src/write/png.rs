use std::borrow::Cow;
use std::io;

use png::{ColorType, DeflateCompression, Encoder, Filter};

use super::animation::Place;
use crate::Picture;
use crate::picture::Pixels;

const SIGNATURE_LENGTH: usize = 8;
/// zlib's usual level 6 takes three times as long on drawn frames, to save a sixth of the bytes.
const DEFLATE_LEVEL: u8 = 2;

/// A whole PNG file.
pub(super) fn still(picture: &Picture) -> io::Result<Vec<u8>> {
    encode(picture, !picture.is_indexed() && picture.has_transparency())
}

/// What one frame adds to a looping animated PNG. The encoder takes a file's frames only one
/// after the other, so this encodes a still picture and relabels its chunks.
pub(super) fn frame(picture: &Picture, with_alpha: bool, place: &Place) -> io::Result<Vec<u8>> {
    let still = encode(picture, with_alpha)?;
    let (signature, mut chunks) = still.split_at(SIGNATURE_LENGTH);
    let mut part = if place.is_first() { signature.to_vec() } else { Vec::new() };
    let mut deflated = Vec::new();
    while let Some((&length, rest)) = chunks.split_first_chunk() {
        let (chunk, rest) = rest.split_at(4 + u32::from_be_bytes(length) as usize);
        match chunk.split_at(4) {
            (b"IDAT", data) => deflated.push(data),
            (b"IEND", _) => {}
            (name, data) if place.is_first() => add_chunk(&mut part, &[name, data]),
            _ => {}
        }
        chunks = &rest[4..];
    }

    // The chunks of an animation are numbered through, but for the first frame's pixels.
    let sequence = 2 * place.number as u32;
    let (sequence_of_pixels, plays_forever) = (sequence.to_be_bytes(), [0; 4]);
    if place.is_first() {
        add_chunk(&mut part, &[b"acTL", &(place.frames as u32).to_be_bytes(), &plays_forever]);
    }
    add_chunk(&mut part, &[b"fcTL", &frame_control(picture, sequence.saturating_sub(1), place)]);
    let label: &[&[u8]] =
        if place.is_first() { &[b"IDAT"] } else { &[b"fdAT", &sequence_of_pixels] };
    add_chunk(&mut part, &[label, &deflated].concat());
    if place.is_last() {
        add_chunk(&mut part, &[b"IEND"]);
    }
    Ok(part)
}

fn encode(picture: &Picture, with_alpha: bool) -> io::Result<Vec<u8>> {
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, picture.width() as u32, picture.height() as u32);
    encoder.set_deflate_compression(DeflateCompression::Level(DEFLATE_LEVEL));
    let (colour_type, bytes): (_, Cow<[u8]>) = match &picture.pixels {
        Pixels::Indexed(picture) => {
            // The difference between two indices predicts nothing.
            encoder.set_filter(Filter::NoFilter);
            encoder.set_palette(picture.colours().as_flattened());
            if let Some(last) = picture.alpha.iter().rposition(|&alpha| alpha < 255) {
                encoder.set_trns(&picture.alpha[..=last]);
            }
            (ColorType::Indexed, picture.indices().into())
        }
        Pixels::TrueColour(image) if with_alpha => (ColorType::Rgba, image.as_raw().into()),
        Pixels::TrueColour(_) => (ColorType::Rgb, picture.rgb().into_flattened().into()),
    };
    encoder.set_color(colour_type);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&bytes)?;
    writer.finish()?;
    Ok(file)
}

/// A frame that covers the whole picture and replaces what was there.
fn frame_control(picture: &Picture, sequence: u32, place: &Place) -> Vec<u8> {
    // Ticks that divide a frame evenly, if there are any, keep all delays equal.
    let mut rates = [1.0, 10.0, 100.0, 1000.0].into_iter().map(|ticks| place.fps * ticks);
    let even = rates.find(|&rate| (rate - rate.round()).abs() < 1e-6 && rate <= u16::MAX.into());
    let ticks_per_second = even.unwrap_or((place.fps * 1000.0).min(60_000.0)).round() as u16;

    let area =
        [sequence, picture.width() as u32, picture.height() as u32, 0, 0].map(u32::to_be_bytes);
    let delay = [place.delay(ticks_per_second), ticks_per_second].map(u16::to_be_bytes);
    let (dispose, blend) = (png::DisposeOp::None as u8, png::BlendOp::Source as u8);
    [area.as_flattened(), delay.as_flattened(), &[dispose, blend]].concat()
}

/// Appends the chunk whose name and data are `pieces`, joined.
fn add_chunk(file: &mut Vec<u8>, pieces: &[&[u8]]) {
    let length: usize = pieces.iter().map(|piece| piece.len()).sum();
    file.extend((length as u32 - 4).to_be_bytes());
    let start = file.len();
    pieces.iter().for_each(|piece| file.extend_from_slice(piece));
    file.extend(crc32fast::hash(&file[start..]).to_be_bytes());
}
