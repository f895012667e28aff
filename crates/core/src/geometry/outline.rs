//! Convex outlines, as one run of pixels for each row.

use std::ops::Range;

use super::Area;
use crate::seam::{Dda, Run};

/// The most rows of an outline that are worked out at a time.
pub const SLAB: usize = 64;

/// A straight edge, which keeps the pixels where `value + x·across + y·down` is at least 0, or
/// else all the others.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub value: i128,
    pub across: i64,
    pub down: i64,
    pub keeps_negative: bool,
}

impl Edge {
    #[inline]
    fn at(&self, x: usize, y: usize) -> i128 {
        self.value + i128::from(self.across) * x as i128 + i128::from(self.down) * y as i128
    }

    /// Whether it keeps all of `area` or none. `None` if it passes through.
    #[inline]
    pub fn keeps(&self, area: &Area) -> Option<bool> {
        let ends = |range: &Range<usize>, step: i64| match step {
            0.. => (range.start, range.end - 1),
            _ => (range.end - 1, range.start),
        };
        let (x, y) = (ends(&area.columns, self.across), ends(&area.rows, self.down));
        let (some_negative, all_negative) = (self.at(x.0, y.0) < 0, self.at(x.1, y.1) < 0);
        (some_negative == all_negative).then_some(all_negative == self.keeps_negative)
    }

    /// Shortens the runs of an area that the edge passes through.
    #[inline]
    fn trim(&self, area: &Area, runs: &mut [Run]) {
        // Mirroring a falling value makes it rise, so that it is negative left of the edge.
        let (mut value, mut across, mut down) =
            (self.at(area.columns.start, area.rows.start), self.across.into(), self.down.into());
        if self.across < 0 {
            let mirror = |step: i128| -step;
            (value, across, down) = (-1 - value, mirror(across), mirror(down));
        }
        let (keeps_left, width) = (self.keeps_negative == (self.across >= 0), area.columns.len());
        let trim = |run: &mut Run, first_right: i64| {
            let edge = first_right.max(0).min(width as i64) as u16;
            if keeps_left { run.end = run.end.min(edge) } else { run.start = run.start.max(edge) }
        };
        if across != 0 && across.max(down.abs()) < 1 << 52 {
            let mut walk = Dda::new(across - 1 - value, -down as i64, across as i64);
            for run in runs {
                trim(run, walk.position);
                walk.advance();
            }
            return;
        }
        for run in runs {
            let first_right = match value {
                0.. => 0,
                _ if value + across * (width as i128) < 0 => width as i128,
                _ => (across - 1 - value) / across,
            };
            trim(run, first_right as i64);
            value += down;
        }
    }
}

/// Emits what all `edges` keep of `area`, at most [`SLAB`] rows at a time. Each part is a rectangle
/// and, unless it is filled, the run of each of its rows.
#[inline]
pub(super) fn cut(area: &Area, edges: &[Edge], mut emit: impl FnMut(Area, Option<&mut [Run]>)) {
    'slabs: for top in area.rows.clone().step_by(SLAB) {
        let slab = Area { columns: area.columns.clone(), rows: top..area.rows.end.min(top + SLAB) };
        let mut runs: [Run; SLAB] = std::array::from_fn(|_| 0..slab.columns.len() as u16);
        let (runs, mut filled) = (&mut runs[..slab.rows.len()], true);
        for edge in edges {
            match edge.keeps(&slab) {
                Some(true) => continue,
                Some(false) => continue 'slabs,
                None => edge.trim(&slab, runs),
            }
            filled = false;
        }
        if filled {
            emit(slab, None);
            continue;
        }
        let (mut left, mut right) = (u16::MAX, 0);
        for run in runs.iter() {
            left = left.min(if run.is_empty() { u16::MAX } else { run.start });
            right = right.max(if run.is_empty() { 0 } else { run.end });
        }
        if left > right {
            continue;
        }
        for run in runs.iter_mut() {
            *run = if run.start < run.end { run.start - left..run.end - left } else { 0..0 };
        }
        let place = |x: u16| slab.columns.start + usize::from(x);
        emit(Area { columns: place(left)..place(right), rows: slab.rows }, Some(runs));
    }
}
