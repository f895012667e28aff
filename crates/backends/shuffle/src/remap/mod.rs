//! Table remaps.
//!
//! The table is compiled into a [`Plan`]: for each tile of pixels, the square windows that hold its
//! texels and the permute that picks them. A frame's offset moves the windows and leaves the
//! permutes alone. Four tiles transpose into four rows.

mod cover;
mod plan;
mod rolled;

use plan::{Block, Cursor, Plan, QUARTER_BITS, QUARTERS, SCATTERED, SQUARES};
use rolled::{Rolled, Windows};
use texel13_core::Table;
use texel13_core::seam::{Band, RemapKernel, Slide};
use texel13_simd::{GROUP, MAX_BYTES, Permute, prefetch, scalar};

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
                let rest = self.rolled.roll(self.simd, slide);
                self.plan.locate(&self.rolled, rest);
            });
        }
    }

    fn draw(&self, mut band: Band, slide: Slide, x: usize, y: usize) {
        let simd = self.simd;
        vectorized!(simd, {
            let (width, height, windows) = (band.width(), band.height(), self.rolled.windows());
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
                            left = scalar((left + S::BYTES as isize) as usize) as isize;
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
                        QUARTERS => {
                            run!(QUARTERS => squares::<S, QUARTERS>(simd, windows, &mut cursor))
                        }
                        SQUARES => {
                            run!(SQUARES => squares::<S, SQUARES>(simd, windows, &mut cursor))
                        }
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
/// The cursor must be at a block of this kind, squares or quarters, in a plan made for these windows.
#[inline(always)]
unsafe fn squares<S: Permute, const KIND: u8>(
    simd: S,
    windows: Windows<S>,
    cursor: &mut Cursor<S>,
) -> [S::Vector; HIGH] {
    // SAFETY: the caller vouches for the kind.
    let Block { addresses, indices, numbers: insets } = unsafe { cursor.take(KIND) };
    let [addresses, insets] = [Numbers::<1>::new::<S>(addresses), Numbers::new::<S>(insets)];
    let mut tiles = [simd.splat(0); HIGH];
    for (tile, pixels) in tiles.iter_mut().enumerate() {
        let (packed, shift, bits) = match KIND {
            QUARTERS => (indices[0], tile % 2 * 4 + tile / 2, QUARTER_BITS),
            _ => (indices[tile / 2], tile % 2 * 4, 0b1111),
        };
        let mut indices = simd.and(simd.shift_words_right(packed, shift as u32), simd.splat(bits));
        if Rolled::<S>::HAS_INSETS {
            // The window's rows are twice as long as the square's.
            indices = simd.add(indices, simd.and(indices, simd.splat(0b1100)));
        }
        // SAFETY: the caller vouches for the plan's addresses and insets.
        let square =
            unsafe { windows.square(simd, addresses.get::<S>(tile), insets.get::<S>(tile)) };
        *pixels = simd.permute(square, indices);
    }
    simd.transpose_quarters(tiles)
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
    let Block { addresses, indices, .. } = unsafe { cursor.take(N as u8) };
    let (addresses, mut tiles) = (&Numbers::<N>::new::<S>(addresses), [simd.splat(0); HIGH]);
    for (tile, pixels) in tiles.iter_mut().enumerate() {
        *pixels = from_windows::<S, N>(
            simd,
            [indices[tile], indices.get(HIGH + tile).copied().unwrap_or(simd.splat(0))],
            // SAFETY: the caller vouches for the plan's addresses.
            #[inline(always)]
            |n| unsafe { windows.load(simd, addresses.get::<S>(tile * N + n)) },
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
    let Block { numbers: entries, .. } = unsafe { cursor.take(SCATTERED) };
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
    for (row, addresses) in rows.iter_mut().zip(std::hint::black_box(&slid).chunks_exact(S::BYTES))
    {
        let addresses = addresses.as_chunks().0;
        // Spelled out, the groups stay in registers.
        macro_rules! groups {
            ($($group:literal)*) => {[$(match addresses.get($group) {
                // SAFETY: the texture has a byte for every `u16`.
                Some(addresses) => unsafe { fetch::bytes(slide.texels, addresses) },
                None => [0; GROUP],
            }),*]};
        }
        *row = simd.load(groups!(0 1 2 3).as_flattened());
    }
    rows
}

/// Some of a plan's numbers. Between 64-byte loads that cross cache lines each further load is
/// slow, so there they are read four at a time.
#[derive(Clone, Copy)]
struct Numbers<'a, const N: usize>(&'a [u16], [[usize; HIGH]; N]);

impl<'a, const N: usize> Numbers<'a, N> {
    #[inline(always)]
    fn new<S: Permute>(numbers: &'a [u16]) -> Self {
        let mut read = [[0; HIGH]; N];
        for (read, four) in read.iter_mut().zip(numbers.as_chunks().0).filter(|_| S::WINDOW == 64) {
            *read = fetch::unpack(four);
        }
        Self(numbers, read)
    }

    /// A number, or 0 beyond the last.
    #[inline(always)]
    fn get<S: Permute>(&self, i: usize) -> usize {
        if S::WINDOW == 64 {
            self.1.as_flattened()[i]
        } else {
            self.0.get(i).map_or(0, fetch::read)
        }
    }
}
