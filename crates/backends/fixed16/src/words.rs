//! Counters made of 16-bit words, stepped with add-with-carry.

use texel13_core::seam::{Axis, Dda};

/// Adds numbers stored low word first, and says whether the top word carried.
#[inline]
fn add<const WORDS: usize>(sum: &mut [u16; WORDS], addend: [u16; WORDS]) -> bool {
    sum.iter_mut().zip(addend).fold(false, |carry, (word, addend)| {
        let (partial, first) = word.overflowing_add(addend);
        let (total, second) = partial.overflowing_add(carry.into());
        *word = total;
        first | second
    })
}

fn words<const WORDS: usize>(value: i64) -> [u16; WORDS] {
    std::array::from_fn(|word| (value >> (16 * word)) as u16)
}

/// A [`Dda`] whose remainder counts up from minus the denominator, so that the carry flag says
/// when to take an extra step.
pub struct Stepper<const WORDS: usize> {
    position: u16,
    whole: u16,
    remainder: [u16; WORDS],
    fraction: [u16; WORDS],
    minus_denominator: [u16; WORDS],
}

impl<const WORDS: usize> Stepper<WORDS> {
    pub fn new(walk: Dda) -> Self {
        Self {
            position: walk.position as u16,
            whole: walk.whole as u16,
            remainder: words(walk.remainder - walk.denominator),
            fraction: words(walk.fraction),
            minus_denominator: words(-walk.denominator),
        }
    }

    /// The current position; then a step.
    #[inline]
    pub fn advance(&mut self) -> u16 {
        let carry = add(&mut self.remainder, self.fraction);
        if carry {
            add(&mut self.remainder, self.minus_denominator);
        }
        let next = self.position.wrapping_add(self.whole).wrapping_add(carry.into());
        std::mem::replace(&mut self.position, next)
    }
}

/// A wrapping 16.16 texture coordinate: a word of fraction and a word of texels.
pub struct Coordinate {
    value: [u16; 2],
    step: [u16; 2],
    side: u16,
}

impl Coordinate {
    pub fn new(start: u32, axis: Axis) -> Self {
        Self {
            value: words(start.into()),
            step: words(axis.across.into()),
            side: (axis.period >> 16) as u16,
        }
    }

    /// The current texel; then a step along the row.
    #[inline]
    pub fn advance(&mut self) -> u16 {
        let texel = self.value[1];
        add(&mut self.value, self.step);
        self.value[1] = self.value[1].min(self.value[1].wrapping_sub(self.side));
        texel
    }
}
