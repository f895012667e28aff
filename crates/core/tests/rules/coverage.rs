//! Which pixels a polygon covers.

use std::f64::consts::TAU;

use proptest::collection::vec;
use proptest::prelude::*;
use texel13_core::{Error, Lens, Mapping, Polygon, Result, Texture, Vertex, Vertex3};

use crate::support::*;

type Point = (f64, f64);

fn flat(points: &[Point]) -> Result<Polygon> {
    Polygon::flat(
        &points.iter().map(|&(x, y)| Vertex::new(x, y, x % 9.0, y % 9.0)).collect::<Vec<_>>(),
    )
}

/// The top-left rule, by the sign of each edge's function at the pixel's centre.
fn covers(points: &[Point], x: usize, y: usize) -> bool {
    let snap = |pixels: f64| (256.0 * pixels + 0.5).floor() as i128;
    let corners = || points.iter().map(|&(x, y)| (snap(x), snap(y)));
    let edges = || corners().zip(corners().cycle().skip(1)).filter(|(from, to)| from != to);
    let winding = edges().map(|(from, to)| from.0 * to.1 - from.1 * to.0).sum::<i128>().signum();
    let centre = (256 * x as i128 + 128, 256 * y as i128 + 128);
    winding != 0
        && edges().all(|(from, to)| {
            let (across, down) = (winding * (to.0 - from.0), winding * (to.1 - from.1));
            let side = across * (centre.1 - from.1) - down * (centre.0 - from.0);
            side > 0 || side == 0 && (down < 0 || down == 0 && across > 0)
        })
}

/// Often on a pixel's centre or corner, or halfway between two snaps; sometimes very far away.
fn coordinate() -> impl Strategy<Value = f64> {
    let multiples =
        |parts: i32| (-20 * parts..90 * parts).prop_map(move |n| f64::from(n) / f64::from(parts));
    prop_oneof![6 => multiples(2), 2 => multiples(512), 3 => -20.0..90.0, 1 => -1e9..1e9]
}

#[test]
fn a_square_of_two_triangles_writes_16_pixels_once() {
    let halves =
        [(4.0, 0.0), (0.0, 4.0)].map(|corner| flat(&[(0.0, 0.0), corner, (4.0, 4.0)]).unwrap());
    assert_pixels(&writes(&halves), |x, y| Some(u8::from(x < 4 && y < 4)));
}

#[test]
fn vertices_snap_to_the_nearest_256th() {
    for (left, covered) in [(0.5 + 0.49 / 256.0, 1), (0.5 + 0.5 / 256.0, 0)] {
        let triangle = flat(&[(left, -9.0), (left, 9.0), (9.0, 0.0)]).unwrap();
        assert_eq!(at(&writes(&[triangle]), 0, 0), covered);
    }
}

#[test]
fn degenerate_polygons_draw_nothing() {
    let line = [(1.5, 1.5), (9.5, 9.5), (20.5, 20.5), (30.5, 30.5)];
    let polygons = [0, 1, 2, 3, 4].map(|corners| flat(&line[..corners]).unwrap());
    assert_pixels(&writes(&polygons), |_, _| Some(0));
}

#[test]
fn a_triangle_of_any_size_covers_the_frame() {
    for size in [1e3, 1e9, 1e12, 1e15, 1e30, 1e300, f64::MAX] {
        let triangle = flat(&[(-size, -size), (size, -size / 2.0), (0.0, size)]).unwrap();
        assert_pixels(&writes(&[triangle]), |_, _| Some(1));
    }
}

#[test]
fn dents_bow_ties_and_stars_are_refused_from_any_corner() {
    let star = [0.0, 2.0, 4.0, 1.0, 3.0].map(|fifth| (TAU * fifth / 5.0).sin_cos());
    let dent = |depth| vec![(0.0, 0.0), (0.5, depth), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)];
    let bow_tie = vec![(0.0, 0.0), (1.0, 1.0), (1.0, 0.0), (0.0, 1.0)];
    for shape in [dent(0.5), dent(0.01), bow_tie, star.to_vec()] {
        let mut points: Vec<_> =
            shape.iter().map(|(x, y)| (100.0 + 40.0 * x, 70.0 + 40.0 * y)).collect();
        for _ in 0..points.len() {
            points.rotate_left(1);
            assert_eq!(flat(&points).err(), Some(Error::NotConvex), "{points:?}");
        }
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn triangles_follow_the_top_left_rule(points in vec((coordinate(), coordinate()), 3)) {
        assert_pixels(&writes(&[flat(&points)?]), |x, y| Some(covers(&points, x, y).into()));
    }

    #[test]
    fn convex_polygons_follow_it_in_either_winding(
        places in vec(0.0..0.7, 4..10),
        centre in (0.0..75.0, 0.0..43.0),
        radii in (prop_oneof![-60.0..-8.0, 8.0..60.0], 8.0..60.0),
    ) {
        let corner = |(sector, place): (usize, &f64)| {
            let (sin, cos) = (TAU * (sector as f64 + place) / places.len() as f64).sin_cos();
            (centre.0 + radii.0 * cos, centre.1 + radii.1 * sin)
        };
        let points: Vec<_> = places.iter().enumerate().map(corner).collect();
        assert_pixels(&writes(&[flat(&points)?]), |x, y| Some(covers(&points, x, y).into()));
    }

    #[test]
    fn a_mesh_is_watertight(jitter in vec((coordinate(), coordinate()), 80), cuts in vec(0..3, 63)) {
        let node = |i: usize, j: usize| {
            let (x, y) = jitter[10 * j + i];
            (12.0 * i as f64 - 15.0 + x % 2.5, 12.0 * j as f64 - 15.0 + y % 2.5)
        };
        let cell = |(index, cut): (usize, &i32)| {
            let (i, j) = (index % 9, index / 9);
            let [a, b, c, d] = [node(i, j), node(i + 1, j), node(i + 1, j + 1), node(i, j + 1)];
            match cut {
                0 => vec![flat(&[a, b, c, d])],
                1 => vec![flat(&[a, b, c]), flat(&[a, d, c])],
                _ => vec![flat(&[d, b, a]), flat(&[b, c, d])],
            }
        };
        let mesh: Vec<_> = cuts.iter().enumerate().flat_map(cell).collect::<Result<_>>()?;
        assert_pixels(&writes(&mesh), |_, _| Some(1));
    }

    /// Snapping pushes such vertices off their line, which dents one of the two polygons.
    #[test]
    fn vertices_along_a_shared_edge_keep_it_watertight(
        (left, right) in (0.0..43.0, 0.0..43.0),
        places in vec(0.1..0.9, 1..4),
        first in 0..7usize,
    ) {
        let inner = places.iter().zip(0..).map(|(place, i)| (f64::from(i) + place) / places.len() as f64);
        let edge = [0.0].into_iter().chain(inner).chain([1.0]);
        let edge: Vec<Point> = edge.map(|along| (-5.0 + 85.0 * along, left + (right - left) * along)).collect();
        let side = |y: f64| {
            let mut points = [&edge[..], &[(80.0, y), (-5.0, y)]].concat();
            points.rotate_left(first % (edge.len() + 2));
            flat(&points)
        };
        assert_pixels(&writes(&[side(-9.0)?, side(50.0)?]), |_, _| Some(1));
    }

    /// Most of its faces cross the near plane.
    #[test]
    fn a_box_around_the_eye_is_watertight(
        eye in [-0.9..0.9, -0.9..0.9, -0.9..0.9],
        (yaw, pitch) in (0.0..TAU, 0.0..TAU),
        mapping in prop_oneof![Just(Mapping::Perspective), Just(Mapping::Affine)],
    ) {
        let turn = |a: f64, b: f64, angle: f64| (a * angle.cos() - b * angle.sin(), a * angle.sin() + b * angle.cos());
        let vertex = |corner: usize| {
            let [x, y, z] = [0, 1, 2].map(|axis| 2.0 * (corner >> axis & 1) as f64 - 1.0 - eye[axis]);
            let (x, z) = turn(x, z, yaw);
            let (y, z) = turn(y, z, pitch);
            Vertex3::new([x, y, z], 9.0 * x, 9.0 * y)
        };
        let faces = [[0, 1, 3, 2], [4, 5, 7, 6], [0, 1, 5, 4], [2, 3, 7, 6], [0, 2, 6, 4], [1, 3, 7, 5]];
        let lens = Lens::new(WIDTH, HEIGHT, 110.0)?;
        let faces = faces.map(|face| Polygon::projected(&face.map(vertex), &lens, mapping).unwrap());
        assert_pixels(&writes(&faces), |_, _| Some(1));
    }

    #[test]
    fn a_whole_texture_never_shows_its_opposite_edge(
        (left, top) in (0..40, 0..20),
        (width, height) in (4..70, 4..40),
        side in 2..300usize,
        (mirrored, upright) in any::<(bool, bool)>(),
        depths in prop_oneof![Just([1.0, 1.0]), [0.5..2.0, 0.5..2.0]],
    ) {
        // Edges pass through pixel centres, where a coordinate is exactly 0 or the texture's side.
        let lens = Lens { centre: (f64::from(left) + 0.5, f64::from(top) + 0.5), focal: (1.0, 1.0), near: 0.1 };
        let corner = |(i, j): (u8, u8)| {
            let (z, i, j) = (depths[usize::from(i)], f64::from(i), f64::from(j));
            let along = if upright { j } else { i };
            let along = side as f64 * if mirrored { 1.0 - along } else { along };
            Vertex3::new([i * f64::from(width) * z, j * f64::from(height) * depths[0], z], along, along)
        };
        let quad = Polygon::projected(&[(0, 0), (1, 0), (1, 1), (0, 1)].map(corner), &lens, Mapping::Perspective)?;
        let halves = Texture::from_fn(side, side, |u, v| u8::from(2 * u >= side) + u8::from(2 * v >= side))?;
        let (screen, coverage) = (mapped(&halves, &quad), writes(&[quad]));
        for (x, y, pixel) in pixels(&screen).filter(|&(x, y, _)| at(&coverage, x, y) == 1) {
            if if upright { y == top as usize } else { x == left as usize } {
                prop_assert_eq!(pixel, if mirrored { 2 } else { 0 }, "at ({}, {})", x, y);
            }
        }
    }
}
