use std::marker::PhantomData;

use texel13_core::seam::Band;
use texel13_simd::Permute;

/// A band that is written in blocks: vectors one below the other.
///
/// It is a local copy of the band's layout, which the compiler can keep in registers.
pub struct Blocks<'a> {
    corner: *mut u8,
    width: usize,
    height: usize,
    stride: usize,
    band: PhantomData<&'a mut [u8]>,
}

impl<'a> Blocks<'a> {
    #[inline(always)]
    pub fn new(band: &'a mut Band) -> Self {
        let (width, height, stride) = (band.width(), band.height(), band.stride());
        Self { corner: band.bytes().as_mut_ptr(), width, height, stride, band: PhantomData }
    }

    /// Stores a block at `(left, top)`, dropping what sticks out to the right or below.
    #[inline(always)]
    pub fn store<S: Permute>(&mut self, simd: S, left: usize, top: usize, rows: &[S::Vector]) {
        let (width, height) = (self.width.saturating_sub(left), self.height.saturating_sub(top));
        if width >= S::BYTES && height >= rows.len() {
            // SAFETY: the whole block lies inside the band.
            return unsafe { self.store_inside(simd, left, top, rows) };
        }
        for (y, &row) in rows.iter().enumerate() {
            if y < height && width > 0 {
                // SAFETY: this much of the row lies inside the band.
                simd.store_part(unsafe { self.run(left, top + y, width.min(S::BYTES)) }, row, 0);
            }
        }
    }

    /// Stores a block at `(left, top)`.
    ///
    /// # Safety
    /// All of it must lie inside the band.
    #[inline(always)]
    pub unsafe fn store_inside<S: Permute>(
        &mut self,
        simd: S,
        left: usize,
        top: usize,
        rows: &[S::Vector],
    ) {
        for (y, &row) in rows.iter().enumerate() {
            // SAFETY: the caller vouches for the block.
            simd.store(unsafe { self.run(left, top + y, S::BYTES) }, row);
        }
    }

    /// Pixels of one row.
    ///
    /// # Safety
    /// They must lie inside the band.
    #[inline(always)]
    pub unsafe fn run(&mut self, left: usize, y: usize, length: usize) -> &mut [u8] {
        // SAFETY: the band's bytes hold all its rows, and `self` borrows them.
        unsafe { std::slice::from_raw_parts_mut(self.corner.add(y * self.stride + left), length) }
    }
}
