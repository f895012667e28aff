//! The kinds of block in a plan, and reading them in turn.

use texel13_simd::{MAX_BYTES, Permute, prefetch, scalar};

use super::HIGH;
use super::cover::MOST_WINDOWS;
use super::rolled::{Address, Rolled};
use crate::pick::REACH;

/// The kinds of block that are named after the number of windows for each tile.
pub const KINDS: [u8; 8] = [1, 2, 3, 4, 6, 8, 12, MOST_WINDOWS as u8];

/// The kind of block whose tiles each fit a square of 4×4 texels, so that two share a vector of
/// indices. Most blocks of a large, smooth table do, which keeps its plan far below a byte a pixel.
pub const SQUARES: u8 = 0;

/// The same with 2×2 texels, so that all four tiles share one vector.
pub const QUARTERS: u8 = 32;

/// The bits of an index into a square that a quarter needs.
pub const QUARTER_BITS: u8 = 0b0101;

/// The kind of block that is drawn one pixel at a time.
pub const SCATTERED: u8 = u8::MAX;

/// How many bytes ahead of a cursor its indices are asked for.
const AHEAD: usize = 1024;

/// What a plan holds for a block.
#[derive(Clone, Copy)]
pub struct Block<'a, S: Permute> {
    pub addresses: &'a [Address],
    /// The low bytes for each tile, then the high bytes if it needs them.
    pub indices: &'a [S::Vector],
    /// Its squares' insets, or if it is scattered its pixels' table entries.
    pub numbers: &'a [u16],
}

/// A block of a plan, and some after it in its row.
pub struct Cursor<'a, S: Permute> {
    kinds: std::slice::Iter<'a, u8>,
    addresses: *const Address,
    indices: *const S::Vector,
    numbers: *const u16,
}

/// How many addresses, vectors of indices and numbers a block has.
#[inline(always)]
pub fn lengths<S: Permute>(kind: u8) -> [usize; 3] {
    let insets = if Rolled::<S>::HAS_INSETS { HIGH } else { 0 };
    match (kind, usize::from(kind)) {
        (QUARTERS, _) => [HIGH, 1, insets],
        (SQUARES, _) => [HIGH, 2, insets],
        (SCATTERED, _) => [0, 0, HIGH * S::BYTES],
        (_, windows) if windows * S::WINDOW <= REACH => [HIGH * windows, HIGH, 0],
        (_, windows) => [HIGH * windows, 2 * HIGH, 0],
    }
}

impl<'a, S: Permute> Cursor<'a, S> {
    /// A cursor over blocks of these kinds, whose contents lie end to end in `all`.
    #[inline(always)]
    pub fn new(kinds: &'a [u8], all: Block<'a, S>) -> Self {
        let Block { addresses, indices, numbers } = all;
        Self {
            kinds: kinds.iter(),
            addresses: addresses.as_ptr(),
            indices: indices.as_ptr(),
            numbers: numbers.as_ptr(),
        }
    }

    /// The next block's kind: one of `KINDS`, [`SQUARES`], [`QUARTERS`] or [`SCATTERED`].
    #[inline(always)]
    pub fn kind(&self) -> Option<u8> {
        self.kinds.as_slice().first().copied()
    }

    /// The next block.
    ///
    /// # Safety
    /// The cursor must be over a plan, and at a block of this kind.
    #[inline(always)]
    pub unsafe fn take(&mut self, kind: u8) -> Block<'a, S> {
        let [addresses, indices, numbers] = lengths::<S>(kind);
        for vector in (0..indices.min(HIGH)).step_by(MAX_BYTES / S::BYTES) {
            prefetch(self.indices.wrapping_add(vector).wrapping_byte_add(AHEAD).cast());
        }
        // SAFETY: the plan stored that many of each for the block.
        unsafe {
            self.kinds.next().unwrap_unchecked();
            Block {
                addresses: advance(&mut self.addresses, addresses),
                indices: advance(&mut self.indices, indices),
                numbers: advance(&mut self.numbers, numbers),
            }
        }
    }
}

/// Moves `next` past some items, and returns them.
///
/// # Safety
/// They must be there, for as long as `'a`.
#[inline(always)]
unsafe fn advance<'a, T>(next: &mut *const T, count: usize) -> &'a [T] {
    // SAFETY: the caller vouches for the items.
    let items = unsafe { std::slice::from_raw_parts(*next, count) };
    if count > 0 {
        // Runs of one kind are often short, and the compiler would set up counters for each.
        *next = next.wrapping_add(count).map_addr(scalar);
    }
    items
}
