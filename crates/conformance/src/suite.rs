use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};

use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRunner};
use texel13_core::{Backend, Kernel, Simd, seam};
use texel13_scalar::Scalar;

use crate::cases::{self, Case};
use crate::inputs::Canvas;

/// Kernels change method with the size of the frame. Each of these screens gets one case for every
/// so many small ones.
const SCREENS: [((usize, usize), u32); 5] = [
    ((400, 300), 16),
    ((640, 480), 32),
    ((1280, 720), 64),
    ((1920, 1080), 64),
    ((3840, 2160), 256),
];

/// A kind of drawing call. Each is tried plain, and with transparency, light, blending and a clip.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    /// Building tunnel and feedback tables.
    Tables,
    /// Drawing through smooth, scattered and mixed tables, whole or by window.
    Remap,
    /// Stretching at any ratio, flipped and clipped.
    Stretch,
    /// Wall columns of any height.
    Walls,
    /// A wrapping affine map over the whole frame.
    Affine,
    /// Rotated sprites.
    Sprites,
    /// Lists of spans.
    Spans,
    /// Flat and projected polygons.
    Polygons,
    /// The ground plane.
    Ground,
    /// Palette expansion.
    Expand,
}

impl Operation {
    /// Every operation.
    pub const ALL: [Self; 10] = [
        Self::Tables,
        Self::Remap,
        Self::Stretch,
        Self::Walls,
        Self::Affine,
        Self::Sprites,
        Self::Spans,
        Self::Polygons,
        Self::Ground,
        Self::Expand,
    ];
}

/// A backend that differs from `scalar`: which, where, and the smallest case found.
#[derive(thiserror::Error)]
#[error("{operation:?}: {details}")]
pub struct Failure {
    /// What was being drawn.
    pub operation: Operation,
    details: String,
}

/// A test that returns an error shows it this way.
impl fmt::Debug for Failure {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

/// Backends to check. Displaying it lists them, and the SIMD levels that this CPU has.
///
/// ```
/// # use texel13_core::seam::Plain as MyBackend;
/// use texel13_conformance::{Operation, Suite};
/// Suite::of(&MyBackend).run(Operation::Stretch)?;
/// # Ok::<(), texel13_conformance::Failure>(())
/// ```
#[derive(Debug)]
pub struct Suite {
    backends: Vec<Box<dyn Backend>>,
    config: ProptestConfig,
}

impl Suite {
    /// A suite for one backend.
    pub fn of(backend: &dyn Backend) -> Self {
        Self::of_all([seam::clone_box(backend)])
    }

    /// A suite that gives several backends the same cases.
    ///
    /// # Panics
    /// If there are none, since that would pass without checking anything.
    pub fn of_all(backends: impl IntoIterator<Item = Box<dyn Backend>>) -> Self {
        let backends = Vec::from_iter(backends);
        assert!(!backends.is_empty(), "no backend is enrolled");
        let mut config = ProptestConfig { failure_persistence: None, ..Default::default() };
        if config.rng_seed == RngSeed::Random {
            config.rng_seed = RngSeed::Fixed(13);
        }
        Self { backends, config }
    }

    /// Sets the number of cases for each operation, in place of `PROPTEST_CASES` or 256.
    pub fn with_cases(mut self, cases: u32) -> Self {
        self.config.cases = cases;
        self
    }

    /// Checks one operation, on frames from 1×1 up.
    pub fn run(&self, operation: Operation) -> Result<(), Failure> {
        self.run_on(operation, Canvas::small().boxed(), self.config.clone())
    }

    /// Checks one operation on a few frames of each size up to 3840×2160.
    pub fn run_large(&self, operation: Operation) -> Result<(), Failure> {
        SCREENS.into_iter().try_for_each(|(size, share)| {
            let cases = self.config.cases / share;
            let config = ProptestConfig { cases, max_shrink_iters: 32, ..self.config.clone() };
            self.run_on(operation, Canvas::screen(size).boxed(), config)
        })
    }

    /// Checks every operation, on small frames and large.
    pub fn run_all(&self) -> Result<(), Failure> {
        Operation::ALL.into_iter().try_for_each(|operation| self.run(operation))?;
        Operation::ALL.into_iter().try_for_each(|operation| self.run_large(operation))
    }

    fn run_on(
        &self,
        operation: Operation,
        canvases: BoxedStrategy<Canvas>,
        config: ProptestConfig,
    ) -> Result<(), Failure> {
        let cases = canvases.prop_flat_map(move |canvas| cases::on(operation, canvas));
        let outcome = TestRunner::new(config).run(&cases, |case| self.compare(&*case));
        outcome.map_err(|error| Failure { operation, details: error.to_string() })
    }

    fn compare(&self, case: &dyn Case) -> Result<(), TestCaseError> {
        let job = case.job()?;
        let expected = job(&Scalar)?;
        for backend in &self.backends {
            let fail = |what: &str| TestCaseError::fail(format!("{} {what}", label(&**backend)));
            let actual = catch_unwind(AssertUnwindSafe(|| job(&**backend)));
            let actual = actual.map_err(|_| fail("panicked"))??;
            for (call, (actual, expected)) in (1..).zip(actual.iter().zip(&expected)) {
                if let Some(difference) = actual.difference(expected) {
                    return Err(fail(&format!("differs from scalar in call {call}: {difference}")));
                }
            }
        }
        Ok(())
    }
}

/// Tells apart the same wrapper around different backends.
fn label(backend: &dyn Backend) -> String {
    let mut authors = Kernel::ALL.map(|kernel| backend.author(kernel)).to_vec();
    authors.sort_unstable();
    authors.dedup();
    format!("{backend:?} [kernels: {}]", authors.join(", "))
}

impl fmt::Display for Suite {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let levels: Vec<_> = Simd::available().map(Simd::name).collect();
        let (levels, cases) = (levels.join(", "), self.config.cases);
        write!(formatter, "SIMD levels of this CPU: {levels}. {cases} cases an operation, on:")?;
        self.backends.iter().try_for_each(|backend| write!(formatter, "\n  {}", label(&**backend)))
    }
}
