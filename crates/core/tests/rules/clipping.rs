//! Clipped equals cropped, for the shapes whose texels no formula gives exactly.

use proptest::prelude::*;
use texel13_core::seam::Plain;
use texel13_core::{
    Ground, Lens, LightTable, Mapper, Mapping, Polygon, Rect, Shape, Style, Vertex, Vertex3,
};

use crate::support::*;

fn assert_clip_crops(shape: &impl Shape, clip: Rect) {
    let mapper = Mapper::new(&Plain, &noise(100, 90));
    let light = LightTable::from_levels(noise(256, 32).texels().as_chunks().0.to_vec()).unwrap();
    let style = Style::new().fog(&light, 6.0);
    let whole = drawn_at(4 * WIDTH, 2 * HEIGHT, |frame| mapper.draw(frame.styled(style), shape));
    let clipped = drawn(|frame| mapper.draw(frame.styled(style.clip(clip)), shape));
    assert_pixels(&clipped, |x, y| contains(clip, x, y).then(|| at(&whole, x, y)));
}

fn triangle() -> impl Strategy<Value = [Vertex3; 3]> {
    let vertex = ([-4.0..4.0, -4.0..4.0, -1.0..6.0], 0.0..500.0, 0.0..500.0);
    prop::array::uniform3(vertex.prop_map(|(position, u, v)| Vertex3::new(position, u, v)))
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn polygons(vertices in triangle(), clip in rect()) {
        for mapping in [Mapping::Perspective, Mapping::Affine] {
            assert_clip_crops(&Polygon::projected(&vertices, &Lens::new(WIDTH, HEIGHT, 70.0)?, mapping)?, clip);
        }
    }

    #[test]
    fn the_ground(drop in -2.0..2.0, forward in (-99.0..99.0, -99.0..99.0), clip in rect()) {
        let (lens, right) = (Lens::new(WIDTH, HEIGHT, 70.0)?, (forward.1, forward.0));
        assert_clip_crops(&Ground { lens, drop, origin: (3.3, 7.7), forward, right }, clip);
    }

    #[test]
    fn a_polygon_moved_off_the_top_left_keeps_its_texels(vertices in triangle(), (left, top) in (0..90u8, 0..90u8)) {
        let mapper = Mapper::new(&Plain, &noise(100, 90));
        let draw = |left: u8, top: u8| {
            let place = |at: f64, shift: u8| (at * 16_384.0).round() / 512.0 + 90.0 - f64::from(shift);
            let corners = vertices.map(|at| Vertex::new(place(at.x, left), place(at.y, top), at.u, at.v));
            drawn_at(180 - usize::from(left), 180 - usize::from(top), |frame| {
                frame.fill(0);
                mapper.draw(frame, &Polygon::flat(&corners)?)
            })
        };
        let whole = draw(0, 0);
        assert_pixels(&draw(left, top), |x, y| Some(at(&whole, x + usize::from(left), y + usize::from(top))));
    }
}
