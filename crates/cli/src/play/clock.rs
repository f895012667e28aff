use std::thread::sleep;
use std::time::{Duration, Instant};

/// Ticks at a fixed rate. Deadlines count from the start, so oversleeping never adds up.
pub struct Clock {
    tick: Duration,
    due: Instant,
}

impl Clock {
    pub fn start(ticks_a_second: u32) -> Self {
        let tick = Duration::from_secs(1) / ticks_a_second;
        Self { tick, due: Instant::now() + tick }
    }

    /// Sleeps until the next tick, and says how many have passed: more than one after a slow frame.
    pub fn wait(&mut self) -> u32 {
        sleep(self.due.saturating_duration_since(Instant::now()));
        let ticks = 1 + self.due.elapsed().div_duration_f64(self.tick) as u32;
        self.due += self.tick * ticks;
        ticks
    }
}
