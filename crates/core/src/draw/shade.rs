//! Light for affine pieces, whose distance may change from pixel to pixel.

use super::style::{Light, Rule};
use crate::Backend;
use crate::geometry::{Depth, SLAB};
use crate::seam::{Band, Run};

/// Lights the band, or only its `runs`. Its top left is the frame's pixel `(left, top)`.
pub(super) fn shade(
    backend: &dyn Backend,
    mut band: Band,
    runs: Option<&[Run]>,
    (left, top): (usize, usize),
    light: Light,
    depth: &Depth,
) {
    let (width, height) = (band.width(), band.height());
    let [nearest, farthest] = match light.rule {
        Rule::Level(level) => [level; 2],
        Rule::Fog { .. } if depth.is_constant() => [light.level(1.0 / depth.inverse); 2],
        Rule::Fog { .. } => {
            let (right, bottom) = (left + width - 1, top + height - 1);
            let [a, b, c, d] = [(left, top), (right, top), (left, bottom), (right, bottom)]
                .map(|(x, y)| depth.inverse_at(x, y));
            // The margins leave any pixel that rounding could tip over to the crossings below.
            [a.max(b).max(c).max(d) * (1.0 + 1e-7), a.min(b).min(c).min(d) * (1.0 - 1e-7)]
                .map(|inverse| light.level(1.0 / inverse.max(f64::MIN_POSITIVE)))
        }
    };
    if nearest == farthest {
        return match runs {
            Some(runs) => backend.look_up_runs(band, runs, &light.levels[nearest]),
            None => backend.look_up(band, &light.levels[nearest]),
        };
    }
    // Each level is a stripe between two parallel lines. They are lit from left to right.
    let mut stripe: [Run; SLAB] =
        std::array::from_fn(|y| 0..runs.and_then(|runs| runs.get(y)).map_or(0, |run| run.start));
    let recedes = depth.slopes[0] < 0.0;
    for number in 0..=farthest - nearest {
        let level = if recedes { nearest + number } else { farthest - number };
        let crossing = depth.crossing(1.0 / light.distance(level + usize::from(recedes)));
        for (y, run) in stripe[..height].iter_mut().enumerate() {
            let end = runs.map_or(width as u16, |runs| runs[y].end);
            let crossing = if number == farthest - nearest {
                i32::MAX
            } else {
                crossing(top + y) - left as i32
            };
            *run = run.end..crossing.min(end.into()).max(run.end.into()) as u16;
        }
        backend.look_up_runs(band.reborrow(), &stripe[..height], &light.levels[level]);
    }
}
