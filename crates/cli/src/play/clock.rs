use std::time::{Duration, Instant};

/// Ticks at a fixed rate. Deadlines count from the start, so oversleeping never adds up.
pub struct Clock {
    tick: Duration,
    due: Instant,
}

impl Clock {
    pub fn start(ticks_a_second: u32, now: Instant) -> Self {
        let tick = Duration::from_secs(1) / ticks_a_second;
        Self { tick, due: now + tick }
    }

    /// When the next tick falls.
    pub fn due(&self) -> Instant {
        self.due
    }

    /// The ticks since the last call: more than one after a slow frame.
    pub fn take_ticks(&mut self, now: Instant) -> u32 {
        let late = now.checked_duration_since(self.due);
        let ticks = late.map_or(0, |late| 1 + late.div_duration_f64(self.tick) as u32);
        self.due += self.tick * ticks;
        ticks
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rate_does_not_depend_on_how_often_it_is_read() {
        for milliseconds in [1, 16, 40, 1000] {
            let start = Instant::now();
            let mut clock = Clock::start(70, start);
            let times = (0..=10_000).step_by(milliseconds).map(Duration::from_millis);
            assert_eq!(times.map(|time| clock.take_ticks(start + time)).sum::<u32>(), 700);
        }
    }
}
