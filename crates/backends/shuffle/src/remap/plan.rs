use std::ops::Range;

use texel13_core::{Offset, Table};
use texel13_simd::{MAX_BYTES, Permute, prefetch, scalar};

use super::HIGH;
use super::cover::{Cover, MOST_WINDOWS, Tile};
use super::rolled::{Address, Corner, Rolled};
use crate::pick::REACH;

/// The kinds of block that are named after the number of windows for each tile.
const KINDS: [u8; 8] = [1, 2, 3, 4, 6, 8, 12, MOST_WINDOWS as u8];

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

/// A table, compiled into blocks that are a vector wide and four rows high.
pub struct Plan<S: Permute> {
    blocks_across: usize,
    kinds: Vec<u8>,
    /// For each block, its tiles' windows, one tile after another.
    corners: Vec<Corner>,
    /// The same windows, moved by `moved`.
    addresses: Vec<Address>,
    moved: Option<Offset>,
    indices: Vec<S::Vector>,
    numbers: Vec<u16>,
    /// Where each row of blocks starts in `addresses`, `indices` and `numbers`.
    starts: Vec<[usize; 3]>,
}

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
fn lengths<S: Permute>(kind: u8) -> [usize; 3] {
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
    /// The next block's kind: one of `KINDS`, [`SQUARES`], [`QUARTERS`] or [`SCATTERED`].
    #[inline(always)]
    pub fn kind(&self) -> Option<u8> {
        self.kinds.as_slice().first().copied()
    }

    /// The next block.
    ///
    /// # Safety
    /// The cursor must be at a block of this kind.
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

impl<S: Permute> Plan<S> {
    #[inline(always)]
    pub fn new(simd: S, table: &Table, rolled: &Rolled<S>) -> Self {
        let (across, down) = (table.width().div_ceil(S::BYTES), table.height().div_ceil(HIGH));
        let mut plan = Self {
            blocks_across: across,
            kinds: Vec::with_capacity(across * down),
            corners: Vec::new(),
            addresses: Vec::new(),
            moved: None,
            indices: Vec::new(),
            numbers: Vec::new(),
            starts: Vec::with_capacity(down),
        };
        for top in (0..table.height()).step_by(HIGH) {
            plan.starts.push([plan.corners.len(), plan.indices.len(), plan.numbers.len()]);
            for left in (0..table.width()).step_by(S::BYTES) {
                // A block that sticks out of the table repeats its edge, which needs no more windows.
                let mut block = [[0; MAX_BYTES]; HIGH];
                for (y, entries) in block.iter_mut().enumerate() {
                    let row = &table.row((top + y).min(table.height() - 1))[left..];
                    if row.len() >= S::BYTES {
                        entries[..S::BYTES].copy_from_slice(&row[..S::BYTES]);
                    } else {
                        entries.fill(row[row.len() - 1]);
                        entries[..row.len()].copy_from_slice(row);
                    }
                }
                plan.push(simd, &block, rolled.spacing());
            }
        }
        plan.indices.shrink_to_fit();
        plan.addresses = vec![0; plan.corners.len()];
        plan
    }

    #[inline(always)]
    fn push(&mut self, simd: S, block: &[[u16; MAX_BYTES]; HIGH], spacing: u8) {
        let mut tiles = [Tile { rows: [0; MAX_BYTES], columns: [0; MAX_BYTES] }; HIGH];
        for (number, tile) in tiles.iter_mut().enumerate() {
            let (wide, mut entries) = (S::BYTES / HIGH, [0; MAX_BYTES]);
            for (y, row) in block.iter().enumerate() {
                entries[y * wide..][..wide].copy_from_slice(&row[number * wide..][..wide]);
            }
            for (i, entry) in entries[..S::BYTES].iter().enumerate() {
                [tile.rows[i], tile.columns[i]] = entry.to_be_bytes();
            }
        }
        let kind = match self.push_squares(simd, &tiles, spacing) {
            None => self.push_covers(simd, &tiles, spacing),
            squares => squares,
        };
        if kind.is_none() {
            block.iter().for_each(|row| self.numbers.extend_from_slice(&row[..S::BYTES]));
        }
        self.kinds.push(kind.unwrap_or(SCATTERED));
    }

    /// Stores the tiles' squares and gives their kind, if each has one.
    #[inline(always)]
    fn push_squares(&mut self, simd: S, [a, b, c, d]: &[Tile; HIGH], spacing: u8) -> Option<u8> {
        let pairs = [
            [a.square::<S>(spacing)?, b.square::<S>(spacing)?],
            [c.square::<S>(spacing)?, d.square::<S>(spacing)?],
        ];
        let mut vectors = [simd.splat(0); 2];
        for (vector, [first, second]) in vectors.iter_mut().zip(&pairs) {
            self.corners.extend([first.corner, second.corner]);
            if Rolled::<S>::HAS_INSETS {
                self.numbers.extend([first.inset, second.inset].map(u16::from));
            }
            let [high, _] = simd.multiply_words(simd.load(&second.indices), simd.splat_word(16));
            *vector = simd.xor(simd.load(&first.indices), high);
        }
        if pairs.as_flattened().iter().all(|square| square.is_quarter) {
            self.indices.push(simd.xor(vectors[0], simd.add(vectors[1], vectors[1])));
            return Some(QUARTERS);
        }
        self.indices.extend(vectors);
        Some(SQUARES)
    }

    /// Stores the tiles' covers and gives their kind, if each has one.
    #[inline(always)]
    fn push_covers(&mut self, simd: S, tiles: &[Tile; HIGH], spacing: u8) -> Option<u8> {
        let mut covers = [Cover::EMPTY; HIGH];
        for (cover, tile) in covers.iter_mut().zip(tiles) {
            *cover = tile.cover::<S>(spacing)?;
        }
        let fits = |&kind: &u8| covers.iter().all(|cover| cover.count <= kind.into());
        let kind = KINDS.into_iter().find(fits)?;
        for cover in &covers {
            self.corners.extend_from_slice(&cover.corners[..kind.into()]);
        }
        for vector in 0..lengths::<S>(kind)[1] {
            self.indices.push(simd.load(&covers[vector % HIGH].indices[vector / HIGH]));
        }
        Some(kind)
    }

    /// Whether any block is drawn with permutes.
    pub fn has_windows(&self) -> bool {
        !self.corners.is_empty()
    }

    /// Moves the windows by the part of a frame's offset that the texture is not rolled by.
    #[inline(always)]
    pub fn locate(&mut self, rolled: &Rolled<S>, offset: Offset) {
        if self.moved.replace(offset) != Some(offset) {
            rolled.locate(&self.corners, offset, &mut self.addresses);
        }
    }

    /// A cursor over some blocks of a row.
    #[inline(always)]
    pub fn cursor(&self, columns: Range<usize>, row: usize) -> Cursor<'_, S> {
        let [addresses, indices, numbers] = self.starts[row];
        let kinds = &self.kinds[row * self.blocks_across..][..self.blocks_across][..columns.end];
        let mut cursor = Cursor {
            kinds: kinds.iter(),
            addresses: self.addresses[addresses..].as_ptr(),
            indices: self.indices[indices..].as_ptr(),
            numbers: self.numbers[numbers..].as_ptr(),
        };
        for &kind in &kinds[..columns.start] {
            // SAFETY: the cursor started at the row's first block, and takes them in order.
            unsafe { cursor.take(kind) };
        }
        cursor
    }
}
