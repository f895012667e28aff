use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use texel13_core::seam::Plain;
use texel13_core::{BlendTable, Frame, Mapper, Polygon, Rect, Result, Shape, Style, Texture};

/// Odd, so that no tile or vector fits evenly.
pub const WIDTH: usize = 75;
pub const HEIGHT: usize = 43;

/// The same cases in every run, unless `PROPTEST_RNG_SEED` is set.
pub fn seeded() -> ProptestConfig {
    let mut config = ProptestConfig { failure_persistence: None, ..Default::default() };
    if config.rng_seed == RngSeed::Random {
        config.rng_seed = RngSeed::Fixed(13);
    }
    config
}

pub fn noise(width: usize, height: usize) -> Texture {
    let mut random = fastrand::Rng::with_seed(1);
    Texture::from_fn(width, height, |_, _| random.u8(..)).unwrap()
}

/// What a frame holds before it is drawn into.
pub fn background(x: usize, y: usize) -> u8 {
    (31 * x + 17 * y) as u8
}

/// A frame of this size after `draw`, over the [`background`].
pub fn drawn_at(
    width: usize,
    height: usize,
    draw: impl FnOnce(&mut Frame) -> Result<()>,
) -> Texture {
    let mut pixels = Texture::from_fn(width, height, background).unwrap().texels().to_vec();
    draw(&mut Frame::over(&mut pixels, width, height, width).unwrap()).unwrap();
    Texture::new(width, height, pixels).unwrap()
}

pub fn drawn(draw: impl FnOnce(&mut Frame) -> Result<()>) -> Texture {
    drawn_at(WIDTH, HEIGHT, draw)
}

pub fn mapped(texture: &Texture, shape: &(impl Shape + ?Sized)) -> Texture {
    drawn(|frame| Mapper::new(&Plain, texture).draw(frame, shape))
}

pub fn at(picture: &Texture, x: usize, y: usize) -> u8 {
    picture.view().row(y)[x]
}

/// Every pixel of a picture, with its column and row.
pub fn pixels(picture: &Texture) -> impl Iterator<Item = (usize, usize, u8)> {
    let width = picture.width();
    picture.texels().iter().enumerate().map(move |(at, &pixel)| (at % width, at / width, pixel))
}

/// Checks each pixel against `expected`, which gives `None` where the frame must be left alone.
#[track_caller]
pub fn assert_pixels(actual: &Texture, expected: impl Fn(usize, usize) -> Option<u8>) {
    for (x, y, pixel) in pixels(actual) {
        assert_eq!(pixel, expected(x, y).unwrap_or(background(x, y)), "at ({x}, {y})");
    }
}

/// How often each pixel is written when all of `polygons` are drawn.
pub fn writes(polygons: &[Polygon]) -> Texture {
    static COUNT: LazyLock<BlendTable> =
        LazyLock::new(|| BlendTable::from_fn(|_, under| under.wrapping_add(1)));
    let (mapper, style) = (Mapper::new(&Plain, &noise(1, 1)), Style::new().blend(&COUNT));
    drawn(|frame| {
        frame.fill(0);
        polygons.iter().try_for_each(|polygon| mapper.draw(frame.styled(style), polygon))
    })
}

pub fn contains(rect: Rect, x: usize, y: usize) -> bool {
    let within = |at: usize, start: i32, length: u32| {
        (0..length.into()).contains(&(at as i64 - i64::from(start)))
    };
    within(x, rect.x, rect.width) && within(y, rect.y, rect.height)
}

/// A rectangle in or around the frame.
pub fn rect() -> impl Strategy<Value = Rect> {
    (-30..60, -20..40, 0..130u32, 0..90u32)
        .prop_map(|(x, y, width, height)| Rect::new(x, y, width, height))
}

/// A texture of noise, of any small size or a sliver of any length.
pub fn texture() -> impl Strategy<Value = Texture> {
    let size = prop_oneof![
        8 => (1..100usize, 1..100usize),
        2 => Just((64, 32)),
        1 => (1..=16_384usize, 1..3usize),
        1 => (1..3usize, 1..=16_384usize),
    ];
    size.prop_map(|(width, height)| noise(width, height))
}
