//! Table remaps.
//!
//! The table is compiled into a [`Plan`]: for each tile of pixels, the square windows that hold its
//! texels and the permute that picks them. A frame's offset moves the windows and leaves the
//! permutes alone. Four tiles transpose into four rows.

mod plan;
mod rolled;

use std::hint::black_box;

use plan::{Block, Cursor, Plan, SCATTERED};
use rolled::{Rolled, Windows};
use texel13_core::Table;
use texel13_core::seam::{Band, RemapKernel, Slide};
use texel13_simd::{GROUP, MAX_BYTES, Permute, prefetch};

use crate::block::Blocks;
use crate::pick::from_windows;
use crate::{fetch, vectorized};

/// Rows in a tile, and tiles side by side in a block.
const HIGH: usize = 4;

pub struct Remap<S: Permute> {
    simd: S,
    plan: Plan<S>,
    rolled: Rolled<S>,
}

impl<S: Permute> Remap<S> {
    pub fn new(simd: S, table: &Table) -> Self {
        let rolled = Rolled::new(table.width() * table.height());
        Self { simd, plan: vectorized!(simd, Plan::new(simd, table, &rolled)), rolled }
    }
}

impl<S: Permute> RemapKernel for Remap<S> {
    fn start(&mut self, slide: Slide) {
        if self.plan.has_windows() {
            vectorized!(self.simd, {
                self.rolled.roll(self.simd, slide);
                self.plan.locate(&self.rolled, slide.offset);
            });
        }
    }

    fn draw(&self, mut band: Band, slide: Slide, x: usize, y: usize) {
        let simd = self.simd;
        vectorized!(simd, {
            let (width, height, windows) = (band.width(), band.height(), self.rolled.windows(slide.offset));
            let (mut blocks, columns) =
                (Blocks::new(&mut band), x / S::BYTES..(x + width).div_ceil(S::BYTES));
            for row in y / HIGH..(y + height).div_ceil(HIGH) {
                let mut cursor = self.plan.cursor(columns.clone(), row);
                let (mut left, top) =
                    (-((x % S::BYTES) as isize), (row * HIGH) as isize - y as isize);
                // Blocks of one kind come in runs, so each kind has a loop of its own.
                macro_rules! run {
                    ($kind:expr => $rows:expr) => {
                        loop {
                            // SAFETY: the block is of this kind, and the plan is for these windows.
                            blocks.store(simd, left, top, &unsafe { $rows });
                            left += S::BYTES as isize;
                            if cursor.kind() != Some($kind) {
                                break;
                            }
                        }
                    };
                    ($windows:literal) => {
                        run!($windows => permuted::<S, $windows>(simd, windows, &mut cursor))
                    };
                }
                while let Some(kind) = cursor.kind() {
                    match kind {
                        1 => run!(1),
                        2 => run!(2),
                        3 => run!(3),
                        4 => run!(4),
                        6 => run!(6),
                        8 => run!(8),
                        12 => run!(12),
                        16 => run!(16),
                        _ => run!(SCATTERED => scattered(simd, slide, &mut cursor)),
                    }
                }
            }
        });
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
    let Block { addresses, picks, .. } = unsafe { cursor.take(N as u8) };
    let mut tiles = [simd.splat(0); HIGH];
    for (tile, pixels) in tiles.iter_mut().enumerate() {
        let mut indices = [simd.splat(0); 2];
        for (byte, picks) in indices.iter_mut().zip(picks.as_chunks::<HIGH>().0) {
            // SAFETY: the picks are the cursor's own.
            *byte = unsafe { cursor.vector(&picks[tile]) };
        }
        *pixels = from_windows::<S, N>(
            simd,
            indices,
            // SAFETY: the caller vouches for the plan's addresses.
            #[inline(always)]
            |n| unsafe { windows.load(simd, &addresses[tile * N + n]) },
        );
    }
    simd.transpose_quarters(tiles)
}

/// The rows of the next block.
///
/// # Safety
/// The cursor must be at a scattered block.
#[inline(always)]
unsafe fn scattered<S: Permute>(
    simd: S,
    slide: Slide,
    cursor: &mut Cursor<S>,
) -> [S::Vector; HIGH] {
    // SAFETY: the caller vouches for the kind.
    let Block { entries, .. } = unsafe { cursor.take(SCATTERED) };
    let offset = simd.splat_word(u16::from_be_bytes([slide.offset.row, slide.offset.column]));
    let (mut slid, mut rows) = ([0u16; HIGH * MAX_BYTES], [simd.splat(0); HIGH]);
    for (slid, entries) in
        slid.chunks_exact_mut(S::BYTES / 2).zip(entries.chunks_exact(S::BYTES / 2))
    {
        prefetch(entries.as_ptr().wrapping_add(2 * HIGH * MAX_BYTES).cast());
        simd.store(
            bytemuck::cast_slice_mut(slid),
            simd.add(simd.load(bytemuck::cast_slice(entries)), offset),
        );
    }
    for (row, addresses) in rows.iter_mut().zip(black_box(&slid).chunks_exact(S::BYTES)) {
        let mut pixels = [[0; GROUP]; MAX_BYTES / GROUP];
        for (group, addresses) in pixels.iter_mut().zip(addresses.as_chunks().0) {
            // SAFETY: the texture has a byte for every `u16`.
            *group = unsafe { fetch::bytes(slide.texels, addresses) };
        }
        // SAFETY: the groups are lanes, end to end.
        *row = unsafe { simd.lanes(pixels.as_ptr().cast(), GROUP) };
    }
    rows
}
