//! Hardware gathers, with AVX2 or AVX-512, chosen at run time. Other CPUs have none, and run the
//! plain loops.
#![allow(unsafe_code, reason = "gathers take no bounds")]

#[cfg(target_arch = "x86_64")]
mod kernels;

use texel13_core::seam::Plain;
use texel13_core::{Backend, Kernel, Result, Simd};

/// Hardware gathers.
#[derive(Clone, Debug)]
pub struct Gather(Box<dyn Backend>);

impl Gather {
    /// Uses the best SIMD level of this CPU.
    pub fn new() -> Self {
        Self(kernels(Simd::best()).unwrap_or_else(|| Box::new(Plain)))
    }

    /// Uses no SIMD level above `simd`.
    pub fn with_simd(simd: Simd) -> Result<Self> {
        Ok(Self(kernels(simd.require()?).unwrap_or_else(|| Box::new(Plain))))
    }
}

fn kernels(simd: Simd) -> Option<Box<dyn Backend>> {
    match simd {
        #[cfg(target_arch = "x86_64")]
        Simd::Avx512 => Some(Box::new(kernels::Kernels(texel13_simd::Avx512::try_new()?))),
        #[cfg(target_arch = "x86_64")]
        Simd::Avx2 => Some(Box::new(kernels::Kernels(texel13_simd::Avx2::try_new()?))),
        _ => None,
    }
}

impl Default for Gather {
    fn default() -> Self {
        Self::new()
    }
}

impl Backend for Gather {
    fn name(&self) -> &str {
        "gather"
    }

    fn base(&self) -> &dyn Backend {
        &*self.0
    }

    fn own_kernels(&self) -> &[Kernel] {
        if self.simd() == Simd::None { &[] } else { self.0.own_kernels() }
    }
}
