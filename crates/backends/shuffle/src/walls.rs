//! Wall columns. Each is stretched along a row of scratch memory, where a vector of pixels needs
//! only a window or two of its texture column. Transposing then writes whole rows of the frame.

use std::ops::Range;

use texel13_core::seam::{Backend, Band, Plain, Strip, with_scratch};
use texel13_simd::{MAX_BYTES, Permute};

use crate::block::Blocks;
use crate::pick::{from_run, with_windows};
use crate::ramp::Ramp;
use crate::vectorized;

/// Rows that are transposed at a time: the bytes of a lane.
const LANE: usize = 16;

pub fn draw<S: Permute>(simd: S, mut band: Band, strips: &[Strip]) {
    let height = band.height();
    if strips.len() < 4 || height < 8 {
        return Plain.walls(band, strips);
    }
    // Room for a last vector, in an odd number of them so that columns spread over the cache.
    let pitch = ((height.div_ceil(S::BYTES) + 1) | 1) * S::BYTES;
    with_scratch(S::BYTES * pitch, |upright| {
        vectorized!(simd, {
            for (left, strips) in (0..).step_by(S::BYTES).zip(strips.chunks(S::BYTES)) {
                for (strip, column) in strips.iter().zip(upright.chunks_exact_mut(pitch)) {
                    if !strip.rows.is_empty() {
                        stretch(simd, &mut column[strip.rows.start..], strip);
                    }
                }
                transpose(
                    simd,
                    band.part(left..left + strips.len(), 0..height),
                    upright,
                    pitch,
                    strips,
                );
            }
        });
    });
}

/// Writes the strip's pixels at the start of `column`, and anything into the next vector.
#[inline(always)]
fn stretch<S: Permute>(simd: S, column: &mut [u8], strip: &Strip) {
    let stride = strip.walk.every(S::BYTES);
    let reach = stride.whole as usize + 2;
    let fits_words = strip.walk.denominator <= i16::MAX.into() && reach <= 128;
    let windows =
        if fits_words && strip.rows.len() >= 8 { reach.div_ceil(S::WINDOW) } else { usize::MAX };
    with_windows!(windows, N in [1, 2, 4, 8] up to 128 / S::WINDOW => {
        let (mut walk, step) = (stride, strip.walk);
        let ramp = Ramp::rational(simd, step.whole as u16, step.fraction as u16, step.denominator as u16);
        for pixels in column[..strip.rows.len().next_multiple_of(S::BYTES)].chunks_exact_mut(S::BYTES) {
            let indices = ramp.at(simd, simd.splat_word(walk.remainder as u16));
            simd.store(pixels, from_run::<S, N>(simd, &strip.texels[walk.position as usize..], indices));
            walk.advance();
        }
    }, else {
        for (pixel, texel) in column[..strip.rows.len()].iter_mut().zip(strip.walk.positions()) {
            *pixel = strip.texels[texel];
        }
    });
}

/// Copies the strips' pixels from their `upright` columns into the band.
#[inline(always)]
fn transpose<S: Permute>(simd: S, mut band: Band, upright: &[u8], pitch: usize, strips: &[Strip]) {
    let outline = Outline::new(simd, strips);
    for top in outline.any.clone().step_by(LANE) {
        let block = &upright[top..top + (S::BYTES - 1) * pitch + LANE];
        let mut rows = [simd.splat(0); LANE];
        for (x, row) in rows.iter_mut().enumerate() {
            // SAFETY: the slice reaches a lane into the last of a vector's columns.
            *row = unsafe { simd.lanes(block.as_ptr().add(x * pitch), LANE * pitch) };
        }
        rows = shuffle_halves(
            simd,
            shuffle_halves(simd, shuffle_halves(simd, shuffle_halves(simd, rows))),
        );
        if outline.all.start <= top && top + LANE <= outline.all.end {
            Blocks::new(&mut band).store(simd, 0, top as isize, &rows);
            continue;
        }
        for (y, &new) in (top..outline.any.end).zip(&rows) {
            let row = band.row(y);
            let pixels =
                simd.select_bit(outline.edges_above(simd, y), 0, [simd.load_part(row), new]);
            simd.store_part(row, pixels, 0);
        }
    }
}

/// One of the four perfect shuffles that transpose 16×16 bytes in each lane.
#[inline(always)]
fn shuffle_halves<S: Permute>(simd: S, rows: [S::Vector; LANE]) -> [S::Vector; LANE] {
    let mut shuffled = rows;
    for i in 0..LANE / 2 {
        [shuffled[2 * i], shuffled[2 * i + 1]] = simd.interleave(rows[i], rows[i + LANE / 2]);
    }
    shuffled
}

/// The rows that a vector's strips cover.
struct Outline<S: Permute> {
    tops: [S::Vector; 2],
    bottoms: [S::Vector; 2],
    /// From the first row that any strip covers to the last.
    any: Range<usize>,
    /// The rows that all of them cover.
    all: Range<usize>,
}

impl<S: Permute> Outline<S> {
    #[inline(always)]
    #[expect(clippy::reversed_empty_ranges, reason = "it grows to hold each strip")]
    fn new(simd: S, strips: &[Strip]) -> Self {
        let (mut any, mut all) = (usize::MAX..0, 0..usize::MAX);
        let mut bytes = [[0; MAX_BYTES]; 4];
        for (x, Strip { rows, .. }) in strips.iter().enumerate() {
            all = all.start.max(rows.start)..all.end.min(rows.end);
            if !rows.is_empty() {
                any = any.start.min(rows.start)..any.end.max(rows.end);
                [bytes[0][x], bytes[1][x]] = (rows.start as u16).to_le_bytes();
                [bytes[2][x], bytes[3][x]] = (rows.end as u16).to_le_bytes();
            }
        }
        let mut words = [[simd.splat(0); 2]; 2];
        for (words, [low, high]) in words.iter_mut().zip(bytes.as_chunks().0) {
            let (low, high) = (simd.widen(simd.load(low)), simd.widen(simd.load(high)));
            for half in 0..2 {
                words[half] =
                    simd.xor(low[half], simd.multiply_words(high[half], simd.splat_word(256))[0]);
            }
        }
        Self { tops: words[0], bottoms: words[1], any, all }
    }

    /// How many of its two ends each strip has at row `y` or above: 1 where it covers the row.
    #[inline(always)]
    fn edges_above(&self, simd: S, y: usize) -> S::Vector {
        let below = simd.splat_word(y as u16 + 1);
        simd.add_where_greater(
            simd.add_where_greater(simd.splat(0), 1, below, self.tops),
            1,
            below,
            self.bottoms,
        )
    }
}
