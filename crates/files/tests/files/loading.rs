//! Files as other programs save them.

use std::fs;

use texel13_files::{Format, Picture, Recording, Warning, load};

use crate::support::{claiming, noise, opaque, palette, saved, saved_files};

const CELLS: [[[u8; 3]; 3]; 2] =
    [[[255, 0, 0], [0, 255, 0], [0, 0, 255]], [[255, 255, 0], [255; 3], [0; 3]]];
const GREYS: [[u8; 3]; 2] = [[34, 68, 136], [102, 238, 0]];

fn decode(file: &[u8]) -> Picture {
    Picture::from_bytes(file).unwrap()
}

#[test]
fn every_way_of_saving_gives_the_same_picture() {
    let files = saved_files();
    assert_eq!(files.len(), 29);
    for (name, file) in files {
        let picture = Picture::from_bytes(&file).unwrap_or_else(|error| panic!("{name}: {error}"));
        assert_eq!(
            (picture.width(), picture.height(), picture.warning()),
            (45, 29, None),
            "{name}"
        );
        let lossy = name.ends_with("jpg");
        for (at, pixel) in picture.rgba().iter().enumerate() {
            let (x, y) = (at % 45, at / 45);
            let grey = [GREYS[y / 16][x / 16]; 3];
            let colour = if name.starts_with("grey") { grey } else { CELLS[y / 16][x / 16] };
            let error =
                (0..4).map(|channel| pixel[channel].abs_diff(opaque(colour)[channel])).max();
            let right = match () {
                _ if name.starts_with("hole") && x < 16 && y < 16 => pixel[3] == 0,
                _ if lossy => {
                    error <= Some(4) || [x, y].iter().any(|it| !(2..14).contains(&(it % 16)))
                }
                _ => error == Some(0),
            };
            assert!(right, "{name} has {pixel:?} at {x},{y}");
        }
    }
}

#[test]
fn bytes_after_the_picture_are_ignored() {
    for (name, file) in saved_files() {
        assert_eq!(decode(&[&*file, &[0x1a; 100]].concat()), decode(&file), "{name}");
    }
}

#[test]
fn the_content_tells_the_format_whatever_the_name_and_length() {
    let folder = tempfile::tempdir().unwrap();
    for (name, side) in [("TEXTURE.PCX", 3), ("large.png", 300), ("large.gif", 300), ("a.pcx", 300)]
    {
        let (path, misnamed) = (folder.path().join(name), folder.path().join("texture.jpg"));
        let art = noise(side, side, 1);
        texel13_files::save(&path, &art, &palette(1)).unwrap();
        fs::rename(path, &misnamed).unwrap();
        let loaded = load(misnamed).unwrap().indexed();
        assert_eq!((loaded.texture().unwrap(), loaded.palette()), (art, &palette(1)), "{name}");
    }
}

#[test]
fn a_photograph_is_turned_upright() {
    let file = saved("colour-restarts.jpg");
    // The stored corner that ends up top left, and the width, for each EXIF orientation.
    let upright =
        [(0, 45), (44, 45), (1304, 45), (1260, 45), (0, 29), (1260, 29), (1304, 29), (44, 29)];
    for ((corner, width), orientation) in upright.into_iter().zip(1..) {
        let exif = b"\xff\xe1\0\x22Exif\0\0MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0";
        let picture = decode(&[&file[..2], exif, &[orientation], &[0; 6], &file[2..]].concat());
        let expected = (decode(&file).rgba()[corner], width);
        assert_eq!((picture.rgba()[0], picture.width()), expected, "{orientation}");
    }
}

#[test]
fn a_bmp_may_start_at_the_top() {
    let mut file = saved("colour-24-bit.bmp");
    let upward = decode(&file);
    file[22..26].copy_from_slice(&(-29i32).to_le_bytes());
    assert!(decode(&file).rgba().chunks(45).eq(upward.rgba().chunks(45).rev()));
}

#[test]
fn a_bmp_whose_alpha_is_all_zero_is_opaque() {
    let mut file = saved("hole-alpha.bmp");
    file.iter_mut().rev().step_by(4).take(45 * 29).for_each(|alpha| *alpha = 0);
    assert_eq!(decode(&file), decode(&saved("colour-rgb.png")));
}

#[test]
fn a_bmp_keeps_its_indices_among_equal_colours() {
    for (name, start) in
        [("colour-4-bit.bmp", 54), ("colour-packed.bmp", 54), ("colour-os2.bmp", 26)]
    {
        let mut file = saved(name);
        let before = decode(&file).indexed();
        file[start..start + 24].fill(9);
        let after = decode(&file).indexed();
        assert_eq!((after.indices(), after.colours()[1]), (before.indices(), [9; 3]), "{name}");
    }
}

/// Past eight million pixels a file is checked whole before it gets a buffer.
#[test]
fn large_files_pass_their_trial() {
    let mut bmp = claiming(saved("colour-packed.bmp")[..1078].to_vec(), 3063, 2800);
    let row = [[255, 1].repeat(12), vec![0, 3, 0, 1, 2, 0], vec![0, 0]].concat();
    bmp.extend([&[0, 2, 0, 100], &row.repeat(2700)[..2700 * row.len() - 2], &[0, 1]].concat());
    let picture = decode(&bmp).indexed();
    assert_eq!(picture.indices()[3058..3064], [1, 1, 0, 1, 2, 1]);
    let gif = Picture::from(picture.clone()).encode(Format::Gif).unwrap();
    assert_eq!(decode(&gif).indexed(), picture);
    for file in [bmp, gif] {
        assert!(Picture::from_bytes(&claiming(file, 3063, 2801)).is_err());
    }
}

#[test]
fn a_gif_frame_lies_on_its_screen() {
    for (transparent, around) in [(None, 0), (Some(3), 3)] {
        let frame = gif::Frame::from_indexed_pixels(2, 1, [1, 2], transparent);
        let mut encoder = gif::Encoder::new(Vec::new(), 3, 2, &[7; 12]).unwrap();
        encoder.write_frame(&gif::Frame { left: 1, top: 1, ..frame }).unwrap();
        let picture = decode(&encoder.into_inner().unwrap()).indexed();
        assert_eq!(picture.indices(), [around, around, around, around, 1, 2]);
        assert_eq!(picture.transparent(), transparent);
    }
}

#[test]
fn an_animation_gives_its_first_frame_and_a_warning() {
    for format in [Format::Gif, Format::Png] {
        let mut file = Vec::new();
        let mut recorder = Recording::new(2).format(format).to_writer(&mut file).unwrap();
        (0..2).for_each(|seed| recorder.push(&noise(5, 4, seed), &palette(0)).unwrap());
        recorder.finish().unwrap();
        assert_eq!(decode(&file).warning(), Some(Warning::FirstFrameOnly));
        assert_eq!(decode(&file).indexed().indices(), noise(5, 4, 0).texels());
    }
}
