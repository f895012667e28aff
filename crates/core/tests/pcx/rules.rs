//! Rules that no file of `cases` reaches, on files built here.

use texel13_core::pcx::{self, Colours, Error};
use texel13_core::{Palette, View};

/// A version 5, run-length encoded header for one plane without padding.
pub fn header(width: u16, height: u16, bits: u8) -> Vec<u8> {
    let mut header = vec![0; 128];
    header[..4].copy_from_slice(&[0x0a, 5, 1, bits]);
    header[8..10].copy_from_slice(&(width - 1).to_le_bytes());
    header[10..12].copy_from_slice(&(height - 1).to_le_bytes());
    header[65] = 1;
    header[66..68].copy_from_slice(&width.div_ceil(8 / u16::from(bits)).to_le_bytes());
    header
}

fn palette(file: &[u8]) -> Palette {
    match pcx::decode(file).unwrap().colours {
        Colours::Indexed { palette, .. } => *palette,
        other => panic!("{other:?} has no palette"),
    }
}

#[test]
fn only_a_cga_screen_names_its_lit_colour_by_number() {
    for (height, expected) in [(200, [[0; 3], [0xaa, 0x55, 0]]), (199, [[0x60, 0, 0], [0; 3]])] {
        let mut file = [header(640, height, 1), vec![0; 80 * 200]].concat();
        file[16] = 0x60;
        assert_eq!(palette(&file).0[..2], expected);
    }
}

#[test]
fn of_two_markers_the_last_wins_only_after_whole_rows() {
    for (between, expected) in [(&[12, 1, 1, 1][..], 9), (&[12, 0xc3, 1], 9), (&[12, 1, 1], 1)] {
        let file = [&header(4, 1, 8), &[5; 4][..], between, &[12], &[9; 768]].concat();
        assert_eq!(palette(&file).0[0][0], expected, "{between:?}");
    }
}

#[test]
fn bytes_after_the_pixels_without_a_marker_are_not_a_palette() {
    let file = [header(4, 1, 8), vec![5; 4 + 800]].concat();
    assert_eq!(pcx::decode(&file), Err(Error::NoPaletteMarker(800)));
}

#[test]
fn a_size_is_refused_beyond_the_limits_or_the_file() {
    let decode = |width, height, data| pcx::decode(&[header(width, height, 8), data].concat());
    assert!(matches!(decode(16_385, 16_384, vec![0; 99]), Err(Error::Size { .. })));
    assert!(matches!(decode(16_384, 16_384, vec![0; 99]), Err(Error::CannotHold { .. })));
    assert_eq!(decode(8192, 8192, vec![0; 3 << 20]), Err(Error::PixelsCutShort));

    let mut too_wide = header(8, 1, 1);
    too_wide[8..10].fill(0xff);
    assert_eq!(pcx::decode(&too_wide), Err(Error::Size { width: 65_536, height: 1 }));
}

#[test]
fn the_widest_picture_is_written_and_a_wider_one_refused() {
    let row = vec![200; 65_536];
    let encode = |width| pcx::encode(View::new(&row, width, 1, width).unwrap(), &Palette::grey());
    assert_eq!(pcx::decode(&encode(65_535).unwrap()).unwrap().pixels, row[1..]);
    assert!(matches!(encode(65_536), Err(Error::Size { .. })));
    assert!(matches!(pcx::encode_rgb(2, 2, &[[0; 3]; 3]), Err(Error::Length { .. })));
}

#[test]
fn a_large_picture_whose_data_is_all_there_is_read() {
    let (width, height) = (63 * 128, 4200);
    let file = [header(width as u16, height as u16, 8), vec![0xff; 2 * 128 * height]].concat();
    assert!(pcx::decode(&file).unwrap().pixels == vec![0xff; width * height]);
}

#[test]
fn the_writer_packs_runs_and_counts_only_what_it_must() {
    let row = [&[1, 0xc0, 2, 2][..], &[3; 64]].concat();
    let file = pcx::encode(View::new(&row, 68, 1, 68).unwrap(), &Palette::grey()).unwrap();
    assert_eq!(file[128..file.len() - 769], [1, 0xc1, 0xc0, 0xc2, 2, 0xff, 3, 3]);
    assert_eq!(file[12..14], file[14..16], "the pixels are square");
    assert_ne!(file[12..14], [0, 0]);
}

#[test]
fn a_short_palette_is_told_from_pixels_that_run_into_it() {
    let file = [header(4, 1, 8), vec![5; 4], vec![9; 700]].concat();
    assert_eq!(pcx::decode(&file), Err(Error::PaletteCutShort(700)));
    let file = [header(100, 1, 8), vec![5; 4], vec![12], vec![9; 768]].concat();
    assert_eq!(pcx::decode(&file), Err(Error::PixelsReachPalette));
}
