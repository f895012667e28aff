use std::fmt;
use std::ops::Range;

use crate::{Error, MAX_SIDE, Result};

/// A rectangle of pixels. It may lie partly or wholly off the frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    /// The leftmost column.
    pub x: i32,
    /// The top row.
    pub y: i32,
    /// The number of columns.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
}

impl Rect {
    /// Covers any frame.
    pub(crate) const EVERYTHING: Self = Self::new(0, 0, u32::MAX, u32::MAX);

    /// A rectangle with its top left pixel at `(x, y)`.
    pub const fn new(x: i32, y: i32, width: u32, height: u32) -> Self {
        Self { x, y, width, height }
    }

    #[inline]
    pub(crate) fn of_size(width: usize, height: usize) -> Self {
        Self::new(0, 0, width as u32, height as u32)
    }

    /// A rectangle that holds every pixel of any frame between two corners.
    #[inline]
    pub(super) fn spanning([left, top]: [i64; 2], [right, bottom]: [i64; 2]) -> Self {
        let limit = |value: i64| value.clamp(0, MAX_SIDE as i64) as i32;
        let (x, y) = (limit(left), limit(top));
        Self::new(x, y, (limit(right) - x + 1).max(0) as u32, (limit(bottom) - y + 1).max(0) as u32)
    }

    /// This rectangle, if all of it lies in a `parent` of the given size.
    #[inline]
    pub(crate) fn inside(
        self,
        what: &'static str,
        parent: &'static str,
        width: usize,
        height: usize,
    ) -> Result<Area> {
        let range = |start: i32, length: u32, limit: usize| {
            let start = usize::try_from(start).ok()?;
            start.checked_add(length as usize).filter(|&end| end <= limit).map(|end| start..end)
        };
        match (range(self.x, self.width, width), range(self.y, self.height, height)) {
            (Some(columns), Some(rows)) => Ok(Area { columns, rows }),
            _ => Err(Error::Outside { what, rect: self, parent, width, height }),
        }
    }
}

impl fmt::Display for Rect {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}x{} at ({}, {})", self.width, self.height, self.x, self.y)
    }
}

/// A rectangle that is known to lie inside its frame.
#[derive(Clone, Debug)]
pub struct Area {
    pub columns: Range<usize>,
    pub rows: Range<usize>,
}

impl Area {
    #[inline]
    pub fn of_size(width: usize, height: usize) -> Self {
        Self { columns: 0..width, rows: 0..height }
    }

    #[inline]
    pub fn of_row(columns: Range<usize>, y: usize) -> Self {
        Self { columns, rows: y..y + 1 }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.columns.is_empty() || self.rows.is_empty()
    }

    #[inline]
    pub fn clip(&self, rect: Rect) -> Self {
        let (x, y) = (i64::from(rect.x), i64::from(rect.y));
        Self {
            columns: overlap(&self.columns, x, x + i64::from(rect.width)),
            rows: overlap(&self.rows, y, y + i64::from(rect.height)),
        }
    }
}

/// The part of `range` from `start` to before `end`. It is empty if they are the wrong way round.
#[inline]
pub fn overlap(range: &Range<usize>, start: i64, end: i64) -> Range<usize> {
    let limit = |value: i64| value.max(range.start as i64).min(range.end as i64) as usize;
    limit(start)..limit(end)
}
