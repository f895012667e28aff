//! The rasteriser: exact integer coverage, and halving into cells that are nearly affine.

use std::ops::Range;

use super::limits::Limits;
use super::outline::{self, Edge};
use super::tangent::Tangent;
use super::{Area, Depth, Mapping, Piece, nearest, overlap};

pub(super) const SUBPIXEL_BITS: u32 = 8;
const PIXEL: i64 = 1 << SUBPIXEL_BITS;

#[derive(Clone, Copy, Debug)]
pub(super) struct Corner {
    pub x: i64,
    pub y: i64,
    /// `1/z`, `u` and `v`; in perspective, `u/z` and `v/z`.
    values: [f64; 3],
}

impl Corner {
    #[inline]
    pub fn snapped(&[x, y, inverse_z, u, v]: &[f64; 5]) -> Self {
        // Ties go up on both sides of 0, so that a shift by whole pixels moves nothing else.
        let snap = |pixels: f64| {
            let rounded = nearest(pixels * PIXEL as f64);
            rounded + i64::from(pixels * PIXEL as f64 - rounded as f64 == 0.5)
        };
        Self { x: snap(x), y: snap(y), values: [inverse_z, u, v] }
    }
}

/// The columns and the rows of a rectangle of pixels, on or off the frame.
type Cell = [Range<i64>; 2];

pub(super) struct Triangle<'a> {
    top: &'a Corner,
    bounds: Cell,
    edges: [Edge; 3],
    /// The change of each of a corner's values per pixel across and down.
    slopes: [[f64; 2]; 3],
    limits: &'a Limits,
    mapping: Option<Mapping>,
}

impl<'a> Triangle<'a> {
    /// `None` if it has no area.
    #[inline]
    pub fn new(
        mut corners: [&'a Corner; 3],
        limits: &'a Limits,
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
        let scale = PIXEL as f64 / i64::try_from(area).map_or_else(|_| wide(area), |it| it as f64);
        let slopes = |i: usize| {
            let (first, second) =
                (middle.values[i] - top.values[i], bottom.values[i] - top.values[i]);
            let slope = |a: i64, b: i64| (first * a as f64 + second * b as f64) * scale;
            [slope(y2, -y1), slope(-x2, x1)]
        };
        let (left, right) = (top.x.min(middle.x).min(bottom.x), top.x.max(middle.x).max(bottom.x));
        Some(Self {
            top,
            bounds: [
                first_centre(left)..first_centre(right),
                first_centre(top.y)..first_centre(bottom.y),
            ],
            edges: [
                edge(top, bottom, area < 0),
                edge(top, middle, area > 0),
                edge(middle, bottom, area > 0),
            ],
            slopes: [slopes(0), slopes(1), slopes(2)],
            limits,
            mapping,
        })
    }

    #[inline]
    pub fn pieces(&self, clip: &Area, emit: &mut impl FnMut(Piece)) {
        self.cut(self.bounds.clone(), clip, &self.edges, emit);
    }

    /// Emits what is visible of a cell. The halving starts from the whole triangle, so clipping
    /// cannot move the cuts, and each is made only when a visible pixel needs it.
    fn cut(&self, cell: Cell, clip: &Area, mut edges: &[Edge], emit: &mut impl FnMut(Piece)) {
        let area = Area {
            columns: overlap(&clip.columns, cell[0].start, cell[0].end),
            rows: overlap(&clip.rows, cell[1].start, cell[1].end),
        };
        if area.is_empty() {
            return;
        }
        let tangent = self.tangent(&cell);
        let Some(axis) = tangent.axis_to_halve() else {
            let skipped =
                [area.columns.start as i64 - cell[0].start, area.rows.start as i64 - cell[1].start];
            let (map, depth) = (tangent.map(), self.depth(&cell));
            return outline::cut(&area, edges, |part, runs| {
                let x = skipped[0] + (part.columns.start - area.columns.start) as i64;
                let y = skipped[1] + (part.rows.start - area.rows.start) as i64;
                self.limits.emit(part, runs, map.shifted(x, y), depth, emit);
            });
        };
        if edges.iter().any(|edge| edge.keeps(&area) == Some(false)) {
            return;
        }
        if edges.iter().all(|edge| edge.keeps(&area).is_some()) {
            edges = &[];
        }
        let middle = cell[axis].start + (tangent.size[axis] as u64).next_power_of_two() as i64 / 2;
        let (mut first, mut second) = (cell.clone(), cell);
        (first[axis].end, second[axis].start) = (middle, middle);
        self.cut(first, clip, edges, emit);
        self.cut(second, clip, edges, emit);
    }

    /// One of the corners' values at a place that is given in half pixels.
    #[inline]
    fn value(&self, i: usize, [x, y]: [i64; 2]) -> f64 {
        let pixels = |halves: i64, from: i64| (halves * (PIXEL / 2) - from) as f64 / PIXEL as f64;
        let [across, down] = self.slopes[i];
        self.top.values[i] + down * pixels(y, self.top.y) + across * pixels(x, self.top.x)
    }

    #[inline]
    fn tangent(&self, [columns, rows]: &Cell) -> Tangent {
        let middle = [columns.start + columns.end, rows.start + rows.end];
        let (scale, bend) = match self.mapping {
            Some(Mapping::Perspective) => {
                let scale = 1.0 / self.value(0, middle).max(0.0);
                (scale, self.slopes[0].map(|slope| slope * scale))
            }
            _ => (1.0, [0.0; 2]),
        };
        let axis = |i: usize| {
            let (value, [across, down]) = (self.value(i, middle) * scale, self.slopes[i]);
            [value, across * scale - value * bend[0], down * scale - value * bend[1]]
        };
        let size = [columns.end - columns.start, rows.end - rows.start];
        Tangent { size, u: axis(1), v: axis(2), bend }
    }

    #[inline]
    fn depth(&self, [columns, rows]: &Cell) -> Depth {
        if self.mapping.is_none() {
            return Depth::FLAT;
        }
        Depth {
            origin: [columns.start as f64, rows.start as f64],
            inverse: self.value(0, [2 * columns.start + 1, 2 * rows.start + 1]),
            slopes: self.slopes[0],
        }
    }
}

/// Converting 128 bits is a library call, which the compiler must not make just in case.
#[cold]
#[inline(never)]
fn wide(value: i128) -> f64 {
    value as f64
}

/// The first pixel whose centre is at or after a subpixel position: the top-left rule.
#[inline]
fn first_centre(subpixels: i64) -> i64 {
    (subpixels + PIXEL / 2 - 1) >> SUBPIXEL_BITS
}

/// A left edge keeps the centres on it or right of it, and a right edge the others. A level edge
/// keeps all, since the bounds settle it.
#[inline]
fn edge(upper: &Corner, lower: &Corner, is_right: bool) -> Edge {
    let (across, down) = (lower.x - upper.x, lower.y - upper.y);
    if down == 0 {
        return Edge { value: 0, across: 0, down: 0, keeps_negative: false };
    }
    let value = i128::from(down) * i128::from(PIXEL / 2 - upper.x)
        - i128::from(across) * i128::from(PIXEL / 2 - upper.y);
    Edge { value: value >> SUBPIXEL_BITS, across: down, down: -across, keeps_negative: is_right }
}
