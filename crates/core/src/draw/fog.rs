//! Fog for remaps. Most pixels' distance is their row byte, so lighting the texture's rows lights
//! them. Only those whose distance has wrapped need work of their own.

use super::style::{Light, Rule};
use crate::Table;
use crate::seam::{Band, Slide};

/// The pixels of a table that are 256 or more away, row by row.
pub(super) struct Fog(Vec<Vec<FarRun>>);

struct FarRun {
    left: usize,
    distances: Vec<u32>,
    nearest: u32,
}

impl Fog {
    pub fn new(table: &Table) -> Self {
        let runs = |y| {
            let distances: Vec<_> =
                table.polar.iter().flat_map(|polar| polar.distances(y)).collect();
            let (mut runs, mut left) = (Vec::new(), 0);
            for run in distances.chunk_by(|a, b| (*a > 255) == (*b > 255)) {
                if let Some(&nearest @ 256..) = run.iter().min() {
                    runs.push(FarRun { left, distances: run.to_vec(), nearest });
                }
                left += run.len();
            }
            runs
        };
        Self((0..table.height()).map(runs).collect())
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
        let darkest = light.at(far);
        let solid = darkest.iter().all(|&index| index == darkest[0]);
        for (row, y) in band.rows().zip(y..) {
            for run in &self.0[y] {
                let (left, right) =
                    (run.left.max(x), (run.left + run.distances.len()).min(x + row.len()));
                if left >= right {
                    continue;
                }
                let pixels = &mut row[left - x..right - x];
                if solid && f64::from(run.nearest) >= far {
                    pixels.fill(darkest[0]);
                    continue;
                }
                let sources = table.row(y)[left..].iter().zip(&run.distances[left - run.left..]);
                for (pixel, (&entry, &distance)) in pixels.iter_mut().zip(sources) {
                    let texel = unlit.texel((entry >> 8) as u8, entry as u8);
                    *pixel = light.at(distance.into())[usize::from(texel)];
                }
            }
        }
    }
}
