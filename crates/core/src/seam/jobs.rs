use std::ops::Range;

use super::{Band, Dda};
use crate::{Affine, Offset, Texture};

/// 256 rows of 256 bytes, so that any `u16` is in bounds.
pub type Texels = [u8; 1 << 16];

/// A remap's texture and how far it has slid in this frame.
#[derive(Clone, Copy)]
pub struct Slide<'a> {
    /// The 256×256 texture.
    pub texels: &'a Texels,
    /// Changes whenever the texels do. Until then, a kernel may keep what it has made of them.
    pub edition: u64,
    /// What is added to each row and column of the table.
    pub offset: Offset,
}

impl<'a> Slide<'a> {
    /// The texel that a table's row and column show.
    #[inline]
    pub fn texel(&self, row: u8, column: u8) -> u8 {
        let row = row.wrapping_add(self.offset.row);
        let column = column.wrapping_add(self.offset.column);
        self.texels[usize::from(row) << 8 | usize::from(column)]
    }

    /// The texture row that a table's `row` shows, before its columns slide.
    #[inline]
    pub fn row(&self, row: u8) -> &'a [u8; 256] {
        &self.texels.as_chunks().0[usize::from(row.wrapping_add(self.offset.row))]
    }
}

/// The visible part of one wall column.
#[derive(Clone, Debug)]
pub struct Strip<'a> {
    /// The rows of the band to fill; may be empty.
    pub rows: Range<usize>,
    /// The position in `texels` for each of those rows. It never decreases.
    pub walk: Dda,
    /// The texture column, and spare bytes after it that a vector load may run into.
    pub texels: &'a [u8],
}

impl Strip<'_> {
    /// How many spare bytes core leaves after a texture column.
    pub const SPARE: usize = 256;

    /// Draws nothing.
    pub const EMPTY: Self = Self { rows: 0..0, walk: Dda::STILL, texels: &[] };
}

/// The pixels of one row of a band that a shape covers; may be empty.
pub type Run = Range<u16>;

/// An affine map across a band, reduced to one texture.
#[derive(Clone, Copy, Debug)]
pub struct Walk {
    u: Axis,
    v: Axis,
}

impl Walk {
    /// `map`, for a band whose top left pixel is the map's pixel (0, 0).
    #[inline]
    pub fn new(map: &Affine, texture: &Texture) -> Self {
        Self {
            u: Axis::new([map.u, map.ux, map.uy], texture.width()),
            v: Axis::new([map.v, map.vx, map.vy], texture.height()),
        }
    }

    /// The texture column and the texture row. Each start and step is below its period.
    #[inline]
    pub fn axes(&self) -> [Axis; 2] {
        [self.u, self.v]
    }

    /// The same walk, starting at its pixel `(x, y)`.
    #[inline]
    pub fn at(&self, x: u16, y: u16) -> Self {
        Self { u: self.u.at(x, y), v: self.v.at(x, y) }
    }

    /// Calls `draw` on each of a band's runs, with the walk that starts there.
    #[inline]
    pub fn each_run(&self, mut band: Band, runs: &[Run], mut draw: impl FnMut(Band, &Self)) {
        for ((row, run), y) in band.rows().zip(runs).zip(0..) {
            if !run.is_empty() {
                draw(
                    Band::of_row(&mut row[run.start.into()..run.end.into()]),
                    &self.at(run.start, y),
                );
            }
        }
    }
}

/// One coordinate of a [`Walk`], in 16.16 fixed point, modulo the texture's side.
#[derive(Clone, Copy, Debug)]
pub struct Axis {
    /// The coordinate at the band's top left pixel.
    pub start: u32,
    /// The step to the next pixel in a row.
    pub across: u32,
    /// The step to the next row.
    pub down: u32,
    /// 65,536 times the texture's side: at most 2³⁰.
    pub period: u32,
}

impl Axis {
    #[inline(always)]
    fn new(values: [i64; 3], side: usize) -> Self {
        let period = (side as i64) << 16;
        let reduce = |value: i64| match value {
            _ if side.is_power_of_two() => value & (period - 1),
            0.. if value < period => value,
            ..0 if value >= -period => value + period,
            _ => value.rem_euclid(period),
        } as u32;
        let [start, across, down] = values;
        let (start, across, down) = (reduce(start), reduce(across), reduce(down));
        Self { start, across, down, period: period as u32 }
    }

    /// The same axis, starting at its pixel `(x, y)`.
    #[inline]
    pub fn at(self, x: u16, y: u16) -> Self {
        let [start, across, down, period] =
            [self.start, self.across, self.down, self.period].map(u64::from);
        let start = match start + across * u64::from(x) + down * u64::from(y) {
            sum if period & (period - 1) == 0 => sum & (period - 1),
            sum if sum < period => sum,
            sum => sum % period,
        };
        Self { start: start as u32, ..self }
    }

    /// The wrapped sum of two values that are below the period.
    #[inline]
    pub fn add(&self, value: u32, step: u32) -> u32 {
        let under = value.wrapping_add(step.wrapping_sub(self.period));
        if (under as i32) < 0 { value + step } else { under }
    }

    /// The coordinate at the start of each row.
    #[inline]
    pub fn row_starts(self) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(self.start), move |&start| Some(self.add(start, self.down)))
    }
}

/// A palette in the byte order of one [`PixelFormat`](crate::PixelFormat).
#[derive(Clone, Debug)]
#[repr(align(64))]
pub struct Colours {
    /// Each index's bytes. With three bytes a pixel the last is not written.
    pub entries: [[u8; 4]; 256],
    /// The same bytes, with one table for each place in the pixel.
    pub planes: [[u8; 256]; 4],
    /// 3 or 4.
    pub bytes_per_pixel: usize,
}
