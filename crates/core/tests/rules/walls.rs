use proptest::collection::vec;
use proptest::prelude::*;
use texel13_core::seam::Plain;
use texel13_core::{Column, Texture, Walls};

use crate::support::*;

#[test]
fn a_wall_taller_than_the_screen_shows_its_middle() {
    let walls = Walls::new(&Plain, &[Texture::from_fn(1, 64, |_, y| y as u8).unwrap()]);
    let column = Column { top: -300, height: 800, ..Column::default() };
    let screen = drawn_at(1, 200, |frame| walls.draw(frame, 0, &[column]));
    assert_eq!([at(&screen, 0, 0), at(&screen, 0, 199)], [24, 39]);
}

/// Textures, and columns of them from height 0 to the largest.
pub fn scene() -> impl Strategy<Value = (Vec<Texture>, Vec<Column>)> {
    let height = prop_oneof![6 => 0..80u32, 1 => Just(0), 1 => 0..=1u32 << 24, 1 => Just(1 << 24), 1 => any::<u32>()];
    let column = (
        0..3usize,
        prop_oneof![0..2usize, 0..16_384usize],
        height,
        0.0..1.0f64,
        -5.0..50.0,
        0.0..12.0,
    );
    (vec(texture(), 3), vec(column, 0..150)).prop_map(|(textures, columns)| {
        let column =
            |(texture, u, height, above, horizon, depth): (usize, usize, u32, f64, f64, f64)| {
                let top = (horizon - above * f64::from(height)) as i32;
                Column { texture, u: u % textures[texture].width(), top, height, depth }
            };
        let columns = columns.into_iter().map(column).collect();
        (textures, columns)
    })
}

/// The texel that `column` shows on screen row `y`.
pub fn texel(textures: &[Texture], column: &Column, y: usize) -> Option<u8> {
    let (texture, height) = (&textures[column.texture], i64::from(column.height));
    let down = y as i64 - i64::from(column.top);
    let row = || (down * texture.height() as i64 / height) as usize;
    (0..height).contains(&down).then(|| at(texture, column.u, row()))
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn every_pixel_follows_the_rule((textures, columns) in scene(), left in -70..70) {
        let walls = Walls::new(&Plain, &textures);
        assert_pixels(&drawn(|frame| walls.draw(frame, left, &columns)), |x, y| {
            texel(&textures, columns.get(x.checked_add_signed(-left as isize)?)?, y)
        });
    }
}
