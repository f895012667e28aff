//! Texels along an affine walk, for kernels that read without bounds checks.

use texel13_core::seam::{Axis, Walk};

use crate::GROUP;

/// The walk's axes. Every coordinate on them lies inside a texture of this size.
///
/// # Panics
/// If the walk was made for a texture of another size.
#[inline(always)]
pub fn axes_within(walk: &Walk, (width, height): (usize, usize)) -> [Axis; 2] {
    let [u, v] = walk.axes();
    let fits = (u.period >> 16) as usize == width && (v.period >> 16) as usize == height;
    assert!(fits, "the walk is for another texture");
    [u, v]
}

/// The texels of a walk's pixels, a group at a time. Each lies inside the texture.
///
/// These are plain loops of fixed length, which the compiler turns into the caller's vectors.
#[derive(Clone, Copy)]
pub struct Coordinates {
    u: Lanes,
    v: Lanes,
}

#[derive(Clone, Copy)]
struct Lanes {
    values: [u32; GROUP],
    /// With `across` as the step from one group to the next.
    axis: Axis,
}

impl Lanes {
    #[inline(always)]
    fn new(mut axis: Axis) -> Self {
        let mut values = [axis.start; GROUP];
        for bit in 0..GROUP.ilog2() {
            for (lane, value) in values.iter_mut().enumerate() {
                *value = axis.add(*value, axis.across & (lane as u32 >> bit & 1).wrapping_neg());
            }
            axis.across = axis.add(axis.across, axis.across);
        }
        Self { values, axis }
    }

    #[inline(always)]
    fn advance(&mut self, step: u32) {
        for value in &mut self.values {
            *value = self.axis.add(*value, step);
        }
    }
}

impl Coordinates {
    /// Starts at the walk's first pixel. Panics like [`axes_within`].
    #[inline(always)]
    pub fn new(walk: &Walk, size: (usize, usize)) -> Self {
        let [u, v] = axes_within(walk, size);
        Self { u: Lanes::new(u), v: Lanes::new(v) }
    }

    /// `address(column, row)` for each pixel of the next group in the row.
    #[inline(always)]
    pub fn next_group(&mut self, address: impl Fn(u32, u32) -> u32) -> [u32; GROUP] {
        let mut addresses = [0; GROUP];
        for (lane, place) in addresses.iter_mut().enumerate() {
            // The masks change nothing, but let the compiler use 16-bit multiplies.
            *place =
                address(self.u.values[lane] >> 16 & 0x7fff, self.v.values[lane] >> 16 & 0x7fff);
        }
        self.u.advance(self.u.axis.across);
        self.v.advance(self.v.axis.across);
        addresses
    }

    /// The coordinates along the current row; `self` moves down to the next.
    #[inline(always)]
    pub fn next_row(&mut self) -> Self {
        let row = *self;
        self.u.advance(self.u.axis.down);
        self.v.advance(self.v.axis.down);
        row
    }
}
