use super::sin_cos;
use crate::Result;
use crate::error::{finite, positive, require};

/// A pinhole projection. The eye looks along +z, with x to the right and y down; the point
/// `(x, y, z)` appears at `centre + focal · (x, y) / z`.
///
/// ```
/// # use texel13_core::Lens;
/// let level = Lens::new(320, 200, 90.0)?;
/// assert_eq!((level.centre, level.focal.0.round()), ((160.0, 100.0), 160.0));
/// // A lower horizon looks up.
/// let raised = Lens { centre: (160.0, 130.0), ..level };
/// # Ok::<(), texel13_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lens {
    /// The point of the frame straight ahead. Its `y` is the horizon.
    pub centre: (f64, f64),
    /// The pixels across and down that one unit covers at distance 1.
    pub focal: (f64, f64),
    /// Nothing nearer than this is drawn.
    pub near: f64,
}

impl Lens {
    /// A lens with square pixels that sees `degrees` across a frame of this size.
    pub fn new(width: usize, height: usize, degrees: f64) -> Result<Self> {
        let valid = degrees > 0.0 && degrees < 180.0;
        require("the field of view", degrees, valid, "between 0 and 180 degrees")?;
        crate::image::check_size(width, height)?;
        let (centre, (sin, cos)) =
            ((width as f64 / 2.0, height as f64 / 2.0), sin_cos(degrees / 2.0));
        let focal = centre.0 * cos / sin;
        Ok(Self { centre, focal: (focal, focal), near: 0.01 })
    }

    pub(super) fn check(&self) -> Result<()> {
        finite("the lens's centre", [self.centre.0, self.centre.1])?;
        positive("the focal length", self.focal.0)?;
        positive("the focal length", self.focal.1)?;
        positive("the near distance", self.near)
    }

    /// How far to the right the centre of pixel column `x` looks, per unit of distance.
    pub(super) fn slope(&self, x: usize) -> f64 {
        (x as f64 + 0.5 - self.centre.0) / self.focal.0
    }
}
