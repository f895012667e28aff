//! Pictures to test with.
#![allow(dead_code, reason = "the memory test uses only a part")]

use std::fs;
use std::path::{Path, PathBuf};

use png::ColorType;
use texel13_core::{Palette, Texture};
use texel13_files::Picture;

/// The files that `saved/make` wrote, by name.
pub fn saved_files() -> Vec<(String, Vec<u8>)> {
    let names = names_in(&saved_folder()).into_iter().filter(|name| name != "make");
    names.map(|name| (name.clone(), saved(&name))).collect()
}

pub fn saved(name: &str) -> Vec<u8> {
    fs::read(saved_folder().join(name)).unwrap()
}

fn saved_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/files/saved")
}

pub fn names_in(folder: &Path) -> Vec<String> {
    let name = |entry: fs::DirEntry| entry.file_name().into_string().unwrap();
    let mut names: Vec<_> = fs::read_dir(folder).unwrap().flatten().map(name).collect();
    names.sort();
    names
}

/// A palette without two equal colours.
pub fn palette(tint: u8) -> Palette {
    Palette::from_fn(|index| [index, index.wrapping_mul(7) ^ tint, !index])
}

/// Seeded noise, mixed with runs.
pub fn noise(width: usize, height: usize, seed: u64) -> Texture {
    let (mut random, mut index) = (fastrand::Rng::with_seed(seed), 0);
    let texel = |_, _| {
        index = if random.bool() { random.u8(..) } else { index };
        index
    };
    Texture::from_fn(width, height, texel).unwrap()
}

pub fn true_colour(width: usize, pixels: &[[u8; 4]]) -> Picture {
    from_png(width, pixels.len() / width, pixels.as_flattened(), |png| {
        png.set_color(ColorType::Rgba);
    })
}

/// One row of indices into `entries` of red, green, blue and alpha.
pub fn indexed(indices: &[u8], entries: &[[u8; 4]]) -> Picture {
    from_png(indices.len(), 1, indices, |png| {
        png.set_color(ColorType::Indexed);
        png.set_palette(entries.iter().flat_map(|&[rgb @ .., _]| rgb).collect::<Vec<_>>());
        png.set_trns(entries.iter().map(|entry| entry[3]).collect::<Vec<_>>());
    })
}

pub fn opaque([red, green, blue]: [u8; 3]) -> [u8; 4] {
    [red, green, blue, 255]
}

fn from_png(
    width: usize,
    height: usize,
    bytes: &[u8],
    describe: impl Fn(&mut png::Encoder<&mut Vec<u8>>),
) -> Picture {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width as u32, height as u32);
    describe(&mut encoder);
    encoder.write_header().unwrap().write_image_data(bytes).unwrap();
    Picture::from_bytes(&file).unwrap()
}

/// A saved file whose header claims another size.
pub fn claiming(mut file: Vec<u8>, width: u16, height: u16) -> Vec<u8> {
    let find = |wanted: &dyn Fn(&[u8]) -> bool| file.windows(5).position(wanted).unwrap();
    let (words, longs) = ([width, height], [width, height].map(u32::from));
    let low_first = words.map(u16::to_le_bytes).concat();
    let patches = match file[0] {
        0x0a => {
            let last = words.map(|side| (side - 1).to_le_bytes()).concat();
            vec![(8, last), (66, width.to_le_bytes().into())]
        }
        0x89 => {
            let size = longs.map(u32::to_be_bytes).concat();
            let checksum = crc32fast::hash(&[b"IHDR", &*size, &file[24..29]].concat());
            vec![(16, size), (29, checksum.to_be_bytes().into())]
        }
        b'G' => vec![(6, low_first.clone()), (find(&|it| it == b",\0\0\0\0") + 5, low_first)],
        b'B' if file[14] == 12 => vec![(18, low_first)],
        b'B' => vec![(18, longs.map(u32::to_le_bytes).concat())],
        _ => {
            let frame = find(&|it| matches!(it, [0xff, 0xc0 | 0xc2, 0, _, 8]));
            vec![(frame + 5, [height, width].map(u16::to_be_bytes).concat())]
        }
    };
    for (at, bytes) in patches {
        file[at..][..bytes.len()].copy_from_slice(&bytes);
    }
    file
}
