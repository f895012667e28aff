use proptest::prelude::*;
use texel13_core::{Frame, MAX_SIDE, Rect, Result};

use super::noise;

const CACHE_LINE: usize = 64;
/// Bytes that are watched before the first row and after the last.
const GUARD: usize = 256;
/// The most pixels in a small canvas, which keeps the very wide ones low.
const SMALL_AREA: usize = 80_000;

/// The size of a frame, and how it lies in memory.
#[derive(Clone, Copy, Debug)]
pub struct Canvas {
    pub width: usize,
    pub height: usize,
    /// Bytes between rows.
    pub padding: usize,
    /// How far past a cache line it starts, between guard bytes. With `None` it fills its
    /// allocation, so that a sanitizer or a protected page is right next to it.
    pub skew: Option<usize>,
}

impl Canvas {
    /// Every tail length, whole vectors, and now and then a side in the thousands.
    pub fn small() -> impl Strategy<Value = Self> {
        let vectors = (1..=24usize).prop_map(|count| 16 * count);
        let width = prop_oneof![
            12 => 1..=70usize, 12 => 1..=400usize, 6 => vectors, 3 => 400..5000usize, 1 => Just(MAX_SIDE)
        ];
        let height = prop_oneof![
            8 => 1..=12usize, 16 => 1..=80usize, 6 => 1..=300usize, 3 => 300..2500usize, 1 => Just(MAX_SIDE)
        ];
        let size = (width, height).prop_map(|(width, height)| match width > height {
            true => (width, height.min(SMALL_AREA / width)),
            false => (width.min(SMALL_AREA / height), height),
        });
        Self::sized(size)
    }

    /// A screen's own size, or a little more on each side.
    pub fn screen((width, height): (usize, usize)) -> impl Strategy<Value = Self> {
        let larger = (width..width + width / 8, height..height + height / 8);
        Self::sized(prop_oneof![Just((width, height)), larger])
    }

    fn sized(size: impl Strategy<Value = (usize, usize)>) -> impl Strategy<Value = Self> {
        let padding = prop_oneof![3 => Just(0), 2 => 0..80usize, 1 => Just(CACHE_LINE)];
        let skew = prop_oneof![Just(None), Just(Some(0)), (0..CACHE_LINE).prop_map(Some)];
        (size, padding, skew).prop_map(|((width, height), padding, skew)| Self {
            width,
            height,
            padding,
            skew,
        })
    }

    /// A rectangle that most often overlaps the canvas, and often sticks out.
    pub fn rect(&self) -> impl Strategy<Value = Rect> + use<> {
        let side = |side: usize| (-(side as i32) / 2..=side as i32 / 2, 0..=2 * side as u32);
        (side(self.width), side(self.height))
            .prop_map(|((x, width), (y, height))| Rect::new(x, y, width, height))
    }

    /// A point on the canvas or a little off it.
    pub fn point(&self) -> impl Strategy<Value = (f64, f64)> + use<> {
        let side = |side: usize| -0.2 * side as f64..1.2 * side as f64;
        (side(self.width), side(self.height))
    }

    /// Runs `draw` on a frame full of noise.
    pub fn draw(&self, draw: impl FnOnce(&mut Frame) -> Result<()>) -> Result<Drawn> {
        self.write(|bytes, stride| draw(&mut Frame::over(bytes, self.width, self.height, stride)?))
    }

    /// Runs `write` on a buffer full of noise, and its stride.
    pub fn write(&self, write: impl FnOnce(&mut [u8], usize) -> Result<()>) -> Result<Drawn> {
        let stride = self.width + self.padding;
        let length = (self.height - 1) * stride + self.width;
        let (guard, slack) = if self.skew.is_some() { (GUARD, CACHE_LINE) } else { (0, 0) };
        let mut bytes = vec![0; guard + length + guard + slack];
        let address = bytes.as_ptr().addr();
        let start = self.skew.map_or(0, |skew| skew.wrapping_sub(address) % CACHE_LINE);
        let watched = &mut bytes[start..][..guard + length + guard];
        watched.copy_from_slice(&noise(0, watched.len()));
        write(&mut watched[guard..][..length], stride)?;
        Ok(Drawn { bytes: watched.to_vec(), guard, width: self.width, stride })
    }
}

/// A buffer after a drawing call, with its guard bytes.
pub struct Drawn {
    bytes: Vec<u8>,
    guard: usize,
    width: usize,
    stride: usize,
}

impl Drawn {
    /// Rows of `width` bytes, with nothing around them.
    pub fn tight(bytes: &[u8], width: usize) -> Self {
        Self { bytes: bytes.to_vec(), guard: 0, width, stride: width }
    }

    /// Says where this first differs from `expected`, if it does.
    pub fn difference(&self, expected: &Self) -> Option<String> {
        if self.bytes == expected.bytes {
            return None;
        }
        let pairs = self.bytes.iter().zip(&expected.bytes).enumerate();
        let mut wrong = pairs.filter(|(_, (actual, expected))| actual != expected);
        let Some((index, (actual, expected))) = wrong.next() else {
            return Some("the size is wrong".into());
        };
        let place = match index
            .checked_sub(self.guard)
            .map(|at| (at % self.stride, at / self.stride))
        {
            None => "a guard byte before the frame".into(),
            _ if index >= self.bytes.len() - self.guard => "a guard byte after the frame".into(),
            Some((x, y)) if x >= self.width => format!("the padding at ({x}, {y})"),
            Some((x, y)) => format!("the byte at ({x}, {y})"),
        };
        Some(format!("{place} is {actual}, not {expected}, and {} more are wrong", wrong.count()))
    }
}
