use super::{Area, Cut, Depth, ONE, Piece, Rect, fixed, nearest, sin_cos};
use crate::error::{finite, require};
use crate::{Result, Texture};

/// The largest texture coordinate or step, in texels. Its 16.16 form leaves room for sums.
pub(super) const MAX_TEXELS: f64 = (1u64 << 44) as f64;

pub(super) fn check_texels(what: &'static str, value: f64) -> Result<()> {
    require(what, value, value.abs() <= MAX_TEXELS, "finite and within 2^44")
}

/// A linear map from pixels to texels, in 16.16 fixed point: pixel `(x, y)` shows texture column
/// `u + x·ux + y·uy` of row `v + x·vx + y·vy`.
///
/// As a [`Shape`](super::Shape) it fills the frame, and the texture wraps. No value is too large.
///
/// ```
/// # use texel13_core::{Affine, Frame, Mapper, Texture};
/// # let backend = texel13_core::seam::Plain;
/// let mapper = Mapper::new(&backend, &Texture::new(3, 1, [7, 8, 9])?);
/// let twice_as_wide = Affine { ux: Affine::ONE / 2, vy: Affine::ONE, ..Affine::default() };
/// let mut frame = Frame::new(7, 1)?;
/// mapper.draw(&mut frame, &twice_as_wide)?;
/// assert_eq!(frame.pixels(), [7, 7, 8, 8, 9, 9, 7]);
/// # Ok::<(), texel13_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Affine {
    /// The texture column at pixel (0, 0).
    pub u: i64,
    /// The texture row at pixel (0, 0).
    pub v: i64,
    /// The change in column from one pixel to the next on its right.
    pub ux: i64,
    /// The change in row from one pixel to the next on its right.
    pub vx: i64,
    /// The change in column from one pixel to the one below.
    pub uy: i64,
    /// The change in row from one pixel to the one below.
    pub vy: i64,
}

impl Affine {
    /// One texel.
    pub const ONE: i64 = 1 << 16;

    /// Shows the texture turned anticlockwise by `degrees` and `zoom` times as large.
    pub fn rotozoom(degrees: f64, zoom: f64) -> Result<Self> {
        finite("the angle", [degrees])?;
        let valid = zoom.is_finite() && zoom.abs() >= 1e-9;
        require("the zoom", zoom, valid, "finite and not 0 (at least 1e-9 in size)")?;
        let (sin, cos) = sin_cos(degrees);
        let (sin, cos) = (nearest(ONE * sin / zoom), nearest(ONE * cos / zoom));
        Ok(Self { u: 0, v: 0, ux: cos, vx: sin, uy: -sin, vy: cos })
    }

    /// Slides the texture so that `pixel` shows the point `texel`, given as (column, row).
    pub fn pinned(self, pixel: (i32, i32), texel: (f64, f64)) -> Result<Self> {
        let start = |texel: f64, across: i64, down: i64| {
            check_texels("a texture coordinate", texel)?;
            let start =
                evaluate([fixed(texel), across, down], -i64::from(pixel.0), -i64::from(pixel.1));
            check_texels("the texture coordinate at pixel (0, 0)", start as f64 / ONE)?;
            Ok(start as i64)
        };
        Ok(Self {
            u: start(texel.0, self.ux, self.uy)?,
            v: start(texel.1, self.vx, self.vy)?,
            ..self
        })
    }

    /// The same map over `texture`, with pixel `(x, y)` as its origin.
    #[inline]
    pub(crate) fn at(&self, x: i64, y: i64, texture: &Texture) -> Self {
        if (x, y) == (0, 0) {
            return *self;
        }
        let start = |axis: [i64; 3], side: usize| {
            let exact = evaluate(axis, x, y);
            i64::try_from(exact).unwrap_or_else(|_| exact.rem_euclid((side as i128) << 16) as i64)
        };
        let u = start([self.u, self.ux, self.uy], texture.width());
        Self { u, v: start([self.v, self.vx, self.vy], texture.height()), ..*self }
    }

    /// Like [`at`](Self::at), where the coordinates are known to fit.
    #[inline]
    pub(super) fn shifted(&self, x: i64, y: i64) -> Self {
        let (u, v) = (self.u + x * self.ux + y * self.uy, self.v + x * self.vx + y * self.vy);
        Self { u, v, ..*self }
    }

    /// The piece that this map gives to `area` of the frame.
    #[inline]
    pub(super) fn piece(&self, area: Area, texture: &Texture) -> Piece<'static> {
        let map = self.at(area.columns.start as i64, area.rows.start as i64, texture);
        Piece { area, runs: None, map, depth: Depth::FLAT }
    }
}

#[inline]
fn evaluate([start, across, down]: [i64; 3], x: i64, y: i64) -> i128 {
    i128::from(start) + i128::from(across) * i128::from(x) + i128::from(down) * i128::from(y)
}

impl Cut for Affine {
    fn pieces(&self, clip: &Area, texture: &Texture, mut emit: impl FnMut(Piece)) {
        emit(self.piece(clip.clone(), texture));
    }
}

/// A run of pixels in one row that crosses the texture on a slant, for a caller's own rasteriser.
/// Coordinates are 16.16 fixed point, and the texture wraps.
///
/// ```
/// # use texel13_core::{Affine, Frame, Mapper, Span, Texture};
/// # let backend = texel13_core::seam::Plain;
/// let mapper = Mapper::new(&backend, &Texture::new(2, 2, [1, 2, 3, 4])?);
/// let diagonal = Span { x: 1, length: 3, ux: Affine::ONE, vx: Affine::ONE, ..Span::default() };
/// let mut frame = Frame::new(5, 1)?;
/// mapper.draw(&mut frame, [diagonal].as_slice())?;
/// assert_eq!(frame.pixels(), [0, 1, 4, 1, 0]);
/// # Ok::<(), texel13_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    /// The column of the first pixel.
    pub x: i32,
    /// The row.
    pub y: i32,
    /// The number of pixels.
    pub length: u32,
    /// The texture column at the first pixel.
    pub u: i64,
    /// The texture row at the first pixel.
    pub v: i64,
    /// The change in column from one pixel to the next.
    pub ux: i64,
    /// The change in row from one pixel to the next.
    pub vx: i64,
}

impl Cut for [Span] {
    fn pieces(&self, clip: &Area, texture: &Texture, mut emit: impl FnMut(Piece)) {
        for &Span { x, y, length, u, v, ux, vx } in self {
            let area = clip.clip(Rect::new(x, y, length, 1));
            if !area.is_empty() {
                let skipped = area.columns.start as i64 - i64::from(x);
                let map = Affine { u, v, ux, vx, uy: 0, vy: 0 }.at(skipped, 0, texture);
                emit(Piece { area, runs: None, map, depth: Depth::FLAT });
            }
        }
    }
}
