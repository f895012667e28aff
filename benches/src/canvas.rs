use std::hint::black_box;
use std::time::Instant;

use anyhow::Result;
use texel13::Frame;
use texel13_timing::Size;

/// A workload that is set up: each call draws one frame.
pub type Draw = Box<dyn FnMut(&mut Canvas) -> Result<()>>;

/// The one output buffer that all contestants of a case draw into, so that none has a luckier
/// address.
#[derive(Debug)]
pub struct Canvas {
    buffer: Vec<u8>,
    bytes: std::ops::Range<usize>,
    stride: usize,
    /// The frame's size in pixels.
    pub size: Size,
    /// The number of the frame to draw.
    pub tick: i64,
    /// Set while output is checked and not timed. A workload whose result is a value of its own
    /// copies it here only then.
    pub checking: bool,
    /// The length of the file that an encoder made while it was checked.
    pub file_bytes: Option<usize>,
}

impl Canvas {
    /// A blank canvas that starts on a cache line.
    pub fn new(size: Size, bytes_per_pixel: usize) -> Self {
        Self::laid_out(size, size.0 * bytes_per_pixel, 0)
    }

    /// A canvas of indices whose rows start at every alignment.
    pub fn unaligned(size: Size) -> Self {
        Self::laid_out(size, (size.0 + 100) | 1, 1)
    }

    fn laid_out(size: Size, stride: usize, offset: usize) -> Self {
        let buffer = vec![0; stride * size.1 + offset + 64];
        let start = buffer.as_ptr().align_offset(64) + offset;
        let bytes = start..start + stride * size.1;
        Self { buffer, bytes, stride, size, tick: 0, checking: false, file_bytes: None }
    }

    /// All of the output.
    pub fn bytes(&mut self) -> &mut [u8] {
        &mut self.buffer[self.bytes.clone()]
    }

    /// The output as indexed pixels.
    pub fn frame(&mut self) -> texel13::Result<Frame<'_>> {
        let (Size(width, height), stride) = (self.size, self.stride);
        Frame::over(self.bytes(), width, height, stride)
    }

    /// Draws the next frame.
    pub fn step(&mut self, draw: &mut Draw) -> Result<()> {
        self.tick += 1;
        draw(black_box(self))
    }

    /// The nanoseconds that drawing the first `frames` takes.
    pub fn time(&mut self, draw: &mut Draw, frames: u64) -> Result<f64> {
        self.tick = 0;
        let start = Instant::now();
        (0..frames).try_for_each(|_| self.step(draw))?;
        Ok(start.elapsed().as_nanos() as f64)
    }

    /// Draws frame `tick` over a pattern, which shows any pixel that is wrongly left alone.
    pub fn show(&mut self, draw: &mut Draw, tick: i64) -> Result<&[u8]> {
        fastrand::Rng::with_seed(7).fill(self.bytes());
        (self.tick, self.checking) = (tick, true);
        let drawn = draw(self);
        self.checking = false;
        drawn.map(|()| &*self.bytes())
    }
}
