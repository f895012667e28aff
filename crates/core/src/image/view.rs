use std::ops::Range;

use super::Layout;
use crate::Result;

/// Indexed pixels to read: a borrowed [`Frame`](crate::Frame), [`Texture`](crate::Texture) or
/// buffer.
///
/// ```
/// # use texel13_core::View;
/// let padded = [1, 2, 0, 3, 4, 0];
/// assert_eq!(View::new(&padded, 2, 2, 3)?.to_vec(), [1, 2, 3, 4]);
/// # Ok::<(), texel13_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct View<'a> {
    /// From the first pixel to the last, exactly.
    pub(super) pixels: &'a [u8],
    pub(super) layout: Layout,
}

impl<'a> View<'a> {
    /// Views a caller's buffer, whose rows start `stride` bytes apart.
    pub fn new(pixels: &'a [u8], width: usize, height: usize, stride: usize) -> Result<Self> {
        let layout = Layout::within(pixels.len(), width, height, stride)?;
        Ok(Self { pixels: &pixels[..layout.length()], layout })
    }

    /// Pixels in a row.
    #[inline]
    pub fn width(&self) -> usize {
        self.layout.width
    }

    /// The number of rows.
    #[inline]
    pub fn height(&self) -> usize {
        self.layout.height
    }

    /// The bytes from one row's start to the next one's.
    #[inline]
    pub fn stride(&self) -> usize {
        self.layout.stride
    }

    /// Row `y`.
    ///
    /// # Panics
    /// If there is no such row.
    #[inline]
    pub fn row(&self, y: usize) -> &'a [u8] {
        &self.pixels[self.layout.row(y)]
    }

    /// Everything from the start of row `y` to the last pixel, for loads that overrun a row.
    ///
    /// # Panics
    /// If there is no such row.
    #[inline]
    pub fn bytes_from(&self, y: usize) -> &'a [u8] {
        &self.pixels[self.layout.row(y).start..]
    }

    /// The rows from the top, without padding.
    #[inline]
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &'a [u8]> + use<'a> {
        let view = *self;
        (0..view.height()).map(move |y| view.row(y))
    }

    /// All the pixels at once, unless there is padding between the rows.
    pub fn as_slice(&self) -> Option<&'a [u8]> {
        (self.pixels.len() == self.width() * self.height()).then_some(self.pixels)
    }

    /// A copy of the pixels, without padding.
    pub fn to_vec(&self) -> Vec<u8> {
        self.rows().collect::<Vec<_>>().concat()
    }

    #[inline]
    pub(crate) fn part(&self, columns: Range<usize>, rows: Range<usize>) -> Self {
        let (bytes, layout) = self.layout.part(columns, rows);
        Self { pixels: &self.pixels[bytes], layout }
    }
}
