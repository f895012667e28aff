//! Pillow, ImageMagick, ffmpeg and netpbm read our files back equal.

use std::path::Path;
use std::process::Command;

use texel13_files::{Recording, load, save};

use crate::support::{noise, palette, true_colour};

// Each writes the red, green and blue of every frame of the file `$0`.
const PILLOW: &str = r#"python3 -c 'import sys; from PIL import Image, ImageSequence
for frame in ImageSequence.Iterator(Image.open(sys.argv[1])):
    sys.stdout.buffer.write(frame.convert("RGB").tobytes())' "$0""#;
const MAGICK: &str = r#"convert "$0" -depth 8 rgb:-"#;
const FFMPEG: &str = r#"ffmpeg -v error -i "$0" -vsync passthrough -pix_fmt rgb24 -f rawvideo -"#;
const NETPBM: &str = r#"pcxtoppm "$0" | tail -n +4"#;

fn assert_reads(readers: &[&str], path: &Path, expected: &[u8]) {
    for reader in readers {
        let output = Command::new("sh").args(["-c", reader]).arg(path).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(output.stdout == expected, "{reader} misread {}: {message}", path.display());
    }
}

#[test]
#[ignore = "needs Pillow, ImageMagick, ffmpeg and netpbm"]
fn pcx_files() {
    let folder = tempfile::tempdir().unwrap();
    for (width, height) in [(1, 1), (2, 7), (3, 2), (5, 3), (64, 9), (333, 21)] {
        let path = folder.path().join(format!("{width}x{height}.pcx"));
        save(&path, &noise(width, height, 1), &palette(9)).unwrap();
        let pixels = load(&path).unwrap().rgba().into_owned();
        let expected: Vec<_> = pixels.iter().flat_map(|&[rgb @ .., _]| rgb).collect();
        assert_reads(&[PILLOW, MAGICK, FFMPEG, NETPBM], &path, &expected);
        true_colour(width, &pixels).save(&path).unwrap();
        assert_reads(&[PILLOW, MAGICK, FFMPEG, NETPBM], &path, &expected);
    }
}

#[test]
#[ignore = "needs Pillow, ImageMagick and ffmpeg"]
fn animations() {
    let folder = tempfile::tempdir().unwrap();
    for (name, tints, readers) in [
        ("film.gif", [0, 1, 0], &[PILLOW, MAGICK, FFMPEG][..]),
        ("film.png", [1; 3], &[PILLOW, FFMPEG]),
    ] {
        let (path, mut expected) = (folder.path().join(name), Vec::new());
        let mut recorder = Recording::new(3).to_file(&path).unwrap();
        for (tint, seed) in tints.into_iter().zip(0..) {
            let (frame, palette) = (noise(201, 99, seed), palette(tint));
            recorder.push(&frame, &palette).unwrap();
            expected.extend(frame.texels().iter().flat_map(|&index| palette.0[usize::from(index)]));
        }
        recorder.finish().unwrap();
        assert_reads(readers, &path, &expected);
    }
}
