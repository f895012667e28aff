//! A vector is a tile of pixels. Its texels lie in a few neighbouring strips, a few windows down each.

use std::ops::Range;

use texel13_core::seam::{Band, Run};
use texel13_simd::{MAX_BYTES, Permute, scalar};

use super::cursor::{Cursor, Reach};
use super::{Affine, MOST_ROWS, QUANTUM};
use crate::block::Blocks;
use crate::pick::{from_run_at, from_windows, with_windows};
use crate::vectorized;

/// Each place in a strip's row, in every byte. Loading one is quicker than a broadcast.
#[repr(align(64))]
struct Places([[u8; MAX_BYTES]; 8]);
const PLACES: &Places =
    &Places([[0; 64], [1; 64], [2; 64], [3; 64], [4; 64], [5; 64], [6; 64], [7; 64]]);

impl<S: Permute> Affine<S> {
    /// Draws tiles that each touch at most `wide` strips, and `TALL` quanta of each.
    #[inline(never)]
    pub(super) fn tiles<const HIGH: usize, const TALL: usize>(
        &self,
        mut band: Band,
        runs: Option<&[Run]>,
        wide: usize,
        u: &Reach,
        v: &Reach,
    ) {
        assert!(
            TALL * QUANTUM <= MOST_ROWS && (wide - 1) * Self::SIDE <= S::BYTES,
            "windows stay within the margins"
        );
        let simd = self.simd;
        vectorized!(simd, {
            let (mut u, mut v) =
                (Cursor::new::<HIGH>(simd, u, 1), Cursor::new::<HIGH>(simd, v, Self::SIDE as u8));
            let (width, height) = (band.width(), band.height());
            let (texels, pitch) = (self.strips.texels().as_ptr(), self.strips.pitch());
            let (mut blocks, source) =
                (Blocks::new(&mut band), Source { simd, texels, pitch, wide });
            for top in (0..height).step_by(HIGH) {
                let outline = Outline::<HIGH>::new(runs, top, width, height);
                let mut left = outline.any.start;
                u.seek(simd, left, top);
                v.seek(simd, left, top);
                while left < outline.any.end {
                    let mut rows = [simd.splat(0); 4];
                    // SAFETY: cursors stay inside the texture, and the margins hold the windows.
                    unsafe {
                        if HIGH == 1 {
                            [rows[0]] = source.tiles::<TALL, 1>(&mut u, &mut v);
                        } else {
                            [rows[0], rows[1]] = source.tiles::<TALL, 2>(&mut u, &mut v);
                            if left + S::BYTES / 2 < outline.any.end {
                                [rows[2], rows[3]] = source.tiles::<TALL, 2>(&mut u, &mut v);
                            }
                        }
                    }
                    if HIGH == 4 {
                        rows = simd.transpose_quarters(rows);
                    }
                    if outline.all.start <= left && left + S::BYTES <= outline.all.end {
                        // SAFETY: every row's run holds the block, and runs lie inside the band.
                        unsafe { blocks.store_inside(simd, left, top, &rows[..HIGH]) };
                    } else {
                        for (y, run) in outline.runs.iter().enumerate() {
                            blocks.store_run(simd, left as isize, top + y, run.clone(), rows[y]);
                        }
                    }
                    left = scalar(left + S::BYTES);
                }
            }
        });
    }
}

/// The strips as a local value, which the compiler can keep in registers.
struct Source<S> {
    simd: S,
    texels: *const u8,
    pitch: usize,
    /// The most strips that a tile touches.
    wide: usize,
}

impl<S: Permute> Source<S> {
    const SIDE: usize = Affine::<S>::SIDE;

    /// The next `COUNT` tiles. They go through their strips together, to share the loop.
    ///
    /// # Safety
    /// From any of the cursors' texels on, there must be `TALL` quanta of `wide` strips.
    #[inline(always)]
    unsafe fn tiles<const TALL: usize, const COUNT: usize>(
        &self,
        u: &mut Cursor<S>,
        v: &mut Cursor<S>,
    ) -> [S::Vector; COUNT] {
        let (simd, zero, side) = (self.simd, self.simd.splat(0), Self::SIDE as u8);
        let (mut pixels, mut indices, mut strips) = ([zero; COUNT], [zero; COUNT], [zero; COUNT]);
        let mut windows = [self.texels; COUNT];
        for i in 0..COUNT {
            let ((column, columns), (mut row, mut rows)) = (u.next_tile(simd), v.next_tile(simd));
            if starts_on_a_line::<S>(TALL) {
                let [skipped, _] = simd.multiply_words(
                    simd.load(&PLACES.0[row % Self::SIDE]),
                    simd.splat_word(side.into()),
                );
                (row, rows) = (row - row % Self::SIDE, simd.add(rows, skipped));
            }
            let columns = simd.add(columns, simd.load(&PLACES.0[column % Self::SIDE]));
            indices[i] = simd.xor(rows, simd.and(columns, simd.splat(side - 1)));
            strips[i] = simd.and(columns, simd.splat(!(side - 1)));
            windows[i] = self
                .texels
                .wrapping_add(scalar(scalar(column) / Self::SIDE * self.pitch + row) * Self::SIDE);
            // SAFETY: the caller vouches for the windows.
            pixels[i] = unsafe { from_strip::<S, TALL>(simd, windows[i], indices[i]) };
        }
        let (mut strip, mut further) = (zero, self.wide - 1);
        while further > 0 {
            (strip, further) = (simd.add(strip, simd.splat(side)), scalar(further - 1));
            for i in 0..COUNT {
                windows[i] = windows[i].wrapping_add(self.pitch * Self::SIDE);
                // SAFETY: the caller vouches for the windows.
                let picked = unsafe { from_strip::<S, TALL>(simd, windows[i], indices[i]) };
                pixels[i] = simd.select_equal(strips[i], strip, [pixels[i], picked]);
            }
        }
        pixels
    }
}

/// Whether tiles this tall start their windows on a cache line above them. Four whole lines are
/// quicker to load than three windows that each cross into another.
#[inline(always)]
const fn starts_on_a_line<S: Permute>(tall: usize) -> bool {
    S::WINDOW == 64 && matches!(tall, 5 | 6)
}

/// Picks from the first `TALL` quanta of a strip, which may end halfway through a window.
///
/// # Safety
/// The windows that hold them must be readable.
#[inline(always)]
unsafe fn from_strip<S: Permute, const TALL: usize>(
    simd: S,
    strip: *const u8,
    indices: S::Vector,
) -> S::Vector {
    let rows = if starts_on_a_line::<S>(TALL) { MOST_ROWS } else { TALL * QUANTUM };
    let (bytes, indices) = (rows * Affine::<S>::SIDE, [indices, simd.splat(0)]);
    if Affine::<S>::SIDE == QUANTUM {
        // SAFETY: the caller vouches for the windows.
        return unsafe { from_run_at::<S, TALL>(simd, strip, indices[0]) };
    }
    with_windows!(bytes.div_ceil(S::WINDOW), N in [1, 2, 3, 4] up to 4 => from_windows::<S, N>(
        simd,
        indices,
        // SAFETY: the caller vouches for the windows.
        #[inline(always)]
        |n| unsafe {
            let start = strip.add(n * S::WINDOW);
            if (n + 1) * S::WINDOW > bytes { simd.window_top(start) } else { simd.window(start) }
        },
    ), else unreachable!("no tile is that tall"))
}

/// What a row of tiles covers of the band.
struct Outline<const HIGH: usize> {
    runs: [Range<usize>; HIGH],
    /// From the first pixel of any run to the last.
    any: Range<usize>,
    /// The columns in all of them.
    all: Range<usize>,
}

impl<const HIGH: usize> Outline<HIGH> {
    #[inline(always)]
    fn new(runs: Option<&[Run]>, top: usize, width: usize, height: usize) -> Self {
        let Some(runs) = runs else {
            let all = 0..if top + HIGH <= height { width } else { 0 };
            return Self { runs: std::array::from_fn(|_| 0..width), any: 0..width, all };
        };
        let runs = &runs[top..height];
        let runs = runs.first_chunk().cloned().unwrap_or_else(|| {
            std::array::from_fn::<_, HIGH, _>(|y| runs.get(y).cloned().unwrap_or(0..0))
        });
        let runs = runs.map(|run| usize::from(run.start)..width.min(run.end.into()));
        let (mut any, mut all) = (width..0, 0..width);
        for &Range { start, end } in &runs {
            all = all.start.max(start)..all.end.min(end);
            any = any.start.min(if start < end { start } else { width })..any.end.max(end);
        }
        Self { runs, any, all }
    }
}
