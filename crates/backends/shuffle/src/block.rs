use std::marker::PhantomData;
use std::ops::Range;

use texel13_core::seam::Band;
use texel13_simd::{Permute, scalar};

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

    /// Stores a block at `(left, top)`, dropping what sticks out on any side.
    #[inline(always)]
    pub fn store<S: Permute>(&mut self, simd: S, left: isize, top: isize, rows: &[S::Vector]) {
        // As unsigned numbers, negative places are too large.
        let lefts = (self.width + 1).saturating_sub(S::BYTES);
        let tops = (self.height + 1).saturating_sub(rows.len());
        if (left as usize) < if (top as usize) < tops { lefts } else { 0 } {
            // SAFETY: the whole block lies inside the band.
            return unsafe { self.store_inside(simd, left as usize, top as usize, rows) };
        }
        for (y, &row) in (top..).zip(rows) {
            self.store_run(simd, left, y as usize, 0..self.width, row);
        }
    }

    /// Stores what lies inside both `run` and the band, of a vector at `(left, y)`.
    #[inline(always)]
    pub fn store_run<S: Permute>(
        &mut self,
        simd: S,
        left: isize,
        y: usize,
        run: Range<usize>,
        vector: S::Vector,
    ) {
        let start = run.start.max(left.max(0) as usize);
        let end = run.end.min(self.width).min((left + S::BYTES as isize).max(0) as usize);
        if y < self.height && start < end {
            // SAFETY: this much of the row lies inside the band.
            let pixels = unsafe { self.run(start, y, end - start) };
            simd.store_part(pixels, vector, (start as isize - left) as usize);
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
        // Left to itself, the compiler keeps a pointer for each row, on the stack.
        let mut pixels = self.corner.wrapping_add(top * self.stride + left);
        for &row in rows {
            // Left to itself, the compiler keeps a pointer for each row, on the stack.
            pixels = pixels.map_addr(scalar);
            // SAFETY: the caller vouches for the block.
            simd.store(unsafe { std::slice::from_raw_parts_mut(pixels, S::BYTES) }, row);
            pixels = pixels.wrapping_add(self.stride);
        }
    }

    /// Pixels of one row.
    ///
    /// # Safety
    /// They must lie inside the band.
    #[inline(always)]
    unsafe fn run(&mut self, left: usize, y: usize, length: usize) -> &mut [u8] {
        // SAFETY: the band's bytes hold all its rows, and `self` borrows them.
        unsafe { std::slice::from_raw_parts_mut(self.corner.add(y * self.stride + left), length) }
    }
}
