//! Palettes, the tables built from them, and expansion to true colour.

use proptest::prelude::*;
use texel13_core::seam::Plain;
use texel13_core::{BlendTable, Expander, LightTable, Palette, PixelFormat};

use crate::support::*;

fn palette() -> Palette {
    let noise = noise(3, 256);
    Palette::from_fn(|index| noise.texels().as_chunks().0[usize::from(index)])
}

/// The index of the colour nearest to a mix of two.
fn nearest(palette: &Palette, from: [u8; 3], to: [u8; 3], amount: f64) -> u8 {
    let mixed =
        |i: usize| (f64::from(from[i]) * (1.0 - amount) + f64::from(to[i]) * amount).round() as i32;
    let distance =
        |colour: [u8; 3]| (0..3).map(|i| (i32::from(colour[i]) - mixed(i)).pow(2)).sum::<i32>();
    (0..=255).min_by_key(|&index| distance(palette.0[usize::from(index)])).unwrap()
}

#[test]
fn the_dac_keeps_six_bits_and_white() {
    let shown = Palette::grey().through_dac();
    assert_eq!(shown, Palette::from_fn(|value| [(value >> 2) << 2 | (value >> 2) >> 4; 3]));
    assert_eq!(shown.0[63 << 2], [255; 3]);
}

#[test]
fn a_fade_runs_from_one_palette_to_the_other() {
    let mixed = |amount| palette().mixed(&Palette::grey(), amount).unwrap();
    assert_eq!((mixed(0.0), mixed(1.0)), (palette(), Palette::grey()));
    assert_eq!(Palette::grey().faded([0, 101, 255], 0.25).unwrap().0[100], [75, 100, 139]);
}

#[test]
fn cycling_wraps_inside_its_range() {
    let reds = |steps| Palette::grey().cycled(1..=3, steps).0.map(|[red, ..]| red);
    assert_eq!(reds(1)[..5], [0, 3, 1, 2, 4]);
    assert_eq!(reds(-1)[..5], [0, 2, 3, 1, 4]);
    assert_eq!(reds(i64::MAX), reds(1));
}

#[test]
fn light_levels_fade_to_the_nearest_colours() {
    let (palette, mist) = (palette(), [90, 100, 120]);
    let table = LightTable::new(&palette, 9, mist).unwrap();
    assert_eq!(table.levels().len(), 9);
    for (level, entries) in table.levels().iter().enumerate() {
        assert_eq!(
            *entries,
            palette.0.map(|colour| nearest(&palette, colour, mist, level as f64 / 8.0))
        );
    }
}

#[test]
fn a_blend_table_mixes_to_the_nearest_colours() {
    let palette = palette();
    let table = BlendTable::new(&palette, 0.25).unwrap();
    for [texel, under] in (0..=u16::MAX).step_by(97).map(u16::to_be_bytes) {
        let [over, below] = [texel, under].map(|index| palette.0[usize::from(index)]);
        assert_eq!(table.get(texel, under), nearest(&palette, below, over, 0.25));
    }
}

#[test]
fn full_light_and_full_opacity_keep_indices_whose_colours_repeat() {
    let palette = Palette::from_fn(|index| [index & 0xf0; 3]);
    assert_eq!(LightTable::new(&palette, 1, [0; 3]).unwrap().levels()[0][0x47], 0x47);
    let blended = |opacity| BlendTable::new(&palette, opacity).unwrap().get(0x47, 0x42);
    assert_eq!([blended(0.0), blended(1.0)], [0x42, 0x47]);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn expansion_writes_each_format_and_spares_the_padding(
        (width, height, scale, padding) in (1..20usize, 1..6usize, 1..8usize, 0..9usize),
    ) {
        let (frame, palette) = (noise(width, height), palette());
        let colour = |x: usize, y: usize| palette.0[usize::from(at(&frame, x / scale, y / scale))];
        let expander = |format| Expander::new(&Plain, &palette, format).with_scale(scale).unwrap();

        for (format, order) in [(PixelFormat::Rgb, &[0, 1, 2][..]), (PixelFormat::Rgba, &[0, 1, 2, 3]), (PixelFormat::Bgra, &[2, 1, 0, 3])] {
            let row = width * scale * order.len();
            let output = drawn_at(row + padding, height * scale, |output| {
                expander(format).to_bytes(&frame, output.pixels_mut(), row + padding)
            });
            let channel = |x: usize, y| colour(x / order.len(), y).get(order[x % order.len()]).copied();
            assert_pixels(&output, |x, y| (x < row).then(|| channel(x, y).unwrap_or(255)));
        }

        let pitch = width * scale + padding;
        let mut words = vec![u32::MAX; pitch * height * scale];
        expander(PixelFormat::Xrgb).to_words(&frame, &mut words, pitch)?;
        for (x, y, word) in words.into_iter().enumerate().map(|(at, word)| (at % pitch, at / pitch, word)) {
            let expected = (x < width * scale).then(|| colour(x, y).map(u32::from));
            prop_assert_eq!(word, expected.map_or(u32::MAX, |[red, green, blue]| red << 16 | green << 8 | blue));
        }
    }
}

#[test]
fn an_expander_takes_a_new_palette() {
    let mut expander = Expander::new(&Plain, &palette(), PixelFormat::Rgb);
    expander.set_palette(&Palette::grey());
    let (frame, mut output) = (noise(1, 1), [0; 3]);
    expander.to_bytes(&frame, &mut output, 3).unwrap();
    assert_eq!(output, [at(&frame, 0, 0); 3]);
}
