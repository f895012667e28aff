//! Exact texel offsets for a vector of pixels that step evenly.
//!
//! The pixels' offsets from the first are the same wherever the vector lies. Each is some whole
//! texels and a fraction; the first pixel's own fraction can only add a carry, which one compare
//! finds.

use texel13_simd::{MAX_BYTES, Permute};

/// 0, 1, 2, …
pub const COUNTING: [u8; MAX_BYTES] = bytes(1, MAX_BYTES);

/// `i / divisor % modulus` for each byte `i`.
pub const fn bytes<const N: usize>(divisor: usize, modulus: usize) -> [u8; N] {
    let (mut bytes, mut i) = ([0; N], 0);
    while i < N {
        bytes[i] = (i / divisor % modulus) as u8;
        i += 1;
    }
    bytes
}

/// Turns an unsigned word into a signed one of the same order.
pub const BIAS: u16 = 0x8000;

#[derive(Clone, Copy)]
pub struct Ramp<S: Permute> {
    whole: S::Vector,
    /// The largest fraction, as a signed word, that does not carry.
    limits: [S::Vector; 2],
    /// What one texel counts as.
    unit: u8,
}

impl<S: Permute> Ramp<S> {
    /// Offsets `x·across + y·down` in 16.16, below 128 texels, for the bytes of `x` and `y`.
    /// [`at`](Self::at) then takes a fraction with [`BIAS`] flipped.
    #[inline(always)]
    pub fn fixed(simd: S, (x, across): (S::Vector, u32), y: Option<(S::Vector, u32)>) -> Self {
        let (mut whole, mut limits) = ([x; 2], [x; 2]);
        for half in 0..2 {
            let [mut fraction, mut texels] = multiply(simd, simd.widen(x)[half], across);
            if let Some((y, down)) = y {
                let [low, high] = multiply(simd, simd.widen(y)[half], down);
                let biased = simd.xor(low, simd.splat_word(BIAS));
                let carry = simd.greater_words(biased, simd.xor(fraction, simd.splat_word(!BIAS)));
                fraction = simd.add_words(fraction, low);
                texels = simd.sub_words(simd.add_words(texels, high), carry);
            }
            (whole[half], limits[half]) = (texels, simd.xor(fraction, simd.splat_word(!BIAS)));
        }
        Self { whole: simd.narrow(whole), limits, unit: 1 }
    }

    /// Offsets `i·(whole + fraction/denominator)`, below 128 texels, for a denominator below 2¹⁵.
    /// [`at`](Self::at) then takes a remainder.
    #[inline(always)]
    pub fn rational(simd: S, whole: u16, fraction: u16, denominator: u16) -> Self {
        // Rounded up, the step overshoots by less than a texel over the vector.
        let step =
            (u32::from(whole) << 16) + (u32::from(fraction) << 16).div_ceil(denominator.into());
        let numerator = simd.splat_word(whole.wrapping_mul(denominator).wrapping_add(fraction));
        let (last, denominator) = (simd.splat_word(denominator - 1), simd.splat_word(denominator));
        let places = simd.widen(simd.load(&COUNTING));
        let (mut whole, mut limits) = (places, places);
        for half in 0..2 {
            let [_, texels] = multiply(simd, places[half], step);
            let exact = simd.multiply_words(places[half], numerator)[0];
            let remainder = simd.sub_words(exact, simd.multiply_words(texels, denominator)[0]);
            let over = simd.greater_words(simd.splat_word(0), remainder);
            whole[half] = simd.add_words(texels, over);
            limits[half] =
                simd.sub_words(last, simd.add_words(remainder, simd.and(over, denominator)));
        }
        Self { whole: simd.narrow(whole), limits, unit: 1 }
    }

    /// Counts each texel as `unit`. The offsets must still fit a byte.
    #[inline(always)]
    pub fn times(self, simd: S, unit: u8) -> Self {
        Self {
            whole: simd.multiply_words(self.whole, simd.splat_word(unit.into()))[0],
            unit,
            ..self
        }
    }

    /// The offsets from the first pixel's texel, given its fraction in every word.
    #[inline(always)]
    pub fn at(&self, simd: S, fraction: S::Vector) -> S::Vector {
        simd.add_where_greater(self.whole, self.unit, fraction, self.limits)
    }
}

/// The fractions and the whole parts of words times a 16.16 step.
#[inline(always)]
fn multiply<S: Permute>(simd: S, words: S::Vector, step: u32) -> [S::Vector; 2] {
    let [fraction, carried] = simd.multiply_words(words, simd.splat_word(step as u16));
    let [whole, _] = simd.multiply_words(words, simd.splat_word((step >> 16) as u16));
    [fraction, simd.add_words(whole, carried)]
}
