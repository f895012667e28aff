//! Files that must be refused, with the cause.

use std::io::{self, Read};

use texel13_files::{Error, Picture, load};

use crate::support::{claiming, saved, saved_files};

fn refusal(name: &str, file: &[u8]) -> String {
    Picture::from_bytes(file).expect_err(name).to_string()
}

#[test]
fn an_error_names_the_file_and_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("art.png");
    assert!(matches!(load(&path).unwrap_err().cause(), Error::Io(_)));
    for (content, cause) in [
        (&b""[..], "the file is empty"),
        (b"<!DOCTYPE html>", "not a PCX, PNG, GIF, BMP or JPEG picture"),
        (b"\nA text may start as a PCX file does", "not a PCX, PNG, GIF, BMP or JPEG picture"),
        (b"RIFF\0\0\0\0WEBPVP8 ", "the picture is WEBP"),
    ] {
        std::fs::write(&path, content).unwrap();
        let message = load(&path).unwrap_err().to_string();
        assert!(message.starts_with(&format!("{}: {cause}", path.display())), "{message}");
    }
}

#[test]
fn a_file_that_is_cut_short_is_refused() {
    for (name, file) in saved_files() {
        // The last few bytes of a format may hold no pixels.
        for length in (4..file.len() - 20).step_by(7) {
            let message = refusal(&format!("{length} bytes of {name}"), &file[..length]);
            assert!(message.contains("cut short"), "{length} bytes of {name}: {message}");
        }
    }
}

#[test]
fn a_header_that_promises_more_than_the_file_holds_is_refused() {
    for (name, file) in saved_files() {
        // A packed BMP may end early, which leaves the other pixels at index 0.
        let heights = if name == "colour-packed.bmp" { &[][..] } else { &[33, 2000] };
        for (width, height) in heights.iter().map(|&height| (45, height)).chain([(16_384, 16_384)])
        {
            let message = refusal(&name, &claiming(file.clone(), width, height));
            assert!(message.contains("cut short"), "{name} as {width}x{height}: {message}");
        }
    }
}

#[test]
fn a_size_beyond_the_limits_is_refused_before_the_rest_is_read() {
    for (name, file) in saved_files() {
        let file = claiming(file, 16_385, 16_384);
        let mut stream = file.chain(io::repeat(0)).take(1 << 24);
        let message = Picture::read(&mut stream).unwrap_err().to_string();
        assert!(message.contains("16385x16384 is outside the limits"), "{name}: {message}");
        assert!(stream.limit() > 1 << 23, "{name}");
    }
    let mut too_wide = saved("colour-24-bit.bmp");
    too_wide[18..22].copy_from_slice(&65_536u32.to_le_bytes());
    assert!(refusal("too wide", &too_wide).contains("65536x29 is outside the limits"));
}

#[test]
fn a_damaged_file_is_refused_or_gives_a_whole_picture() {
    let (mut random, mut loaded) = (fastrand::Rng::with_seed(13), 0);
    for (name, file) in saved_files() {
        for _ in 0..150 {
            let mut file = file.clone();
            for _ in 0..random.usize(1..4) {
                let end = if random.bool() { file.len().min(200) } else { file.len() };
                file[random.usize(..end)] = random.u8(..);
            }
            if let Ok(picture) = Picture::from_bytes(&file) {
                assert_eq!(picture.rgba().len(), picture.width() * picture.height(), "{name}");
                loaded += 1;
            }
        }
    }
    assert!(loaded > 500, "only {loaded} of the damaged files got past the checks");
}
