//! Table remaps.
//!
//! The offsets only slide the texture, so it is rolled once a frame and the table is a constant.
//! That constant is compiled into a [`Plan`]: for each tile of pixels, the square windows that
//! hold its texels and the permute that picks them. Four tiles transpose into four rows.

mod plan;
mod strips;

use plan::{Cursor, FUSED, Plan, SCATTERED};
use strips::{Strips, Windows};
use texel13_core::Table;
use texel13_core::seam::{Band, RemapKernel, Slide, with_scratch_bands};
use texel13_simd::{GROUP, Permute, copy_short};

use crate::block::Blocks;
use crate::pick::choose;
use crate::{fetch, vectorized};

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

    /// Fills a band of whole blocks from the plan, starting at a block's column and row.
    #[inline(always)]
    fn draw_blocks(&self, mut band: Band, column: usize, row: usize) {
        let (simd, width, windows) = (self.simd, band.width(), self.strips.windows());
        let mut cursor = self.plan.cursor(column, row);
        assert!(
            band.height() == HIGH
                && width % S::BYTES == 0
                && width / S::BYTES <= cursor.remaining()
        );
        let (mut blocks, mut left) = (Blocks::new(&mut band), 0);
        // Blocks of one kind come in runs, so each kind has a loop of its own.
        macro_rules! run {
            ($kind:expr => $draw:expr) => {
                loop {
                    $draw;
                    left += S::BYTES;
                    if left == width || cursor.kind() != $kind {
                        break;
                    }
                }
            };
            ($windows:literal) => {
                run!($windows => blocks.store_inside(simd, left, 0, &permuted::<S, $windows>(simd, windows, &mut cursor)))
            };
        }
        while left < width {
            // SAFETY: the assertion keeps the blocks inside the plan and the band, and each is
            // drawn as the kind that it is.
            unsafe {
                match cursor.kind() {
                    1 => run!(1),
                    2 => run!(2),
                    3 => run!(3),
                    4 => run!(4),
                    6 => run!(6),
                    8 => run!(8),
                    12 => run!(12),
                    16 => run!(16),
                    _ => run!(SCATTERED => scattered(&mut blocks, left, windows, &mut cursor)),
                }
            }
        }
    }
}

/// The rows of the next block.
///
/// # Safety
/// The cursor must be at a block with `N` windows for each tile, in a plan made for these windows.
#[inline(always)]
unsafe fn permuted<S: Permute, const N: usize>(
    simd: S,
    windows: Windows<S>,
    cursor: &mut Cursor<S>,
) -> [S::Vector; HIGH] {
    // SAFETY: the caller vouches for the kind.
    let (addresses, picks) = unsafe { cursor.take(N as u8) };
    let mut tiles = [simd.splat(0); HIGH];
    for (tile, pixels) in tiles.iter_mut().enumerate() {
        // SAFETY: the picks are the cursor's own.
        let (offsets, last) = unsafe {
            (
                cursor.vector(&picks[tile]),
                if N <= FUSED { simd.splat(0) } else { cursor.vector(&picks[HIGH + tile]) },
            )
        };
        let (numbers, first_bit) =
            if N <= FUSED { (offsets, S::WINDOW.ilog2()) } else { (last, 0) };
        *pixels = choose::<S, N>(
            simd,
            numbers,
            first_bit,
            // SAFETY: the caller vouches for the plan's addresses.
            #[inline(always)]
            |n| simd.permute(unsafe { windows.load(simd, &addresses[tile * N + n]) }, offsets),
        );
    }
    simd.transpose_quarters(tiles)
}

/// Draws the next block at `left`.
///
/// # Safety
/// The cursor must be at a scattered block, which must fit there.
#[inline(always)]
unsafe fn scattered<S: Permute>(
    blocks: &mut Blocks,
    left: usize,
    windows: Windows<S>,
    cursor: &mut Cursor<S>,
) {
    // SAFETY: the caller vouches for the kind.
    let (addresses, _) = unsafe { cursor.take(SCATTERED) };
    for (y, addresses) in addresses.chunks_exact(S::BYTES).enumerate() {
        // SAFETY: the caller vouches for the place.
        let row = unsafe { blocks.run(left, y, S::BYTES) };
        for (group, addresses) in
            row.as_chunks_mut().0.iter_mut().zip(addresses.as_chunks::<GROUP>().0)
        {
            // SAFETY: the strips have a byte for every `u16`.
            *group = unsafe { fetch::bytes(windows.texels(), addresses) };
        }
    }
}

impl<S: Permute> RemapKernel for Remap<S> {
    fn start(&mut self, slide: Slide) {
        vectorized!(self.simd, self.strips.roll(self.simd, slide));
    }

    fn draw(&self, mut band: Band, _: Slide, x: usize, y: usize) {
        let (width, height, cut_left) = (band.width(), band.height(), x % S::BYTES);
        let padded = (cut_left + width).next_multiple_of(S::BYTES);
        with_scratch_bands(padded, HIGH, |mut spare, _| {
            vectorized!(self.simd, {
                let mut top = 0;
                while top < height {
                    let (row, cut_top) = ((y + top) / HIGH, (y + top) % HIGH);
                    let bottom = height.min(top + HIGH - cut_top);
                    // Blocks that the band's edges cut through are drawn aside and copied.
                    let direct = padded == width && bottom - top == HIGH;
                    let target =
                        if direct { band.part(0..width, top..bottom) } else { spare.reborrow() };
                    self.draw_blocks(target, x / S::BYTES, row);
                    if !direct {
                        for y in top..bottom {
                            copy_row(
                                self.simd,
                                band.row(y),
                                &spare.row(y - top + cut_top)[cut_left..],
                            );
                        }
                    }
                    top = bottom;
                }
            });
        });
    }
}

/// Fills `to` with stores that are aligned but for the first and the last.
#[inline(always)]
fn copy_row<S: Permute>(simd: S, to: &mut [u8], from: &[u8]) {
    let from = &from[..to.len()];
    let Some(last) = to.len().checked_sub(S::BYTES) else { return copy_short(to, from) };
    simd.store(to, simd.load(from));
    let first = S::BYTES - to.as_ptr().addr() % S::BYTES;
    for (to, from) in
        to[first..].chunks_exact_mut(S::BYTES).zip(from[first..].chunks_exact(S::BYTES))
    {
        simd.store(to, simd.load(from));
    }
    simd.store(&mut to[last..], simd.load(&from[last..]));
}
