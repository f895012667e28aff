use super::{Target, scratch};
use crate::seam::Dda;
use crate::{Backend, Kernel, Rect, Result, View};

/// Which point of a target pixel picks its source pixel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sample {
    /// The top left corner, as in the classic DDA and OpenCV.
    #[default]
    Corner,
    /// The centre, as in Pillow and SDL.
    Centre,
}

/// Draws a rectangle of a picture into a rectangle of any size, clipped to the frame.
///
/// ```
/// # use texel13_core::{Frame, Sample, Stretch, Texture};
/// # let backend = texel13_core::seam::Plain;
/// let picture = Texture::new(5, 1, [0, 1, 2, 3, 4])?;
/// let mut frame = Frame::new(3, 1)?;
/// Stretch::to(frame.bounds()).sample(Sample::Centre).draw(&backend, &mut frame, &picture)?;
/// assert_eq!(frame.pixels(), [0, 2, 4]);
/// # Ok::<(), texel13_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stretch {
    to: Rect,
    from: Option<Rect>,
    sample: Sample,
    flip: [bool; 2],
}

impl Stretch {
    /// Fills `rect` with the whole picture.
    pub fn to(rect: Rect) -> Self {
        Self { to: rect, from: None, sample: Sample::Corner, flip: [false; 2] }
    }

    /// Uses only `rect` of the picture.
    pub fn from(self, rect: Rect) -> Self {
        Self { from: Some(rect), ..self }
    }

    /// Picks the sampling rule.
    pub fn sample(self, sample: Sample) -> Self {
        Self { sample, ..self }
    }

    /// Mirrors the result left to right, top to bottom, or both.
    pub fn flip(self, horizontally: bool, vertically: bool) -> Self {
        Self { flip: [horizontally, vertically], ..self }
    }

    /// Draws `picture`: a texture, a frame or a [`View`].
    pub fn draw<'a, 'b>(
        &self,
        backend: &dyn Backend,
        target: impl Into<Target<'a>>,
        picture: impl Into<View<'b>>,
    ) -> Result<()> {
        self.draw_view(backend, target.into(), picture.into())
    }

    fn draw_view(&self, backend: &dyn Backend, target: Target, mut source: View) -> Result<()> {
        if let Some(from) = self.from {
            let area =
                from.inside("source rectangle", "picture", source.width(), source.height())?;
            if area.is_empty() {
                return Ok(());
            }
            source = source.part(area.columns, area.rows);
        }
        let (to, style) = (self.to, target.style);
        target.draw(backend, Kernel::Stretch, to, |area, band| {
            let columns = self.walk(0, source.width(), area.columns.start as i64 - i64::from(to.x));
            let rows = self.walk(1, source.height(), area.rows.start as i64 - i64::from(to.y));
            // An enlarged picture has fewer texels to light than pixels.
            let enlarged = 2 * source.width() * source.height() <= band.width() * band.height();
            if let Some(light) = style.light.filter(|_| enlarged && style.is_opaque()) {
                return scratch::with_scratch_band(source.width(), source.height(), |mut lit| {
                    lit.copy_from(source);
                    backend.look_up(lit.reborrow(), light.at(0.0));
                    backend.stretch(band, lit.view(), columns, rows);
                });
            }
            style.paint(
                backend,
                band,
                |top, band| backend.stretch(band, source, columns, rows.skip(top)),
                |_, band, light| backend.look_up(band, light.at(0.0)),
            );
        })
    }

    /// The source positions on one axis, from target position `first` on.
    fn walk(&self, axis: usize, source: usize, first: i64) -> Dda {
        let (source, target) = (source as i64, i64::from([self.to.width, self.to.height][axis]));
        let (first, direction) =
            if self.flip[axis] { (target - 1 - first, -1) } else { (first, 1) };
        let (parts, half) = if self.sample == Sample::Centre { (2, 1) } else { (1, 0) };
        let start = i128::from(parts * first + half) * i128::from(source);
        Dda::new(start, direction * parts * source, parts * target)
    }
}
