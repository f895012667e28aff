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
    /// The steps to the next group and to the next row.
    across: u32,
    down: u32,
    period: u32,
}

/// For each bit of a lane's number, all ones in the lanes that have it.
static LANES_WITH_BIT: [[u32; GROUP]; 4] = {
    let (mut masks, mut i) = ([[0; GROUP]; 4], 0);
    while i < 4 * GROUP {
        masks[i / GROUP][i % GROUP] = (((i % GROUP) >> (i / GROUP)) as u32 & 1).wrapping_neg();
        i += 1;
    }
    masks
};

impl Lanes {
    #[inline(always)]
    fn new(axis: Axis) -> Self {
        let mut lanes = Self {
            values: [axis.start; GROUP],
            across: axis.across,
            down: axis.down,
            period: axis.period,
        };
        // If the compiler sees the masks, it treats each lane differently.
        for masks in std::hint::black_box(&LANES_WITH_BIT) {
            let step = lanes.across;
            lanes.advance(|lane| step & masks[lane]);
            lanes.across = axis.add(step, step);
        }
        lanes
    }

    #[inline(always)]
    fn advance(&mut self, step: impl Fn(usize) -> u32) {
        for (lane, value) in self.values.iter_mut().enumerate() {
            let sum = *value + step(lane);
            *value = sum.min(sum.wrapping_sub(self.period));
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
        let (u, v) = (self.u.across, self.v.across);
        self.u.advance(|_| u);
        self.v.advance(|_| v);
        addresses
    }

    /// The coordinates along the current row; `self` moves down to the next.
    #[inline(always)]
    pub fn next_row(&mut self) -> Self {
        let row = *self;
        self.u.advance(|_| row.u.down);
        self.v.advance(|_| row.v.down);
        row
    }
}
