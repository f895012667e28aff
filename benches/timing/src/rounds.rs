use anyhow::Result;

/// Frames slower than this many nanoseconds are not worth warming the caches for.
const SLOW: f64 = 20e6;

/// A plan for timing several contestants in turns, so that a busy moment falls on all alike.
#[derive(Clone, Copy, Debug)]
pub struct Rounds {
    /// How many turns each contestant gets.
    pub count: usize,
    /// How long a turn lasts, in nanoseconds. It holds at least one frame.
    pub turn_ns: f64,
}

impl Rounds {
    /// For each contestant, its nanoseconds per frame in each round. `time(contestant, frames)`
    /// runs that many frames and returns the nanoseconds that they took.
    pub fn run(
        &self,
        contestants: usize,
        mut time: impl FnMut(usize, u64) -> Result<f64>,
    ) -> Result<Vec<Vec<f64>>> {
        let mut costs = Vec::new();
        for contestant in 0..contestants {
            let cold = time(contestant, 1)?;
            costs.push(if cold > SLOW { cold } else { cold.min(time(contestant, 1)?) });
        }
        let mut samples = vec![Vec::new(); contestants];
        let mut order: Vec<_> = (0..contestants).collect();
        let mut random = fastrand::Rng::with_seed(13);
        for _ in 0..self.count {
            // Nobody always follows the same neighbour, whose leavings are in the caches.
            random.shuffle(&mut order);
            for &contestant in &order {
                let frames = ((self.turn_ns / costs[contestant].max(100.0)) as u64).max(1);
                if costs[contestant] < SLOW {
                    time(contestant, frames.div_ceil(4))?;
                }
                samples[contestant].push((time(contestant, frames)? / frames as f64).round());
            }
        }
        Ok(samples)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Estimate;

    #[test]
    fn a_machine_that_slows_down_leaves_the_ratio_alone() {
        let mut calls = 0.0;
        let time = |contestant: usize, frames: u64| {
            calls += 1.0;
            Ok([1e4, 2e4][contestant] * frames as f64 * (1.0 + calls / 100.0))
        };
        let samples = Rounds { count: 21, turn_ns: 1e6 }.run(2, time).unwrap();
        assert!(samples[0][20] > 1.5 * samples[0][0]);
        let ratio = Estimate::ratio(&samples[1], &samples[0]).median;
        assert!((ratio - 2.0).abs() < 0.04, "{ratio}");
    }
}
