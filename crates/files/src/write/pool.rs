use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver};

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::Result;

/// However many cores there are, the frames that wait for them take no more than this.
const MOST_BYTES_WAITING: usize = 256 << 20;

/// Encodes frames on all cores, and hands the results back in order.
///
/// The threads are its own: in a shared pool they would hold up drawing, and a caller inside
/// that pool could wait on itself.
pub(super) struct Pool {
    threads: ThreadPool,
    pending: VecDeque<Receiver<Result<Vec<u8>>>>,
}

impl Pool {
    pub fn new() -> Result<Self> {
        let threads = ThreadPoolBuilder::new().build().map_err(std::io::Error::other)?;
        Ok(Self { threads, pending: VecDeque::new() })
    }

    pub fn start(&mut self, encode: impl FnOnce() -> Result<Vec<u8>> + Send + 'static) {
        let (sender, receiver) = mpsc::sync_channel(1);
        // Nobody is listening if the recording was dropped.
        self.threads.spawn_fifo(move || drop(sender.send(encode())));
        self.pending.push_back(receiver);
    }

    /// Whether there are enough frames of this size to keep every core busy.
    pub fn is_full(&self, frame_bytes: usize) -> bool {
        let enough = 4 * self.threads.current_num_threads();
        self.pending.len() > enough.min(MOST_BYTES_WAITING / frame_bytes)
    }

    /// Waits for the oldest frame, if there is one.
    pub fn oldest(&mut self) -> Option<Result<Vec<u8>>> {
        Some(self.pending.pop_front()?.recv().expect("every job sends its result"))
    }
}
