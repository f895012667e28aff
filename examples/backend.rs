//! A backend of one's own: checked against `scalar`, and then timed against ours.
//!
//! It takes the filters of `cargo xtask report`; `--help` lists them.
#![forbid(unsafe_code)]

use std::process::ExitCode;

use texel13::seam::{Band, RemapKernel, Slide};
use texel13::{Backend, Kernel, Table};
use texel13_conformance::Suite;

/// Remaps through a texture laid out 2×2, so that adding the offset never has to wrap. It inherits
/// every other kernel.
#[derive(Clone)]
struct Doubled;

impl Backend for Doubled {
    fn name(&self) -> &str {
        "doubled"
    }

    fn own_kernels(&self) -> &[Kernel] {
        &[Kernel::Remap]
    }

    fn prepare_remap(&self, table: &Table) -> Box<dyn RemapKernel> {
        let place = |&entry: &u16| u32::from(entry >> 8) * 512 + u32::from(entry & 255);
        let places = table.entries().iter().map(place).collect();
        Box::new(DoubledRemap { places, width: table.width(), texels: vec![0; 512 * 512] })
    }
}

struct DoubledRemap {
    /// Each pixel's texel in `texels`, before the offset.
    places: Vec<u32>,
    width: usize,
    texels: Vec<u8>,
}

impl RemapKernel for DoubledRemap {
    fn start(&mut self, slide: Slide) {
        let rows = slide.texels.chunks(256).cycle();
        for (doubled, row) in self.texels.chunks_mut(512).zip(rows) {
            doubled.chunks_mut(256).for_each(|half| half.copy_from_slice(row));
        }
    }

    fn draw(&self, mut band: Band, slide: Slide, x: usize, y: usize) {
        let slid =
            &self.texels[usize::from(slide.offset.row) * 512 + usize::from(slide.offset.column)..];
        for (row, places) in band.rows().zip(self.places.chunks(self.width).skip(y)) {
            for (pixel, &place) in row.iter_mut().zip(&places[x..]) {
                *pixel = slid[place as usize];
            }
        }
    }
}

// This one line makes `cargo test` run the whole suite.
#[cfg(test)]
texel13_conformance::enrol!(Doubled);

fn main() -> ExitCode {
    if let Err(failure) = Suite::of(&Doubled).run(texel13_conformance::Operation::Remap) {
        eprintln!("{failure}");
        return ExitCode::FAILURE;
    }
    eprintln!("doubled remaps byte for byte as scalar does");
    texel13_benches::main_with(&[&Doubled])
}
