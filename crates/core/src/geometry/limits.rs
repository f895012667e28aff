//! Keeps a polygon's pixels to its own texels. Rounding and perspective stray a little, which at a
//! border would show a neighbour in an atlas, or the texture's opposite edge.

use super::{Affine, Area, Depth, Piece, fixed};
use crate::seam::Run;

/// The lowest and the highest 16.16 value of `u` and of `v`.
#[derive(Clone, Debug)]
pub(super) struct Limits([[i64; 2]; 2]);

impl Limits {
    /// The texels from `low` up to `high`. Where that is a texel's near edge, it is left out.
    #[inline]
    pub fn new(low: [f64; 2], high: [f64; 2]) -> Self {
        const FRACTION: i64 = Affine::ONE - 1;
        Self([0, 1].map(|axis| {
            let low = fixed(low[axis]);
            [low & !FRACTION, low.max(fixed(high[axis]) - 1) | FRACTION]
        }))
    }

    /// Emits an outline whose pixels show `map`, clamped. The map starts at the area's top left.
    #[inline]
    pub fn emit(
        &self,
        area: Area,
        runs: Option<&mut [Run]>,
        map: Affine,
        depth: Depth,
        emit: &mut impl FnMut(Piece),
    ) {
        let holds = |x: usize, y: usize| {
            let (Affine { u, v, .. }, [us, vs]) = (map.shifted(x as i64, y as i64), self.0);
            (us[0] <= u) & (u <= us[1]) & (vs[0] <= v) & (v <= vs[1])
        };
        let (right, bottom) = (area.columns.len() - 1, area.rows.len() - 1);
        if holds(0, 0) & holds(right, 0) & holds(0, bottom) & holds(right, bottom) {
            return emit(Piece { area, runs: runs.as_deref(), map, depth });
        }
        let mut filled: [Run; super::SLAB];
        let runs = match runs {
            Some(runs) => runs,
            None => {
                filled = std::array::from_fn(|_| 0..right as u16 + 1);
                &mut filled[..=bottom]
            }
        };
        for (y, run) in runs.iter_mut().enumerate().filter(|(_, run)| run.start < run.end) {
            if !(holds(run.start.into(), y) & holds(usize::from(run.end - 1), y)) {
                *run = self.clamp_row(run, map.shifted(0, y as i64), |run, map| {
                    let place = |x: u16| area.columns.start + usize::from(x);
                    let area = Area::of_row(place(run.start)..place(run.end), area.rows.start + y);
                    emit(Piece { area, runs: None, map, depth });
                });
            }
        }
        emit(Piece { area, runs: Some(runs), map, depth });
    }

    /// Emits the parts of a run where a coordinate rests at a limit, and returns the free part.
    #[inline(never)]
    fn clamp_row(&self, run: &Run, map: Affine, mut emit: impl FnMut(Run, Affine)) -> Run {
        let (mut left, mut free) = (run.start, 0..0);
        while left < run.end {
            let at = map.shifted(left.into(), 0);
            let (u, ux, u_pixels) = clamp(at.u, at.ux, self.0[0]);
            let (v, vx, v_pixels) = clamp(at.v, at.vx, self.0[1]);
            let part = left..left + u_pixels.min(v_pixels).min((run.end - left).into()) as u16;
            left = part.end;
            if (u, v) == (at.u, at.v) {
                free = part;
            } else {
                emit(part, Affine { u, v, ux, vx, uy: 0, vy: 0 });
            }
        }
        free
    }
}

/// A coordinate and its step after clamping, and for how many pixels they hold.
fn clamp(value: i64, step: i64, [low, high]: [i64; 2]) -> (i64, i64, u64) {
    let clamped = value.clamp(low, high);
    let gap = match (clamped.cmp(&value) as i64, step.signum()) {
        (0, 1) => high.abs_diff(value) + 1,
        (0, -1) => low.abs_diff(value) + 1,
        (toward_limit, direction) if direction != 0 && direction == toward_limit => {
            clamped.abs_diff(value)
        }
        _ => return (clamped, 0, u64::MAX),
    };
    (clamped, if clamped == value { step } else { 0 }, gap.div_ceil(step.unsigned_abs()))
}
