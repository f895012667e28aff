//! Bands of rows on a rayon pool, around any backend.
#![forbid(unsafe_code)]

use std::sync::{Arc, Mutex};

use rayon::{Scope, ThreadPool, ThreadPoolBuilder};
use texel13_core::seam::Band;
use texel13_core::{Backend, Error, Kernel, Result, Simd};

/// Splits large frames among threads. The backend that it wraps does the drawing.
///
/// ```
/// # use texel13_rayon::Rayon;
/// # use texel13_core::{Backend, seam::Plain as Packed};
/// assert_eq!(Rayon::new(&Packed).with_threads(3)?.threads(), 3);
/// # Ok::<(), texel13_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Rayon {
    inner: Box<dyn Backend>,
    /// `None` for whichever pool is current.
    pool: Option<Arc<ThreadPool>>,
    threads: Option<usize>,
    /// `None` to go by the kernel.
    pixels_per_thread: Option<usize>,
}

impl Rayon {
    /// The most threads that can be asked for.
    pub const MAX_THREADS: usize = 1024;

    /// Wraps `inner`, on the caller's pool or else rayon's global one.
    pub fn new(inner: &dyn Backend) -> Self {
        Self {
            inner: texel13_core::seam::clone_box(inner),
            pool: None,
            threads: None,
            pixels_per_thread: None,
        }
    }

    /// Draws with this many threads, the caller's among them, on a pool of its own.
    pub fn with_threads(self, threads: usize) -> Result<Self> {
        if !(1..=Self::MAX_THREADS).contains(&threads) {
            let (what, valid) = ("the number of threads", "from 1 to 1024");
            return Err(Error::Number { what, value: threads as f64, valid });
        }
        let helpers =
            (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads - 1).build());
        let pool = helpers.transpose().map_err(|error| Error::Threads(error.to_string()))?;
        Ok(Self { pool: pool.map(Arc::new), threads: Some(threads), ..self })
    }

    /// Sets how many pixels repay one more thread. Frames with fewer than twice as many stay on the
    /// caller's; with 0, every frame is cut into bands, even for one thread.
    pub fn with_pixels_per_thread(self, pixels_per_thread: usize) -> Self {
        Self { pixels_per_thread: Some(pixels_per_thread), ..self }
    }

    /// Waking a thread takes tens of microseconds, in which vector code draws a great deal.
    fn pixels_per_thread(&self, kernel: Kernel) -> usize {
        self.pixels_per_thread.unwrap_or_else(|| match kernel {
            _ if self.inner.simd() == Simd::None => 1 << 18,
            Kernel::Affine => 3 << 18,
            _ => 8 << 18,
        })
    }
}

impl Backend for Rayon {
    fn name(&self) -> &str {
        "rayon"
    }

    fn base(&self) -> &dyn Backend {
        &*self.inner
    }

    fn threads(&self) -> usize {
        self.threads.unwrap_or_else(rayon::current_num_threads)
    }

    fn split(&self, kernel: Kernel, band: Band, draw: &(dyn Fn(usize, Band) + Sync)) {
        let worthwhile = (band.width() * band.height()).checked_div(self.pixels_per_thread(kernel));
        if worthwhile.is_some_and(|threads| threads < 2 || self.threads() < 2) {
            return draw(0, band);
        }
        let threads = self.threads().min(worthwhile.unwrap_or(usize::MAX));
        // A band for each thread: more would repeat a kernel's set-up, and move rows between caches.
        // The caller draws too, and takes any band whose thread is slow to wake. Bands start on a
        // multiple of the kernels' tile height.
        let rows = band.height().div_ceil(threads).next_multiple_of(4);
        let queue = Mutex::new(band.into_bands(rows));
        let work = || {
            while let Some((top, band)) = queue.lock().ok().and_then(|mut queue| queue.next()) {
                draw(top, band);
            }
        };
        match &self.pool {
            Some(pool) => pool.in_place_scope(|scope| share(scope, threads, &work)),
            None => rayon::in_place_scope(|scope| share(scope, threads, &work)),
        }
    }
}

fn share<'a>(scope: &Scope<'a>, threads: usize, work: &'a (impl Fn() + Sync)) {
    (1..threads).for_each(|_| scope.spawn(|_| work()));
    work();
}
