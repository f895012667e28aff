//! Seeded properties: round trips, arbitrary run-length streams, and damaged files.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use texel13_core::pcx::{self, Colours};
use texel13_core::{Palette, View};

use crate::{cases, rules};

fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(13);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// Noise and long runs, mixed.
fn bytes() -> impl Strategy<Value = Vec<u8>> {
    let run = (prop_oneof![4 => Just(1), 1 => 1..200usize], any::<u8>());
    vec(run.prop_map(|(length, value)| vec![value; length]), 1..100).prop_map(|runs| runs.concat())
}

/// A piece of pixel data and the bytes that it stands for.
fn piece() -> impl Strategy<Value = (Vec<u8>, Vec<u8>)> {
    let run = |(count, value)| (vec![0xc0 | count, value], vec![value; usize::from(count)]);
    prop_oneof![
        6 => (0..64u8, any::<u8>()).prop_map(run),
        1 => vec(0..0xc0u8, 1..90).prop_map(|literals| (literals.clone(), literals)),
        1 => (1..70usize).prop_map(|runs| (vec![0xff; 2 * runs], vec![0xff; 63 * runs])),
    ]
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn indexed_pictures_come_back(width in 1..140usize, height in 1..20usize, bytes in bytes(), tint: u8) {
        let stride = width + 3;
        let buffer: Vec<u8> = bytes.into_iter().cycle().take(stride * height).collect();
        let view = View::new(&buffer, width, height, stride)?;
        let palette = Box::new(Palette::from_fn(|index| [index ^ tint, tint, !index]));
        let image = pcx::decode(&pcx::encode(view, &palette)?)?;
        prop_assert_eq!((image.width, image.height, image.pixels), (width, height, view.to_vec()));
        prop_assert_eq!(image.colours, Colours::Indexed { palette, count: 256, missing: false });
    }

    #[test]
    fn true_colour_comes_back(width in 1..140usize, height in 1..20usize, bytes in bytes()) {
        let pixels: Vec<u8> = bytes.into_iter().cycle().take(3 * width * height).collect();
        let image = pcx::decode(&pcx::encode_rgb(width, height, pixels.as_chunks().0)?)?;
        prop_assert_eq!(image, pcx::Image { width, height, pixels, colours: Colours::Rgb });
    }

    /// The palette is found only if the reader stops on exactly the right byte.
    #[test]
    fn any_stream_of_runs_decodes(pieces in vec(piece(), 0..80)) {
        let (data, pixels): (Vec<_>, Vec<_>) = pieces.into_iter().unzip();
        let pixels = [pixels.concat(), vec![7]].concat();
        prop_assume!(pixels.len() <= pcx::MAX_SIDE);
        let header = rules::header(pixels.len() as u16, 1, 8);
        let image = pcx::decode(&[header, data.concat(), vec![0xc5, 7, 12], vec![3; 800]].concat())?;
        prop_assert_eq!(image.pixels, pixels);
    }
}

proptest! {
    #![proptest_config(seeded(10_000))]

    #[test]
    fn a_damaged_file_is_refused_or_gives_a_whole_picture(
        mut file in select(cases::listed("ok")).prop_map(|row| cases::read(row[0])),
        in_header in vec((prop_oneof![1..22usize, 65..70usize], any::<u8>()), 0..3),
        anywhere in vec(any::<(Index, u8)>(), 0..6),
        cut in proptest::option::weighted(0.2, any::<Index>()),
    ) {
        in_header.into_iter().for_each(|(at, byte)| file[at] = byte);
        anywhere.into_iter().for_each(|(at, byte)| *at.get_mut(&mut file) = byte);
        file.truncate(cut.map_or(file.len(), |cut| cut.index(file.len())));
        if let Ok(image) = pcx::decode(&file) {
            let (bytes_per_pixel, values) = match image.colours {
                Colours::Indexed { count, .. } => (1, count),
                Colours::Rgb => (3, 256),
                Colours::Rgba => (4, 256),
            };
            prop_assert_eq!(image.pixels.len(), image.width * image.height * bytes_per_pixel);
            prop_assert!(image.pixels.iter().all(|&byte| usize::from(byte) < values));
        }
    }
}
