//! Single pictures.

use std::fs;

use texel13_core::{Texture, View};
use texel13_files::{Error, Format, Picture, load, save};

use crate::support::{indexed, names_in, noise, opaque, palette, true_colour};

fn through(format: Format, picture: &Picture) -> Picture {
    Picture::from_bytes(&picture.encode(format).unwrap()).unwrap()
}

#[test]
fn indices_and_palette_come_back_exactly() {
    let mut entries = palette(3).0.map(opaque);
    entries[9] = entries[8];
    let picture = indexed(noise(999, 1, 0).texels(), &entries);
    for format in [Format::Png, Format::Gif, Format::Pcx] {
        assert_eq!(through(format, &picture), picture, "{format:?}");
    }
}

/// Each length ends the codes at another width, and around the first full dictionary.
#[test]
fn a_gif_of_any_length_ends_with_its_end_code() {
    let mut pixels = vec![0; 4200];
    fastrand::Rng::with_seed(1).fill(&mut pixels);
    for length in [1..20, 250..262, 760..790, 1790..1850, 3900..4020].into_iter().flatten() {
        let file = indexed(&pixels[..length], &[[255; 4]; 256]).encode(Format::Gif).unwrap();
        let mut options = gif::DecodeOptions::new();
        options.skip_frame_decoding(true);
        let frame = options.read_info(&*file).unwrap().into_iter().next().unwrap().unwrap();
        let mut strict = weezl::decode::Decoder::new(weezl::BitOrder::Lsb, frame.buffer[0]);
        assert_eq!(strict.decode(&frame.buffer[1..]).unwrap(), &pixels[..length], "{length}");
    }
}

#[test]
fn a_gif_is_as_small_as_plain_lzw_makes_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("art.gif");
    let flat = Texture::from_fn(900, 700, |x, y| (200 + x / 300 + y / 100) as u8).unwrap();
    for art in [flat, noise(900, 700, 2)] {
        save(&path, &art, &palette(0)).unwrap();
        assert_eq!(load(&path).unwrap().indexed().texture().unwrap(), art);
        let mut plain = gif::Frame::from_indexed_pixels(900, 700, art.texels(), None);
        plain.make_lzw_pre_encoded();
        assert!(fs::read(&path).unwrap().len() < 800 + plain.buffer.len() * 101 / 100);
    }
}

#[test]
fn true_colour_stays_where_the_format_holds_it() {
    let pixels: Vec<_> = [1, 2, 4].iter().flat_map(|&tint| palette(tint).0.map(opaque)).collect();
    let picture = true_colour(3, &pixels);
    assert_eq!(through(Format::Png, &picture), picture);
    assert_eq!(through(Format::Pcx, &picture), picture);
    assert_eq!(through(Format::Gif, &picture).indexed(), picture.indexed());
}

#[test]
fn transparency_is_written_back() {
    let entries = [[1, 2, 3, 255], [4, 5, 6, 0], [7, 8, 9, 200]];
    for picture in [true_colour(3, &entries), indexed(&[0, 1, 2], &entries)] {
        assert_eq!(through(Format::Png, &picture), picture);
        let gif = through(Format::Gif, &picture);
        assert!(gif.rgba().iter().map(|pixel| pixel[3]).eq([255, 0, 255]));
    }
}

#[test]
fn headerless_formats_are_just_the_pixels() {
    let picture = indexed(&[1, 0], &[[1, 2, 3, 4], [5, 6, 7, 255]]);
    assert_eq!(picture.encode(Format::Raw).unwrap(), [1, 0]);
    assert_eq!(picture.encode(Format::Rgb).unwrap(), [5, 6, 7, 1, 2, 3]);
    assert_eq!(picture.encode(Format::Rgba).unwrap(), [5, 6, 7, 255, 1, 2, 3, 4]);
}

#[test]
fn a_failed_save_leaves_what_was_there() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("art.gif");
    fs::write(&path, "old").unwrap();
    let too_wide = View::new(&[0; 65_536], 65_536, 1, 65_536).unwrap();
    assert!(matches!(save(&path, too_wide, &palette(0)).unwrap_err().cause(), Error::Size { .. }));
    for name in ["art.jpg", "art", "missing/art.png"] {
        let error = save(folder.path().join(name), &noise(2, 2, 0), &palette(0)).unwrap_err();
        assert!(error.to_string().contains(&format!("{name}: ")), "{error}");
    }
    assert_eq!(fs::read(&path).unwrap(), b"old");
    assert_eq!(names_in(folder.path()), ["art.gif"]);
}

#[cfg(unix)]
#[test]
fn saving_follows_a_link_and_keeps_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let [file, link] = ["file.raw", "link.raw"].map(|name| folder.path().join(name));
    fs::write(&file, "old").unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o600)).unwrap();
    symlink(&file, &link).unwrap();
    save(&link, &noise(2, 2, 0), &palette(0)).unwrap();
    assert_eq!(fs::read(&file).unwrap(), noise(2, 2, 0).texels());
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    assert!(link.is_symlink());
}
