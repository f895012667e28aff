//! Table remaps.
//!
//! The offsets only slide the texture, so it is rolled once a frame and the table is a constant.
//! That constant is compiled into a [`Plan`]: for each tile of pixels, the square windows that
//! hold its texels and the permute that picks them. Four tiles transpose into four rows.

mod plan;
mod strips;

use plan::{Cursor, FUSED, Plan, SCATTERED};
use strips::Strips;
use texel13_core::Table;
use texel13_core::seam::{Band, RemapKernel, Slide};
use texel13_simd::{GROUP, MAX_BYTES, Permute};

use crate::pick::{choose, one_by_one};
use crate::{block, vectorized};

/// Rows in a tile, and tiles side by side in a block.
const HIGH: usize = 4;

pub struct Remap<S: Permute> {
    simd: S,
    plan: Plan<S>,
    strips: Strips<S>,
}

impl<S: Permute> Remap<S> {
    pub fn new(simd: S, table: &Table) -> Self {
        let strips = Strips::new(simd, table.width() * table.height());
        Self { simd, plan: vectorized!(simd, Plan::new(simd, table, &strips)), strips }
    }

    /// Draws the plan's row of blocks `number` from pixel column `x` on. The band starts `skipped`
    /// rows into it.
    #[inline(always)]
    fn draw_blocks(&self, mut band: Band, x: usize, number: usize, skipped: usize) {
        let (simd, width) = (self.simd, band.width());
        let (kinds, mut cursor) =
            self.plan.blocks(number, x / S::BYTES..(x + width).div_ceil(S::BYTES));
        let mut left = (x % S::BYTES).wrapping_neg();
        for &kind in kinds {
            // SAFETY: the plan gave this cursor for these kinds, which are taken in order.
            let rows = unsafe { self.block(kind, &mut cursor) };
            if skipped == 0 && left < width {
                block::store(simd, &mut band, left, 0, &rows);
            } else {
                let (start, end) =
                    (if left < width { left } else { 0 }, width.min(left.wrapping_add(S::BYTES)));
                for (y, &row) in rows.iter().enumerate() {
                    if y.wrapping_sub(skipped) < band.height() {
                        simd.store_part(
                            &mut band.row(y - skipped)[start..end],
                            row,
                            start.wrapping_sub(left),
                        );
                    }
                }
            }
            left = left.wrapping_add(S::BYTES);
        }
    }

    /// The four rows of the next block.
    ///
    /// # Safety
    /// The cursor must be at a block of this kind.
    #[inline(always)]
    unsafe fn block(&self, kind: u8, cursor: &mut Cursor<S>) -> [S::Vector; HIGH] {
        // SAFETY: a block's kind is its number of windows for each tile.
        unsafe {
            match kind {
                1 => self.permuted::<1>(cursor),
                2 => self.permuted::<2>(cursor),
                3 => self.permuted::<3>(cursor),
                4 => self.permuted::<4>(cursor),
                6 => self.permuted::<6>(cursor),
                8 => self.permuted::<8>(cursor),
                12 => self.permuted::<12>(cursor),
                16 => self.permuted::<16>(cursor),
                _ => self.scattered(cursor),
            }
        }
    }

    /// # Safety
    /// The cursor must be at a block with `N` windows for each tile.
    #[inline(always)]
    unsafe fn permuted<const N: usize>(&self, cursor: &mut Cursor<S>) -> [S::Vector; HIGH] {
        let simd = self.simd;
        // SAFETY: the caller vouches for the kind.
        let (windows, vectors) = unsafe { cursor.take(N as u8) };
        let mut tiles = [vectors[0]; HIGH];
        for (tile, pixels) in tiles.iter_mut().enumerate() {
            let offsets = vectors[tile];
            let (numbers, first_bit) =
                if N <= FUSED { (offsets, S::WINDOW.ilog2()) } else { (vectors[HIGH + tile], 0) };
            *pixels = choose::<S, N>(
                simd,
                numbers,
                first_bit,
                // SAFETY: the plan's windows came from these strips.
                #[inline(always)]
                |n| {
                    simd.permute(
                        unsafe { self.strips.window(simd, windows[tile * N + n]) },
                        offsets,
                    )
                },
            );
        }
        simd.transpose_quarters(tiles)
    }

    /// # Safety
    /// The cursor must be at a scattered block.
    #[inline(always)]
    unsafe fn scattered(&self, cursor: &mut Cursor<S>) -> [S::Vector; HIGH] {
        // SAFETY: the caller vouches for the kind.
        let (addresses, _) = unsafe { cursor.take(SCATTERED) };
        let mut rows = [self.simd.splat(0); HIGH];
        for (row, addresses) in rows.iter_mut().zip(addresses.chunks_exact(S::BYTES)) {
            let mut pixels = [0; MAX_BYTES];
            for (group, addresses) in
                pixels.as_chunks_mut().0.iter_mut().zip(addresses.as_chunks::<GROUP>().0)
            {
                // SAFETY: the strips have a byte for every `u16`.
                *group = unsafe { one_by_one(self.strips.texels(), addresses) };
            }
            *row = self.simd.load(&pixels);
        }
        rows
    }
}

impl<S: Permute> RemapKernel for Remap<S> {
    fn start(&mut self, slide: Slide) {
        vectorized!(self.simd, self.strips.roll(self.simd, slide));
    }

    fn draw(&self, mut band: Band, _: Slide, x: usize, y: usize) {
        vectorized!(self.simd, {
            let (width, height, mut top) = (band.width(), band.height(), 0);
            while top < height {
                let skipped = (y + top) % HIGH;
                let bottom = height.min(top + HIGH - skipped);
                self.draw_blocks(band.part(0..width, top..bottom), x, (y + top) / HIGH, skipped);
                top = bottom;
            }
        });
    }
}
