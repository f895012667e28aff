//! Fog for remaps. Most pixels' distance is their row byte, so lighting the texture's rows lights
//! them. Only those whose distance has wrapped need work of their own.

use std::ops::Range;

use crate::Table;
use crate::draw::style::{Light, Rule};
use crate::seam::{Band, Slide};

/// The pixels of a table that are 256 or more away.
#[derive(Default)]
pub(super) struct Fog {
    /// In reading order.
    runs: Vec<FarRun>,
    distances: Vec<u32>,
}

/// It lies on one side of the centre, so its distances only rise or only fall.
struct FarRun {
    y: usize,
    columns: Range<usize>,
    /// Where its pixels start in `distances`.
    first: usize,
}

impl Fog {
    pub fn new(table: &Table) -> Self {
        let (mut fog, mut row) = (Self::default(), Vec::new());
        let Some(polar) = table.polar else { return fog };
        let centre = polar.centre().0.clamp(0, table.width() as i32) as usize;
        for y in 0..table.height() {
            row.clear();
            row.extend(polar.distances(y));
            let (sides, mut columns) = (<[_; 2]>::from(row.split_at(centre)), 0..0);
            for run in sides.iter().flat_map(|side| side.chunk_by(|a, b| (*a > 255) == (*b > 255)))
            {
                columns = columns.end..columns.end + run.len();
                if run[0] > 255 {
                    fog.runs.push(FarRun {
                        y,
                        columns: columns.clone(),
                        first: fog.distances.len(),
                    });
                    fog.distances.extend_from_slice(run);
                }
            }
        }
        fog
    }

    /// Lights unlit pixels as if no distance wrapped. The band starts at `(x, y)` of the table.
    pub fn light_near(mut band: Band, table: &Table, light: Light, x: usize, y: usize) {
        let levels: [_; 256] = std::array::from_fn(|distance| light.at(distance as f64));
        for (row, y) in band.rows().zip(y..) {
            for (pixel, entry) in row.iter_mut().zip(&table.row(y)[x..]) {
                *pixel = levels[usize::from(entry >> 8)][usize::from(*pixel)];
            }
        }
    }

    /// Draws the far pixels again, lit by their true distance.
    pub fn redraw_far(
        &self,
        mut band: Band,
        table: &Table,
        unlit: Slide,
        light: Light,
        x: usize,
        y: usize,
    ) {
        let Rule::Fog { far } = light.rule else { return };
        let (darkest, (width, height)) = (light.at(far), (band.width(), band.height()));
        let runs = &self.runs[self.runs.partition_point(|run| run.y < y)..];
        let solid = *darkest == [darkest[0]; 256];
        for run in runs.iter().take_while(|run| run.y < y + height) {
            let (left, right) = (run.columns.start.max(x), run.columns.end.min(x + width));
            if left >= right {
                continue;
            }
            let pixels = &mut band.row(run.y - y)[left - x..right - x];
            let distances = &self.distances[run.first + left - run.columns.start..][..pixels.len()];
            let is_dark = |distance: &u32| solid && f64::from(*distance) >= far;
            let lit = match (is_dark(&distances[0]), is_dark(&distances[distances.len() - 1])) {
                (true, true) => 0..0,
                (true, false) => {
                    distances.iter().rposition(is_dark).map_or(0, |last| last + 1)..distances.len()
                }
                (false, _) => 0..distances.iter().position(is_dark).unwrap_or(distances.len()),
            };
            pixels.fill(darkest[0]);
            let sources = table.row(run.y)[left..].iter().zip(distances).skip(lit.start);
            for (pixel, (&entry, &distance)) in pixels[lit].iter_mut().zip(sources) {
                let texel = unlit.texel((entry >> 8) as u8, entry as u8);
                *pixel = light.at(distance.into())[usize::from(texel)];
            }
        }
    }
}
