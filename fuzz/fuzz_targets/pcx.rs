//! Any bytes are refused, or give a whole picture that survives being written and read again.
#![no_main]

use texel13_core::View;
use texel13_core::pcx::{self, Colours};

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let Ok(image) = pcx::decode(file) else { return };
    let (width, height, pixels) = (image.width, image.height, &image.pixels);
    let written = match &image.colours {
        Colours::Indexed { palette, count, .. } => {
            assert!(pixels.iter().all(|&index| usize::from(index) < *count));
            pcx::encode(View::new(pixels, width, height, width).unwrap(), palette)
        }
        Colours::Rgb => pcx::encode_rgb(width, height, pixels.as_chunks().0),
        Colours::Rgba => return assert_eq!(pixels.len(), 4 * width * height),
    };
    assert_eq!(&pcx::decode(&written.unwrap()).unwrap().pixels, pixels);
});
