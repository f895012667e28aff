//! Files built from known pictures, most after a fault that other readers have had. `index.tsv`
//! gives each one's size and the SHA-256 of its colours and indices, or why it is refused.

use std::fs;
use std::path::Path;

use sha2::{Digest, Sha256};
use texel13_core::pcx::{self, Colours, Image};

pub fn read(name: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/pcx/cases").join(name)).unwrap()
}

/// The columns of each row of the index whose expectation is `expect`.
pub fn listed(expect: &str) -> Vec<Vec<&'static str>> {
    let rows = include_str!("cases/index.tsv").lines().map(|line| line.split('\t').collect());
    rows.filter(|row: &Vec<_>| row[1] == expect).collect()
}

fn rgb(image: &Image) -> Vec<u8> {
    match &image.colours {
        Colours::Indexed { palette, .. } => {
            image.pixels.iter().flat_map(|&index| palette.0[usize::from(index)]).collect()
        }
        Colours::Rgb => image.pixels.clone(),
        Colours::Rgba => image.pixels.chunks(4).flat_map(|pixel| &pixel[..3]).copied().collect(),
    }
}

#[test]
fn good_files_give_their_hashes() {
    let rows = listed("ok");
    assert_eq!(rows.len(), 51);
    for row in rows {
        let name = row[0];
        let image = pcx::decode(&read(name)).unwrap_or_else(|error| panic!("{name}: {error}"));
        assert_eq!([image.width, image.height].map(|side| side.to_string()), row[2..4], "{name}");
        for (bytes, hash) in [(rgb(&image), row[4]), (image.pixels, row[5])] {
            assert!(hash.is_empty() || format!("{:x}", Sha256::digest(bytes)) == hash, "{name}");
        }
    }
}

#[test]
fn bad_files_are_refused_for_their_own_fault() {
    let causes = [
        ("empty", "is empty"),
        ("short_header", "header is cut short"),
        ("header_only", "pixel data is cut short"),
        ("wrong_magic", "not a PCX file"),
        ("unknown_encoding", "encoding 214"),
        ("truncated_data", "pixel data is cut short"),
        ("truncated_no_rle", "pixel data is cut short"),
        ("rows_missing_palette_present", "pixel data is cut short"),
        ("truncated_palette", "palette is cut short"),
        ("xmax_below_xmin", "less than xmin"),
        ("ymax_below_ymin", "less than ymin"),
        ("huge_header_small_file", "65535x65535"),
        ("bytes_per_line_zero", "0 bytes per line"),
        ("bytes_per_line_too_small", "48 bytes per line"),
        ("bits_zero", "0 bits"),
        ("bits_7", "7 bits"),
        ("planes_zero", "0 planes"),
        ("planes_5", "5 planes"),
    ];
    assert_eq!(causes.len(), listed("refuse").len());
    for (name, cause) in causes {
        let message = pcx::decode(&read(&format!("{name}.pcx"))).unwrap_err().to_string();
        assert!(message.contains(cause), "{name}: {message}");
    }
}

#[test]
fn a_palette_is_missing_only_if_the_header_claims_colour() {
    for (name, expected) in [("colour_flag_no_palette.pcx", true), ("grey_no_palette.pcx", false)] {
        let colours = pcx::decode(&read(name)).unwrap().colours;
        assert!(matches!(colours, Colours::Indexed { missing, .. } if missing == expected));
    }
}
