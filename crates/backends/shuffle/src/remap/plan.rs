use std::ops::Range;

use texel13_core::Table;
use texel13_simd::{MAX_BYTES, Permute};

use super::{HIGH, Strips};

/// The kinds of block that are drawn with permutes: the number of windows for each tile.
const KINDS: [u8; 8] = [1, 2, 3, 4, 6, 8, 12, 16];
const MOST_WINDOWS: usize = 16;

/// The kind of block that needs more, and is drawn one pixel at a time.
pub const SCATTERED: u8 = 0;

/// Up to this many windows, a pixel's window number fits in one byte with its offset.
pub const FUSED: usize = 4;

/// A table, compiled into blocks that are a vector wide and four rows high.
pub struct Plan<S: Permute> {
    blocks_across: usize,
    kinds: Vec<u8>,
    /// For each block, its tiles' windows or else its pixels' texels.
    addresses: Vec<u16>,
    /// For each block, its tiles' offsets into their windows, then any separate window numbers.
    vectors: Vec<S::Vector>,
    /// Where each row of blocks starts in `addresses` and in `vectors`.
    starts: Vec<(usize, usize)>,
}

/// A place in a plan.
pub struct Cursor<'a, S: Permute> {
    addresses: &'a [u16],
    vectors: &'a [S::Vector],
}

/// How many addresses and vectors a block has.
#[inline(always)]
fn lengths<S: Permute>(kind: u8) -> (usize, usize) {
    match usize::from(kind) {
        _ if kind == SCATTERED => (HIGH * S::BYTES, 0),
        windows @ ..=FUSED => (HIGH * windows, HIGH),
        windows => (HIGH * windows, 2 * HIGH),
    }
}

impl<'a, S: Permute> Cursor<'a, S> {
    /// The next block's addresses and vectors.
    ///
    /// # Safety
    /// The cursor must be at a block of this kind.
    #[inline(always)]
    pub unsafe fn take(&mut self, kind: u8) -> (&'a [u16], &'a [S::Vector]) {
        let (addresses, vectors) = lengths::<S>(kind);
        let taken;
        // SAFETY: the plan stored that many of each for the block.
        (taken, self.addresses) = unsafe { self.addresses.split_at_unchecked(addresses) };
        // SAFETY: as above.
        let (vectors, rest) = unsafe { self.vectors.split_at_unchecked(vectors) };
        self.vectors = rest;
        (taken, vectors)
    }
}

impl<S: Permute> Plan<S> {
    #[inline(always)]
    pub fn new(simd: S, table: &Table, strips: &Strips<S>) -> Self {
        let (across, down) = (table.width().div_ceil(S::BYTES), table.height().div_ceil(HIGH));
        let mut plan = Self {
            blocks_across: across,
            kinds: Vec::with_capacity(across * down),
            addresses: Vec::new(),
            vectors: Vec::with_capacity(across * down * HIGH * 9 / 8),
            starts: Vec::with_capacity(down),
        };
        for top in (0..table.height()).step_by(HIGH) {
            plan.starts.push((plan.addresses.len(), plan.vectors.len()));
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
                plan.push(simd, &block, strips);
            }
        }
        plan
    }

    #[inline(always)]
    fn push(&mut self, simd: S, block: &[[u16; MAX_BYTES]; HIGH], strips: &Strips<S>) {
        let mut tiles = [Tile::EMPTY; HIGH];
        let mut most = 0;
        for (number, tile) in tiles.iter_mut().enumerate() {
            let Some(windows) = tile.cover(block, number, strips) else {
                self.kinds.push(SCATTERED);
                let entries = block.iter().flat_map(|row| &row[..S::BYTES]);
                return self
                    .addresses
                    .extend(entries.map(|&entry| Strips::<S>::texel_address(entry)));
            };
            most = most.max(windows);
        }
        let kind = KINDS
            .into_iter()
            .find(|&kind| usize::from(kind) >= most)
            .expect("the last is the limit");
        self.kinds.push(kind);
        let fused = usize::from(kind) <= FUSED;
        for tile in &mut tiles {
            self.addresses.extend_from_slice(&tile.windows[..kind.into()]);
            if fused {
                for i in 0..S::BYTES {
                    tile.offsets[i] |= tile.numbers[i] << S::WINDOW.ilog2();
                }
            }
            self.vectors.push(simd.load(&tile.offsets));
        }
        if !fused {
            self.vectors.extend(tiles.iter().map(|tile| simd.load(&tile.numbers)));
        }
    }

    /// The kinds of some blocks of one row, and a cursor at the first of them.
    #[inline(always)]
    pub fn blocks(&self, row: usize, columns: Range<usize>) -> (&[u8], Cursor<'_, S>) {
        let (addresses, vectors) = self.starts[row];
        let mut cursor =
            Cursor { addresses: &self.addresses[addresses..], vectors: &self.vectors[vectors..] };
        let kinds = &self.kinds[row * self.blocks_across..][..self.blocks_across];
        for &kind in &kinds[..columns.start] {
            // SAFETY: the cursor started at the row's first block, and takes them in order.
            unsafe { cursor.take(kind) };
        }
        (&kinds[columns], cursor)
    }
}

/// For each pixel of a tile, the window that holds its texel and where.
struct Tile {
    windows: [u16; MOST_WINDOWS],
    numbers: [u8; MAX_BYTES],
    offsets: [u8; MAX_BYTES],
}

impl Tile {
    const EMPTY: Self =
        Self { windows: [0; MOST_WINDOWS], numbers: [0; MAX_BYTES], offsets: [0; MAX_BYTES] };

    /// Covers the texels of one of a block's tiles and counts the windows, unless it takes too many.
    ///
    /// Each window goes on the leftmost texel still open, and on the topmost within that strip.
    /// The loops are of fixed length and without branches, so they compile to vector code.
    #[inline(always)]
    fn cover<S: Permute>(
        &mut self,
        block: &[[u16; MAX_BYTES]; HIGH],
        number: usize,
        strips: &Strips<S>,
    ) -> Option<usize> {
        let (wide, side) = (S::BYTES / HIGH, Strips::<S>::SIDE as u8);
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
            let (mut left, mut top, mut all_done) = (255, 0u8.wrapping_sub(side), 255);
            for i in 0..S::BYTES {
                left = left.min(columns[i] | done[i]);
            }
            left &= (strips.spacing() as u8).wrapping_neg();
            for i in 0..S::BYTES {
                top = top.min(rows[i] | done[i] | mask(columns[i].wrapping_sub(left) >= side));
            }
            for i in 0..S::BYTES {
                let (x, y) = (columns[i].wrapping_sub(left), rows[i].wrapping_sub(top));
                let fresh = mask((x | y) < side) & !done[i];
                self.offsets[i] |= y.wrapping_mul(side).wrapping_add(x) & fresh;
                self.numbers[i] |= window as u8 & fresh;
                done[i] |= fresh;
                all_done &= done[i];
            }
            self.windows[window] = strips.window_address(top, left);
            if all_done != 0 {
                return Some(window + 1);
            }
        }
        None
    }
}
