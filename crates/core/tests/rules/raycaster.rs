use proptest::collection::vec;
use proptest::prelude::*;
use texel13_core::seam::Plain;
use texel13_core::{Camera, Column, Grid, Lens, Mapper, Texture, Walls};

use crate::support::*;

fn walls() -> Walls {
    Walls::new(&Plain, &[noise(64, 64), noise(10, 3)])
}

fn cast(grid: &Grid, camera: &Camera, width: usize) -> Vec<Column> {
    let mut columns = vec![Column::default(); width];
    grid.cast(camera, &walls(), &mut columns).unwrap();
    columns
}

/// Walls of texture 1 around 7×7 open cells.
fn room() -> Grid {
    let is_wall = |cell: usize| [cell % 9, cell / 9].iter().any(|at| at % 8 == 0);
    Grid::new(9, 9, (0..81).map(|cell| 2 * u8::from(is_wall(cell))).collect()).unwrap()
}

fn camera(position: (f64, f64), angle: f64) -> Camera {
    Camera { position, angle, lens: Lens { centre: (37.5, 20.0), focal: (60.0, 48.0), near: 0.1 } }
}

/// The depth at which a ray enters a cell, from the slabs between its sides.
fn entry(origin: (f64, f64), direction: (f64, f64), cell: (usize, usize)) -> Option<f64> {
    let slab = |origin: f64, direction: f64, cell: usize| {
        let [a, b] = [cell, cell + 1].map(|side| (side as f64 - origin) / direction);
        (a.min(b), a.max(b))
    };
    let (x, y) = (slab(origin.0, direction.0, cell.0), slab(origin.1, direction.1, cell.1));
    Some(x.0.max(y.0)).filter(|&depth| depth >= 0.0 && depth < x.1.min(y.1))
}

#[test]
fn a_corridor_has_the_right_heights() {
    let grid = Grid::new(9, 4, [[1; 9], [0; 9], [0; 9], [1; 9]].concat()).unwrap();
    let mut lens = Lens::new(4, 200, 90.0).unwrap();
    lens.focal.1 = 200.0;
    let columns = cast(&grid, &Camera { position: (0.5, 2.0), angle: 0.0, lens }, 4);
    let extents: Vec<_> = columns.iter().map(|column| (column.top, column.height)).collect();
    assert_eq!(extents, [(25, 150), (75, 50), (75, 50), (25, 150)]);
}

#[test]
fn a_wall_seen_square_on_has_no_fish_eye_and_reads_left_to_right() {
    for angle in [0.0, 90.0, 180.0, 270.0, -90.0, 450.0] {
        for (x, column) in cast(&room(), &camera((4.5, 4.5), angle), WIDTH).into_iter().enumerate()
        {
            let along = (0.5 + 3.5 * (x as f64 - 37.0) / 60.0).rem_euclid(1.0);
            assert!((column.depth - 3.5).abs() < 1e-12);
            assert_eq!((column.texture, column.top, column.height), (1, 13, 14));
            assert!(
                (10.0 * along - column.u as f64 - 0.5).abs() < 0.501,
                "{x} at {angle}: {column:?}"
            );
        }
    }
}

#[test]
fn a_camera_against_a_wall_sees_only_that_wall() {
    for (position, angle) in
        [((1.0, 4.5), 180.0), ((4.5, 1.0), 270.0), ((8f64.next_down(), 4.0), 0.0)]
    {
        for column in cast(&room(), &camera(position, angle), WIDTH) {
            assert_eq!((column.top, column.height), (20 - (1 << 23), 1 << 24));
        }
    }
}

#[test]
fn no_ray_slips_through_a_corner_or_along_a_grid_line() {
    for cell in 0..49 {
        for angle in (0..8).map(|eighth| 45.0 * f64::from(eighth)) {
            let position = (f64::from(1 + cell % 7), f64::from(1 + cell / 7));
            assert!(
                cast(&room(), &camera(position, angle), WIDTH)
                    .iter()
                    .all(|column| column.height > 0)
            );
        }
    }
}

#[test]
fn a_ray_that_meets_nothing_is_infinitely_deep() {
    let nothing = Column { depth: f64::INFINITY, ..Column::default() };
    assert_eq!(cast(&room(), &camera((-3.0, 4.0), 180.0), 2), [nothing; 2]);
    assert_eq!(room().ray((4.5, 4.5), (0.0, 0.0)), None);
    assert_eq!(room().ray((f64::NAN, 4.5), (1.0, 0.0)), None);
    assert_eq!(room().ray((4.5, 4.5), (f64::INFINITY, 0.0)), None);
}

#[test]
fn cells_can_be_read_and_opened() {
    let mut grid = Grid::new(3, 2, vec![1, 2, 3, 4, 5, 6]).unwrap();
    grid.cells_mut()[4] = 9;
    let points = [(2.9, 0.0), (1.0, 1.5), (3.0, 0.0), (-0.1, 0.0), (0.0, 2.0)];
    assert_eq!(points.map(|point| grid.at(point)), [3, 9, 0, 0, 0]);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_ray_stops_at_the_nearest_block(
        cells in vec(prop_oneof![3 => Just(0), 1 => any::<u8>()], 7 * 5),
        origin in (-3.0..10.0, -3.0..8.0),
        direction in prop::array::uniform2(prop_oneof![4 => -2.0..2.0, 1 => Just(0.0), 1 => Just(-0.0)]),
    ) {
        let direction = direction.into();
        let blocks = (0..35).filter(|&cell| cells[cell] != 0).map(|cell| (cell % 7, cell / 7));
        let entries = blocks.filter_map(|cell| Some((entry(origin, direction, cell)?, cell)));
        let nearest = entries.min_by(|a, b| a.0.total_cmp(&b.0));
        let hit = Grid::new(7, 5, cells.clone())?.ray(origin, direction);
        prop_assert_eq!(hit.map(|hit| hit.cell), nearest.map(|(_, cell)| cell));
        if let Some((hit, (depth, (x, y)))) = hit.zip(nearest) {
            prop_assert!((hit.depth - depth).abs() < 1e-9 && hit.value == cells[7 * y + x]);
        }
    }

    #[test]
    fn floor_and_ceiling_lie_on_the_map(position in (1.0..8.0, 1.0..8.0), angle in 0.0..360.0f64) {
        let camera = camera(position, angle);
        let tile = Texture::from_fn(16, 8, |u, v| (16 * v + u) as u8)?;
        let mapper = Mapper::new(&Plain, &tile);
        let screen = drawn(|frame| {
            mapper.draw(&mut *frame, &camera.floor((16, 8)))?;
            mapper.draw(frame, &camera.ceiling((16, 8)))
        });
        let (sin, cos) = angle.to_radians().sin_cos();
        for (x, y, pixel) in pixels(&screen) {
            let (depth, slope) = (24.0 / (y as f64 - 19.5).abs(), (x as f64 - 37.0) / 60.0);
            let u = 16.0 * (position.0 + depth * (cos - slope * sin)).rem_euclid(1.0);
            let v = 8.0 * (position.1 + depth * (sin + slope * cos)).rem_euclid(1.0);
            let on_a_boundary = [u, v].iter().any(|at| (at - at.round()).abs() < 0.01);
            prop_assert!(on_a_boundary || pixel == at(&tile, u as usize, v as usize), "at ({}, {})", x, y);
        }
    }

    #[test]
    fn a_billboard_stands_on_the_floor_and_hides_behind_walls(
        angle in 0.0..360.0f64,
        (depth, across, size) in (-1.0..6.0f64, -2.0..2.0f64, 0.2..2.0f64),
        scene in vec((0..3u32, 0.0..8.0), WIDTH),
    ) {
        let scene: Vec<_> = scene.into_iter().map(|(height, depth)| Column { height, depth, ..Column::default() }).collect();
        let (sin, cos) = angle.to_radians().sin_cos();
        let position = (3.0 + depth * cos - across * sin, 5.0 + depth * sin + across * cos);
        prop_assert!((camera((3.0, 5.0), angle).depth(position) - depth).abs() < 1e-9);
        let mut sprite = vec![Column { height: 9, ..Column::default() }];
        let left = camera((3.0, 5.0), angle).billboard(&walls(), 1, position, size, &scene, &mut sprite)?;
        for (x, wall) in scene.iter().enumerate() {
            let along = ((x as f64 - 37.0) / 60.0 * depth - across) / size + 0.5;
            let hidden = depth < 0.1 || wall.height > 0 && wall.depth < depth;
            let column = x.checked_sub(left as usize).and_then(|i| sprite.get(i)).filter(|column| column.height > 0);
            prop_assert_eq!(column.is_some(), !hidden && (0.0..1.0).contains(&along));
            if let Some(column) = column {
                let (height, foot) = (f64::from(column.height), f64::from(column.top + column.height as i32));
                prop_assert_eq!((column.texture, column.u), (1, (10.0 * along) as usize));
                prop_assert!((height - 48.0 * size / depth).abs() <= 0.5 && (column.depth - depth).abs() < 1e-9);
                prop_assert!((foot - 20.0 - 24.0 / depth).abs() <= 0.75);
            }
        }
    }
}
