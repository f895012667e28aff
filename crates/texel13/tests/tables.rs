//! Every table builder against the integer rules and the 1999 program.
#![forbid(unsafe_code)]

use std::f64::consts::PI;

use fastrand::Rng;
use sha2::{Digest, Sha256};
use texel13::{Angles, BACKENDS, Backend, Effect, Kernel, MAX_SIDE, Polar, Simd};

/// One backend for each distinct way of building tables.
fn builders() -> Vec<Box<dyn Backend>> {
    let mut backends: Vec<_> =
        BACKENDS.iter().map(|listing| listing.build(Simd::best()).unwrap()).collect();
    backends.sort_by_key(|backend| backend.author(Kernel::Tables).to_owned());
    backends.dedup_by_key(|backend| backend.author(Kernel::Tables).to_owned());
    backends
}

fn row(effect: Effect, frame_height: usize, x: i32, y: i32) -> u8 {
    let (n, rows) = ((i64::from(x).pow(2) + i64::from(y).pow(2)) as u64, frame_height as u64);
    match effect {
        _ if n == 0 => 0,
        Effect::Feedback => (40_000 * n / (rows * rows)).isqrt() as u8,
        Effect::Tunnel { distance } => {
            (((u64::from(distance) * rows).pow(2) - 1) / (40_000 * n)).isqrt() as u8
        }
    }
}

/// Turns the point into the first quadrant and counts the steps that it has passed. Points this
/// close to the centre miss every slanted step by far more than `f64` can err.
fn column(tangents: &[f64], x: i32, y: i32) -> u8 {
    match (x, y) {
        (0, 0) => 0,
        (1.., 0..) if x == y => 32,
        (1.., 0..) => {
            tangents.partition_point(|tangent| tangent * f64::from(x) < f64::from(y)) as u8
        }
        _ => column(tangents, y, -x) + 64,
    }
}

fn assert_follows_the_rules(builders: &[Box<dyn Backend>], polar: Polar) {
    let tangents: Vec<_> = (1..64).map(|step| (f64::from(step) * PI / 128.0).tan()).collect();
    let expected = polar.table_with(|x, y| {
        (row(polar.effect(), polar.frame_height(), x, y), column(&tangents, x, y))
    });
    for backend in builders {
        let table = backend.table(&polar);
        let wrong = table.entries().iter().zip(expected.entries()).position(|(a, b)| a != b);
        assert_eq!(
            wrong.map(|at| (at % table.width(), at / table.width())),
            None,
            "{backend:?}, {polar:?}"
        );
    }
}

#[test]
fn whole_tables_follow_the_integer_rules() {
    let builders = builders();
    for (width, height) in [(1, 1), (2, 3), (320, 200), (333, 777), (1920, 1080)] {
        let centre = (width as i32 / 2, height as i32 / 2);
        for (polar, effect) in [
            (Polar::feedback(width, height).unwrap(), Effect::Feedback),
            (Polar::tunnel(width, height).unwrap(), Effect::Tunnel { distance: 6000 }),
        ] {
            assert_eq!(
                (polar.effect(), polar.centre(), polar.frame_height()),
                (effect, centre, height)
            );
            assert_follows_the_rules(&builders, polar);
        }
    }
}

/// Moving the centre makes a thin table any strip of a vast one.
#[test]
fn strips_of_the_largest_tables_follow_them() {
    let (builders, mut random) = (builders(), Rng::with_seed(13));
    for case in 0..200 {
        let distance = [1, 6000, u16::MAX, random.u16(1..)][random.usize(0..4)];
        let effect = if case % 3 == 0 { Effect::Feedback } else { Effect::Tunnel { distance } };
        let frame_height =
            [1, 200, 1080, 16_000, MAX_SIDE, random.usize(1..=MAX_SIDE)][random.usize(0..6)];
        let mut place = || {
            [0, 8192, -16_384, 32_768, random.i32(-8192..8192), random.i32(-16_384..=32_768)]
                [random.usize(0..6)]
        };
        let (x, y) = (place(), place());
        let (width, height) = if case % 2 == 0 { (MAX_SIDE, 2) } else { (2, MAX_SIDE) };
        let polar = Polar::new(effect, width, height)
            .and_then(|polar| polar.with_centre(x, y)?.with_frame_height(frame_height));
        let polar = polar.unwrap();
        assert_eq!((polar.centre(), polar.frame_height()), ((x, y), frame_height));
        assert_follows_the_rules(&builders, polar);
    }
}

/// The lattice points nearest to each step's ray are where a rounded tangent would show first.
#[test]
fn columns_are_right_beside_every_step() {
    let builders = builders();
    for step in 1..32 {
        let tangent = (f64::from(step) * PI / 128.0).tan();
        let miss = |x: i32| (tangent * f64::from(x) - (tangent * f64::from(x)).round()).abs();
        let x = (1..=16_384).min_by(|&a, &b| miss(a).total_cmp(&miss(b))).unwrap();
        let y = (tangent * f64::from(x)).round() as i32;
        for (x, y) in
            [(x, y), (y, x)].into_iter().flat_map(|(x, y)| [(x, y), (-x, y), (x, -y), (-x, -y)])
        {
            assert_follows_the_rules(
                &builders,
                Polar::tunnel(3, 3).unwrap().with_centre(1 - x, 1 - y).unwrap(),
            );
        }
    }
}

fn sha256(bytes: &[u8]) -> String {
    format!("{:x}", Sha256::digest(bytes))
}

/// The feedback and the tunnel of the 1999 program.
fn original() -> [Polar; 2] {
    [Polar::feedback(320, 160), Polar::tunnel(320, 160)].map(|polar| {
        polar.unwrap().with_frame_height(200).unwrap().with_angles(Angles::Original1999)
    })
}

#[test]
fn the_1999_tables_have_their_checksums() {
    const COLUMNS: &str = "22871c54862b67c1e6b743d843ee69936cd229aad358b0885c9717f83886cb17";
    const ROWS: [&str; 2] = [
        "9dc3d716f7262349952ce045ca6049f8c1d2c8d9f4d1f33cd7054d0f9d45bff1",
        "0d4fa9838f9a104d5972978162eac711dcf71967c0d971b692b82c83bf8d715d",
    ];
    for backend in builders() {
        for (polar, expected) in original().iter().zip(ROWS) {
            let table = backend.table(polar);
            let (rows, columns): (Vec<_>, Vec<_>) =
                table.entries().iter().map(|entry| <(u8, u8)>::from(entry.to_be_bytes())).unzip();
            assert_eq!([sha256(&rows), sha256(&columns)], [expected, COLUMNS], "{backend:?}");
        }
    }
}
