//! From each kind of block to its pixels.

use texel13_core::seam::Slide;
use texel13_simd::{GROUP, MAX_BYTES, Permute, prefetch};

use super::HIGH;
use super::cursor::{Block, Cursor, QUARTER_BITS, QUARTERS, SCATTERED};
use super::rolled::{Rolled, Windows};
use crate::fetch;
use crate::pick::from_windows;

/// The rows of the next block.
///
/// # Safety
/// The cursor must be at a block of this kind, squares or quarters, in a plan made for these windows.
#[inline(always)]
pub unsafe fn squares<S: Permute, const KIND: u8>(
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
pub unsafe fn permuted<S: Permute, const N: usize>(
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
pub unsafe fn scattered<S: Permute>(
    simd: S,
    slide: Slide,
    cursor: &mut Cursor<S>,
) -> [S::Vector; HIGH] {
    // SAFETY: the caller vouches for the kind.
    let Block { numbers: entries, .. } = unsafe { cursor.take(SCATTERED) };
    let offset = simd.splat_word(slide.offset.packed());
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
