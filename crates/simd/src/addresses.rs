//! Texel addresses along an affine walk, for kernels that read without bounds checks.

use texel13_core::Texture;
use texel13_core::seam::{Axis, Walk};

use crate::GROUP;

/// A texture that carries on, wrapping, for some columns to its right and some rows below.
pub struct Padded {
    texels: Vec<u8>,
    pitch: usize,
    periods: [u32; 2],
}

impl Padded {
    /// Copies `texture`, with this many more columns and rows.
    ///
    /// # Panics
    /// If either margin is above 256.
    pub fn new(texture: &Texture, columns: usize, rows: usize) -> Self {
        assert!(columns <= 256 && rows <= 256, "addresses must stay below 2^31");
        let (width, height) = (texture.width(), texture.height());
        let pitch = width + columns;
        let mut texels = Vec::with_capacity(pitch * (height + rows));
        for row in texture.view().rows() {
            let (start, end) = (texels.len(), texels.len() + pitch);
            texels.extend_from_slice(row);
            repeat_from(&mut texels, start, end);
        }
        repeat_from(&mut texels, 0, pitch * (height + rows));
        Self { texels, pitch, periods: [width, height].map(|side| (side as u32) << 16) }
    }

    /// The rows, with their margins.
    #[inline(always)]
    pub fn rows(&self) -> Rows<'_> {
        Rows { texels: &self.texels, pitch: self.pitch }
    }

    /// The axes of a walk over this texture. Coordinates below their periods address a texel that
    /// has both margins after it.
    ///
    /// # Panics
    /// If the walk was made for a texture of another size.
    #[inline(always)]
    pub fn axes(&self, walk: &Walk) -> [Axis; 2] {
        let [u, v] = walk.axes();
        assert!([u.period, v.period] == self.periods, "the walk is for another texture");
        [u, v]
    }
}

/// A [`Padded`] texture as a local value, which the compiler can keep in registers.
#[derive(Clone, Copy)]
pub struct Rows<'a> {
    /// The rows, with their margins.
    pub texels: &'a [u8],
    /// The bytes from one row to the next: below 2¹⁵.
    pub pitch: usize,
}

impl Rows<'_> {
    /// Where the texel at 16.16 coordinates lies.
    #[inline(always)]
    pub fn address(&self, u: u32, v: u32) -> usize {
        (v >> 16) as usize * self.pitch + (u >> 16) as usize
    }
}

/// Repeats what `bytes` holds from `start` on, up to a length of `end`.
fn repeat_from(bytes: &mut Vec<u8>, start: usize, end: usize) {
    while bytes.len() < end {
        bytes.extend_from_within(start..bytes.len().min(start + end - bytes.len()));
    }
}

/// The addresses of a walk's pixels, a group at a time. Each is that of a texel of the texture
/// proper, so the margins follow it.
///
/// These are plain loops of fixed length, which the compiler turns into the caller's vectors.
#[derive(Clone, Copy)]
pub struct Addresses {
    pitch: u32,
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

impl Addresses {
    /// Starts at the walk's first pixel. Panics like [`Padded::axes`].
    #[inline(always)]
    pub fn new(texture: &Padded, walk: &Walk) -> Self {
        let [u, v] = texture.axes(walk);
        Self { pitch: texture.pitch as u32, u: Lanes::new(u), v: Lanes::new(v) }
    }

    /// The addresses of the next group in the row.
    #[inline(always)]
    pub fn next_group(&mut self) -> [u32; GROUP] {
        let mut addresses = [0; GROUP];
        for (lane, address) in addresses.iter_mut().enumerate() {
            // The masks change nothing, but let the compiler use a 16-bit multiply.
            let (column, row) = (self.u.values[lane] >> 16, self.v.values[lane] >> 16 & 0x7fff);
            *address = row * (self.pitch & 0x7fff) + column;
        }
        self.u.advance(self.u.axis.across);
        self.v.advance(self.v.axis.across);
        addresses
    }

    /// The addresses along the current row; `self` moves down to the next.
    #[inline(always)]
    pub fn next_row(&mut self) -> Self {
        let row = *self;
        self.u.advance(self.u.axis.down);
        self.v.advance(self.v.axis.down);
        row
    }
}
