//! Packed words in safe code: one `u16` of table per pixel, and several pixels per load and store.
#![forbid(unsafe_code)]

mod affine;
mod remap;

use texel13_core::seam::{AffineKernel, RemapKernel};
use texel13_core::{Backend, Kernel, Table, Texture};

/// One `u16` per pixel, several pixels per load and store, without SIMD.
#[derive(Clone, Copy, Debug, Default)]
pub struct Packed;

impl Backend for Packed {
    fn name(&self) -> &str {
        "packed"
    }

    fn own_kernels(&self) -> &[Kernel] {
        &[Kernel::Remap, Kernel::Affine]
    }

    fn prepare_remap(&self, table: &Table) -> Box<dyn RemapKernel> {
        Box::new(remap::Rolled::new(table))
    }

    fn prepare_affine(&self, texture: &Texture) -> Box<dyn AffineKernel> {
        affine::prepare(texture)
    }
}
