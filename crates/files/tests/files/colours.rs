//! From true colour and alpha to indices.

use texel13_files::Picture;

use crate::support::{indexed, opaque, palette, true_colour};

/// Neighbours that any quantiser's bins would merge.
fn close_colours(count: usize) -> Vec<[u8; 4]> {
    (0..count).map(|n| [n % 8, n / 8 % 8, 100 + n / 64, 255].map(|value| value as u8)).collect()
}

#[test]
fn up_to_256_colours_lose_nothing() {
    for count in [1, 2, 255, 256] {
        let pixels = close_colours(count);
        let picture = true_colour(1, &pixels).indexed();
        assert_eq!((picture.colours().len(), picture.transparent()), (count, None));
        assert_eq!(Picture::from(picture).rgba(), pixels);
    }
}

#[test]
fn more_colours_are_quantised_closely_and_with_every_index() {
    let plane = (0..=255).flat_map(|y| (0..=255).map(move |x| [x, y, 40, 255])).collect();
    // The best for a plane is squares of 16 by 16, whose mean squared error is 43.
    for (pixels, most) in [(plane, 50.0), (close_colours(512), 1.0)] {
        let picture = true_colour(256, &pixels).indexed();
        assert_eq!(picture.colours().len(), 256);
        let picture = Picture::from(picture).rgba().concat();
        let errors = picture.iter().zip(pixels.as_flattened()).map(|(a, &b)| a.abs_diff(b));
        let error = errors.map(|it| f64::from(it).powi(2)).sum::<f64>() / pixels.len() as f64;
        assert!(error <= most, "{error}");
    }
}

#[test]
fn in_a_grey_picture_the_index_is_the_level() {
    let picture = true_colour(3, &[200, 7, 90].map(|level| opaque([level; 3]))).indexed();
    assert_eq!((picture.indices(), picture.palette().0[90]), (&[200, 7, 90][..], [90; 3]));
}

#[test]
fn transparent_pixels_get_an_index_of_their_own() {
    for count in [3, 255, 256, 500] {
        let mut pixels = close_colours(count);
        // Black is what a transparent entry shows as, and the holes hide colours that are in use.
        pixels[1] = [0, 0, 0, 128];
        pixels.extend([[0, 0, 0, 0], [0, 0, 100, 127]]);
        let picture = true_colour(1, &pixels).indexed();
        let (drawn, holes) = picture.indices().split_at(count);
        let transparent = picture.transparent().unwrap();
        assert!(holes == [transparent; 2] && !drawn.contains(&transparent), "{count}");
        let colours = drawn.iter().map(|&index| picture.palette().0[usize::from(index)]);
        assert_eq!(colours.zip(&pixels).all(|(ours, its)| ours == its[..3]), count < 256);
    }
}

#[test]
fn several_transparent_entries_become_the_first() {
    let entries = [255, 0, 200, 100].map(|alpha| [alpha, 1, 2, alpha]);
    let picture = indexed(&[0, 1, 2, 3], &entries).indexed();
    assert_eq!((picture.indices(), picture.transparent()), (&[0, 1, 2, 1][..], Some(1)));
}

#[test]
fn only_entries_in_use_make_a_picture_transparent() {
    let entries = [[1, 1, 1, 255], [2, 2, 2, 254]];
    assert!(!indexed(&[0], &entries).has_transparency());
    assert!(indexed(&[0, 1], &entries).has_transparency());
}

#[test]
fn an_index_past_the_palette_is_kept_and_black() {
    let picture = indexed(&[0, 9], &palette(0).0.map(opaque)[..2]);
    assert_eq!((picture.indexed().indices(), picture.rgba()[1]), (&[0, 9][..], [0, 0, 0, 255]));
}
