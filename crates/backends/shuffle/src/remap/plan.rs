use std::ops::Range;

use texel13_core::{Offset, Table};
use texel13_simd::{MAX_BYTES, Permute};

use super::HIGH;
use super::cover::{Cover, Tile};
use super::cursor::{Block, Cursor, KINDS, QUARTERS, SCATTERED, SQUARES, lengths};
use super::rolled::{Address, Corner, Rolled};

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
    /// Where each block starts in `addresses`, `indices` and `numbers`.
    starts: Vec<[u32; 3]>,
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
            starts: Vec::with_capacity(across * down),
        };
        for top in (0..table.height()).step_by(HIGH) {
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
        let starts = [self.corners.len(), self.indices.len(), self.numbers.len()];
        self.starts.push(starts.map(|start| start as u32));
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
        let first = row * self.blocks_across + columns.start;
        let [addresses, indices, numbers] = self.starts[first].map(|start| start as usize);
        let kinds = &self.kinds[row * self.blocks_across..][..self.blocks_across][columns];
        let all = Block {
            addresses: &self.addresses[addresses..],
            indices: &self.indices[indices..],
            numbers: &self.numbers[numbers..],
        };
        Cursor::new(kinds, all)
    }
}
