//! Which texel a polygon or the ground shows, against a projection of each pixel in `f64`.

use proptest::prelude::*;
use texel13_core::seam::Plain;
use texel13_core::{
    Ground, Lens, LightTable, Mapper, Mapping, Polygon, Shape, Style, Texture, Vertex, Vertex3,
};

use crate::support::*;

/// Not a power of two, and low enough to leave [`BLANK`] free.
const SIDE: usize = 250;
const BLANK: u8 = 255;
const FAR: f64 = 25.0;

/// What was drawn at a pixel: the texture's column and row, and the fog's level in tenths of a unit.
fn probe(width: usize, height: usize, shape: &impl Shape) -> Vec<(usize, usize, Option<[u8; 3]>)> {
    let levels = LightTable::from_levels((0..=250).map(|level| [level; 256]).collect()).unwrap();
    let show = |texel: fn(usize, usize) -> u8, style: Style| {
        let mapper = Mapper::new(&Plain, &Texture::from_fn(SIDE, SIDE, texel).unwrap());
        drawn_at(width, height, |frame| {
            frame.fill(BLANK);
            mapper.draw(frame.styled(style), shape)
        })
    };
    let (columns, rows) = (show(|u, _| u as u8, Style::new()), show(|_, v| v as u8, Style::new()));
    let fog = show(|_, _| 0, Style::new().fog(&levels, FAR));
    let seen = |(x, y, u)| (x, y, (u != BLANK).then(|| [u, at(&rows, x, y), at(&fog, x, y)]));
    pixels(&columns).map(seen).collect()
}

/// Checks that the texel shown is that of a point within `texels` of `u` and `v`, and the fog.
#[track_caller]
fn assert_shows(shown: [u8; 3], [u, v, z]: [f64; 3], texels: f64, place: (usize, usize)) {
    for (shown, exact) in [(shown[0], u), (shown[1], v)] {
        let past_middle = (exact - f64::from(shown) - 0.5).rem_euclid(SIDE as f64);
        let distance = past_middle.min(SIDE as f64 - past_middle) - 0.5;
        assert!(distance <= texels, "texel {shown} at {place:?}, not {exact}");
    }
    let level = 10.0 * z.min(FAR);
    assert!(
        (-0.01..1.01).contains(&(level - f64::from(shown[2]))),
        "level {} at {place:?}, not {level}",
        shown[2]
    );
}

/// The weights of a triangle's corners at the centre of a pixel.
fn weights(corners: [(f64, f64); 3], x: usize, y: usize) -> [f64; 3] {
    let [a, b, c] = corners.map(|corner| (corner.0 - x as f64 - 0.5, corner.1 - y as f64 - 0.5));
    let areas = [(b, c), (c, a), (a, b)].map(|(p, q)| p.0 * q.1 - p.1 * q.0);
    areas.map(|area| area / areas.iter().sum::<f64>())
}

fn dot(a: [f64; 3], b: [f64; 3]) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

fn lens() -> impl Strategy<Value = Lens> {
    ((20.0..50.0, 10.0..30.0), (20.0..90.0, 20.0..90.0), 0.01..0.9)
        .prop_map(|(centre, focal, near)| Lens { centre, focal, near })
}

/// From thumbnails to the widest frame, where rounded steps drift furthest.
fn size() -> impl Strategy<Value = (usize, usize)> {
    prop_oneof![12 => Just((WIDTH, HEIGHT)), 3 => Just((1920, 6)), 1 => Just((16_384, 2))]
}

/// Where the ray through a pixel's centre meets a level plane: `x` and `z`.
fn on_plane(lens: &Lens, drop: f64, x: usize, y: usize) -> (f64, f64) {
    let z = drop * lens.focal.1 / (y as f64 + 0.5 - lens.centre.1);
    (z * (x as f64 + 0.5 - lens.centre.0) / lens.focal.0, z)
}

#[test]
fn a_lens_sees_its_angle_across_the_frame() {
    let lens = Lens::new(320, 200, 60.0).unwrap();
    assert_eq!((lens.centre, lens.focal.0), ((160.0, 100.0), lens.focal.1));
    assert!((lens.focal.0 - 160.0 * 3f64.sqrt()).abs() < 1e-9);
}

/// A texture whose texels are their own columns.
fn columns() -> Texture {
    Texture::from_fn(256, 1, |x, _| x as u8).unwrap()
}

#[test]
fn a_triangle_with_distant_corners_keeps_its_slope() {
    let corner = |x: f64, y: f64| Vertex::new(x, y, x, 0.0);
    let triangle = Polygon::flat(&[corner(-4e8, -4e8), corner(8e8, -4e8), corner(-4e8, 8e8)]);
    assert_pixels(&mapped(&columns(), &triangle.unwrap()), |x, _| Some(x as u8));
}

/// One 16.16 step, rounded, would drift by a tenth of a texel over this width.
#[test]
fn the_widest_polygon_does_not_drift() {
    let step = 1000.45 / 65536.0;
    let corner = |x: f64, y: f64| Vertex::new(x, y, x * step, 0.0);
    let triangle = Polygon::flat(&[corner(0.0, 0.0), corner(16_500.0, 0.0), corner(0.0, 999.0)]);
    let mapper = Mapper::new(&Plain, &columns());
    for (x, _, texel) in pixels(&drawn_at(16_384, 1, |frame| mapper.draw(frame, &triangle?))) {
        let into_texel = (x as f64 + 0.5) * step - f64::from(texel);
        assert!((-0.04..1.04).contains(&into_texel), "at {x}: {into_texel}");
    }
}

#[test]
fn the_ground_wraps_exactly_far_from_its_origin() {
    let lens = Lens { centre: (0.5, -0.5), focal: (1.0, 1.0), near: 0.1 };
    let ground =
        |origin| Ground { lens, drop: 1.0, origin, forward: (0.0, 0.0), right: (1.0, 0.0) };
    let texture = noise(7, 1);
    assert_eq!(mapped(&texture, &ground((7e14 + 3.0, 0.0))), mapped(&texture, &ground((3.0, 0.0))));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn triangles_stay_within_a_texel(
        (width, height) in size(),
        places in prop::array::uniform3((-0.5..1.5f64, -0.5..1.5f64)),
        z in prop::array::uniform3(prop_oneof![1.0..2.0, 1.0..30.0, 1.0..2000.0]),
        [u, v] in prop::array::uniform2(prop::array::uniform3(prop_oneof![0.0..4.0, -3000.0..3000.0])),
        lens in lens(),
    ) {
        let snap = |share: f64, side: usize| (256.0 * share * side as f64).round() / 256.0;
        let corners = places.map(|(x, y)| (snap(x, width), snap(y, height)));
        let vertices = [0, 1, 2].map(|i| {
            let x = (corners[i].0 - lens.centre.0) / lens.focal.0 * z[i];
            let y = (corners[i].1 - lens.centre.1) / lens.focal.1 * z[i];
            Vertex3::new([x, y, z[i]], u[i], v[i])
        });
        let flat = [0, 1, 2].map(|i| Vertex::new(corners[i].0, corners[i].1, u[i], v[i]));
        for (polygon, mapping) in [
            (Polygon::projected(&vertices, &lens, Mapping::Perspective)?, Some(Mapping::Perspective)),
            (Polygon::projected(&vertices, &lens, Mapping::Affine)?, Some(Mapping::Affine)),
            (Polygon::flat(&flat)?, None),
        ] {
            for (x, y, shown) in probe(width, height, &polygon) {
                let on_screen = weights(corners, x, y);
                let Some(shown) = shown else {
                    prop_assert!(!on_screen.iter().all(|&weight| weight > 1e-9), "a hole at ({}, {})", x, y);
                    continue;
                };
                let depth = 1.0 / dot(on_screen, z.map(f64::recip));
                let in_space = [0, 1, 2].map(|i| on_screen[i] * depth / z[i]);
                let (weights, depth, texels) = match mapping {
                    Some(Mapping::Perspective) => (in_space, depth, 1.0),
                    Some(Mapping::Affine) => (on_screen, depth, 0.1),
                    None => (on_screen, 0.0, 0.1),
                };
                assert_shows(shown, [dot(weights, u), dot(weights, v), depth], texels, (x, y));
            }
        }
    }

    #[test]
    fn a_floor_from_behind_the_eye_ends_at_the_near_plane(lens in lens(), drop in 0.1..1.0, far in 1.0..4.0) {
        let corner = |(x, z): (f64, f64)| Vertex3::new([x, drop, z], 40.0 * x, 40.0 * z);
        let corners = [(-3.0, -2.0), (3.0, -5.0), (3.0, far), (-3.0, far)].map(corner);
        for (x, y, shown) in probe(WIDTH, HEIGHT, &Polygon::projected(&corners, &lens, Mapping::Perspective)?) {
            let (across, z) = on_plane(&lens, drop, x, y);
            let inside_by = (z - lens.near).min(far - z).min(3.0 - across.abs());
            prop_assert!(inside_by.abs() < 0.03 || shown.is_some() == (inside_by > 0.0), "at ({}, {})", x, y);
            if let Some([u, v, _]) = shown {
                assert_shows([u, v, 0], [40.0 * across, 40.0 * z, 0.0], 1.0, (x, y));
            }
        }
    }

    #[test]
    fn the_ground_stays_within_a_texel(
        (width, height) in size(),
        lens in lens(),
        drop in -2.0..2.0,
        origin in prop_oneof![(-1e3..1e3, -1e3..1e3), (-1e12..1e12, -1e12..1e12)],
        [forward, right] in prop::array::uniform2((-99.0..99.0, -99.0..99.0)),
    ) {
        for (x, y, shown) in probe(width, height, &Ground { lens, drop, origin, forward, right }) {
            let (across, z) = on_plane(&lens, drop, x, y);
            prop_assert_eq!(shown.is_some(), z > 0.0);
            let (u, v) = (origin.0 + z * forward.0 + across * right.0, origin.1 + z * forward.1 + across * right.1);
            if let Some(shown) = shown {
                assert_shows(shown, [u, v, z], 0.2, (x, y));
            }
        }
    }

    /// The corners' coordinates lie on texel borders, where the least stray would show a neighbour.
    #[test]
    fn a_polygon_in_an_atlas_shows_only_its_own_texels(
        lens in lens(),
        depths in proptest::array::uniform2(0.5..9.0f64),
        (first, count, flip) in (1..100u8, 1..150u8, any::<bool>()),
        (upright, lean) in (any::<bool>(), -1.0..1.0f64),
    ) {
        let ends = [first, first + count].map(f64::from);
        let corner = |side: usize, y: f64| {
            let texel = ends[side ^ usize::from(flip)];
            let position = [(side as f64 - 0.5 + lean * y / 4.0) * depths[side], y, depths[side]];
            if upright { Vertex3::new(position, 0.0, texel) } else { Vertex3::new(position, texel, 0.0) }
        };
        let triangle = [corner(0, -0.6), corner(1, 0.1), corner(0, 0.6)];
        let polygon = Polygon::projected(&triangle, &lens, Mapping::Perspective)?;
        let atlas = if upright { Texture::from_fn(1, 256, |_, y| y as u8)? } else { columns() };
        let (screen, covered) = (mapped(&atlas, &polygon), writes(&[polygon]));
        for (x, y, texel) in pixels(&screen).filter(|&(x, y, _)| at(&covered, x, y) > 0) {
            prop_assert!((first..first + count).contains(&texel), "at ({}, {})", x, y);
        }
    }
}
