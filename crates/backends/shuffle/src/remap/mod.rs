//! Table remaps.
//!
//! The table is compiled into a [`Plan`]: for each tile of pixels, the square windows that hold its
//! texels and the permute that picks them. A frame's offset moves the windows and leaves the
//! permutes alone. Four tiles transpose into four rows.

mod cover;
mod cursor;
mod decode;
mod plan;
mod rolled;
mod scatter;

use cursor::{QUARTERS, SCATTERED, SQUARES};
use decode::{permuted, scattered, squares};
use plan::Plan;
use rolled::Rolled;
use texel13_core::Table;
use texel13_core::seam::{Band, RemapKernel, Slide};
use texel13_simd::{Permute, scalar};

use crate::block::Blocks;
use crate::vectorized;

/// Rows in a tile, and tiles side by side in a block.
const HIGH: usize = 4;

pub fn prepare<S: Permute>(simd: S, table: &Table) -> Box<dyn RemapKernel> {
    let rolled = Rolled::new(table.width() * table.height());
    match vectorized!(simd, Plan::new(simd, table, &rolled)) {
        plan if plan.has_windows() => Box::new(Remap { simd, plan, rolled }),
        _ => Box::new(scatter::Scatter(simd, table.clone())),
    }
}

struct Remap<S: Permute> {
    simd: S,
    plan: Plan<S>,
    rolled: Rolled<S>,
}

impl<S: Permute> RemapKernel for Remap<S> {
    fn start(&mut self, slide: Slide) {
        vectorized!(self.simd, {
            let rest = self.rolled.roll(self.simd, slide);
            self.plan.locate(&self.rolled, rest);
        });
    }

    fn draw(&self, mut band: Band, slide: Slide, x: usize, y: usize) {
        let simd = self.simd;
        vectorized!(simd, {
            let (width, height, windows) = (band.width(), band.height(), self.rolled.windows());
            let (mut blocks, columns) =
                (Blocks::new(&mut band), x / S::BYTES..(x + width).div_ceil(S::BYTES));
            for row in y / HIGH..(y + height).div_ceil(HIGH) {
                let mut cursor = self.plan.cursor(columns.clone(), row);
                let (mut left, top) =
                    (-((x % S::BYTES) as isize), (row * HIGH) as isize - y as isize);
                // Blocks of one kind come in runs, so each kind has a loop of its own.
                macro_rules! run {
                    ($kind:expr => $rows:expr) => {
                        loop {
                            // SAFETY: the block is of this kind, and the plan is for these windows.
                            blocks.store(simd, left, top, &unsafe { $rows });
                            left = scalar((left + S::BYTES as isize) as usize) as isize;
                            if cursor.kind() != Some($kind) {
                                break;
                            }
                        }
                    };
                    ($windows:literal) => {
                        run!($windows => permuted::<S, $windows>(simd, windows, &mut cursor))
                    };
                }
                while let Some(kind) = cursor.kind() {
                    match kind {
                        QUARTERS => {
                            run!(QUARTERS => squares::<S, QUARTERS>(simd, windows, &mut cursor))
                        }
                        SQUARES => {
                            run!(SQUARES => squares::<S, SQUARES>(simd, windows, &mut cursor))
                        }
                        1 => run!(1),
                        2 => run!(2),
                        3 => run!(3),
                        4 => run!(4),
                        6 => run!(6),
                        8 => run!(8),
                        12 => run!(12),
                        16 => run!(16),
                        _ => run!(SCATTERED => scattered(simd, slide, &mut cursor)),
                    }
                }
            }
        });
    }
}
