//! The reference backend: the 1999 program's float set-up and its loops, one pixel at a time.
//!
//! The loops are core's [`Plain`](texel13_core::seam::Plain) ones, since every backend falls back
//! on them. This crate adds the original's way of filling the tables.
#![forbid(unsafe_code)]

use std::f64::consts::PI;

use texel13_core::{Angles, Backend, Effect, Kernel, Polar, Table};

/// The original's loops: two byte tables, float set-up, one pixel at a time.
#[derive(Clone, Copy, Debug, Default)]
pub struct Scalar;

impl Backend for Scalar {
    fn name(&self) -> &str {
        "scalar"
    }

    fn own_kernels(&self) -> &[Kernel] {
        &Kernel::ALL
    }

    fn table(&self, polar: &Polar) -> Table {
        // `as u8` saturates, so the values wrap by way of `i64`.
        polar.table_with(|x, y| {
            let (x, y) = (f64::from(x), f64::from(y));
            (row(polar, x, y) as i64 as u8, column(polar.angles(), x, y) as i64 as u8)
        })
    }
}

fn row(polar: &Polar, x: f64, y: f64) -> f64 {
    let (radius, height) = ((x * x + y * y).sqrt(), polar.frame_height() as f64);
    match polar.effect() {
        Effect::Feedback => (200.0 * radius / height).floor(),
        Effect::Tunnel { .. } if radius == 0.0 => 0.0,
        Effect::Tunnel { distance } => {
            (f64::from(distance) * height / (200.0 * radius)).ceil() - 1.0
        }
    }
}

/// Only axes and diagonals come near enough to a step for `atan2`'s last bit to matter, so they
/// are settled without it.
fn column(angles: Angles, x: f64, y: f64) -> f64 {
    let steps = y.atan2(x) * 128.0 / PI;
    match angles {
        // The original adds 10⁻¹³ to x and y, which turns three half-axes back into the last step.
        Angles::Original1999 if x == 0.0 && y == 0.0 => 32.0,
        Angles::Original1999 if x == 0.0 || (y == 0.0 && x < 0.0) => steps.round() - steps.signum(),
        _ if x == 0.0 || y == 0.0 || x.abs() == y.abs() => steps.round(),
        Angles::Original1999 => steps.trunc(),
        Angles::Floored => steps.floor(),
    }
}
