use super::{Affine, Area, Cut, Depth, Lens, Piece, fixed};
use crate::error::finite;
use crate::{Result, Texture};

/// An endless level plane in perspective: a floor or a ceiling. The texture wraps.
///
/// Each screen row is at one distance, so it is exactly one affine span.
/// [`Camera::floor`](super::Camera::floor) makes the one that fits a raycaster.
///
/// ```
/// # use texel13_core::{Frame, Ground, Lens, Mapper, Texture};
/// # let backend = texel13_core::seam::Plain;
/// let mapper = Mapper::new(&backend, &Texture::from_fn(256, 256, |_, row| row as u8)?);
/// let lens = Lens::new(320, 200, 90.0)?;
/// let (forward, right) = ((0.0, 10.0), (10.0, 0.0));
/// let mut frame = Frame::new(320, 200)?;
/// mapper.draw(&mut frame, &Ground { lens, drop: 1.0, origin: (0.0, 0.0), forward, right })?;
/// // The bottom row sees the ground 1.6 units ahead, and the sky is left alone.
/// assert_eq!([199, 99].map(|y| frame.view().row(y)[160]), [16, 0]);
/// # Ok::<(), texel13_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ground {
    /// The projection, with the horizon.
    pub lens: Lens,
    /// How far the plane lies below the eye. A ceiling is negative.
    pub drop: f64,
    /// The texture column and row straight below the eye.
    pub origin: (f64, f64),
    /// The texels that one unit straight ahead crosses.
    pub forward: (f64, f64),
    /// The texels that one unit to the right crosses.
    pub right: (f64, f64),
}

impl Cut for Ground {
    fn check(&self) -> Result<()> {
        let vectors =
            [self.origin, self.forward, self.right].into_iter().flat_map(<[f64; 2]>::from);
        finite("a coordinate of the ground", vectors.chain([self.drop]))?;
        self.lens.check()
    }

    fn pieces(&self, clip: &Area, texture: &Texture, mut emit: impl FnMut(Piece)) {
        let (lens, leftmost) = (self.lens, self.lens.slope(0));
        for y in clip.rows.clone() {
            let distance = self.drop * lens.focal.1 / (f64::from(y as i32) + 0.5 - lens.centre.1);
            if !(distance.is_finite() && distance > 0.0) {
                continue;
            }
            let axis = |origin: f64, forward: f64, right: f64, side: usize| {
                // Near the horizon the values outgrow fixed point, so they wrap first.
                let wrap = |texels: f64| {
                    fixed(if texels.abs() < 1e9 { texels } else { texels % side as f64 })
                };
                (
                    wrap(origin + distance * (forward + leftmost * right)),
                    wrap(distance * right / lens.focal.0),
                )
            };
            let (u, ux) = axis(self.origin.0, self.forward.0, self.right.0, texture.width());
            let (v, vx) = axis(self.origin.1, self.forward.1, self.right.1, texture.height());
            let map = Affine { u, v, ux, vx, uy: 0, vy: 0 };
            let piece = map.piece(Area::of_row(clip.columns.clone(), y), texture);
            emit(Piece { depth: Depth::constant(distance), ..piece });
        }
    }
}
