/// A digital differential analyser: the positions `⌊(start + i·step) / denominator⌋`, found with
/// additions alone. It carries a remainder, so unlike a 16.16 step it never drifts.
///
/// ```
/// # use texel13_core::seam::Dda;
/// let five_to_three: Vec<_> = Dda::new(0, 5, 3).positions().take(3).collect();
/// assert_eq!(five_to_three, [0, 1, 3]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dda {
    /// The current position.
    pub position: i64,
    /// How far past it the exact value lies, from 0 to below the denominator.
    pub remainder: i64,
    /// Whole positions in a step, rounded down; negative when walking backward.
    pub whole: i64,
    /// The rest of a step, from 0 to below the denominator.
    pub fraction: i64,
    /// What `remainder` and `fraction` are parts of.
    pub denominator: i64,
}

impl Dda {
    /// Stays at position 0.
    pub const STILL: Self =
        Self { position: 0, remainder: 0, whole: 0, fraction: 0, denominator: 1 };

    /// Starts at `start / denominator`.
    ///
    /// # Panics
    /// If the denominator is 0.
    #[inline]
    pub fn new(start: i128, step: i64, denominator: i64) -> Self {
        let (position, remainder) = divide(start, denominator);
        let (whole, fraction) = divide(step.into(), denominator);
        Self { position, remainder, whole, fraction, denominator }
    }

    /// Takes one step.
    #[inline]
    pub fn advance(&mut self) {
        self.remainder += self.fraction;
        let carry = self.remainder >= self.denominator;
        self.remainder -= if carry { self.denominator } else { 0 };
        self.position += self.whole + i64::from(carry);
    }

    /// This walk after `steps` steps.
    #[inline]
    pub fn skip(self, steps: usize) -> Self {
        if steps == 0 {
            return self;
        }
        let parts = i128::from(self.remainder) + i128::from(self.fraction) * steps as i128;
        let (carries, remainder) = divide(parts, self.denominator);
        Self { position: self.position + self.whole * steps as i64 + carries, remainder, ..self }
    }

    /// The walk that visits every `n`th position of this one.
    #[inline]
    pub fn every(self, n: usize) -> Self {
        let step = Self { position: 0, remainder: 0, ..self }.skip(n);
        Self { whole: step.position, fraction: step.remainder, ..self }
    }

    /// The positions from the current one on, as indices.
    #[inline]
    pub fn positions(mut self) -> impl Iterator<Item = usize> {
        std::iter::repeat_with(move || {
            let position = self.position as usize;
            self.advance();
            position
        })
    }
}

/// The floored quotient and its remainder. Dividing 128 bits is slow and seldom needed.
#[inline]
fn divide(numerator: i128, denominator: i64) -> (i64, i64) {
    let quotient = match i64::try_from(numerator) {
        Ok(narrow) if (0..denominator).contains(&narrow) => 0,
        Ok(narrow) => narrow.div_euclid(denominator),
        Err(_) => numerator.div_euclid(denominator.into()) as i64,
    };
    (quotient, (numerator as i64).wrapping_sub(quotient.wrapping_mul(denominator)))
}
