//! The rasteriser: exact integer coverage, and rows cut into runs that are nearly affine.

use std::ops::Range;

use super::{Affine, Area, Depth, Mapping, ONE, Piece, fixed, nearest, overlap};
use crate::seam::Dda;

pub(super) const SUBPIXEL_BITS: u32 = 8;
const PIXEL: i64 = 1 << SUBPIXEL_BITS;

/// Over this many pixels, rounding a step to 16.16 adds up to at most 1/16 texel.
const LONGEST_RUN: i64 = 4096;

/// How far a run may stray from the projection. The limit in texels keeps the promise of one
/// texel; the limit in pixels keeps the edges of enlarged texels straight.
const TEXEL_TOLERANCE: f64 = 0.5;
const PIXEL_TOLERANCE: f64 = 0.5;

#[derive(Clone, Copy, Debug)]
pub(super) struct Corner {
    pub x: i64,
    pub y: i64,
    /// `1/z`, `u` and `v`; in perspective, `u/z` and `v/z`.
    values: [f64; 3],
}

impl Corner {
    pub fn snapped(&[x, y, inverse_z, u, v]: &[f64; 5]) -> Self {
        // Ties go up on both sides of 0, so that a shift by whole pixels moves nothing else.
        let snap = |pixels: f64| {
            let rounded = nearest(pixels * PIXEL as f64);
            rounded + i64::from(pixels * PIXEL as f64 - rounded as f64 == 0.5)
        };
        Self { x: snap(x), y: snap(y), values: [inverse_z, u, v] }
    }
}

pub(super) struct Triangle<'a> {
    /// From the top down.
    corners: [&'a Corner; 3],
    /// Whether the edge from the top to the bottom corner is the left side.
    long_edge_left: bool,
    /// The change of each value per pixel to the right, and per pixel down.
    across: [f64; 3],
    down: [f64; 3],
    /// The 16.16 steps of `u` and `v` along a row, if they are constant.
    steps: Option<[i64; 2]>,
    limits: [[i64; 2]; 2],
    has_depth: bool,
}

impl<'a> Triangle<'a> {
    /// `None` if it has no area.
    #[inline]
    pub fn new(
        mut corners: [&'a Corner; 3],
        limits: [[i64; 2]; 2],
        mapping: Option<Mapping>,
    ) -> Option<Self> {
        for (upper, lower) in [(0, 1), (1, 2), (0, 1)] {
            if (corners[upper].y, corners[upper].x) > (corners[lower].y, corners[lower].x) {
                corners.swap(upper, lower);
            }
        }
        let [top, middle, bottom] = corners;
        let (x1, y1, x2, y2) =
            (middle.x - top.x, middle.y - top.y, bottom.x - top.x, bottom.y - top.y);
        let area = i128::from(x1) * i128::from(y2) - i128::from(x2) * i128::from(y1);
        if area == 0 {
            return None;
        }
        let scale =
            PIXEL as f64 / i64::try_from(area).map_or_else(|_| area as f64, |area| area as f64);
        let gradient = |to_middle: i64, to_bottom: i64| -> [f64; 3] {
            std::array::from_fn(|i| {
                let (first, second) =
                    (middle.values[i] - top.values[i], bottom.values[i] - top.values[i]);
                (first * to_middle as f64 + second * to_bottom as f64) * scale
            })
        };
        let (across, down) = (gradient(y2, -y1), gradient(-x2, x1));
        let steps =
            (mapping != Some(Mapping::Perspective)).then(|| [fixed(across[1]), fixed(across[2])]);
        Some(Self {
            corners,
            long_edge_left: area > 0,
            across,
            down,
            steps,
            limits,
            has_depth: mapping.is_some(),
        })
    }

    #[inline]
    pub fn pieces(&self, clip: &Area, emit: &mut impl FnMut(Piece)) {
        let [top, middle, bottom] = self.corners;
        for (upper, lower) in [(top, middle), (middle, bottom)] {
            let rows = overlap(&clip.rows, first_centre(upper.y), first_centre(lower.y));
            if rows.is_empty() {
                continue;
            }
            let (long, short) = (edge(top, bottom, rows.start), edge(upper, lower, rows.start));
            let (mut left, mut right) =
                if self.long_edge_left { (long, short) } else { (short, long) };
            for y in rows {
                self.cut(y, left.position..right.position, &clip.columns, emit);
                left.advance();
                right.advance();
            }
        }
    }

    /// Emits what is visible of `run`. The cuts are made in the whole run, so clipping cannot move
    /// them, and each is made only when a visible pixel needs it.
    #[inline]
    fn cut(&self, y: usize, run: Range<i64>, clip: &Range<usize>, emit: &mut impl FnMut(Piece)) {
        let mut visible = overlap(clip, run.start, run.end);
        while !visible.is_empty() {
            let x = visible.start as i64;
            let (mut length, mut start, mut end, mut ends);
            // The longest aligned cell that starts no later than `x`, and holds no emitted pixel.
            let (offset, is_first) = (x - run.start, x == run.start.max(clip.start as i64));
            length =
                if is_first { LONGEST_RUN } else { LONGEST_RUN.min(1 << offset.trailing_zeros()) };
            loop {
                start = run.start + (offset & !(length - 1));
                end = run.end.min(start + length);
                ends = [self.values(start, y), self.values(end - 1, y)];
                if self.steps.is_some() || end - start <= 2 || is_straight(ends, end - start) {
                    break;
                }
                length = ((end - start) as u64).next_power_of_two() as i64 / 2;
            }
            let columns = visible.start..visible.end.min(end as usize);
            visible.start = columns.end;
            emit(self.piece(Area::of_row(columns, y), start..end, ends));
        }
    }

    /// `1/z`, `u` and `v` at the centre of a pixel.
    #[inline]
    fn values(&self, x: i64, y: usize) -> [f64; 3] {
        let top = self.corners[0];
        let pixels =
            |index: i64, from: i64| (index * PIXEL + PIXEL / 2 - from) as f64 / PIXEL as f64;
        let (x, y) = (pixels(x, top.x), pixels(y as i64, top.y));
        let [w, u, v] =
            std::array::from_fn(|i| top.values[i] + self.down[i] * y + self.across[i] * x);
        let scale = if self.steps.is_some() { 1.0 } else { 1.0 / w };
        [w, u * scale, v * scale]
    }

    /// The part in `area` of the affine run between the values at its first and last pixel.
    #[inline]
    fn piece(&self, area: Area, run: Range<i64>, [first, last]: [[f64; 3]; 2]) -> Piece {
        let (gaps, skipped) = (run.end - 1 - run.start, area.columns.start as i64 - run.start);
        let axis = |axis: usize| {
            let [low, high] = self.limits[axis];
            let start = fixed(first[axis + 1]).max(low).min(high);
            let mut step = match self.steps {
                Some(steps) => steps[axis],
                None => nearest((last[axis + 1] - first[axis + 1]) * (ONE / gaps.max(1) as f64)),
            };
            let end = start.saturating_add(step.saturating_mul(gaps));
            if end < low || end > high {
                step = (end.clamp(low, high) - start) / gaps;
            }
            (start + step * skipped, step)
        };
        let ((u, ux), (v, vx)) = (axis(0), axis(1));
        let depth = match self.has_depth {
            true => Depth { inverse: first[0], slope: self.across[0], skipped: skipped as f64 },
            false => Depth::FLAT,
        };
        Piece { area, map: Affine { u, v, ux, vx, uy: 0, vy: 0 }, depth }
    }
}

/// Whether a straight walk between a run's ends stays close to the projection. It strays by at
/// most `|Δw| / 4w` of its length, where `w` is `1/z`.
#[inline]
fn is_straight([first, last]: [[f64; 3]; 2], pixels: i64) -> bool {
    let texels = (last[1] - first[1]).abs().max((last[2] - first[2]).abs());
    let length = (texels / TEXEL_TOLERANCE).max(pixels as f64 / PIXEL_TOLERANCE);
    length * (last[0] - first[0]).abs() <= 4.0 * first[0].min(last[0])
}

/// The first pixel whose centre is at or after a subpixel position: the top-left rule.
#[inline]
fn first_centre(subpixels: i64) -> i64 {
    (subpixels + PIXEL / 2 - 1) >> SUBPIXEL_BITS
}

/// For each row from `y` on, the first pixel whose centre is on the edge or right of it.
#[inline]
fn edge(upper: &Corner, lower: &Corner, y: usize) -> Dda {
    let (across, down) = (lower.x - upper.x, lower.y - upper.y);
    let descent = y as i64 * PIXEL + PIXEL / 2 - upper.y;
    let start = i128::from(upper.x + PIXEL / 2) * i128::from(down)
        + i128::from(across) * i128::from(descent);
    Dda::new(start - 1, across * PIXEL, down * PIXEL)
}
