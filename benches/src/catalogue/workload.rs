use std::sync::Arc;

use anyhow::Result;
use texel13::seam::clone_box;
use texel13::{Backend, Kernel};
use texel13_timing::{Effort, Kind, Size};

use super::{Art, FULL_HD, HD, Input, Source, VGA};
use crate::{Canvas, Contender, Draw};

type Prepare = dyn Fn(&Input, &dyn Backend) -> Result<Draw> + Send + Sync;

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
    /// The size at which its instructions are counted, if they are.
    pub counted_at: Option<Size>,
    /// What it reads.
    pub source: Source,
    /// Whether it draws the scenes' art, whatever it is given.
    pub own_art: bool,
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
            counted_at: Some(VGA),
            source: Source::Texture(Size(256, 256)),
            own_art: false,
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

    /// Adds sizes that no tile divides, each with a round size to hold it against.
    pub(super) fn also_at_odd_sizes(self) -> Self {
        self.also_at(Effort::Long, Size::ODD_AND_ROUND.as_flattened())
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

    pub(super) fn of_frames(self, frames: usize) -> Self {
        Self { frames, ..self }
    }

    pub(super) fn on_every_thread_count(self) -> Self {
        Self { scales: true, ..self }
    }

    /// Times setting up in place of drawing.
    pub(super) fn set_up(self) -> Self {
        Self { kind: Kind::SetUp, most_rounds: 9, ..self }
    }

    /// Sets up again for every frame, as a program that draws only one does.
    pub(super) fn cold(self) -> Self {
        let warm: Arc<Prepare> = self.prepare.into();
        let prepare = move |input: &Input, backend: &dyn Backend| -> Result<Draw> {
            let (warm, input, backend) = (warm.clone(), input.clone(), clone_box(backend));
            Ok(Box::new(move |canvas| warm(&input, &*backend)?(canvas)))
        };
        Self { prepare: Box::new(prepare), most_rounds: 9, ..self }
    }

    /// Draws at an odd address with a wide, odd stride, beside the aligned `plain`.
    pub(super) fn unaligned(self, plain: &'static str) -> Self {
        let aligned = self.prepare;
        let prepare = move |input: &Input, backend: &dyn Backend| -> Result<Draw> {
            let (mut draw, mut skewed) = (aligned(input, backend)?, Canvas::unaligned(input.size));
            Ok(Box::new(move |canvas| {
                skewed.tick = canvas.tick;
                draw(&mut skewed)?;
                if canvas.checking {
                    canvas.bytes().copy_from_slice(&skewed.frame()?.view().to_vec());
                }
                Ok(())
            }))
        };
        Self { prepare: Box::new(prepare), plain: Some(plain), ..self }
            .at(Effort::Long, &[VGA, FULL_HD])
    }

    /// Makes what it reads at one size.
    pub fn input(&self, size: Size, art: &Art) -> Result<Input> {
        let texture = match self.source {
            Source::Texture(size) => art.at(size)?,
            Source::Frame => art.at(size)?,
            Source::File(make) => return make(size, art),
        };
        Ok(Input::new(size, texture, art.palette.clone()))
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
