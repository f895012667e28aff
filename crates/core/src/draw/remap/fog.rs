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

struct FarRun {
    y: usize,
    columns: Range<usize>,
    /// Where its pixels start in `distances`.
    first: usize,
    nearest: u32,
}

impl Fog {
    pub fn new(table: &Table) -> Self {
        let (mut fog, mut row) = (Self::default(), Vec::new());
        for y in 0..table.height() {
            row.clear();
            row.extend(table.polar.iter().flat_map(|polar| polar.distances(y)));
            let mut columns = 0..0;
            for run in row.chunk_by(|a, b| (*a > 255) == (*b > 255)) {
                columns = columns.end..columns.end + run.len();
                if let Some(&nearest @ 256..) = run.iter().min() {
                    let first = fog.distances.len();
                    fog.runs.push(FarRun { y, columns: columns.clone(), first, nearest });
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
            if solid && f64::from(run.nearest) >= far {
                pixels.fill(darkest[0]);
                continue;
            }
            let distances = &self.distances[run.first + left - run.columns.start..];
            let sources = table.row(run.y)[left..].iter().zip(distances);
            for (pixel, (&entry, &distance)) in pixels.iter_mut().zip(sources) {
                let texel = unlit.texel((entry >> 8) as u8, entry as u8);
                *pixel = light.at(distance.into())[usize::from(texel)];
            }
        }
    }
}
