//! Texture mapping without gathers.
//!
//! Neighbouring pixels show neighbouring texels. So a vector of pixels needs only a few small
//! *windows* of the texture, each one load, and a byte permute picks every pixel's texel from a
//! window at once. Each kernel is written once, over [`Permute`].
#![allow(unsafe_code, reason = "windows are loaded without bounds checks")]
#![cfg_attr(not(any(target_arch = "x86_64", target_arch = "aarch64")), allow(dead_code))]

mod affine;
mod block;
mod expand;
mod fetch;
mod passes;
mod pick;
mod ramp;
mod remap;
mod stretch;
mod strips;
mod walls;

use texel13_core::seam::{
    AffineKernel, Band, Colours, Dda, Plain, RemapKernel, Run, Strip, Texels,
};
use texel13_core::{Backend, Kernel, Result, Simd, Table, Texture, View};
use texel13_simd::Permute;

/// Byte permutes over small windows of the texture, with AVX-512 VBMI, AVX2 or NEON.
#[derive(Clone, Debug)]
pub struct Shuffle(Box<dyn Backend>);

impl Shuffle {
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
        Simd::Avx512 => avx512_kernels(texel13_simd::Avx512Vbmi::try_new()),
        #[cfg(target_arch = "x86_64")]
        Simd::Avx2 => boxed(texel13_simd::Avx2::try_new()),
        #[cfg(target_arch = "aarch64")]
        Simd::Neon => boxed(texel13_simd::Neon::try_new()),
        _ => None,
    }
}

/// AVX-512 without VBMI, as Skylake servers have it, permutes no more bytes than AVX2 does.
#[cfg(target_arch = "x86_64")]
fn avx512_kernels(vbmi: Option<texel13_simd::Avx512Vbmi>) -> Option<Box<dyn Backend>> {
    boxed(vbmi).or_else(|| kernels(Simd::Avx2))
}

fn boxed(simd: Option<impl Permute>) -> Option<Box<dyn Backend>> {
    Some(Box::new(Kernels(simd?)))
}

impl Default for Shuffle {
    fn default() -> Self {
        Self::new()
    }
}

impl Backend for Shuffle {
    fn name(&self) -> &str {
        "shuffle"
    }

    fn base(&self) -> &dyn Backend {
        &*self.0
    }

    fn own_kernels(&self) -> &[Kernel] {
        if self.simd() == Simd::None { &[] } else { self.0.own_kernels() }
    }
}

/// The kernels for one instruction set.
#[derive(Clone, Copy)]
struct Kernels<S>(S);

impl<S: Permute> Backend for Kernels<S> {
    fn name(&self) -> &str {
        "shuffle"
    }

    fn own_kernels(&self) -> &[Kernel] {
        &[Kernel::Remap, Kernel::Stretch, Kernel::Walls, Kernel::Affine, Kernel::LookUp]
    }

    fn simd(&self) -> Simd {
        S::LEVEL
    }

    fn prepare_remap(&self, table: &Table) -> Box<dyn RemapKernel> {
        remap::prepare(self.0, table)
    }

    fn prepare_affine(&self, texture: &Texture) -> Box<dyn AffineKernel> {
        Box::new(affine::Affine::new(self.0, texture))
    }

    fn stretch(&self, band: Band, source: View, columns: Dda, rows: Dda) {
        stretch::draw(self.0, band, source, columns, rows);
    }

    fn walls(&self, band: Band, strips: &[Strip]) {
        walls::draw(self.0, band, strips);
    }

    fn look_up(&self, band: Band, table: &[u8; 256]) {
        vectorized!(self.0, passes::look_up(self.0, band, table));
    }

    fn look_up_runs(&self, band: Band, runs: &[Run], table: &[u8; 256]) {
        vectorized!(self.0, passes::look_up_runs(self.0, band, runs, table));
    }

    fn expand(&self, band: Band, indices: View, colours: &Colours) {
        vectorized!(self.0, expand::draw(self.0, band, indices, colours));
    }

    fn stencil(&self, band: Band, values: View, keys: View, transparent: u8) {
        vectorized!(self.0, passes::stencil(self.0, band, values, keys, transparent));
    }

    fn blend(&self, band: Band, under: View, table: &Texels) {
        vectorized!(self.0, passes::blend(self.0, band, under, table));
    }
}

/// Evaluates an expression in a function of its own that is compiled for `simd`.
macro_rules! vectorized {
    ($simd:expr, $work:expr) => {
        texel13_simd::Token::run(
            $simd,
            #[inline(always)]
            || $work,
        )
    };
}
use vectorized;

#[cfg(all(test, target_arch = "x86_64"))]
#[test]
fn avx512_without_vbmi_runs_the_avx2_kernels() {
    assert_eq!(avx512_kernels(None).map(|kernels| kernels.simd()), Simd::Avx2.require().ok());
}
