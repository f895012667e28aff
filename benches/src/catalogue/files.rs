//! Reading PCX and writing animations.

use std::hint::black_box;
use std::io::{Write, sink};
use std::thread::available_parallelism;

use anyhow::Result;
use texel13::files::{Format, Picture, Recording};
use texel13::{Backend, Frame, Kernel, Offset, Polar, Remap, Scalar, Texture, View, pcx};
use texel13_timing::{Effort, Kind, Size};

use super::{Art, FULL_HD, HD, Input, Source, VGA, Workload};
use crate::Draw;

const FRAMES: usize = 256;
const TILE: Size = Size(256, 256);

pub(super) fn workloads() -> Vec<Workload> {
    let pcx = |name, about, make| {
        let workload = Workload::new(name, about, Kernel::LookUp, decode)
            .reading(Source::File(make))
            .at(Effort::Quick, &[TILE, FULL_HD]);
        Workload { kind: Kind::File, counted_at: Some(TILE), ..workload }
    };
    let animation = |name, about, format| {
        let prepare = move |input: &Input, _: &dyn Backend| Ok(encoder(input.clone(), format));
        let workload = Workload::new(name, about, Kernel::LookUp, prepare)
            .reading(Source::File(flight))
            .of_frames(FRAMES)
            .at(Effort::Full, &[VGA])
            .also_at(Effort::Long, &[HD]);
        let (threads, counted_at) =
            (available_parallelism().ok().map(Into::into), Some(Size(64, 40)));
        Workload { kind: Kind::File, threads, counted_at, most_rounds: 7, ..workload }
    };
    vec![
        pcx("pcx-noisy", "Decoding a PCX file of single pixels", |size, art| squares(size, art, 1)),
        pcx("pcx-flat", "Decoding a PCX file of flat squares", |size, art| squares(size, art, 32)),
        animation("encode-gif", "256 frames of the tunnel to a GIF, on all cores", Format::Gif),
        animation("encode-png", "The same to an animated PNG", Format::Png),
    ]
}

/// A PCX file of squares with this side, each of one colour.
fn squares(size: Size, art: &Art, side: usize) -> Result<Input> {
    let colours = art.at(size)?;
    let colour = |x, y| colours.view().row(y / side * side)[x / side * side];
    let picture = Texture::from_fn(size.0, size.1, colour)?;
    let file = pcx::encode(&picture, &art.palette)?;
    Ok(Input::new(size, picture, art.palette.clone()).with_data(file))
}

fn decode(input: &Input, _: &dyn Backend) -> Result<Draw> {
    let file = input.data.clone();
    Ok(Box::new(move |canvas| {
        let image = black_box(pcx::decode(&file)?);
        if canvas.checking {
            canvas.bytes().copy_from_slice(&image.pixels);
        }
        Ok(())
    }))
}

/// The tunnel's frames, end to end. Noise would not compress, so it is never the texture.
fn flight(size @ Size(width, height): Size, art: &Art) -> Result<Input> {
    let (art, mut frames) = (art.or_built_in(), vec![0; FRAMES * size.pixels()]);
    let mut tunnel = Remap::new(&Scalar, &Polar::tunnel(width, height)?.table(), &art.at(TILE)?);
    for (pixels, k) in frames.chunks_mut(size.pixels()).zip(0..) {
        tunnel.draw(&mut Frame::over(pixels, width, height, width)?, Offset::new(k, k))?;
    }
    let first = Texture::new(width, height, &frames[..size.pixels()])?;
    Ok(Input::new(size, first, art.palette).with_data(frames))
}

fn encoder(input: Input, format: Format) -> Draw {
    let encode = move |file: &mut dyn Write| -> Result<()> {
        let Size(width, height) = input.size;
        let mut recorder =
            Recording::new(FRAMES as u64).format(format).fps(50.0).to_writer(file)?;
        for pixels in input.data.chunks(width * height) {
            recorder.push(View::new(pixels, width, height, width)?, &input.palette)?;
        }
        Ok(recorder.finish()?)
    };
    Box::new(move |canvas| {
        if !canvas.checking {
            return encode(&mut sink());
        }
        let mut file = Vec::new();
        encode(&mut file)?;
        canvas.bytes().copy_from_slice(Picture::from_bytes(&file)?.indexed().indices());
        canvas.file_bytes = Some(file.len());
        Ok(())
    })
}
