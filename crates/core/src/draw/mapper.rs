use super::passes::{PANEL, is_worth_panels};
use super::shade::shade;
use super::{Style, Target};
use crate::geometry::{Area, Piece};
use crate::seam::{AffineKernel, Band, Walk};
use crate::{Backend, Kernel, Result, Shape, Texture};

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
        let target = target.into();
        let style = target.style;
        shape.check()?;
        target.draw(
            &*self.backend,
            Kernel::Affine,
            shape.bounds(&self.texture),
            |clip, mut band| {
                shape.pieces(&clip, &self.texture, |piece| {
                    let Area { columns, rows } = &piece.area;
                    let (left, top) = (clip.columns.start, clip.rows.start);
                    let band = band.part(
                        columns.start - left..columns.end - left,
                        rows.start - top..rows.end - top,
                    );
                    if style.is_plain() {
                        self.draw_texels(band, &piece, 0);
                    } else {
                        self.paint(band, &piece, &style);
                    }
                });
            },
        )
    }

    /// Fills a band with the piece's texels, from its row `top` on.
    #[inline]
    fn draw_texels(&self, band: Band, piece: &Piece, top: usize) {
        let walk = Walk::new(&piece.map.at(0, top as i64, &self.texture), &self.texture);
        match piece.runs {
            None => self.kernel.draw(band, &walk),
            Some(runs) => self.kernel.draw_runs(band, &runs[top..], &walk),
        }
    }

    fn paint(&self, mut band: Band, piece: &Piece, style: &Style) {
        let (left, first_row) = (piece.area.columns.start, piece.area.rows.start);
        if piece.runs.is_none() && is_worth_panels(&band) {
            return band.each_panel(PANEL, |start, panel| {
                let columns = left + start..left + start + panel.width();
                let area = Area { columns, rows: piece.area.rows.clone() };
                let map = piece.map.at(start as i64, 0, &self.texture);
                self.paint(panel, &Piece { area, map, ..*piece }, style);
            });
        }
        if let (Some(runs), Some(_), None) = (piece.runs, style.blend, style.transparent) {
            // No index can mark the pixels outside the runs, so each row is blended by itself.
            for (y, run) in runs.iter().enumerate().filter(|(_, run)| !run.is_empty()) {
                let (start, end) = (usize::from(run.start), usize::from(run.end));
                let area = Area::of_row(left + start..left + end, first_row + y);
                let map = piece.map.at(start as i64, y as i64, &self.texture);
                let row = Piece { area, runs: None, map, depth: piece.depth };
                self.paint(band.part(start..end, y..y + 1), &row, style);
            }
            return;
        }
        style.paint(
            &*self.backend,
            band,
            |top, mut band| {
                if let (Some(_), Some(index)) = (piece.runs, style.transparent) {
                    // With transparency this is scratch memory, whose padding is free to fill too.
                    band.bytes().fill(index);
                }
                self.draw_texels(band, piece, top);
            },
            |top, band, light| {
                let runs = piece.runs.map(|runs| &runs[top..]);
                shade(&*self.backend, band, runs, (left, first_row + top), light, &piece.depth);
            },
        );
    }
}
