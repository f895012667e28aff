//! The scenes against their definitions, worked out a pixel at a time.

use texel13::{Auto, Frame, Palette, Texture};
use texel13_scenes::{Options, Pose, Scene, Step, art};

fn draw(scene: Scene, options: &Options, k: u64) -> Frame<'static> {
    let mut frame = Frame::new(options.size.0, options.size.1).unwrap();
    scene.prepare(&Auto::new(), options).unwrap().draw(&mut frame, k).unwrap();
    frame
}

fn showing(width: usize, height: usize, texel: impl Fn(usize, usize) -> usize) -> Options {
    let texture = Texture::from_fn(width, height, |x, y| texel(x, y) as u8).unwrap();
    Options { size: (101, 63), picture: Some((texture, Palette::grey())), ..Options::default() }
}

/// Each pixel's column, row and index.
fn pixels<'a>(frame: &'a Frame) -> impl Iterator<Item = (i64, i64, i64)> + 'a {
    let rows = frame.view().rows().zip(0..);
    rows.flat_map(|(row, y)| row.iter().zip(0..).map(move |(&index, x)| (x, y, index.into())))
}

#[test]
fn rates_are_exact_decimals_rounded_down() {
    let cases =
        [(0.29, 100, 29), (-0.5, 1, 255), (-0.07, 100, 249), (2.5, 3, 7), (1.0, u64::MAX, 255)];
    for (rate, k, expected) in cases {
        // The centre pixel shows the offsets themselves.
        let along = Options { speed: rate, ..showing(256, 256, |_, y| y) };
        let around = Options { spin: rate, centre: Some((3, 4)), ..showing(256, 256, |x, _| x) };
        assert_eq!(draw(Scene::Tunnel, &along, k).view().row(31)[50], expected, "{rate}");
        assert_eq!(draw(Scene::Feedback, &around, k).view().row(4)[3], expected, "{rate}");
    }
}

#[test]
fn rotozoom_follows_its_formula_at_any_frame() {
    let texel = |u: usize, v: usize| 3 * u + 7 * v;
    let options = Options { angle: Some(30.0), zoom: Some(1.5), ..showing(100, 75, texel) };
    let (c, s) = (37837, 21845);
    for k in [0, 17, 1 << 40, u64::MAX] {
        for (x, y, index) in pixels(&draw(Scene::Rotozoom, &options, k)) {
            let at = |fixed: i64, side| (i128::from(k) + i128::from(fixed >> 16)).rem_euclid(side);
            let (x, y) = (x - 50, y - 31);
            let (u, v) = (at(x * c - y * s, 100), at(x * s + y * c, 75));
            assert_eq!(index as u8, texel(u as usize, v as usize) as u8);
        }
    }
}

#[test]
fn the_floor_is_within_a_texel_of_its_formula() {
    let (sin, cos) = 30f64.to_radians().sin_cos();
    let axes = [(showing(256, 256, |u, _| u), cos, -sin), (showing(256, 256, |_, v| v), sin, cos)];
    for (options, right, ahead) in axes {
        for k in [0, 1234] {
            for (x, y, index) in pixels(&draw(Scene::Floor, &options, k)) {
                let z = 0.25 + 0.75 * y as f64 / 63.0;
                let exact =
                    right * 200.0 * (x - 50) as f64 / (63.0 * z) + ahead * (200.0 / z + k as f64);
                let fraction = (exact - index as f64 + 128.0).rem_euclid(256.0) - 128.0;
                assert!((-0.01..1.01).contains(&fraction), "({x}, {y}) is off by {fraction}");
            }
        }
    }
}

#[test]
fn tiles_are_the_repeated_texture_stretched() {
    let tiled = Options { tile: (3, 4), ..showing(10, 16, |x, y| 16 * x + y) };
    let laid_out = showing(30, 64, |x, y| 16 * (x % 10) + y % 16);
    assert_eq!(draw(Scene::Tunnel, &tiled, 9), draw(Scene::Tunnel, &laid_out, 9));
}

#[test]
fn looking_around_only_moves_the_centre() {
    let plain = Options { fog: true, ..showing(256, 256, |x, y| x ^ y) };
    let swaying = Options { look_around: true, ..plain.clone() };
    for (k, centre) in [(0, (50, 31)), (32, (33, 16)), (64, (25, 31))] {
        let moved = Options { centre: Some(centre), ..plain.clone() };
        assert_eq!(draw(Scene::Tunnel, &swaying, k), draw(Scene::Tunnel, &moved, k), "frame {k}");
    }
}

#[test]
fn a_period_is_the_shortest_seamless_cycle() {
    let base = Options { size: (80, 50), ..Options::default() };
    let rates = |speed, spin| Options { speed, spin, ..base.clone() };
    let cases = [
        (Scene::Tunnel, rates(1.0, 1.0), 256),
        (Scene::Tunnel, rates(4.0, -2.0), 128),
        (Scene::Feedback, rates(0.5, 0.0), 512),
        (Scene::Tunnel, rates(1.5, 0.4), 2560),
        (Scene::Tunnel, rates(0.0, 0.0), 1),
        (Scene::Tunnel, Options { tile: (4, 12), layered: true, ..base.clone() }, 64),
        (Scene::Tunnel, Options { look_around: true, ..rates(8.0, 8.0) }, 256),
        (Scene::Rotozoom, base.clone(), 512),
        (
            Scene::Rotozoom,
            Options { angle: Some(5.0), zoom: Some(2.0), ..showing(6, 4, |x, y| x + 6 * y) },
            12,
        ),
        (Scene::Cube, base.clone(), 768),
        (Scene::Walls, base.clone(), 1400),
    ];
    for (scene, options, period) in cases {
        assert_eq!(scene.prepare(&Auto::new(), &options).unwrap().period(), Some(period));
        let repeats_after = |frames| {
            [0, 7].iter().all(|&k| draw(scene, &options, k) == draw(scene, &options, k + frames))
        };
        assert!(repeats_after(period), "{scene} after {period}");
        assert!(period == 1 || !repeats_after(period / 2), "{scene} after half of {period}");
    }
}

#[test]
fn a_frame_owes_nothing_to_the_buffer_or_to_earlier_frames() {
    for size in [(1, 1), (2, 300), (300, 2), (333, 207)] {
        let options =
            Options { size, fog: true, layered: true, look_around: true, ..Options::default() };
        for scene in Scene::ALL {
            let mut animation = scene.prepare(&Auto::new(), &options).unwrap();
            let mut frame = Frame::new(size.0, size.1).unwrap();
            for k in [900, u64::MAX, 310] {
                frame.fill(0xa5);
                animation.draw(&mut frame, k).unwrap();
            }
            assert_eq!(frame, draw(scene, &options, 310), "{scene}");
        }
    }
}

#[test]
fn walls_leave_no_pixel_bare_anywhere_on_the_tour() {
    let mut walls = Scene::Walls.prepare(&Auto::new(), &Options::default()).unwrap();
    for k in (0..1400).step_by(7) {
        let [first, second] = [1, 2].map(|under| {
            let mut frame = texel13::mode13h::frame();
            frame.fill(under);
            walls.draw(&mut frame, k).unwrap();
            frame
        });
        assert_eq!(first, second, "frame {k}");
    }
}

#[test]
fn a_picture_is_drawn_in_its_own_palette_and_nothing_else() {
    // Only the picture's index and black exist, so built-in art could not hide as a shade.
    let palette = Palette::from_fn(|index| if index == 77 { [200, 100, 40] } else { [0; 3] });
    let picture = Some((Texture::new(1, 1, [77]).unwrap(), palette.clone()));
    let options = Options { picture, layered: true, ..Options::default() };
    for scene in Scene::ALL {
        let expected = if scene == Scene::Demo { palette.through_dac() } else { palette.clone() };
        assert_eq!(scene.prepare(&Auto::new(), &options).unwrap().palette(), &expected);
        let frame = draw(scene, &options, 0);
        assert!(frame.pixels().contains(&77), "{scene}");
        assert!(frame.pixels().iter().all(|index| [0, 77].contains(index)), "{scene}");
    }
}

#[test]
fn a_hundred_wall_textures_all_differ() {
    let walls = art::walls(100);
    assert!((0..100).all(|index| !walls[..index].contains(&walls[index])));
}

#[test]
fn the_tour_keeps_clear_of_walls_and_walking_cannot_leave_the_level() {
    let stride = Step { ahead: 0.001, ..Step::default() };
    for k in 0..1400 {
        let pose = Pose::on_tour(k);
        assert_ne!(pose.after(stride).position, pose.position, "stuck in frame {k}");
    }
    for angle in (0..360).step_by(15) {
        let start = Pose { angle: angle.into(), ..Pose::on_tour(0) };
        let (x, y) =
            (0..200).fold(start, |pose, _| pose.after(Step { ahead: 0.3, ..stride })).position;
        assert!((1.0..12.0).contains(&x) && (1.0..11.0).contains(&y), "({x}, {y})");
    }
}

#[test]
fn bad_options_are_refused_by_name() {
    let base = Options::default;
    let cases = [
        (Scene::Tunnel, Options { speed: f64::NAN, ..base() }, "the speed is NaN"),
        (Scene::Feedback, Options { spin: f64::INFINITY, ..base() }, "the spin is inf"),
        (Scene::Tunnel, Options { distance: 0, ..base() }, "distance is 0"),
        (Scene::Tunnel, Options { tile: (0, 1), ..base() }, "tiles is 0"),
        (Scene::Tunnel, Options { centre: Some((i32::MAX, 0)), ..base() }, "the centre"),
        (Scene::Rotozoom, Options { zoom: Some(0.0), ..base() }, "the zoom is 0"),
    ];
    let sizes =
        Scene::ALL.map(|scene| (scene, Options { size: (0, usize::MAX), ..base() }, "valid size"));
    for (scene, options, cause) in cases.into_iter().chain(sizes) {
        let error = scene.prepare(&Auto::new(), &options).err().expect(cause).to_string();
        assert!(error.contains(cause), "{error}");
    }
}
