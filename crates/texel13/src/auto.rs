use crate::{Backend, Result, Simd, backend_with};

/// The fastest compiled-in single-threaded kernel for each job, chosen by fixed rules.
///
/// ```
/// # use texel13::{Auto, Backend, Kernel, Simd};
/// println!("{} draws tunnels here", Auto::new().author(Kernel::Remap));
/// assert_eq!(Auto::with_simd(Simd::None)?.simd(), Simd::None);
/// # Ok::<(), texel13::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Auto {
    best: Box<dyn Backend>,
}

impl Auto {
    /// Uses the best SIMD level of this CPU.
    pub fn new() -> Self {
        Self::with_simd(Simd::best()).expect("the CPU has its best level")
    }

    /// Uses no SIMD level above `simd`.
    pub fn with_simd(simd: Simd) -> Result<Self> {
        simd.require()?;
        // Gathers lose to `packed` on many CPUs, so they are used only when it is left out.
        let ranking = ["shuffle", "packed", "gather", "fixed16"];
        let mut built = ranking.into_iter().flat_map(|name| backend_with(name, simd));
        let best = built.find(|backend| !backend.own_kernels().is_empty());
        Ok(Self { best: best.unwrap_or_else(|| Box::new(crate::Scalar)) })
    }
}

impl Default for Auto {
    fn default() -> Self {
        Self::new()
    }
}

impl Backend for Auto {
    fn name(&self) -> &str {
        "auto"
    }

    fn base(&self) -> &dyn Backend {
        &*self.best
    }
}
