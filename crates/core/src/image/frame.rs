use std::fmt;

use super::{Band, Layout, View, check_size};
use crate::{Rect, Result, Style, Target};

/// Indexed pixels to draw into, one byte each: owned, or over a caller's buffer.
///
/// ```
/// # use texel13_core::{Frame, Rect};
/// let mut buffer = [0; 4 * 2];
/// let mut frame = Frame::over(&mut buffer, 3, 2, 4)?;
/// frame.viewport(Rect::new(1, 0, 2, 2))?.fill(7);
/// assert_eq!(buffer, [0, 7, 7, 0, 0, 7, 7, 0]);
/// # Ok::<(), texel13_core::Error>(())
/// ```
pub struct Frame<'a> {
    storage: Storage<'a>,
    layout: Layout,
}

enum Storage<'a> {
    Owned(Vec<CacheLine>),
    Borrowed(&'a mut [u8]),
}

/// Aligns owned frames, so that vector stores do not straddle cache lines.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
struct CacheLine([u8; 64]);

impl Frame<'static> {
    /// A frame filled with index 0, without padding between rows.
    pub fn new(width: usize, height: usize) -> Result<Self> {
        check_size(width, height)?;
        let lines = bytemuck::zeroed_vec((width * height).div_ceil(size_of::<CacheLine>()));
        Ok(Self { storage: Storage::Owned(lines), layout: Layout::tight(width, height) })
    }
}

impl<'a> Frame<'a> {
    /// A frame over a caller's buffer, whose rows start `stride` bytes apart. Drawing never
    /// touches the bytes between rows.
    pub fn over(buffer: &'a mut [u8], width: usize, height: usize, stride: usize) -> Result<Self> {
        check_size(width, height)?;
        let layout = Layout::within(buffer.len(), width, height, stride)?;
        Ok(Self { storage: Storage::Borrowed(buffer), layout })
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

    /// The bytes from the start of one row to the start of the next.
    pub fn stride(&self) -> usize {
        self.layout.stride
    }

    /// The rectangle that the frame fills.
    #[inline]
    pub fn bounds(&self) -> Rect {
        Rect::of_size(self.width(), self.height())
    }

    /// Everything from the first pixel to the last, with any padding between rows.
    #[inline]
    pub fn pixels(&self) -> &[u8] {
        let bytes = match &self.storage {
            Storage::Owned(lines) => bytemuck::cast_slice(lines),
            Storage::Borrowed(bytes) => &**bytes,
        };
        &bytes[..self.layout.length()]
    }

    /// Like [`pixels`](Self::pixels), to change.
    #[inline]
    pub fn pixels_mut(&mut self) -> &mut [u8] {
        let bytes = match &mut self.storage {
            Storage::Owned(lines) => bytemuck::cast_slice_mut(lines),
            Storage::Borrowed(bytes) => &mut **bytes,
        };
        &mut bytes[..self.layout.length()]
    }

    /// The pixels, to read by row or to stretch from.
    #[inline]
    pub fn view(&self) -> View<'_> {
        View { pixels: self.pixels(), layout: self.layout }
    }

    /// The pixels as a kernel sees them.
    #[inline]
    pub fn band(&mut self) -> Band<'_> {
        let layout = self.layout;
        Band::new(self.pixels_mut(), layout)
    }

    /// A part of this frame as a frame of its own.
    pub fn viewport(&mut self, rect: Rect) -> Result<Frame<'_>> {
        let area = rect.inside("viewport", "frame", self.width(), self.height())?;
        check_size(area.columns.len(), area.rows.len())?;
        let (bytes, layout) = self.layout.part(area.columns, area.rows);
        Ok(Frame { storage: Storage::Borrowed(&mut self.pixels_mut()[bytes]), layout })
    }

    /// Sets every pixel.
    pub fn fill(&mut self, index: u8) {
        self.band().fill(index);
    }

    /// This frame as the target of one drawing call with transparency, light or a clip.
    #[inline]
    pub fn styled<'t>(&'t mut self, style: Style<'t>) -> Target<'t> {
        Target { band: self.band(), style }
    }
}

impl<'a> From<&'a Frame<'_>> for View<'a> {
    fn from(frame: &'a Frame<'_>) -> Self {
        frame.view()
    }
}

/// Frames are equal when their pixels are; padding does not count.
impl PartialEq for Frame<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.view().rows().eq(other.view().rows())
    }
}

impl fmt::Debug for Frame<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "Frame({}x{})", self.width(), self.height())
    }
}
