//! Tables that give each pixel a texel.

mod integer;
mod polar;

use std::fmt;
use std::sync::Arc;

pub use polar::{Angles, Effect, Polar};

use crate::Result;
use crate::error::exact_length;
use crate::image::check_size;

/// A row and a column of a 256×256 texture for each pixel. Clones share their entries.
///
/// ```
/// # use texel13_core::Table;
/// let shear = Table::from_fn(320, 200, |x, y| (y as u8, (x + y / 2) as u8))?;
/// assert_eq!(shear.row(2)[3], 0x0204);
/// # Ok::<(), texel13_core::Error>(())
/// ```
#[derive(Clone)]
pub struct Table {
    entries: Arc<Vec<u16>>,
    width: usize,
    height: usize,
    /// Knows the true distances, of which the row bytes keep only the low 8 bits.
    pub(crate) polar: Option<Polar>,
}

impl Table {
    /// A table from one entry per pixel, with the texture row in the high byte.
    pub fn new(width: usize, height: usize, entries: Vec<u16>) -> Result<Self> {
        check_size(width, height)?;
        exact_length("the table", entries.len(), width * height)?;
        Ok(Self { entries: Arc::new(entries), width, height, polar: None })
    }

    /// A table whose pixel `(x, y)` shows the texture's `(row, column)` that `texel` returns.
    pub fn from_fn(
        width: usize,
        height: usize,
        mut texel: impl FnMut(usize, usize) -> (u8, u8),
    ) -> Result<Self> {
        check_size(width, height)?;
        let mut entries = Vec::with_capacity(width * height);
        for y in 0..height {
            entries.extend((0..width).map(|x| u16::from_be_bytes(texel(x, y).into())));
        }
        Self::new(width, height, entries)
    }

    /// Pixels in a row.
    #[inline]
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    #[inline]
    pub fn height(&self) -> usize {
        self.height
    }

    /// One entry per pixel, with the texture row in the high byte and the column in the low one.
    #[inline]
    pub fn entries(&self) -> &[u16] {
        &self.entries
    }

    /// The entries of pixel row `y`.
    ///
    /// # Panics
    /// If there is no such row.
    #[inline]
    pub fn row(&self, y: usize) -> &[u16] {
        &self.entries[y * self.width..][..self.width]
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "Table({}x{})", self.width, self.height)
    }
}

/// What one frame adds to every entry of a [`Table`], wrapping at 256.
///
/// ```
/// # use texel13_core::Offset;
/// assert_eq!(Offset::new(300, -1), Offset { row: 44, column: 255 });
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Offset {
    /// Slides the texture's rows: along a tunnel.
    pub row: u8,
    /// Slides the texture's columns: around a tunnel.
    pub column: u8,
}

impl Offset {
    /// As a table's entries are packed: the row in the high byte.
    #[inline]
    pub fn packed(self) -> u16 {
        u16::from_be_bytes([self.row, self.column])
    }

    /// Wraps two counters of any size and sign.
    pub fn new(row: i64, column: i64) -> Self {
        Self { row: row as u8, column: column as u8 }
    }
}
