//! Whether one affine map can stand in for the perspective across a cell.

use super::{Affine, fixed};

/// Over a cell with this side, rounding the steps to 16.16 adds up to at most 1/16 texel.
const LONGEST_SIDE: i64 = 4096;

/// How far a cell may stray from the projection. The limit in texels keeps the promise of one
/// texel; the limit in pixels keeps the edges of enlarged texels straight.
const TEXEL_TOLERANCE: f64 = 0.75;
const PIXEL_TOLERANCE: f64 = 1.0;

/// Within this many texels, a cell's coordinates fit 16.16 with room for sums.
const LARGEST_COORDINATE: f64 = (1u64 << 45) as f64;

/// The affine map that touches the projection in the middle of a cell.
///
/// At `d` pixels from there, with `b = bend·d`, it has moved `1 + b` times as far as the projection.
pub(super) struct Tangent {
    pub size: [i64; 2],
    /// The coordinate in the middle, and its change per pixel across and down.
    pub u: [f64; 3],
    pub v: [f64; 3],
    /// The relative change of `1/z` per pixel across and down.
    pub bend: [f64; 2],
}

impl Tangent {
    /// The pixels from the middle to the outermost centres.
    #[inline]
    fn reach(&self) -> [f64; 2] {
        self.size.map(|side| (side - 1) as f64 / 2.0)
    }

    /// At most 1 if the map is within both tolerances this far from the middle.
    #[inline]
    fn strain(&self, [x, y]: [f64; 2]) -> f64 {
        let texels = |[_, across, down]: [f64; 3]| across.abs() * x + down.abs() * y;
        let tolerances =
            (texels(self.u).max(texels(self.v)) / TEXEL_TOLERANCE).max(x.max(y) / PIXEL_TOLERANCE);
        (tolerances + 1.0) * (self.bend[0].abs() * x + self.bend[1].abs() * y)
    }

    /// `None` if the map serves for the whole cell.
    #[inline]
    pub fn axis_to_halve(&self) -> Option<usize> {
        let ([width, height], [x, y]) = (self.size, self.reach());
        let fits = |[middle, across, down]: [f64; 3]| {
            middle.abs() + across.abs() * x + down.abs() * y <= LARGEST_COORDINATE
        };
        if width.max(height) > LONGEST_SIDE || !fits(self.u) || !fits(self.v) {
            return (width.max(height) > 1).then_some(usize::from(width < height));
        }
        if self.bend == [0.0; 2] || self.strain([x, y]) <= 1.0 || width.max(height) == 1 {
            return None;
        }
        // Kernels draw rows, so cells may get flat but not thin.
        let flatten = width <= height || self.strain([x, y / 2.0]) < self.strain([x / 2.0, y]);
        Some(usize::from(flatten && height > 1))
    }

    /// The map, with the cell's top left as its pixel (0, 0).
    #[inline]
    pub fn map(&self) -> Affine {
        let [x, y] = self.reach();
        let axis = |[middle, across, down]: [f64; 3]| {
            [fixed(middle - across * x - down * y), fixed(across), fixed(down)]
        };
        let ([u, ux, uy], [v, vx, vy]) = (axis(self.u), axis(self.v));
        Affine { u, v, ux, vx, uy, vy }
    }
}
