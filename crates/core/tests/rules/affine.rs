use proptest::collection::vec;
use proptest::prelude::*;
use texel13_core::{Affine, Rect, Span, Sprite, Texture};

use crate::support::*;

const ONE: i64 = Affine::ONE;

fn step() -> impl Strategy<Value = i64> {
    prop_oneof![6 => -3 * ONE..3 * ONE, 3 => (-2..=2i64).prop_map(|texels| texels * ONE), 1 => any::<i64>()]
}

fn map() -> impl Strategy<Value = Affine> {
    let start = || prop_oneof![6 => -40 * ONE..100 * ONE, 3 => (-9..70i64).prop_map(|texels| texels * ONE), 1 => any::<i64>()];
    (start(), start(), step(), step(), step(), step()).prop_map(|(u, v, ux, vx, uy, vy)| Affine {
        u,
        v,
        ux,
        vx,
        uy,
        vy,
    })
}

/// `⌊u⌋` and `⌊v⌋` at a pixel.
fn coordinates(map: &Affine, x: i64, y: i64) -> (i128, i128) {
    let sum = |start: i64, across: i64, down: i64| {
        i128::from(start) + i128::from(x) * i128::from(across) + i128::from(y) * i128::from(down)
    };
    (sum(map.u, map.ux, map.uy) >> 16, sum(map.v, map.vx, map.vy) >> 16)
}

fn wrapped(texture: &Texture, (u, v): (i128, i128)) -> u8 {
    let wrap = |value: i128, side: usize| value.rem_euclid(side as i128) as usize;
    at(texture, wrap(u, texture.width()), wrap(v, texture.height()))
}

#[test]
fn half_a_texel_before_the_start_is_the_last_texel() {
    let ramp = Texture::from_fn(8, 1, |x, _| x as u8).unwrap();
    assert_pixels(&mapped(&ramp, &Affine { u: -ONE / 2, ..Affine::default() }), |_, _| Some(7));
}

#[test]
fn rotozoom_rounds_ties_away_from_zero() {
    let steps = |degrees| Affine::rotozoom(degrees, 131_072.0).map(|map| [map.ux, map.vx]).unwrap();
    assert_eq!([0.0, 90.0, 180.0, -90.0].map(steps), [[1, 0], [0, 1], [-1, 0], [0, -1]]);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_map_wraps_any_texture(texture in texture(), map in map()) {
        assert_pixels(&mapped(&texture, &map), |x, y| {
            Some(wrapped(&texture, coordinates(&map, x as i64, y as i64)))
        });
    }

    #[test]
    fn a_sprite_leaves_the_frame_alone_outside_its_texture(texture in texture(), map in map()) {
        assert_pixels(&mapped(&texture, &Sprite(map)), |x, y| {
            let (u, v) = coordinates(&map, x as i64, y as i64);
            let inside = (0..texture.width() as i128).contains(&u) && (0..texture.height() as i128).contains(&v);
            inside.then(|| wrapped(&texture, (u, v)))
        });
    }

    /// With steps this large, only the pixels on one line through the frame lie inside the texture.
    #[test]
    fn so_does_a_sprite_that_is_thinner_than_a_pixel(
        (across, down, shift) in (-3..=3i64, -3..=3i64, 40..55u32),
        (x, y, inside) in (0..WIDTH as i64, 0..HEIGHT as i64, -1..=9i64),
    ) {
        let (texture, ux, uy) = (noise(9, 200), across << shift, down << shift);
        let u = (inside << 16) - x * ux - y * uy;
        let map = Affine { u, ux, uy, v: 0, vx: Affine::ONE, vy: Affine::ONE };
        assert_pixels(&mapped(&texture, &Sprite(map)), |x, y| {
            let (u, v) = coordinates(&map, x as i64, y as i64);
            (0..9).contains(&u).then(|| wrapped(&texture, (u, v)))
        });
    }

    #[test]
    fn spans_are_drawn_in_order(
        texture in texture(),
        runs in vec((prop_oneof![-40..80, any::<i32>()], -2..45, prop_oneof![0..90u32, any::<u32>()], map()), 0..40),
    ) {
        let span = |&(x, y, length, Affine { u, v, ux, vx, .. })| Span { x, y, length, u, v, ux, vx };
        let spans: Vec<_> = runs.iter().map(span).collect();
        assert_pixels(&mapped(&texture, &spans[..]), |x, y| {
            let (left, _, _, map) = runs.iter().rfind(|run| contains(Rect::new(run.0, run.1, run.2, 1), x, y))?;
            Some(wrapped(&texture, coordinates(map, x as i64 - i64::from(*left), 0)))
        });
    }

    #[test]
    fn rotozoom_follows_its_formula(degrees in -720.0..720.0f64, zoom in 0.05..20.0f64, k in 0..1i64 << 40) {
        let (sin, cos) = degrees.to_radians().sin_cos();
        let [s, c] = [sin, cos].map(|value| (65_536.0 * value / zoom).round() as i64);
        let (u, v) = (ONE * k - 160 * c + 100 * s, ONE * k - 160 * s - 100 * c);
        let map = Affine::rotozoom(degrees, zoom)?.pinned((160, 100), (k as f64, k as f64))?;
        prop_assert_eq!(map, Affine { u, v, ux: c, vx: s, uy: -s, vy: c });
    }

    #[test]
    fn a_centred_sprite_turns_about_its_middle(
        texture in texture(),
        centre in (-20.0..90.0, -20.0..60.0),
        degrees in 0.0..360.0f64,
        zoom in 0.2..5.0f64,
    ) {
        let Sprite(map) = Sprite::centred(&texture, centre, degrees, zoom)?;
        let (sin, cos) = degrees.to_radians().sin_cos();
        // From the sprite's centre to that of pixel (0, 0), in texels.
        let (x, y) = ((0.5 - centre.0) / zoom, (0.5 - centre.1) / zoom);
        let u = texture.width() as f64 / 2.0 + x * cos - y * sin;
        let v = texture.height() as f64 / 2.0 + x * sin + y * cos;
        prop_assert!((map.u as f64 / 65_536.0 - u).abs() < 0.01 && (map.v as f64 / 65_536.0 - v).abs() < 0.01);
        prop_assert_eq!(Affine { u: 0, v: 0, ..map }, Affine::rotozoom(degrees, zoom)?);
    }
}
