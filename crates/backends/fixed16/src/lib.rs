//! Drawing as a 16-bit machine would: no floats, and inner loops on 16-bit words with explicit
//! carries. Its tables are core's, which come from integer arithmetic alone.
#![forbid(unsafe_code)]

mod words;

use texel13_core::seam::{AffineKernel, Band, Dda, RemapKernel, Slide, Strip, Walk};
use texel13_core::{Backend, Kernel, Table, Texture, View};
use words::{Coordinate, Stepper};

/// Inner loops on 16-bit words with explicit carries.
#[derive(Clone, Copy, Debug, Default)]
pub struct Fixed16;

impl Backend for Fixed16 {
    fn name(&self) -> &str {
        "fixed16"
    }

    fn own_kernels(&self) -> &[Kernel] {
        &[Kernel::Remap, Kernel::Stretch, Kernel::Walls, Kernel::Affine]
    }

    fn prepare_remap(&self, table: &Table) -> Box<dyn RemapKernel> {
        Box::new(WordTable(table.clone()))
    }

    fn prepare_affine(&self, texture: &Texture) -> Box<dyn AffineKernel> {
        Box::new(WordTexture(texture.clone()))
    }

    fn stretch(&self, mut band: Band, source: View, columns: Dda, rows: Dda) {
        if source.width() > usize::from(u16::MAX) {
            return self.base().stretch(band, source, columns, rows);
        }
        for (row, y) in band.rows().zip(rows.positions()) {
            pick(row.iter_mut(), source.row(y), columns);
        }
    }

    fn walls(&self, mut band: Band, strips: &[Strip]) {
        let stride = band.stride();
        for (x, strip) in strips.iter().enumerate().filter(|(_, strip)| !strip.rows.is_empty()) {
            let mut column = band.part(x..x + 1, strip.rows.clone());
            pick(column.bytes().iter_mut().step_by(stride), strip.texels, strip.walk);
        }
    }
}

/// The DDA, with as few words of remainder as its denominator needs.
fn pick<'a>(pixels: impl Iterator<Item = &'a mut u8>, source: &[u8], walk: Dda) {
    fn run<'a, const WORDS: usize>(
        pixels: impl Iterator<Item = &'a mut u8>,
        source: &[u8],
        walk: Dda,
    ) {
        let mut stepper = Stepper::<WORDS>::new(walk);
        pixels.for_each(|pixel| *pixel = source[usize::from(stepper.advance())]);
    }
    if walk.denominator <= u16::MAX.into() {
        run::<1>(pixels, source, walk)
    } else {
        run::<3>(pixels, source, walk)
    }
}

struct WordTable(Table);

impl RemapKernel for WordTable {
    fn draw(&self, mut band: Band, slide: Slide, x: usize, y: usize) {
        let offset = slide.offset.packed();
        for (row, y) in band.rows().zip(y..) {
            for (pixel, &entry) in row.iter_mut().zip(&self.0.row(y)[x..]) {
                // One addition slides both bytes. The column's carry into the row is taken back.
                let sum = entry.wrapping_add(offset);
                let carry = (sum ^ entry ^ offset) & 0x100;
                *pixel = slide.texels[usize::from(sum.wrapping_sub(carry))];
            }
        }
    }
}

struct WordTexture(Texture);

impl AffineKernel for WordTexture {
    fn draw(&self, mut band: Band, walk: &Walk) {
        let (texels, width) = (self.0.texels(), self.0.width());
        let [u_axis, v_axis] = walk.axes();
        for (row, (u, v)) in band.rows().zip(u_axis.row_starts().zip(v_axis.row_starts())) {
            let (mut u, mut v) = (Coordinate::new(u, u_axis), Coordinate::new(v, v_axis));
            for pixel in row {
                *pixel = texels[usize::from(v.advance()) * width + usize::from(u.advance())];
            }
        }
    }
}
