//! Shapes and cameras. All of it ends in affine pieces or wall columns.
//!
//! Trigonometry comes from `libm`, because the last bit of the platform's differs between systems
//! and would reach pixels.

mod affine;
mod camera;
mod depth;
mod grid;
mod ground;
mod lens;
mod limits;
mod outline;
mod polygon;
mod rect;
mod sprite;
mod tangent;
mod triangle;

pub use affine::{Affine, Span};
pub use camera::Camera;
pub(crate) use depth::Depth;
pub use grid::{Grid, Hit};
pub use ground::Ground;
pub use lens::Lens;
pub(crate) use outline::SLAB;
pub use polygon::{Mapping, Polygon, Vertex, Vertex3};
pub use rect::Rect;
pub(crate) use rect::{Area, overlap};
pub use sprite::Sprite;

use crate::seam::Run;
use crate::{Result, Texture};

/// What a [`Mapper`](crate::Mapper) draws: an [`Affine`] map over the whole frame, a [`Sprite`], a
/// slice of [`Span`]s, a [`Polygon`] or the [`Ground`].
pub trait Shape: Cut + Sync {}

impl<T: Cut + Sync + ?Sized> Shape for T {}

/// How a shape is cut into affine pieces. Its pixels never depend on the clip, so neither bands
/// nor backends can change them.
pub trait Cut {
    /// Refuses numbers that no constructor has checked.
    fn check(&self) -> Result<()> {
        Ok(())
    }

    /// A rectangle that holds every piece.
    fn bounds(&self, _texture: &Texture) -> Rect {
        Rect::EVERYTHING
    }

    /// Emits the non-empty pieces inside `clip`.
    fn pieces(&self, clip: &Area, texture: &Texture, emit: impl FnMut(Piece));
}

/// A part of the frame with one affine map.
pub struct Piece<'a> {
    /// At most [`SLAB`] rows, unless the depth is constant.
    pub area: Area,
    /// The pixels of each row, if it does not fill the area.
    pub runs: Option<&'a [Run]>,
    /// The map, with the area's top left as its pixel (0, 0).
    pub map: Affine,
    pub depth: Depth,
}

/// One in 16.16 fixed point.
const ONE: f64 = 65536.0;

/// Texels as 16.16 fixed point, with ties away from zero.
#[inline]
fn fixed(texels: f64) -> i64 {
    nearest(texels * ONE)
}

/// `value.round()`, which is a library call on baseline x86-64.
#[inline]
fn nearest(value: f64) -> i64 {
    (value + (0.5f64).next_down().copysign(value)) as i64
}

/// The sine and cosine of an angle in degrees; exact at right angles.
fn sin_cos(degrees: f64) -> (f64, f64) {
    let turn = degrees.rem_euclid(360.0);
    let (sin, cos) = libm::sincos((turn % 90.0).to_radians());
    [(sin, cos), (cos, -sin), (-sin, -cos), (-cos, sin)][(turn / 90.0) as usize % 4]
}
