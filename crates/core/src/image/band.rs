use std::ops::Range;

use super::{Layout, View};

/// A non-empty rectangle of bytes for a kernel to write. [`Frame::band`](crate::Frame::band)
/// makes one.
#[derive(Debug)]
pub struct Band<'a> {
    /// From the first pixel to the last, exactly.
    pixels: &'a mut [u8],
    layout: Layout,
}

impl<'a> Band<'a> {
    #[inline]
    pub(crate) fn new(pixels: &'a mut [u8], layout: Layout) -> Self {
        Self { pixels: &mut pixels[..layout.length()], layout }
    }

    #[inline]
    pub(crate) fn of_row(row: &'a mut [u8]) -> Self {
        Self::new(row, Layout::tight(row.len(), 1))
    }

    /// Bytes in a row.
    #[inline]
    pub fn width(&self) -> usize {
        self.layout.width
    }

    /// The number of rows.
    #[inline]
    pub fn height(&self) -> usize {
        self.layout.height
    }

    /// The bytes from the start of one row to the start of the next.
    #[inline]
    pub fn stride(&self) -> usize {
        self.layout.stride
    }

    /// Everything from the first pixel to the last. What lies between rows must not be changed.
    #[inline]
    pub fn bytes(&mut self) -> &mut [u8] {
        self.pixels
    }

    /// Row `y`.
    ///
    /// # Panics
    /// If there is no such row.
    #[inline]
    pub fn row(&mut self, y: usize) -> &mut [u8] {
        &mut self.pixels[self.layout.row(y)]
    }

    /// The rows from the top.
    #[inline]
    pub fn rows(&mut self) -> impl Iterator<Item = &mut [u8]> {
        let (width, stride) = (self.width(), self.stride());
        let mut rest = &mut *self.pixels;
        // Unlike `chunks_mut` under `zip`, this never divides, which one-row bands would feel.
        std::iter::from_fn(move || {
            let step = stride.min(rest.len());
            rest.split_off_mut(..step)?.get_mut(..width)
        })
    }

    /// An inner rectangle.
    ///
    /// # Panics
    /// If it is empty or sticks out.
    #[inline]
    pub fn part(&mut self, columns: Range<usize>, rows: Range<usize>) -> Band<'_> {
        let (bytes, layout) = self.layout.part(columns, rows);
        Band { pixels: &mut self.pixels[bytes], layout }
    }

    /// The same band, borrowed for a shorter time.
    #[inline]
    pub fn reborrow(&mut self) -> Band<'_> {
        Band { pixels: self.pixels, layout: self.layout }
    }

    /// Calls `draw` on upright parts of at most `columns`, each with the number of its first.
    #[inline]
    pub fn each_panel(mut self, columns: usize, mut draw: impl FnMut(usize, Band)) {
        let (width, height) = (self.width(), self.height());
        for left in (0..width).step_by(columns) {
            draw(left, self.part(left..width.min(left + columns), 0..height));
        }
    }

    /// Cuts the band into bands of `rows` rows, each with the number of its first row.
    pub fn into_bands(self, rows: usize) -> impl Iterator<Item = (usize, Band<'a>)> + Send {
        let (layout, rows) = (self.layout, rows.clamp(1, self.height()));
        let bands = self.pixels.chunks_mut(rows.saturating_mul(layout.stride));
        (0..layout.height).step_by(rows).zip(bands).map(move |(top, pixels)| {
            (top, Band::new(pixels, Layout { height: rows.min(layout.height - top), ..layout }))
        })
    }

    /// The pixels, to read.
    #[inline]
    pub fn view(&self) -> View<'_> {
        View { pixels: self.pixels, layout: self.layout }
    }

    /// Makes row `to` a copy of row `from`.
    ///
    /// # Panics
    /// If either row does not exist.
    #[inline]
    pub fn copy_row(&mut self, from: usize, to: usize) {
        self.pixels.copy_within(self.layout.row(from), self.layout.row(to).start);
    }

    pub(crate) fn fill(&mut self, index: u8) {
        self.rows().for_each(|row| row.fill(index));
    }

    pub(crate) fn copy_from(&mut self, source: View) {
        self.rows().zip(source.rows()).for_each(|(row, source)| row.copy_from_slice(source));
    }
}
