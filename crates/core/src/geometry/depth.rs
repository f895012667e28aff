/// The distance across a piece. Its inverse is linear on screen.
#[derive(Clone, Copy)]
pub struct Depth {
    /// A pixel above and left of the piece. It does not depend on the clip, so neither does rounding.
    pub origin: [f64; 2],
    /// The inverse of the distance there.
    pub inverse: f64,
    /// Its change per pixel across and down.
    pub slopes: [f64; 2],
}

impl Depth {
    pub const FLAT: Self = Self::constant(0.0);

    pub const fn constant(distance: f64) -> Self {
        Self { origin: [0.0; 2], inverse: 1.0 / distance, slopes: [0.0; 2] }
    }

    pub fn is_constant(&self) -> bool {
        self.slopes == [0.0; 2]
    }

    /// The inverse at a pixel. Beyond the horizon it is negative.
    #[inline]
    pub fn inverse_at(&self, x: usize, y: usize) -> f64 {
        self.row_start(y) + self.slopes[0] * (x as i32 as f64 - self.origin[0])
    }

    /// For each row, the first column right of where the inverse crosses `threshold`. A row of one
    /// depth counts as getting nearer toward the right.
    #[inline]
    pub fn crossing(&self, threshold: f64) -> impl Fn(usize) -> i32 {
        let pixels_per_unit = 1.0 / (self.slopes[0] + 0.0);
        move |y| {
            // `min` turns the NaN of a row that lies on the threshold into "all of it".
            let pixels = ((threshold - self.row_start(y)) * pixels_per_unit + 1.0).min(1e6);
            self.origin[0] as i32 + pixels.max(0.0) as i32
        }
    }

    #[inline]
    fn row_start(&self, y: usize) -> f64 {
        self.inverse + self.slopes[1] * (y as i32 as f64 - self.origin[1])
    }
}
