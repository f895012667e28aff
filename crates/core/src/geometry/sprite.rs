use super::affine::evaluate;
use super::{Affine, Area, Cut, ONE, Piece, Rect, overlap};
use crate::{Result, Texture};

/// One copy of a texture under an [`Affine`] map. Outside it the frame is left alone.
///
/// ```
/// # use texel13_core::{Frame, Mapper, Sprite, Texture};
/// # let backend = texel13_core::seam::Plain;
/// let arrow = Texture::new(3, 1, [1, 2, 3])?;
/// let mut frame = Frame::new(1, 5)?;
/// Mapper::new(&backend, &arrow).draw(&mut frame, &Sprite::centred(&arrow, (0.5, 2.5), 90.0, 1.0)?)?;
/// assert_eq!(frame.pixels(), [0, 3, 2, 1, 0]);
/// # Ok::<(), texel13_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sprite(pub Affine);

impl Sprite {
    /// `texture` with its middle at the point `centre` of the frame, turned anticlockwise by
    /// `degrees` and `zoom` times as large.
    pub fn centred(texture: &Texture, centre: (f64, f64), degrees: f64, zoom: f64) -> Result<Self> {
        crate::error::finite("the sprite's centre", [centre.0, centre.1])?;
        let map = Affine::rotozoom(degrees, zoom)?;
        let (x, y) = (0.5 - centre.0, 0.5 - centre.1);
        // The cast saturates, which leaves a sprite that is absurdly far away off the frame.
        let start = |side: usize, across: i64, down: i64| {
            let start = side as f64 / 2.0 * ONE + x * across as f64 + y * down as f64;
            if start.is_nan() { i64::MAX } else { super::nearest(start) }
        };
        let (u, v) =
            (start(texture.width(), map.ux, map.uy), start(texture.height(), map.vx, map.vy));
        Ok(Self(Affine { u, v, ..map }))
    }
}

impl Cut for Sprite {
    fn bounds(&self, texture: &Texture) -> Rect {
        let Affine { u, v, ux, vx, uy, vy } = self.0;
        let exact = [u, v, ux, vx, uy, vy].iter().all(|value| value.unsigned_abs() < 1 << 48);
        let product = |a: i64, b: i64| i128::from(a) * i128::from(b);
        let cross = |a, b, c, d| (product(a, b) - product(c, d)) as f64;
        if !exact || product(ux, vy) == product(uy, vx) {
            return Rect::EVERYTHING;
        }
        let scale = 1.0 / cross(ux, vy, uy, vx);
        let (right, bottom) = ((texture.width() as i64) << 16, (texture.height() as i64) << 16);
        let (mut low, mut high) = ([i64::MAX; 2], [i64::MIN; 2]);
        for (column, row) in [(-u, -v), (right - u, -v), (-u, bottom - v), (right - u, bottom - v)]
        {
            let pixel = [cross(column, vy, row, uy), cross(row, ux, column, vx)];
            for axis in 0..2 {
                low[axis] = low[axis].min((pixel[axis] * scale - 1.0) as i64);
                high[axis] = high[axis].max((pixel[axis] * scale + 1.0) as i64);
            }
        }
        Rect::spanning(low, high)
    }

    fn pieces(&self, clip: &Area, texture: &Texture, mut emit: impl FnMut(Piece)) {
        let [u, v] = self.0.axes();
        for y in clip.rows.clone() {
            let mut columns = clip.columns.clone();
            for (axis, side) in [(u, texture.width()), (v, texture.height())] {
                let (start, end) =
                    inside(evaluate(axis, 0, y as i64), axis[1], (side as i128) << 16);
                columns = overlap(&columns, start, end);
            }
            if !columns.is_empty() {
                emit(self.0.piece(Area::of_row(columns, y), texture));
            }
        }
    }
}

/// The first `x` for which `start + x·step` is from 0 to below `limit`, and the first after that.
#[inline]
fn inside(start: i128, step: i64, limit: i128) -> (i64, i64) {
    // Walking backward is walking forward through the mirrored texture.
    let start = if step < 0 { limit - 1 - start } else { start };
    let reaches = |goal: i128| match (goal - start, step.unsigned_abs()) {
        (..=0, _) => 0,
        (_, 0) => i64::MAX,
        (gap, step) => {
            let steps = match u64::try_from(gap) {
                Ok(narrow) => narrow.div_ceil(step).into(),
                Err(_) => (gap as u128).div_ceil(step.into()),
            };
            i64::try_from(steps).unwrap_or(i64::MAX)
        }
    };
    (reaches(0), reaches(limit))
}
