//! The gather backend.

use texel13_core::{Backend, Result, Simd};

/// The gather backend.
#[derive(Clone, Copy, Debug, Default)]
pub struct Gather;

impl Gather {
    /// Uses the best SIMD level of this CPU.
    pub fn new() -> Self {
        Self
    }

    /// Uses no SIMD level above `simd`.
    pub fn with_simd(simd: Simd) -> Result<Self> {
        simd.require().map(|_| Self)
    }
}

impl Backend for Gather {
    fn name(&self) -> &str {
        "gather"
    }
}
