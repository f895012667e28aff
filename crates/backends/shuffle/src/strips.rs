use std::marker::PhantomData;

use texel13_core::View;
use texel13_simd::{MAX_BYTES, Permute};

/// Rows that are cut at a time: eight vectors transpose into eight strips.
const BATCH: usize = 8;

/// A texture cut into upright strips as wide as a square window, so that any window of a strip is
/// one load.
pub struct Strips<S> {
    /// The strips start at its first cache line.
    buffer: Box<[u8]>,
    columns: usize,
    rows: usize,
    pitch: usize,
    simd: PhantomData<S>,
}

impl<S: Permute> Strips<S> {
    /// The side of a window.
    pub const SIDE: usize = S::WINDOW.isqrt();

    /// Room for at least this many texels across and down.
    pub fn new(columns: usize, rows: usize) -> Self {
        let (columns, rows) = (columns.next_multiple_of(S::BYTES), rows.next_multiple_of(BATCH));
        // An odd number of cache lines spreads the strips over all of the cache.
        let pitch = ((rows * Self::SIDE).div_ceil(MAX_BYTES) | 1) * MAX_BYTES / Self::SIDE;
        let buffer = vec![0; columns * pitch + MAX_BYTES].into();
        Self { buffer, columns, rows, pitch, simd: PhantomData }
    }

    /// The rows from the top of one strip to the top of the next.
    #[inline(always)]
    pub fn pitch(&self) -> usize {
        self.pitch
    }

    /// All the strips: `SIDE` bytes for each row of each.
    #[inline(always)]
    pub fn texels(&self) -> &[u8] {
        &self.buffer[self.buffer.as_ptr().addr().wrapping_neg() % MAX_BYTES..]
    }

    /// Fills the strips from a texture that wraps, starting at its `first_row`. The vector of
    /// columns from `left` on comes from the texture's `column_at(left)` on.
    ///
    /// # Panics
    /// If the texture is narrower than a vector, or a row or column is outside it.
    #[inline(always)]
    pub fn fill(
        &mut self,
        simd: S,
        texture: View,
        first_row: usize,
        column_at: impl Fn(usize) -> usize,
    ) {
        let (last_start, strip) = (texture.width() - S::BYTES, self.pitch * Self::SIDE);
        let start = self.buffer.as_ptr().addr().wrapping_neg() % MAX_BYTES;
        let (mut y, mut seams) = (first_row, [[simd.splat(0); 2]; BATCH]);
        for top in (0..self.rows).step_by(BATCH) {
            let mut rows = [std::ptr::null(); BATCH];
            for (row, seam) in rows.iter_mut().zip(&mut seams) {
                let texels = texture.row(y);
                // Columns that wrap are read from the row's end, with its start placed after it.
                (*row, *seam) =
                    (texels.as_ptr(), [simd.load(&texels[last_start..]), simd.load(texels)]);
                y = if y + 1 == texture.height() { 0 } else { y + 1 };
            }
            for left in (0..self.columns).step_by(S::BYTES) {
                let (from, mut vectors) = (column_at(left), [simd.splat(0); BATCH]);
                assert!(from < texture.width());
                for (i, vector) in vectors.iter_mut().enumerate() {
                    // SAFETY: a vector fits the row up to `last_start`, and the seam beyond it.
                    *vector = unsafe {
                        match from.checked_sub(last_start) {
                            None => rows[i].add(from).cast::<S::Vector>().read_unaligned(),
                            Some(past) => seams[i].as_ptr().byte_add(past).read_unaligned(),
                        }
                    };
                }
                let first = start + left * self.pitch + top * Self::SIDE;
                let strips = &mut self.buffer[first..first + (BATCH - 1) * strip + S::BYTES];
                for (number, vector) in transpose_eighths(simd, vectors).into_iter().enumerate() {
                    // SAFETY: the slice reaches a vector into the last of the strips.
                    simd.store(
                        unsafe {
                            strips.get_unchecked_mut(number * strip..number * strip + S::BYTES)
                        },
                        vector,
                    );
                }
            }
        }
    }
}

#[inline(always)]
fn transpose_eighths<S: Permute>(simd: S, mut rows: [S::Vector; 8]) -> [S::Vector; 8] {
    let (mut even, mut odd) = ([rows[0]; 4], [rows[0]; 4]);
    for pair in 0..4 {
        [even[pair], odd[pair]] = simd.pair_eighths(rows[2 * pair], rows[2 * pair + 1]);
    }
    let (even, odd) = (simd.transpose_quarters(even), simd.transpose_quarters(odd));
    for pair in 0..4 {
        (rows[2 * pair], rows[2 * pair + 1]) = (even[pair], odd[pair]);
    }
    rows
}
