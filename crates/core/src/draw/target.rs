use super::Style;
use crate::geometry::Area;
use crate::seam::Band;
use crate::{Backend, Frame, Kernel, Rect, Result};

/// Where and how a call draws: `&mut frame`, or [`frame.styled(style)`](Frame::styled).
#[derive(Debug)]
pub struct Target<'a> {
    pub(crate) band: Band<'a>,
    pub(crate) style: Style<'a>,
}

impl Target<'_> {
    /// Checks the style, and calls `draw` on the backend's bands of what is visible of `bounds`,
    /// each with the area of the frame that it covers.
    #[inline]
    pub(super) fn draw(
        mut self,
        backend: &dyn Backend,
        kernel: Kernel,
        bounds: Rect,
        draw: impl Fn(Area, Band) + Sync,
    ) -> Result<()> {
        self.style.check()?;
        let visible = Area::of_size(self.band.width(), self.band.height()).clip(bounds);
        let Area { columns, rows } = visible.clip(self.style.clip.unwrap_or(bounds));
        if !columns.is_empty() && !rows.is_empty() {
            backend.split(kernel, self.band.part(columns.clone(), rows.clone()), &|top, band| {
                let top = rows.start + top;
                draw(Area { columns: columns.clone(), rows: top..top + band.height() }, band);
            });
        }
        Ok(())
    }
}

impl<'a> From<&'a mut Frame<'_>> for Target<'a> {
    #[inline]
    fn from(frame: &'a mut Frame<'_>) -> Self {
        frame.styled(Style::new())
    }
}
