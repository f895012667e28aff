use anyhow::Result;
use texel13::{Backend, Kernel};
use texel13_timing::{Effort, Size};

use super::{Art, FULL_HD, HD, Input, Source, VGA};
use crate::{Contender, Draw};

type Prepare = dyn Fn(&Input, &dyn Backend) -> Result<Draw> + Send + Sync;

/// Which part of a workload is timed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Drawing a frame, on every backend.
    Draw,
    /// Setting up, on every backend. The bytes are checked by drawing with the result.
    SetUp,
    /// Reading or writing a file, in which no backend has a part. It must give back its texture.
    File,
}

/// An operation, with everything that the benchmarks need to know of it.
pub struct Workload {
    /// Its name in filters and results.
    pub name: String,
    /// What it does, in a line.
    pub about: String,
    /// What is timed.
    pub kind: Kind,
    /// The kernel whose author the report names.
    pub kernel: Kernel,
    /// Its own sizes, each with the least effort that includes it.
    pub sizes: Vec<(Size, Effort)>,
    /// What it reads.
    pub source: Source,
    /// 1 for indices, 4 for colours.
    pub bytes_per_pixel: usize,
    /// The frames in one timed call.
    pub frames: usize,
    /// The threads that it uses, if the backend does not decide.
    pub threads: Option<usize>,
    /// The operation that this one adds a feature to, and is timed beside.
    pub plain: Option<&'static str>,
    /// Whether its large sizes are timed on every thread count.
    pub scales: bool,
    /// Keeps a slow workload from taking over the run.
    pub most_rounds: usize,
    /// Sets it up for a backend.
    pub prepare: Box<Prepare>,
}

impl Workload {
    /// A workload that draws indices from a 256×256 texture, at 320×200 and 1080p.
    pub(super) fn new(
        name: impl Into<String>,
        about: impl Into<String>,
        kernel: Kernel,
        prepare: impl Fn(&Input, &dyn Backend) -> Result<Draw> + Send + Sync + 'static,
    ) -> Self {
        Self {
            name: name.into(),
            about: about.into(),
            kind: Kind::Draw,
            kernel,
            sizes: vec![(VGA, Effort::Quick), (FULL_HD, Effort::Quick)],
            source: Source::Texture(Size(256, 256)),
            bytes_per_pixel: 1,
            frames: 1,
            threads: None,
            plain: None,
            scales: false,
            most_rounds: usize::MAX,
            prepare: Box::new(prepare),
        }
    }

    /// Adds sizes.
    pub(super) fn also_at(mut self, effort: Effort, sizes: &[Size]) -> Self {
        self.sizes.extend(sizes.iter().map(|&size| (size, effort)));
        self
    }

    /// Replaces the sizes.
    pub(super) fn at(self, effort: Effort, sizes: &[Size]) -> Self {
        Self { sizes: Vec::new(), ..self }.also_at(effort, sizes)
    }

    pub(super) fn reading(self, source: Source) -> Self {
        Self { source, ..self }
    }

    /// Times it beside the operation that it adds to. A quick run takes only the small size.
    pub(super) fn beside(self, plain: &'static str) -> Self {
        let sized = self.at(Effort::Quick, &[VGA]).also_at(Effort::Full, &[FULL_HD]);
        Self { plain: Some(plain), ..sized }
    }

    pub(super) fn on_every_thread_count(self) -> Self {
        Self { scales: true, ..self }
    }

    /// Times setting up in place of drawing.
    pub(super) fn set_up(self) -> Self {
        Self { kind: Kind::SetUp, most_rounds: 9, ..self }
    }

    /// Makes what it reads at one size.
    pub fn input(&self, size: Size, art: &Art) -> Result<Input> {
        Input::new(size, self.source, art)
    }

    /// The pixels in one timed call.
    pub fn pixels(&self, size: Size) -> u64 {
        (size.pixels() * self.frames) as u64
    }

    /// Those of `all` that are worth running at this size. The first is `scalar`.
    pub fn entrants<'a>(&self, size: Size, all: &'a [Contender]) -> Vec<&'a Contender> {
        let scales = self.scales && size.pixels() >= HD.pixels();
        let count = if self.kind == Kind::File { 1 } else { all.len() };
        all[..count].iter().filter(|contender| scales || !contender.for_scaling).collect()
    }

    /// What an entrant is called in this workload.
    pub fn label<'a>(&self, contender: &'a Contender) -> &'a str {
        if self.kind == Kind::File { "texel13" } else { &contender.label }
    }
}
