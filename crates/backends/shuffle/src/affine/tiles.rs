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
            let (texels, pitch) = (self.strips.texels().as_ptr(), self.strips.pitch());
            let (mut blocks, source) = (Blocks::new(&mut band), Source { simd, texels, pitch, wide });
            for top in (0..height).step_by(HIGH) {
                let outline = Outline::<HIGH>::new(runs, top, width, height);
                let mut left = outline.any.start;
                u.seek(simd, left, top);
                v.seek(simd, left, top);
                while left < outline.any.end {
                    // SAFETY: cursors stay inside the texture, and the margins hold the windows.
                    let mut rows = unsafe {
                        match (outline.any.end - left).div_ceil(S::BYTES / 4) {
                            count if HIGH == 1 || count == 1 => source.tiles::<TALL, 1>(&mut u, &mut v),
                            2 => source.tiles::<TALL, 2>(&mut u, &mut v),
                            _ => source.tiles::<TALL, 4>(&mut u, &mut v),
                        }
                    };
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
    /// From any of the cursors' texels on, there must be `TALL` windows of `wide` strips.
    #[inline(always)]
    unsafe fn tiles<const TALL: usize, const COUNT: usize>(
        &self,
        u: &mut Cursor<S>,
        v: &mut Cursor<S>,
    ) -> [S::Vector; 4] {
        let (simd, zero, side) = (self.simd, self.simd.splat(0), Self::SIDE as u8);
        let (mut pixels, mut indices, mut strips) = ([zero; 4], [zero; COUNT], [zero; COUNT]);
        let mut starts = [0; COUNT];
        for i in 0..COUNT {
            let ((column, columns), (row, rows)) = (u.next_tile(simd), v.next_tile(simd));
            let columns = simd.add(columns, simd.load(&PLACES.0[column % Self::SIDE]));
            indices[i] = simd.xor(rows, simd.and(columns, simd.splat(side - 1)));
            strips[i] = simd.and(columns, simd.splat(!(side - 1)));
            starts[i] = column / Self::SIDE * self.pitch + row;
            // SAFETY: the caller vouches for the windows.
            pixels[i] = unsafe {
                from_run_at::<S, TALL>(simd, self.texels.add(starts[i] * Self::SIDE), indices[i])
            };
        }
        let (mut texels, mut strip) = (self.texels, zero);
        for _ in 1..self.wide {
            texels = texels.wrapping_add(self.pitch * Self::SIDE);
            strip = simd.add(strip, simd.splat(side));
            for i in 0..COUNT {
                // SAFETY: the caller vouches for the windows.
                let picked = unsafe {
                    from_run_at::<S, TALL>(simd, texels.add(starts[i] * Self::SIDE), indices[i])
                };
                pixels[i] = simd.select_equal(strips[i], strip, [pixels[i], picked]);
            }
        }
        pixels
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
