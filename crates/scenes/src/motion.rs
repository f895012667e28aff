//! Motion as a function of the frame number, which stays exact however long a scene runs.

use std::f64::consts::TAU;

use num_integer::Integer;
use texel13_core::{Error, Result};

/// How far frame `k` is through a cycle of `period` frames, from 0 to below 1.
pub fn phase(k: u64, period: u64) -> f64 {
    (k % period) as f64 / period as f64
}

/// The sine and cosine of a number of whole turns. The platform's would differ in the last bit.
pub fn sin_cos(turns: f64) -> (f64, f64) {
    libm::sincos(turns * TAU)
}

/// A sine wave from -1 to 1 that repeats after one turn.
pub fn wave(turns: f64) -> f64 {
    sin_cos(turns).0
}

/// Texels a frame, as an exact fraction: in floats, 100 frames at 0.29 would cover only 28.
#[derive(Clone, Copy, Debug)]
pub struct Rate {
    numerator: i128,
    denominator: i128,
}

impl Rate {
    /// The decimal that `value` prints as.
    pub fn new(what: &'static str, value: f64) -> Result<Self> {
        if value != 0.0 && !(1e-9..=1e9).contains(&value.abs()) {
            let valid = "0, or a number from 1e-9 to 1e9 in size";
            return Err(Error::Number { what, value, valid });
        }
        let decimal = value.to_string();
        let (whole, fraction) = decimal.split_once('.').unwrap_or((&decimal, ""));
        Ok(Self {
            numerator: [whole, fraction].concat().parse().expect("at most 17 digits count"),
            denominator: 10i128.pow(fraction.len() as u32),
        })
    }

    /// The whole texels covered by frame `k`, wrapped at 256.
    pub fn at(self, k: u64) -> u8 {
        (i128::from(k) * self.numerator).div_euclid(self.denominator) as u8
    }

    /// The fewest frames that cover a whole number of `texels`.
    pub fn period(self, texels: u64) -> Option<u64> {
        let lap = self.denominator * i128::from(texels);
        (lap / lap.gcd(&self.numerator)).try_into().ok()
    }
}

/// The frames after which two cycles end together.
pub fn common_period(a: u64, b: u64) -> Option<u64> {
    (a / a.gcd(&b)).checked_mul(b)
}
