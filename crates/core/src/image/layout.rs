use std::ops::Range;

use crate::{Error, Result};

/// The longest side of a frame, texture or table.
pub const MAX_SIDE: usize = 16_384;

pub(crate) fn check_size(width: usize, height: usize) -> Result<()> {
    let valid = |side| (1..=MAX_SIDE).contains(&side);
    if valid(width) && valid(height) { Ok(()) } else { Err(Error::Size { width, height }) }
}

/// Where the rows of a non-empty rectangle lie in a buffer.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout {
    pub width: usize,
    pub height: usize,
    pub stride: usize,
}

impl Layout {
    pub fn tight(width: usize, height: usize) -> Self {
        Self { width, height, stride: width }
    }

    /// A layout that fits in a buffer of `length`. The last row needs no padding.
    pub fn within(length: usize, width: usize, height: usize, stride: usize) -> Result<Self> {
        if width == 0 || height == 0 {
            return Err(Error::Size { width, height });
        }
        if stride < width {
            return Err(Error::Stride { stride, row: width });
        }
        let needed = (height - 1).saturating_mul(stride).saturating_add(width);
        if length < needed {
            return Err(Error::BufferTooShort { length, rows: height, stride, needed });
        }
        Ok(Self { width, height, stride })
    }

    #[inline]
    pub fn length(&self) -> usize {
        (self.height - 1) * self.stride + self.width
    }

    #[inline]
    pub fn row(&self, y: usize) -> Range<usize> {
        assert!(y < self.height, "row {y} of {}", self.height);
        y * self.stride..y * self.stride + self.width
    }

    /// The bytes and the layout of an inner rectangle.
    #[inline]
    pub fn part(&self, columns: Range<usize>, rows: Range<usize>) -> (Range<usize>, Self) {
        assert!(columns.start < columns.end && columns.end <= self.width);
        assert!(rows.start < rows.end && rows.end <= self.height);
        let part = Self { width: columns.len(), height: rows.len(), stride: self.stride };
        let start = rows.start * self.stride + columns.start;
        (start..start + part.length(), part)
    }
}
