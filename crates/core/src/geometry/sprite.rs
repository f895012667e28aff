use super::outline::{self, Edge};
use super::{Affine, Area, Cut, ONE, Piece, Rect};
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
        let [u, v, ux, vx, uy, vy] = [u, v, ux, vx, uy, vy].map(|value| value as f64);
        // Rounding stays far below a pixel unless the map is nearly flat, or the sprite far away.
        let (determinant, size) = (ux * vy - uy * vx, ux.abs() + vx.abs() + uy.abs() + vy.abs());
        if determinant.abs() * 1e12 <= size * (u.abs() + v.abs() + 1e9 + size * 1e5) {
            return Rect::EVERYTHING;
        }
        let scale = 1.0 / determinant;
        let (width, height) = (texture.width() as f64 * ONE, texture.height() as f64 * ONE);
        // A pixel coordinate at the texture's first corner, and its change along either side.
        let ends = |start: f64, first: f64, second: f64| {
            let [start, first, second] = [start, first, second].map(|value| value * scale);
            let low = start + first.min(0.0) + second.min(0.0);
            ((low + 0.5) as i64, (low + first.abs() + second.abs() + 0.5) as i64)
        };
        let x = ends(v * uy - u * vy, width * vy, -height * uy);
        let y = ends(u * vx - v * ux, -width * vx, height * ux);
        Rect::spanning([x.0, y.0], [x.1, y.1])
    }

    fn pieces(&self, clip: &Area, texture: &Texture, mut emit: impl FnMut(Piece)) {
        let Affine { u, v, ux, vx, uy, vy } = self.0;
        let edge = |start: i64, across, down, side: usize| Edge {
            value: i128::from(start) - ((side as i128) << 16),
            across,
            down,
            keeps_negative: side > 0,
        };
        let edges = [
            edge(u, ux, uy, 0),
            edge(u, ux, uy, texture.width()),
            edge(v, vx, vy, 0),
            edge(v, vx, vy, texture.height()),
        ];
        outline::cut(clip, &edges, |area, runs| {
            emit(Piece { runs: runs.as_deref(), ..self.0.piece(area, texture) });
        });
    }
}
