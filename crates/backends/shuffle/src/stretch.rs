//! Stretching: one plan of permutes for a row, reused for every row.

use std::mem::MaybeUninit;

use texel13_core::View;
use texel13_core::seam::{Backend, Band, Dda, Plain};
use texel13_simd::{MAX_BYTES, Permute, prefetch, scalar};

use crate::block::Blocks;
use crate::pick::{REACH, from_run_at, with_windows};
use crate::ramp::Ramp;
use crate::vectorized;

/// The most vectors of a row that are planned at once.
const PANEL: usize = 64;

/// The most equal rows that are stored together.
const MOST_COPIES: usize = 8;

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
    rows: Dda,
    lanes: usize,
) {
    vectorized!(simd, {
        let (width, height) = (band.width(), band.height());
        let mut plan = [const { MaybeUninit::uninit() }; PANEL];
        let mut picks = Picks::<S, N>::new(simd, columns, lanes, source.width());
        for left in (0..width).step_by(PANEL * lanes) {
            let mut panel = band.part(left..width.min(left + PANEL * lanes), 0..height);
            let count = panel.width().div_ceil(lanes);
            for pick in &mut plan[..count] {
                pick.write(picks.next(simd));
            }
            // SAFETY: that many have just been written, for this source's width.
            unsafe {
                let plan = std::slice::from_raw_parts(plan.as_ptr().cast(), count);
                draw_rows::<S, N>(simd, &mut panel, source, plan, lanes, rows);
            }
        }
    });
}

/// How a vector of pixels reads a source row.
struct Pick<S: Permute> {
    /// Where its windows start. They end inside the row, unless they start at 0.
    start: usize,
    indices: S::Vector,
}

/// Finds the picks along a row, each from `N` windows.
struct Picks<S: Permute, const N: usize> {
    /// From one vector's first pixel to the next one's.
    walk: Dda,
    /// What the step's fraction, and its whole texels, add up to in each lane.
    fractions: Ramp<S>,
    wholes: S::Vector,
    /// In a flipped row, how far left of the first lane's texel the last one's can be.
    back: i64,
    last_start: i64,
}

impl<S: Permute, const N: usize> Picks<S, N> {
    #[inline(always)]
    fn new(simd: S, columns: Dda, lanes: usize, source_width: usize) -> Self {
        let wholes: [u8; MAX_BYTES] =
            std::array::from_fn(|lane| (lane as u8).wrapping_mul(columns.whole as u8));
        Self {
            walk: columns.every(lanes),
            fractions: Ramp::rational(simd, 0, columns.fraction as u16, columns.denominator as u16),
            wholes: simd.load(&wholes),
            back: if columns.whole < 0 { columns.every(lanes - 1).whole } else { 0 },
            last_start: source_width.saturating_sub(N * S::WINDOW) as i64,
        }
    }

    #[inline(always)]
    fn next(&mut self, simd: S) -> Pick<S> {
        let Dda { position, remainder, .. } = self.walk;
        self.walk.advance();
        let start = (position + self.back).clamp(0, self.last_start);
        let indices = simd.add(
            self.fractions.at(simd, simd.splat_word(remainder as u16)),
            simd.add(self.wholes, simd.splat((position - start) as u8)),
        );
        Pick { start: start as usize, indices }
    }
}

/// Draws the band with one pick for each `lanes` pixels. Each vector overwrites what the one before
/// stored beyond those.
///
/// # Safety
/// The picks must be for `N` windows of this source's rows.
#[inline(always)]
unsafe fn draw_rows<S: Permute, const N: usize>(
    simd: S,
    band: &mut Band,
    source: View,
    plan: &[Pick<S>],
    lanes: usize,
    mut rows: Dda,
) {
    let (width, height, mut top) = (band.width(), band.height(), 0);
    let inside = width.checked_sub(S::BYTES).map_or(0, |last| last / lanes + 1);
    let (mut blocks, mut padded) = (Blocks::new(band), None);
    while top < height {
        let (y, mut bottom) = (rows.position, top);
        while rows.position == y && bottom < height.min(top + MOST_COPIES) {
            rows.advance();
            bottom += 1;
        }
        let mut texels = source.bytes_from(y as usize);
        if texels.len() < N * S::WINDOW {
            let padded = padded.get_or_insert([0; REACH]);
            padded[..texels.len()].copy_from_slice(texels);
            texels = padded;
        }
        // Reducing skips rows, and the CPU cannot guess the next one.
        let next = texels.as_ptr().wrapping_offset(
            (rows.position.wrapping_sub(y)).wrapping_mul(source.stride() as i64) as isize,
        );
        let mut left = 0;
        macro_rules! each_vector {
            ($picks:expr, $pixels:ident => $store:expr) => {
                for pick in $picks {
                    for line in 0..if N > 2 { (N * S::WINDOW).div_ceil(MAX_BYTES) } else { 0 } {
                        prefetch(next.wrapping_add(pick.start + line * MAX_BYTES));
                    }
                    // SAFETY: the windows end inside the row, or else inside `texels`. The first
                    // `inside` vectors lie inside the band.
                    unsafe {
                        let $pixels = from_run_at::<S, N>(
                            simd,
                            texels.as_ptr().add(pick.start),
                            pick.indices,
                        );
                        $store;
                    }
                    left += lanes;
                }
            };
        }
        if bottom == top + 1 {
            each_vector!(&plan[..inside], pixels => blocks.store_inside(simd, left, top, &[pixels]));
        } else {
            each_vector!(&plan[..inside], pixels => {
                let mut y = top;
                while y < bottom {
                    blocks.store_inside(simd, left, y, &[pixels]);
                    y = scalar(y + 1);
                }
            });
        }
        each_vector!(&plan[inside..], pixels => for y in top..bottom {
            blocks.store_run(simd, left as isize, y, 0..width, pixels);
        });
        top = bottom;
    }
}
