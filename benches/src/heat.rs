use std::hint::black_box;
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use peakmem_alloc::{INSTRUMENTED_SYSTEM as HEAP, PeakMemAlloc, PeakMemAllocTrait};
use texel13::{Backend, Scalar};
use texel13_timing::{Entry, Kind, Memory, Role, Size};

use crate::catalogue::{Input, Workload};
use crate::{Canvas, Contender, Draw};

#[global_allocator]
static ALLOCATOR: &PeakMemAlloc<std::alloc::System> = &HEAP;

/// The frames that are checked before any is timed.
const CHECKED: [i64; 2] = [0, 77];

/// One workload at one size, with contestants whose bytes have been checked.
pub struct Heat {
    workload: Arc<Workload>,
    /// What the contestants read.
    pub input: Arc<Input>,
    /// What the contestants write.
    pub canvas: Canvas,
    /// The right output of each checked frame.
    pub expected: Vec<Vec<u8>>,
    /// Who takes part, and how each draws.
    pub contestants: Vec<(Entry, Draw)>,
}

impl Heat {
    /// Makes the input and the reference output.
    pub fn new(workload: &Arc<Workload>, input: Input) -> Result<Self> {
        let mut canvas = Canvas::new(input.size, workload.bytes_per_pixel);
        let expected = if workload.kind == Kind::File {
            vec![input.texture.texels().to_vec()]
        } else {
            let mut reference = (workload.prepare)(&input, &Scalar)?;
            let frames = CHECKED.map(|tick| canvas.show(&mut reference, tick).map(<[u8]>::to_vec));
            frames.into_iter().collect::<Result<_>>()?
        };
        let (workload, input) = (workload.clone(), Arc::new(input));
        Ok(Self { workload, input, canvas, expected, contestants: Vec::new() })
    }

    /// Enters those of `contenders` that this workload is for.
    pub fn enter_all(&mut self, contenders: &[Contender]) -> Result<()> {
        let entrants = self.workload.entrants(self.input.size, contenders);
        entrants.into_iter().try_for_each(|contender| self.enter(contender, Role::Backend))
    }

    /// Sets `contender` up, and fails if it draws one wrong byte.
    pub fn enter(&mut self, contender: &Contender, role: Role) -> Result<()> {
        let (workload, input) = (self.workload.clone(), self.input.clone());
        let (backend, label) = (contender.backend.clone(), workload.label(contender));
        HEAP.reset_peak_memory();
        let mut draw = (workload.prepare)(&input, &backend)?;
        let mut peaks = [0; CHECKED.len()];
        for (frame, peak) in peaks.iter_mut().enumerate().take(self.expected.len()) {
            self.check(&mut draw, frame)
                .with_context(|| format!("{label} fails {}/{}", workload.name, self.input.size))?;
            *peak = HEAP.get_peak_memory();
            HEAP.reset_peak_memory();
        }
        let mut entry = Entry { label: label.into(), role, ..Entry::default() };
        entry.threads = workload.threads.unwrap_or(backend.threads());
        entry.file_bytes = self.canvas.file_bytes;
        if workload.kind != Kind::File {
            entry.backend = contender.name.clone();
            entry.simd = backend.simd().to_string();
            entry.author = backend.author(workload.kernel).into();
            entry.memory = Some(Memory { peak: peaks[0], per_frame: peaks[1] });
        }
        if workload.kind == Kind::SetUp {
            draw = Box::new(move |_| (workload.prepare)(&input, &backend).map(drop));
        }
        self.contestants.push((entry, draw));
        Ok(())
    }

    /// Enters something whose output need not be ours: a floor, a peer or the plain operation.
    pub fn enter_unchecked(&mut self, label: &str, role: Role, draw: Draw) -> &mut Entry {
        let entry = Entry { label: label.into(), role, threads: 1, ..Entry::default() };
        self.contestants.push((entry, draw));
        &mut self.contestants.last_mut().expect("one was just added").0
    }

    /// Enters `memcpy` and `memset` of the output's size.
    pub fn enter_floors(&mut self) {
        let mut source = Canvas::new(self.input.size, self.workload.bytes_per_pixel);
        source.bytes().fill(1);
        let frames = self.workload.frames;
        let memcpy = move |canvas: &mut Canvas| {
            (0..frames).for_each(|_| black_box(canvas.bytes()).copy_from_slice(source.bytes()));
            Ok(())
        };
        let memset = move |canvas: &mut Canvas| {
            (0..frames).for_each(|_| black_box(canvas.bytes()).fill(7));
            Ok(())
        };
        self.enter_unchecked("memcpy", Role::Floor, Box::new(memcpy));
        self.enter_unchecked("memset", Role::Floor, Box::new(memset));
    }

    /// The nanoseconds that one contestant takes for `frames`.
    pub fn time(&mut self, contestant: usize, frames: u64) -> Result<f64> {
        let (_, draw) = self.contestants.get_mut(contestant).context("no such contestant")?;
        self.canvas.time(draw, frames)
    }

    fn check(&mut self, draw: &mut Draw, frame: usize) -> Result<()> {
        let (Size(width, _), expected) = (self.input.size, &self.expected[frame]);
        let drawn = self.canvas.show(draw, CHECKED[frame])?;
        if drawn == expected {
            return Ok(());
        }
        let at = drawn.iter().zip(expected).take_while(|(ours, right)| ours == right).count();
        let pixel = at / self.workload.bytes_per_pixel;
        let (x, y, tick) = (pixel % width, pixel / width, CHECKED[frame]);
        bail!(
            "wrong bytes: pixel ({x}, {y}) of frame {tick} is {}, not {}",
            drawn[at],
            expected[at]
        )
    }
}
