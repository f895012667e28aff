use std::collections::HashMap;
use std::ops::Range;

use texel13_core::{Offset, Table};
use texel13_simd::{MAX_BYTES, Permute};

use super::HIGH;
use super::rolled::{Address, Corner, Rolled};
use crate::pick::REACH;

/// The kinds of block that are drawn with permutes: the number of windows for each tile.
const KINDS: [u8; 8] = [1, 2, 3, 4, 6, 8, 12, 16];
const MOST_WINDOWS: usize = 16;

/// The kind of block that needs more, and is drawn one pixel at a time.
pub const SCATTERED: u8 = 0;

/// A table, compiled into blocks that are a vector wide and four rows high.
pub struct Plan<S: Permute> {
    blocks_across: usize,
    kinds: Vec<u8>,
    /// For each block, its tiles' windows.
    corners: Vec<Corner>,
    /// The same windows, where they are in this frame.
    addresses: Vec<Address>,
    /// For each block, the low bytes of its tiles' indices, then the high bytes if it needs them.
    picks: Vec<Pick>,
    /// The distinct vectors. Most tiles of a large, smooth table share theirs, which keeps the
    /// plan in the cache and far below a byte per pixel.
    vectors: Vec<S::Vector>,
    /// The table's entries for the scattered blocks.
    entries: Vec<u16>,
    /// Where each row of blocks starts in `addresses`, `picks` and `entries`.
    starts: Vec<[usize; 3]>,
}

/// A block of a plan, and some after it in its row.
#[derive(Clone, Copy)]
pub struct Cursor<'a, S: Permute> {
    kinds: &'a [u8],
    rest: Block<'a>,
    vectors: &'a [S::Vector],
}

/// What a plan holds for a block.
#[derive(Clone, Copy)]
pub struct Block<'a> {
    pub addresses: &'a [Address],
    pub picks: &'a [Pick],
    pub entries: &'a [u16],
}

/// Where one of a plan's vectors starts, in bytes.
pub struct Pick(u32);

/// Finds a plan's vectors by their bytes while it is built.
type Dictionary = HashMap<[u8; MAX_BYTES], u32>;

/// How many addresses, picks and entries a block has.
#[inline(always)]
fn lengths<S: Permute>(kind: u8) -> [usize; 3] {
    match usize::from(kind) {
        _ if kind == SCATTERED => [0, 0, HIGH * S::BYTES],
        windows if windows * S::WINDOW <= REACH => [HIGH * windows, HIGH, 0],
        windows => [HIGH * windows, 2 * HIGH, 0],
    }
}

impl<'a, S: Permute> Cursor<'a, S> {
    /// The next block's kind: one of `KINDS`, or [`SCATTERED`].
    #[inline(always)]
    pub fn kind(&self) -> Option<u8> {
        self.kinds.first().copied()
    }

    /// The next block.
    ///
    /// # Safety
    /// The cursor must be at a block of this kind.
    #[inline(always)]
    pub unsafe fn take(&mut self, kind: u8) -> Block<'a> {
        let [addresses, picks, entries] = lengths::<S>(kind);
        // SAFETY: the plan stored that many of each for the block.
        let ((_, kinds), addresses, picks, entries) = unsafe {
            (
                self.kinds.split_at_unchecked(1),
                self.rest.addresses.split_at_unchecked(addresses),
                self.rest.picks.split_at_unchecked(picks),
                self.rest.entries.split_at_unchecked(entries),
            )
        };
        self.kinds = kinds;
        self.rest = Block { addresses: addresses.1, picks: picks.1, entries: entries.1 };
        Block { addresses: addresses.0, picks: picks.0, entries: entries.0 }
    }

    /// # Safety
    /// The pick must be from this cursor's plan.
    #[inline(always)]
    pub unsafe fn vector(&self, pick: &Pick) -> S::Vector {
        // SAFETY: it is the place of one of the vectors. For `read_volatile`, see `Windows::load`.
        unsafe { self.vectors.as_ptr().byte_add(std::ptr::read_volatile(&pick.0) as usize).read() }
    }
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
            picks: Vec::new(),
            vectors: Vec::new(),
            entries: Vec::new(),
            starts: Vec::with_capacity(down),
        };
        let mut dictionary = Dictionary::new();
        for top in (0..table.height()).step_by(HIGH) {
            plan.starts.push([plan.corners.len(), plan.picks.len(), plan.entries.len()]);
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
                plan.push(simd, &block, rolled, &mut dictionary);
            }
        }
        plan.addresses = vec![Address::default(); plan.corners.len()];
        plan
    }

    #[inline(always)]
    fn push(
        &mut self,
        simd: S,
        block: &[[u16; MAX_BYTES]; HIGH],
        rolled: &Rolled<S>,
        dictionary: &mut Dictionary,
    ) {
        let mut tiles = [Tile::EMPTY; HIGH];
        let mut most = 0;
        for (number, tile) in tiles.iter_mut().enumerate() {
            let Some(windows) = tile.cover(block, number, rolled) else {
                self.kinds.push(SCATTERED);
                let entries = block.iter().flat_map(|row| &row[..S::BYTES]);
                return self.entries.extend(entries);
            };
            most = most.max(windows);
        }
        let kind = KINDS
            .into_iter()
            .find(|&kind| usize::from(kind) >= most)
            .expect("the last is the limit");
        self.kinds.push(kind);
        for tile in &tiles {
            self.corners.extend_from_slice(&tile.windows[..kind.into()]);
        }
        for pick in 0..lengths::<S>(kind)[1] {
            let bytes = &tiles[pick % HIGH].indices[pick / HIGH];
            let end = size_of_val(&self.vectors[..]) as u32;
            let place = *dictionary.entry(*bytes).or_insert(end);
            if place == end {
                self.vectors.push(simd.load(bytes));
            }
            self.picks.push(Pick(place));
        }
    }

    /// Whether any block is drawn with permutes.
    pub fn has_windows(&self) -> bool {
        !self.vectors.is_empty()
    }

    /// Moves the windows to where they are in a frame with this offset.
    #[inline(always)]
    pub fn locate(&mut self, rolled: &Rolled<S>, offset: Offset) {
        rolled.locate(&self.corners, offset, &mut self.addresses);
    }

    /// A cursor over some blocks of a row.
    #[inline(always)]
    pub fn cursor(&self, columns: Range<usize>, row: usize) -> Cursor<'_, S> {
        let [addresses, picks, entries] = self.starts[row];
        let kinds = &self.kinds[row * self.blocks_across..][..self.blocks_across][..columns.end];
        let rest = Block {
            addresses: &self.addresses[addresses..],
            picks: &self.picks[picks..],
            entries: &self.entries[entries..],
        };
        let mut cursor = Cursor { kinds, rest, vectors: &self.vectors };
        for &kind in &kinds[..columns.start] {
            // SAFETY: the cursor started at the row's first block, and takes them in order.
            unsafe { cursor.take(kind) };
        }
        cursor
    }
}

struct Tile {
    windows: [Corner; MOST_WINDOWS],
    /// The low and the high byte of where each pixel's texel lies in the windows, end to end.
    indices: [[u8; MAX_BYTES]; 2],
}

impl Tile {
    const EMPTY: Self = Self { windows: [0; MOST_WINDOWS], indices: [[0; MAX_BYTES]; 2] };

    /// Covers the texels of one of a block's tiles and counts the windows, unless it takes too many.
    ///
    /// Each window goes on the leftmost texel still open, and on the topmost within that strip.
    /// The loops are of fixed length and without branches, so they compile to vector code.
    #[inline(always)]
    fn cover<S: Permute>(
        &mut self,
        block: &[[u16; MAX_BYTES]; HIGH],
        number: usize,
        rolled: &Rolled<S>,
    ) -> Option<usize> {
        let (wide, side) = (S::BYTES / HIGH, Rolled::<S>::SIDE as u8);
        let mut entries = [0; MAX_BYTES];
        for (y, row) in block.iter().enumerate() {
            entries[y * wide..][..wide].copy_from_slice(&row[number * wide..][..wide]);
        }
        let (mut rows, mut columns, mut done) = ([0; MAX_BYTES], [0; MAX_BYTES], [0u8; MAX_BYTES]);
        for i in 0..S::BYTES {
            [rows[i], columns[i]] = entries[i].to_be_bytes();
        }
        let mask = |condition: bool| u8::from(condition).wrapping_neg();
        for window in 0..MOST_WINDOWS {
            let [low, high] = ((window * S::WINDOW) as u16).to_le_bytes();
            let (mut left, mut top, mut all_done) = (255, 0u8.wrapping_sub(side), 255);
            for i in 0..S::BYTES {
                left = left.min(columns[i] | done[i]);
            }
            left &= (rolled.spacing() as u8).wrapping_neg();
            for i in 0..S::BYTES {
                top = top.min(rows[i] | done[i] | mask(columns[i].wrapping_sub(left) >= side));
            }
            for i in 0..S::BYTES {
                let (x, y) = (columns[i].wrapping_sub(left), rows[i].wrapping_sub(top));
                let fresh = mask((x | y) < side) & !done[i];
                self.indices[0][i] |= (low | y.wrapping_mul(side).wrapping_add(x)) & fresh;
                self.indices[1][i] |= high & fresh;
                done[i] |= fresh;
                all_done &= done[i];
            }
            self.windows[window] = Corner::from_be_bytes([top, left]);
            if all_done != 0 {
                return Some(window + 1);
            }
        }
        None
    }
}
