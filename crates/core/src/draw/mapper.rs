use super::Target;
use super::style::{Light, Rule};
use crate::geometry::Depth;
use crate::seam::{AffineKernel, Band, Walk};
use crate::{Backend, Result, Shape, Texture};

/// Draws one texture onto any [`Shape`]: a rotozoom, a sprite, spans, a polygon or the ground.
///
/// ```
/// # use texel13_core::{Affine, Frame, Mapper, Texture};
/// # let backend = texel13_core::seam::Plain;
/// let mapper = Mapper::new(&backend, &Texture::from_fn(100, 75, |x, y| (x + y) as u8)?);
/// let mut frame = Frame::new(320, 200)?;
/// mapper.draw(&mut frame, &Affine::rotozoom(30.0, 2.0)?.pinned((160, 100), (50.0, 10.0))?)?;
/// assert_eq!(frame.view().row(100)[160], 60);
/// # Ok::<(), texel13_core::Error>(())
/// ```
pub struct Mapper {
    backend: Box<dyn Backend>,
    kernel: Box<dyn AffineKernel>,
    texture: Texture,
}

impl Mapper {
    /// Prepares a texture of any size for `backend`.
    pub fn new(backend: &dyn Backend, texture: &Texture) -> Self {
        Self {
            backend: dyn_clone::clone_box(backend),
            kernel: backend.prepare_affine(texture),
            texture: texture.clone(),
        }
    }

    /// The texture that it draws.
    pub fn texture(&self) -> &Texture {
        &self.texture
    }

    /// Draws `shape`, clipped to the frame.
    pub fn draw<'a>(
        &self,
        target: impl Into<Target<'a>>,
        shape: &(impl Shape + ?Sized),
    ) -> Result<()> {
        let (target, backend) = (target.into(), &*self.backend);
        let style = target.style;
        shape.check()?;
        target.draw(backend, shape.bounds(&self.texture), |clip, mut band| {
            shape.pieces(&clip, &self.texture, |piece| {
                let (left, top) = (
                    piece.area.columns.start - clip.columns.start,
                    piece.area.rows.start - clip.rows.start,
                );
                style.paint(
                    backend,
                    band.part(
                        left..left + piece.area.columns.len(),
                        top..top + piece.area.rows.len(),
                    ),
                    |top, band| {
                        let map = piece.map.at(0, top as i64, &self.texture);
                        self.kernel.draw(band, &Walk::new(&map, &self.texture));
                    },
                    |_, band, light| shade(backend, band, light, piece.depth),
                );
            });
        })
    }
}

/// Lights a piece, in runs of one level.
fn shade(backend: &dyn Backend, mut band: Band, light: Light, depth: Depth) {
    let level = |x: usize| light.level(depth.at(x));
    let (width, height) = (band.width(), band.height());
    if depth.is_constant() || matches!(light.rule, Rule::Level(_)) {
        return backend.look_up(band, &light.levels[level(0)]);
    }
    let (mut left, last) = (0, level(width - 1));
    while left < width {
        // Depth only rises or only falls along a row, so the end of a run can be found by halving.
        let current = level(left);
        let (mut inside, mut right) = (if current == last { width - 1 } else { left }, width);
        while inside + 1 < right {
            let middle = inside.midpoint(right);
            *(if level(middle) == current { &mut inside } else { &mut right }) = middle;
        }
        backend.look_up(band.part(left..right, 0..height), &light.levels[current]);
        left = right;
    }
}
