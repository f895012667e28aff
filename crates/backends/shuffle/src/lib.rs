//! The shuffle backend.

use texel13_core::{Backend, Result, Simd};

/// The shuffle backend.
#[derive(Clone, Copy, Debug, Default)]
pub struct Shuffle;

impl Shuffle {
    /// Uses the best SIMD level of this CPU.
    pub fn new() -> Self {
        Self
    }

    /// Uses no SIMD level above `simd`.
    pub fn with_simd(simd: Simd) -> Result<Self> {
        simd.require().map(|_| Self)
    }
}

impl Backend for Shuffle {
    fn name(&self) -> &str {
        "shuffle"
    }
}
