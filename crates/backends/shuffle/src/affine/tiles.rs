//! A vector is a tile of pixels. Its texels lie in a few neighbouring strips, a few windows down each.

use std::ops::Range;

use texel13_core::seam::{Band, Run};
use texel13_simd::{MAX_BYTES, Permute};

use super::cursor::{Cursor, Reach};
use super::{Affine, MOST_ROWS};
use crate::block::Blocks;
use crate::pick::from_run_at;
use crate::vectorized;

/// Each place in a strip's row, in every byte. Loading one is quicker than a broadcast.
#[repr(align(64))]
struct Places([[u8; MAX_BYTES]; 8]);
static PLACES: Places =
    Places([[0; 64], [1; 64], [2; 64], [3; 64], [4; 64], [5; 64], [6; 64], [7; 64]]);

impl<S: Permute> Affine<S> {
    /// Draws tiles that each touch at most `wide` strips, and `TALL` windows of each.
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
            TALL * Self::SIDE <= MOST_ROWS && (wide - 1) * Self::SIDE <= S::BYTES,
            "windows stay within the margins"
        );
        let simd = self.simd;
        vectorized!(simd, {
            let (mut u, mut v) =
                (Cursor::new::<HIGH>(simd, u, 1), Cursor::new::<HIGH>(simd, v, Self::SIDE as u8));
            let (width, height) = (band.width(), band.height());
            let (mut blocks, texels) = (Blocks::new(&mut band), self.strips.texels().as_ptr());
            let pitch = self.strips.pitch();
            for top in (0..height).step_by(HIGH) {
                let outline = Outline::<HIGH>::new(runs, top, width, height);
                let mut left = outline.any.start;
                u.seek(simd, left, top);
                v.seek(simd, left, top);
                while left < outline.any.end {
                    let mut rows = [simd.splat(0); 4];
                    for (number, tile) in rows[..HIGH].iter_mut().enumerate() {
                        if number > 0 && left + number * S::BYTES / HIGH >= outline.any.end {
                            break;
                        }
                        // SAFETY: cursors stay inside the texture, and the margins hold the windows.
                        *tile = unsafe {
                            Self::tile::<TALL>(simd, texels, pitch, wide, &mut u, &mut v)
                        };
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
                    left += S::BYTES;
                }
            }
        });
    }

    /// # Safety
    /// From the cursors' texel on, `texels` must hold `TALL` windows of `wide` strips.
    #[inline(always)]
    unsafe fn tile<const TALL: usize>(
        simd: S,
        texels: *const u8,
        pitch: usize,
        wide: usize,
        u: &mut Cursor<S>,
        v: &mut Cursor<S>,
    ) -> S::Vector {
        let ((column, columns), (row, rows)) = (u.next_tile(simd), v.next_tile(simd));
        let mut columns = simd.add(columns, simd.load(&PLACES.0[column % Self::SIDE]));
        let indices = simd.xor(rows, simd.and(columns, simd.splat(Self::SIDE as u8 - 1)));
        // SAFETY: the caller vouches for the windows.
        unsafe {
            let mut strip = texels.add((column / Self::SIDE * pitch + row) * Self::SIDE);
            let mut pixels = from_run_at::<S, TALL>(simd, strip, indices);
            for _ in 1..wide {
                // Pixels whose column turns negative were in an earlier strip.
                strip = strip.add(pitch * Self::SIDE);
                columns = simd.sub(columns, simd.splat(Self::SIDE as u8));
                pixels = simd.select_bit(
                    columns,
                    7,
                    [from_run_at::<S, TALL>(simd, strip, indices), pixels],
                );
            }
            pixels
        }
    }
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
        let mut outline = Self { runs: [const { 0..0 }; HIGH], any: width..0, all: 0..width };
        for (y, place) in (top..).zip(&mut outline.runs) {
            let run = runs.get(y).filter(|_| y < height).unwrap_or(&(0..0));
            let (start, end) = (usize::from(run.start), width.min(run.end.into()));
            *place = start..end;
            outline.all = outline.all.start.max(start)..outline.all.end.min(end);
            let start = if start < end { start } else { width };
            outline.any = outline.any.start.min(start)..outline.any.end.max(end);
        }
        outline
    }
}
