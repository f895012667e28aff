//! Many frames.

use std::fs;
use std::io::Cursor;

use texel13_core::{Palette, View};
use texel13_files::{Error, Format, Recording, Result, load};

use crate::support::{names_in, noise, opaque, palette};

/// Records frames of noise, whose seed is their number.
fn record(recording: Recording, frames: u8, palette: impl Fn(u8) -> Palette) -> Result<Vec<u8>> {
    let mut file = Vec::new();
    let mut recorder = recording.to_writer(&mut file)?;
    (0..frames).try_for_each(|k| recorder.push(&noise(31, 9, k.into()), &palette(k)))?;
    recorder.finish()?;
    Ok(file)
}

fn colours(k: u8, palette: &Palette) -> Vec<[u8; 3]> {
    noise(31, 9, k.into()).texels().iter().map(|&index| palette.0[usize::from(index)]).collect()
}

fn gif_frames(file: &[u8]) -> Vec<gif::Frame<'static>> {
    let decoder = gif::Decoder::new(file).unwrap();
    assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
    let global = decoder.global_palette().map(<[u8]>::to_vec);
    let whole = |frame: gif::Frame<'static>| gif::Frame {
        palette: frame.palette.or(global.clone()),
        ..frame
    };
    decoder.into_iter().map(|frame| whole(frame.unwrap())).collect()
}

/// The bytes of each frame, and the seconds that it shows.
fn png_frames(file: &[u8]) -> Vec<(Vec<u8>, f64)> {
    let mut reader = png::Decoder::new(Cursor::new(file)).read_info().unwrap();
    let control = reader.info().animation_control.unwrap();
    assert_eq!(control.num_plays, 0, "it loops for ever");
    let frames = (0..control.num_frames).map(|_| {
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut bytes).unwrap();
        let control = reader.info().frame_control.unwrap();
        (bytes, f64::from(control.delay_num) / f64::from(control.delay_den))
    });
    let frames = frames.collect();
    reader.finish().unwrap();
    frames
}

#[test]
fn a_gif_has_every_frame_in_order_with_its_own_palette() {
    let file = record(Recording::new(40).format(Format::Gif), 40, |k| palette(k % 3)).unwrap();
    let frames = gif_frames(&file);
    assert_eq!(frames.len(), 40);
    for (frame, k) in frames.into_iter().zip(0u8..) {
        assert_eq!(frame.buffer, noise(31, 9, k.into()).texels());
        assert_eq!((frame.palette.unwrap(), frame.delay), (palette(k % 3).0.concat(), 2));
    }
}

#[test]
fn a_png_has_every_frame_in_order() {
    let file = record(Recording::new(40).format(Format::Png), 40, |_| palette(0)).unwrap();
    let expected = (0..40).map(|k| (noise(31, 9, k).texels().to_vec(), 1.0 / 70.0));
    assert_eq!(png_frames(&file), expected.collect::<Vec<_>>());
}

#[test]
fn a_png_changes_its_palette_only_in_true_colour() {
    let recording = Recording::new(3).format(Format::Png);
    assert!(matches!(record(recording, 3, palette), Err(Error::PaletteChanged)));
    let frames = png_frames(&record(recording.true_colour(true), 3, palette).unwrap());
    let expected = (0..3).map(|k| colours(k, &palette(k)).concat());
    assert!(frames.into_iter().map(|(bytes, _)| bytes).eq(expected));
}

#[test]
fn delays_add_up_without_drift() {
    for (frames, fps) in
        [(7, 35.0), (200, 29.97), (200, 49.999), (99, std::f64::consts::PI), (2, 0.01)]
    {
        let recording = Recording::new(frames.into()).fps(fps);
        let file = |format| record(recording.format(format), frames, |_| palette(0)).unwrap();
        let delays: Vec<_> = gif_frames(&file(Format::Gif)).iter().map(|it| it.delay).collect();
        let seconds = f64::from(frames) / fps;
        assert_eq!(f64::from(delays.iter().sum::<u16>()), (100.0 * seconds).round(), "{fps}");
        assert!(delays.iter().all(|&delay| delay >= 2), "{fps}");
        let total: f64 = png_frames(&file(Format::Png)).iter().map(|(_, delay)| delay).sum();
        assert!((total - seconds).abs() < 0.001, "{fps}");
    }
}

#[test]
fn earlier_frames_do_not_show_through_holes() {
    let recording = Recording::new(2).format(Format::Gif).transparent(7);
    let frames = gif_frames(&record(recording, 2, palette).unwrap());
    let settings: Vec<_> = frames.iter().map(|it| (it.transparent, it.dispose)).collect();
    assert_eq!(settings, [(Some(7), gif::DisposalMethod::Background); 2]);
}

#[test]
fn streams_are_frames_end_to_end() {
    let indices: Vec<_> = (0..2).flat_map(|k| noise(31, 9, k).texels().to_vec()).collect();
    let stream = |format| {
        record(Recording::new(2).format(format).transparent(indices[5]), 2, palette).unwrap()
    };
    let rgb = [colours(0, &palette(0)), colours(1, &palette(1))].concat();
    let mut rgba: Vec<_> = rgb.iter().copied().map(opaque).collect();
    rgba.iter_mut().zip(&indices).filter(|it| *it.1 == indices[5]).for_each(|it| it.0[3] = 0);
    assert_eq!(stream(Format::Raw), indices);
    assert_eq!(stream(Format::Rgb), rgb.concat());
    assert_eq!(stream(Format::Rgba), rgba.concat());
}

#[test]
fn the_padding_of_a_callers_buffer_is_left_out() {
    let mut file = Vec::new();
    let mut recorder = Recording::new(1).format(Format::Raw).to_writer(&mut file).unwrap();
    recorder.push(View::new(&[1, 2, 0, 3, 4], 2, 2, 3).unwrap(), &palette(0)).unwrap();
    recorder.finish().unwrap();
    assert_eq!(file, [1, 2, 3, 4]);
}

#[test]
fn a_numbered_name_makes_a_file_for_each_frame() {
    for (name, expected) in [
        ("frame-%04d.png", &["frame-0009.png", "frame-0010.png"][..]),
        ("5%-%d.pcx", &["5%-10.pcx", "5%-9.pcx"]),
        ("my%20demo.gif", &["my%20demo.gif"]),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let recording = Recording::new(2).first_number(9);
        let mut recorder = recording.to_file(folder.path().join(name)).unwrap();
        (9..11).for_each(|k| recorder.push(&noise(4, 3, k), &palette(0)).unwrap());
        recorder.finish().unwrap();
        assert_eq!(names_in(folder.path()), expected);
        for name in expected {
            let k = if name.contains("10") { 10 } else { 9 };
            let picture = load(folder.path().join(name)).unwrap().indexed();
            assert_eq!(picture.indices(), noise(4, 3, k).texels());
        }
    }
}

#[test]
fn what_cannot_be_recorded_is_refused_at_once() {
    let gif = Recording::new(2).format(Format::Gif);
    for (recording, cause) in [
        (gif.fps(50.5), "browsers slow it down above 50"),
        (gif.fps(0.0), "0 fps is not valid"),
        (gif.fps(f64::NAN), "NaN fps is not valid"),
        (gif.format(Format::Pcx), "a PCX file holds one picture, not 2 frames"),
        (gif.format(None), "cannot tell the format"),
        (Recording::new(0).format(Format::Raw), "0 frames cannot be recorded"),
    ] {
        let message = recording.to_writer(Vec::new()).err().unwrap().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_recording_that_goes_wrong_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("film.gif");
    fs::write(&path, "old").unwrap();
    for (widths, cause) in [
        (&[4][..], "opened for 2 frames, but was given 1"),
        (&[4, 4, 4], "opened for 2 frames, but was given 3"),
        (&[4, 5], "a frame is 5x3, but the first was 4x3"),
    ] {
        let mut recorder = Recording::new(2).to_file(&path).unwrap();
        let pushed = widths.iter().try_for_each(|&it| recorder.push(&noise(it, 3, 0), &palette(0)));
        let finished = recorder.finish().unwrap_err();
        let message = pushed.err().unwrap_or(finished).to_string();
        assert!(message.contains("film.gif: ") && message.contains(cause), "{message}");
    }
    drop(Recording::new(2).to_file(&path).unwrap());
    assert_eq!(fs::read(&path).unwrap(), b"old");
    assert_eq!(names_in(folder.path()), ["film.gif"]);
}
