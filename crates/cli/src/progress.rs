//! Looking after the user during a long render: a progress bar, and Ctrl-C.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};
use signal_hook::consts::{SIGINT, SIGTERM};

/// A render that is over by then shows no bar.
const PATIENCE: Duration = Duration::from_millis(500);

/// A bar on standard error, if that is a terminal.
pub struct Progress {
    bar: ProgressBar,
    waiting: bool,
}

impl Progress {
    pub fn new(frames: u64, wanted: bool) -> Self {
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} frames, {eta} left");
        let bar = ProgressBar::with_draw_target(Some(frames), ProgressDrawTarget::hidden())
            .with_style(style.expect("the template is valid"))
            .with_finish(ProgressFinish::AndClear);
        Self { bar, waiting: wanted }
    }

    pub fn count_frame(&mut self) {
        self.bar.inc(1);
        if self.waiting && self.bar.elapsed() > PATIENCE {
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
            self.waiting = false;
        }
    }
}

/// Holds back Ctrl-C and `kill`, so that an unfinished file can be removed first.
#[derive(Default)]
pub struct Interruption(Arc<AtomicUsize>);

impl Interruption {
    pub fn hold_back(&self) -> io::Result<()> {
        [SIGINT, SIGTERM].into_iter().try_for_each(|signal| {
            signal_hook::flag::register_usize(signal, self.0.clone(), signal as usize).map(drop)
        })
    }

    pub fn is_pending(&self) -> bool {
        self.0.load(Ordering::Relaxed) != 0
    }

    /// Ends the program as a signal that was held back would have.
    pub fn let_through(&self) -> io::Result<()> {
        match self.0.load(Ordering::Relaxed) {
            0 => Ok(()),
            signal => signal_hook::low_level::emulate_default_handler(signal as i32),
        }
    }
}
