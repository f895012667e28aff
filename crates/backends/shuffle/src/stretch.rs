//! Stretching. A vector of pixels reads a run of one source row, with the same indices in every row.

use texel13_core::View;
use texel13_core::seam::{Backend, Band, Dda, Plain};
use texel13_simd::{MAX_BYTES, Permute};

use crate::block::Blocks;
use crate::pick::{REACH, from_run_at, with_windows};
use crate::ramp::Ramp;
use crate::vectorized;

/// The rows that share one vector of indices.
const HIGH: usize = 8;

/// Fewer pixels in a vector are quicker one at a time.
const FEWEST_LANES: usize = 4;

pub fn draw<S: Permute>(simd: S, band: Band, source: View, columns: Dda, rows: Dda) {
    let longest = REACH.min(8 * S::WINDOW) as i64;
    let reach = |lanes: usize| {
        let span = columns.every(lanes - 1);
        span.whole.abs().max((span.whole + i64::from(span.fraction > 0)).abs()) + 1
    };
    // A strong reduction uses only as much of each vector as the longest run can fill.
    let mut lanes = band.width().min(S::BYTES);
    if reach(lanes) > longest {
        lanes = ((longest - 2) * (lanes as i64 - 1) / (reach(lanes) - 1)) as usize + 1;
    }
    let fits = lanes >= FEWEST_LANES && columns.denominator <= i16::MAX.into();
    with_windows!(if fits { (reach(lanes) as usize).div_ceil(S::WINDOW) } else { usize::MAX },
        N in [1, 2, 3, 4, 6, 8] up to REACH / S::WINDOW
            => permuted::<S, N>(simd, band, source, columns, rows, lanes),
        else Plain.stretch(band, source, columns, rows));
}

/// Draws with vectors of `lanes` pixels, which each need at most `N` windows.
#[inline(never)]
fn permuted<S: Permute, const N: usize>(
    simd: S,
    mut band: Band,
    source: View,
    columns: Dda,
    mut rows: Dda,
    lanes: usize,
) {
    vectorized!(simd, {
        let (width, height, reach) = (band.width(), band.height(), N * S::WINDOW);
        let mut blocks = Blocks::new(&mut band);
        let ramp = Ramp::rational(simd, 0, columns.fraction as u16, columns.denominator as u16);
        let wholes: [u8; MAX_BYTES] =
            std::array::from_fn(|lane| (lane as u8).wrapping_mul(columns.whole as u8));
        let wholes = simd.load(&wholes);
        // In a flipped row, the last lane's texel is the leftmost.
        let (back, vectors) = (columns.every(lanes - 1).whole.min(0), columns.every(lanes));
        for top in (0..height).step_by(HIGH) {
            let (mut padded, mut block) = (None, Rows::new(source, &mut rows, height - top));
            if block.lowest > block.highest - reach as i64 {
                block = block.copied(source.width(), padded.insert([[0; REACH]; HIGH]));
            }
            let (mut walk, mut left) = (vectors, 0);
            while left < width {
                let start = (walk.position + back).min(block.highest - reach as i64).max(block.lowest);
                let indices = simd.add(
                    ramp.at(simd, simd.splat_word(walk.remainder as u16)),
                    simd.add(wholes, simd.splat((walk.position - start) as u8)),
                );
                let mut pixels = [indices; HIGH];
                for (pixels, row) in pixels.iter_mut().zip(block.starts) {
                    // SAFETY: for each row, the bytes from `lowest` up to `highest` are readable,
                    // and after any copying they are at least `reach`.
                    *pixels = unsafe { from_run_at::<S, N>(simd, row.offset(start as isize), indices) };
                }
                // The next vector overwrites what lies beyond `lanes`.
                blocks.store(simd, left as isize, top as isize, &pixels);
                walk.advance();
                left += lanes;
            }
        }
    });
}

/// The source rows of a block. A run may start before its row or end after it, but not leave the
/// picture.
struct Rows {
    starts: [*const u8; HIGH],
    /// The bytes that can be read around each start.
    lowest: i64,
    highest: i64,
}

impl Rows {
    /// The walk's next rows. If `count` is fewer than a block, the last comes again.
    #[inline(always)]
    fn new(source: View, walk: &mut Dda, count: usize) -> Self {
        let (picture, mut rest) = (source.bytes_from(0), source.bytes_from(0));
        let (mut starts, mut longest, mut shortest) = ([picture.as_ptr(); HIGH], 0, usize::MAX);
        for (y, start) in starts.iter_mut().enumerate() {
            if y < count {
                rest = source.bytes_from(walk.position as usize);
                walk.advance();
            }
            *start = picture.as_ptr().wrapping_add(picture.len() - rest.len());
            (longest, shortest) = (longest.max(rest.len()), shortest.min(rest.len()));
        }
        Self { starts, lowest: longest as i64 - picture.len() as i64, highest: shortest as i64 }
    }

    /// The same rows in `room`, for a picture that is too small to hold their runs.
    #[cold]
    fn copied(self, width: usize, room: &mut [[u8; REACH]; HIGH]) -> Self {
        for (copy, start) in room.iter_mut().zip(self.starts) {
            // SAFETY: each start is that of a row of the picture.
            copy[..width].copy_from_slice(unsafe { std::slice::from_raw_parts(start, width) });
        }
        Self { starts: room.each_ref().map(|row| row.as_ptr()), lowest: 0, highest: REACH as i64 }
    }
}
