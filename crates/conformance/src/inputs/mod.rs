//! What the cases of every operation are made of. Bulky data grows from a seed, so that a failing
//! case prints in a few lines.

mod canvas;
mod look;
mod picture;

use std::ops::RangeInclusive;

use proptest::prelude::*;

pub use canvas::{Canvas, Drawn};
pub use look::Look;
pub use picture::Picture;

/// Random bytes, in an allocation of exactly their length.
pub fn noise(seed: u64, length: usize) -> Vec<u8> {
    let mut bytes = vec![0; length];
    fastrand::Rng::with_seed(seed).fill(&mut bytes);
    bytes
}

/// Seeds are not shrunk: a smaller one makes nothing simpler.
pub fn seed() -> impl Strategy<Value = u64> {
    any::<u64>().no_shrink()
}

/// Numbers spread evenly over the octaves between two powers of two, and those powers themselves.
pub fn octaves(exponents: RangeInclusive<i32>) -> impl Strategy<Value = f64> {
    let mantissa = prop_oneof![1 => Just(1.0), 5 => 1.0..2.0];
    (*exponents.start()..*exponents.end(), mantissa)
        .prop_map(|(exponent, mantissa)| mantissa * 2f64.powi(exponent))
}

/// Any angle, and often one on or just beside an axis or a diagonal.
pub fn degrees() -> impl Strategy<Value = f64> {
    let eighths = || (0..8).prop_map(|eighth| f64::from(eighth) * 45.0);
    let beside = (eighths(), -1.0..1.0).prop_map(|(angle, off)| angle + off);
    prop_oneof![1 => eighths(), 1 => beside, 4 => 0.0..360.0]
}
