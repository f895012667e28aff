use serde::{Deserialize, Serialize};

/// A median with its 95% confidence interval, which assumes no distribution.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Estimate {
    /// The median.
    pub median: f64,
    /// The interval's lower end.
    pub low: f64,
    /// The interval's upper end.
    pub high: f64,
}

/// How one contestant stands against another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It takes less time.
    Faster,
    /// The difference is inside the noise.
    Tie,
    /// It takes more time.
    Slower,
}

impl Estimate {
    /// The median of `samples`. With fewer than six the interval is their range, and covers less
    /// than 95%.
    ///
    /// # Panics
    /// If there are none.
    pub fn of(samples: impl IntoIterator<Item = f64>) -> Self {
        let mut sorted: Vec<_> = samples.into_iter().collect();
        sorted.sort_by(f64::total_cmp);
        let (last, outside) = (sorted.len() - 1, outside_interval(sorted.len()));
        let median = sorted[last / 2].midpoint(sorted[last.div_ceil(2)]);
        Self { median, low: sorted[outside], high: sorted[last - outside] }
    }

    /// The median of the ratios within each round, from which the machine's drift cancels.
    pub fn ratio(numerators: &[f64], denominators: &[f64]) -> Self {
        Self::of(numerators.iter().zip(denominators).map(|(above, below)| above / below))
    }

    /// Judges a ratio of times. It is a tie if its interval holds 1 or it is within `noise` of 1.
    pub fn verdict(&self, noise: f64) -> Verdict {
        if self.low > 1.0 && self.median > 1.0 + noise {
            Verdict::Slower
        } else if self.high < 1.0 && 1.0 / self.median > 1.0 + noise {
            Verdict::Faster
        } else {
            Verdict::Tie
        }
    }
}

/// How many of `count` sorted samples the interval leaves out at each end. Each sample falls below
/// the true median like a tossed coin, so this is the binomial distribution's 2.5% tail.
fn outside_interval(count: usize) -> usize {
    let (mut log_chance, mut tail) = (count as f64 * 0.5f64.ln(), 0.0);
    let within_tail = |&below: &usize| {
        tail += log_chance.exp();
        log_chance += ((count - below) as f64 / (below + 1) as f64).ln();
        tail <= 0.025
    };
    (0..count).take_while(within_tail).last().unwrap_or(0)
}

/// The average of ratios.
pub fn geometric_mean(ratios: &[f64]) -> f64 {
    (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn intervals_have_the_ranks_of_the_sign_test() {
        for (count, low, high) in [(1, 1, 1), (6, 1, 6), (9, 2, 8), (21, 6, 16), (100, 40, 61)] {
            let median = f64::from(count + 1) / 2.0;
            let expected = Estimate { median, low: low.into(), high: high.into() };
            assert_eq!(Estimate::of((1..=count).rev().map(f64::from)), expected);
        }
    }

    #[test]
    fn a_difference_must_be_both_certain_and_above_the_noise() {
        let verdict = |low, median, high| Estimate { median, low, high }.verdict(0.05);
        assert_eq!(verdict(1.1, 1.2, 1.3), Verdict::Slower);
        assert_eq!(verdict(0.7, 0.8, 0.9), Verdict::Faster);
        assert_eq!(verdict(0.9, 1.2, 1.3), Verdict::Tie);
        assert_eq!(verdict(1.01, 1.02, 1.03), Verdict::Tie);
        assert_eq!(verdict(0.96, 0.97, 0.98), Verdict::Tie);
    }
}
