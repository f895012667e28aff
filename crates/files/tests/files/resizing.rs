//! Stretching and filtering.

use texel13_core::Sample;
use texel13_core::seam::Plain;
use texel13_files::Picture;

use crate::support::{indexed, opaque, palette, true_colour};

#[test]
fn stretching_picks_pixels_by_the_rule() {
    let entries = [0, 1, 2, 3, 4].map(|n| [n, 10 + n, 20 + n, 50 * n]);
    for picture in [true_colour(5, &entries), indexed(&[0, 1, 2, 3, 4], &entries)] {
        for (sample, picked) in [(Sample::Corner, [0, 1, 3]), (Sample::Centre, [0, 2, 4])] {
            let stretched = picture.stretched(&Plain, (3, 2), sample).unwrap();
            assert_eq!(stretched.rgba(), picked.map(|n| entries[n]).repeat(2));
            assert_eq!(stretched.is_indexed(), picture.is_indexed());
        }
    }
}

#[test]
fn fine_detail_is_averaged_for_a_tunnel() {
    for (width, height, size) in [(512, 512, (256, 256)), (1001, 100, (256, 100))] {
        let check = |at: usize| opaque([255 * ((at % width + at / width) % 2) as u8, 0, 80]);
        let checks: Vec<_> = (0..width * height).map(check).collect();
        let art = Picture::from(true_colour(width, &checks).for_tunnel());
        assert_eq!((art.width(), art.height()), size);
        assert!(art.rgba().iter().all(|&[red, _, blue, _]| red.abs_diff(128) < 16 && blue == 80));
    }
}

#[test]
fn filtering_spares_indexed_and_small_pictures() {
    let wide = indexed(&[0, 255].repeat(300), &palette(0).0.map(opaque));
    for picture in [wide, true_colour(256, &palette(0).0.map(opaque))] {
        assert_eq!(picture.for_tunnel(), picture.indexed());
    }
}

#[test]
fn a_colour_hidden_in_a_hole_does_not_bleed() {
    let picture = true_colour(2, &[[255, 0, 0, 255], [0, 255, 0, 0]]);
    assert_eq!(*picture.filtered_down(1, 1).rgba(), [[255, 0, 0, 128]]);
}
