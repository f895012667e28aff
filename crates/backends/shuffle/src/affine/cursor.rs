//! One texture coordinate, from tile to tile.

use texel13_core::seam::Axis;
use texel13_simd::{MAX_BYTES, Permute, scalar};

use crate::ramp::{self, BIAS, Ramp};

/// How far one tile reaches along one texture axis.
pub struct Reach {
    axis: Axis,
    /// The steps across and down, taken the short way round the texture.
    steps: [i32; 2],
    /// The most texels that a tile can touch.
    pub texels: usize,
}

impl Reach {
    #[inline(always)]
    pub fn new(axis: Axis, wide: usize, high: usize) -> Self {
        let signed =
            |step: u32| step as i32 - if step > axis.period / 2 { axis.period as i32 } else { 0 };
        let steps = [signed(axis.across), signed(axis.down)];
        let extent =
            |step: i32, pixels: usize| u64::from(step.unsigned_abs()) * (pixels as u64 - 1);
        let texels = (extent(steps[0], wide) + extent(steps[1], high)).div_ceil(1 << 16) + 1;
        Self { axis, steps, texels: texels as usize }
    }
}

/// The coordinate of the current tile's lowest corner, always below its period.
pub struct Cursor<S: Permute> {
    ramp: Ramp<S>,
    /// From pixel to pixel, starting at the first tile's lowest corner.
    axis: Axis,
    value: u32,
    step: u32,
    fraction: S::Vector,
    fraction_step: S::Vector,
}

impl<S: Permute> Cursor<S> {
    /// A cursor whose offsets count each texel as `unit`.
    #[inline(always)]
    pub fn new<const HIGH: usize>(simd: S, reach: &Reach, unit: u8) -> Self {
        let (wide, [across, down], period) =
            ((S::BYTES / HIGH) as i32, reach.steps, reach.axis.period);
        // A tile reaches little more than 64 texels, so these are small. Only a tiny texture divides.
        let wrap = |value: i32| match (value + (value >> 31 & period as i32)) as u32 {
            near if near < period => near,
            _ => value.rem_euclid(period as i32) as u32,
        };
        let down = if HIGH == 1 { 0 } else { down };
        let lowest = across.min(0) * (wide - 1) + down.min(0) * (HIGH as i32 - 1);
        let (start, step) = (reach.axis.add(reach.axis.start, wrap(lowest)), wrap(across * wide));
        // Where a step is negative, pixels are counted from the tile's other side.
        let x = simd.load(&const { ramp::bytes::<MAX_BYTES>(1, S::BYTES / HIGH) });
        let x = (simd.xor(x, simd.splat((across >> 31 & (wide - 1)) as u8)), across.unsigned_abs());
        let y = simd.load(&const { ramp::bytes::<MAX_BYTES>(S::BYTES / HIGH, HIGH) });
        let y =
            (simd.xor(y, simd.splat((down >> 31 & (HIGH as i32 - 1)) as u8)), down.unsigned_abs());
        Self {
            ramp: Ramp::fixed(simd, x, if HIGH == 1 { None } else { Some(y) }).times(simd, unit),
            axis: Axis { start, ..reach.axis },
            value: start,
            step,
            fraction: simd.splat(0),
            fraction_step: simd.splat_word(step as u16),
        }
    }

    /// Moves to the tile whose top left is this pixel of the band.
    #[inline(always)]
    pub fn seek(&mut self, simd: S, x: usize, y: usize) {
        self.value = self.axis.at(x as u16, y as u16).start;
        self.fraction = simd.splat_word(self.value as u16 ^ BIAS);
    }

    /// The corner's texel and each pixel's offset from it; then a step to the right.
    #[inline(always)]
    pub fn next_tile(&mut self, simd: S) -> (usize, S::Vector) {
        let tile = ((self.value >> 16) as usize, self.ramp.at(simd, self.fraction));
        self.value = scalar(self.axis.add(self.value, self.step) as usize) as u32;
        self.fraction = simd.add_words(self.fraction, self.fraction_step);
        tile
    }
}
