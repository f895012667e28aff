use quantette::deps::palette::{Srgb, cast};
use quantette::wu::{BinnerU8x3, WuU8x3};
use quantette::{MAX_PIXELS, PaletteSize};

use super::place;

/// At most `most` colours to show `pixels` with, darkest first: their own, if there is room.
pub(super) fn colours(pixels: &[[u8; 3]], most: usize) -> Vec<[u8; 3]> {
    let mut seen = vec![false; 1 << 24];
    let is_new = |&colour: &[u8; 3]| !std::mem::replace(&mut seen[place(colour)], true);
    let mut colours: Vec<_> = pixels.iter().copied().filter(is_new).collect();
    if colours.len() > most {
        colours = topped_up(quantised(pixels, most), &colours, most);
    }
    colours.sort_by_key(|&colour| (distance(colour, [0; 3]), colour));
    colours
}

/// Wu's method, which cuts the colour cube where that lessens the error most.
fn quantised(pixels: &[[u8; 3]], most: usize) -> Vec<[u8; 3]> {
    let pixels: &[Srgb<u8>] =
        cast::from_array_slice(&pixels[..pixels.len().min(MAX_PIXELS as usize)]);
    let wu = WuU8x3::run_slice(pixels, BinnerU8x3::<64, 64, 64>::new()).expect("there are pixels");
    wu.palette(PaletteSize::from_usize_clamped(most)).iter().map(|&colour| colour.into()).collect()
}

/// Wu's method cannot cut within a bin, so a smooth gradient leaves it with entries to spare.
/// Those go to the colours that are furthest from any chosen.
fn topped_up(mut chosen: Vec<[u8; 3]>, wanted: &[[u8; 3]], most: usize) -> Vec<[u8; 3]> {
    let (mut errors, mut counted) = (vec![u32::MAX; wanted.len()], 0);
    while chosen.len() < most {
        for (error, &colour) in errors.iter_mut().zip(wanted) {
            *error =
                chosen[counted..].iter().map(|&it| distance(it, colour)).fold(*error, u32::min);
        }
        counted = chosen.len();
        chosen.extend(errors.iter().zip(wanted).max().map(|(_, &colour)| colour));
    }
    chosen
}

fn distance(a: [u8; 3], b: [u8; 3]) -> u32 {
    a.into_iter().zip(b).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
}
