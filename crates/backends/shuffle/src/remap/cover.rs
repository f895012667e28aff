//! Finding the windows that hold a tile's texels.
//!
//! The loops are of fixed length and without branches, so they compile to vector code.

use texel13_simd::{MAX_BYTES, Permute};

use super::rolled::Corner;
use crate::strips::Strips;

/// A tile that needs more is quicker one pixel at a time.
pub const MOST_WINDOWS: usize = 16;

/// The side of a [`Square`].
pub const SQUARE: usize = 4;

/// The texture row and column of each pixel of a tile.
#[derive(Clone, Copy)]
pub struct Tile {
    pub rows: [u8; MAX_BYTES],
    pub columns: [u8; MAX_BYTES],
}

/// Windows that hold all of a tile's texels.
#[derive(Clone, Copy)]
pub struct Cover {
    pub count: usize,
    pub corners: [Corner; MOST_WINDOWS],
    /// The low and the high byte of where each pixel's texel lies in the windows, end to end.
    pub indices: [[u8; MAX_BYTES]; 2],
}

impl Cover {
    pub const EMPTY: Self =
        Self { count: 0, corners: [0; MOST_WINDOWS], indices: [[0; MAX_BYTES]; 2] };
}

/// A square of texels that holds all of a tile's, so that an index has only four bits.
#[derive(Clone, Copy)]
pub struct Square {
    /// The window that it lies at the top of.
    pub corner: Corner,
    /// Its first column in that window.
    pub inset: u8,
    /// Whether its top left quarter would do.
    pub is_quarter: bool,
    pub indices: [u8; MAX_BYTES],
}

impl Tile {
    /// The tile's square, if it fits one in a strip. Strips start every `spacing` columns.
    #[inline(always)]
    pub fn square<S: Permute>(&self, spacing: u8) -> Option<Square> {
        let (side, square) = (Strips::<S>::SIDE as u8, SQUARE as u8);
        let (mut top, mut left) = (255, 255);
        for i in 0..S::BYTES {
            (top, left) = (top.min(self.rows[i]), left.min(self.columns[i]));
        }
        let cut = left & spacing.wrapping_neg();
        let inset = (left - cut).min(side - square);
        let (mut indices, mut reach) = ([0; MAX_BYTES], 0);
        for (i, index) in indices[..S::BYTES].iter_mut().enumerate() {
            let (x, y) =
                (self.columns[i].wrapping_sub(cut + inset), self.rows[i].wrapping_sub(top));
            (*index, reach) = (y.wrapping_mul(square) | x, reach | x | y);
        }
        (reach < square).then_some(Square {
            corner: Corner::from_be_bytes([top, cut]),
            inset,
            is_quarter: reach < square / 2,
            indices,
        })
    }

    /// Covers the tile, unless that takes too many windows. Each goes on the leftmost texel still
    /// open, and on the topmost within that strip.
    #[inline(always)]
    pub fn cover<S: Permute>(&self, spacing: u8) -> Option<Cover> {
        let (Self { rows, columns }, side) = (self, Strips::<S>::SIDE as u8);
        let Cover { mut corners, mut indices, .. } = Cover::EMPTY;
        let mut done = [0u8; MAX_BYTES];
        let mask = |condition: bool| u8::from(condition).wrapping_neg();
        for window in 0..MOST_WINDOWS {
            let [low, high] = ((window * S::WINDOW) as u16).to_le_bytes();
            let (mut left, mut top, mut all_done) = (255, 255, 255);
            for i in 0..S::BYTES {
                left = left.min(columns[i] | done[i]);
            }
            left &= spacing.wrapping_neg();
            for i in 0..S::BYTES {
                top = top.min(rows[i] | done[i] | mask(columns[i].wrapping_sub(left) >= side));
            }
            for i in 0..S::BYTES {
                let (x, y) = (columns[i].wrapping_sub(left), rows[i].wrapping_sub(top));
                let fresh = mask((x | y) < side) & !done[i];
                indices[0][i] |= (low | y.wrapping_mul(side).wrapping_add(x)) & fresh;
                indices[1][i] |= high & fresh;
                done[i] |= fresh;
                all_done &= done[i];
            }
            corners[window] = Corner::from_be_bytes([top, left]);
            if all_done != 0 {
                return Some(Cover { count: window + 1, corners, indices });
            }
        }
        None
    }
}
