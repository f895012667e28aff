use proptest::prelude::*;
use texel13_core::seam::Plain;
use texel13_core::{Offset, Remap, Table};

use crate::support::*;

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_window_slides_any_texture(
        texture in texture(),
        (r, a) in any::<(i64, i64)>(),
        (left, top) in (0..=20usize, 0..=10usize),
    ) {
        let entry = |x: usize, y: usize| ((x * y + 3 * y) as u8, (x * x + 5 * y) as u8);
        let mut remap = Remap::new(&Plain, &Table::from_fn(WIDTH + 20, HEIGHT + 10, entry)?, &texture);
        let screen = drawn(|frame| remap.draw_window(frame, Offset::new(r, a), (left as i32, top as i32)));
        // A texture of another size is first stretched to 256×256 by the corner rule.
        let place = |entry: u8, offset: i64, side: usize| {
            (i128::from(entry) + i128::from(offset)).rem_euclid(256) as usize * side / 256
        };
        assert_pixels(&screen, |x, y| {
            let (row, column) = entry(left + x, top + y);
            Some(at(&texture, place(column, a, texture.width()), place(row, r, texture.height())))
        });
    }
}
