//! One palette for many pictures.

use texel13_core::Palette;
use texel13_files::{Error, Picture, SharedPalette};

use crate::support::{indexed, opaque, palette, true_colour};

const HOLE: [u8; 4] = [0; 4];
const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

fn greys(levels: &[u8]) -> Picture {
    true_colour(1, &levels.iter().map(|&level| opaque([level; 3])).collect::<Vec<_>>())
}

#[test]
fn pictures_of_different_palettes_keep_their_colours_on_one() {
    let art = [indexed(&[0, 1], &[RED, GREEN]), indexed(&[0, 1], &[BLUE, RED]), greys(&[9, 200])];
    let shared = SharedPalette::fitted(&art).unwrap();
    for picture in &art {
        let mapped = shared.map(picture).unwrap();
        assert_eq!(mapped.palette(), shared.palette());
        assert_eq!(Picture::from(mapped).rgba(), picture.rgba());
    }
}

#[test]
fn too_many_colours_are_shared_fairly() {
    let ramps = [0, 1, 2].map(|channel| {
        let ramp = Palette::from_fn(|level| [0, 1, 2].map(|it| level * u8::from(it == channel)));
        true_colour(1, &ramp.0.map(opaque))
    });
    let shared = SharedPalette::fitted(&ramps).unwrap();
    for ramp in &ramps {
        let mapped = Picture::from(shared.map(ramp).unwrap()).rgba().concat();
        assert!(mapped.iter().zip(ramp.rgba().concat()).all(|(a, b)| a.abs_diff(b) <= 2));
    }
}

#[test]
fn pictures_that_share_a_palette_keep_their_indices() {
    // Editors cut off the entries after the last one in use.
    let art = [indexed(&[1, 0], &[RED, RED]), indexed(&[2, 1, 0], &[RED, RED, BLUE])];
    let shared = SharedPalette::fitted(&art).unwrap().reserve([0]);
    for picture in &art {
        assert_eq!(shared.map(picture).unwrap().indices(), picture.indexed().indices());
    }
}

#[test]
fn an_entry_that_the_palette_has_in_the_same_place_stays() {
    let shared = SharedPalette::of(&indexed(&[0], &[RED, RED, GREEN, BLUE])).unwrap();
    let picture = indexed(&[0, 1, 2], &[RED, RED, BLUE]);
    assert_eq!(shared.map(&picture).unwrap().indices(), [0, 1, 3]);
    assert_eq!(shared.reserve([1]).map(&picture).unwrap().indices(), [0, 0, 3]);
}

#[test]
fn a_pixel_takes_the_nearest_colour_that_is_not_reserved() {
    let shared = SharedPalette::new(&Palette::grey()).reserve((0..16).chain(100..=110));
    assert_eq!(shared.map(&greys(&[0, 50, 101, 109])).unwrap().indices(), [16, 50, 99, 111]);
}

#[test]
fn entries_that_the_palette_lacks_are_not_used_as_black() {
    let shared = SharedPalette::of(&indexed(&[0], &[[255; 4], RED])).unwrap();
    assert_eq!(shared.map(&greys(&[0])).unwrap().indices(), [1]);
}

#[test]
fn fitting_leaves_reserved_colours_alone() {
    let art = [true_colour(1, &palette(5).0.map(opaque))];
    let shared = SharedPalette::new(&Palette::grey()).reserve(200..=255).fit(&art).unwrap();
    assert_eq!(shared.palette().0[200..], Palette::grey().0[200..]);
    assert_eq!(shared.map(&art[0]).unwrap().indices().iter().max(), Some(&199));
}

#[test]
fn holes_and_opaque_pixels_never_share_an_index() {
    let sprite = true_colour(3, &[HOLE, opaque([0; 3]), opaque([1; 3])]);
    let grey = || SharedPalette::new(&Palette::grey());
    for (shared, expected) in [
        (grey(), [2, 0, 1]),
        (grey().with_transparent(0), [0, 1, 1]),
        (SharedPalette::of(&indexed(&[0], &[RED, HOLE])).unwrap(), [1, 0, 0]),
        (SharedPalette::fitted(&[greys(&[0]), sprite.clone()]).unwrap(), [0, 1, 2]),
    ] {
        let mapped = shared.map(&sprite).unwrap();
        assert_eq!((mapped.indices(), mapped.transparent()), (&expected[..], Some(expected[0])));
    }
}

#[test]
fn a_palette_needs_an_indexed_picture_and_a_free_index() {
    assert!(matches!(SharedPalette::of(&greys(&[1])), Err(Error::NoPalette)));
    let full = SharedPalette::new(&Palette::grey()).reserve(0..=255);
    assert!(matches!(full.map(&greys(&[1])), Err(Error::AllReserved)));
    assert!(matches!(full.fit(&[greys(&[1])]), Err(Error::AllReserved)));
}
