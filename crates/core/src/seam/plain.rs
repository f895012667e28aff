//! The plain loops: one pixel at a time, in safe code. They define every kernel's bytes and are
//! the baseline of every speed-up, so they are neither tuned nor slowed.

use super::{
    AffineKernel, Backend, Band, Colours, Dda, Kernel, RemapKernel, Run, Simd, Slide, Strip,
    Texels, Walk,
};
use crate::{Polar, Table, Texture, View};

/// The plain loops, which every backend falls back on.
#[derive(Clone, Copy, Debug)]
pub struct Plain;

impl Backend for Plain {
    fn name(&self) -> &str {
        "plain"
    }

    fn own_kernels(&self) -> &[Kernel] {
        &Kernel::ALL
    }

    fn simd(&self) -> Simd {
        Simd::None
    }

    fn threads(&self) -> usize {
        1
    }

    fn split(&self, _: Kernel, band: Band, draw: &(dyn Fn(usize, Band) + Sync)) {
        draw(0, band);
    }

    fn table(&self, polar: &Polar) -> Table {
        polar.table()
    }

    fn prepare_remap(&self, table: &Table) -> Box<dyn RemapKernel> {
        let entries = table.entries().iter();
        let (rows, columns) = entries.map(|&entry| ((entry >> 8) as u8, entry as u8)).unzip();
        Box::new(ByteTables { rows, columns, width: table.width() })
    }

    fn prepare_affine(&self, texture: &Texture) -> Box<dyn AffineKernel> {
        Box::new(texture.clone())
    }

    fn stretch(&self, mut band: Band, source: View, columns: Dda, rows: Dda) {
        for (row, y) in band.rows().zip(rows.positions()) {
            let source = source.row(y);
            for (pixel, x) in row.iter_mut().zip(columns.positions()) {
                *pixel = source[x];
            }
        }
    }

    fn walls(&self, mut band: Band, strips: &[Strip]) {
        let stride = band.stride();
        let pixels = band.bytes();
        for (x, strip) in strips.iter().enumerate() {
            for (y, texel) in strip.rows.clone().zip(strip.walk.positions()) {
                pixels[y * stride + x] = strip.texels[texel];
            }
        }
    }

    fn look_up(&self, mut band: Band, table: &[u8; 256]) {
        for row in band.rows() {
            row.iter_mut().for_each(|pixel| *pixel = table[usize::from(*pixel)]);
        }
    }

    fn look_up_runs(&self, mut band: Band, runs: &[Run], table: &[u8; 256]) {
        for (row, run) in band.rows().zip(runs).filter(|(_, run)| !run.is_empty()) {
            self.look_up(Band::of_row(&mut row[run.start.into()..run.end.into()]), table);
        }
    }

    fn expand(&self, mut band: Band, indices: View, colours: &Colours) {
        fn expand_row<const BYTES: usize>(row: &mut [u8], indices: &[u8], colours: &Colours) {
            for (pixel, &index) in row.as_chunks_mut::<BYTES>().0.iter_mut().zip(indices) {
                pixel.copy_from_slice(&colours.entries[usize::from(index)][..BYTES]);
            }
        }
        let expand = if colours.bytes_per_pixel == 3 { expand_row::<3> } else { expand_row::<4> };
        band.rows().zip(indices.rows()).for_each(|(row, indices)| expand(row, indices, colours));
    }

    fn stencil(&self, mut band: Band, values: View, keys: View, transparent: u8) {
        for ((row, values), keys) in band.rows().zip(values.rows()).zip(keys.rows()) {
            for ((pixel, &value), &key) in row.iter_mut().zip(values).zip(keys) {
                *pixel = if key == transparent { *pixel } else { value };
            }
        }
    }

    fn blend(&self, mut band: Band, under: View, table: &Texels) {
        for (row, under) in band.rows().zip(under.rows()) {
            for (pixel, &under) in row.iter_mut().zip(under) {
                *pixel = table[usize::from(*pixel) << 8 | usize::from(under)];
            }
        }
    }
}

/// The original's two tables: a byte of radius and a byte of angle for each pixel.
struct ByteTables {
    rows: Vec<u8>,
    columns: Vec<u8>,
    width: usize,
}

impl RemapKernel for ByteTables {
    fn draw(&self, mut band: Band, slide: Slide, x: usize, y: usize) {
        for (pixels, y) in band.rows().zip(y..) {
            let start = y * self.width + x;
            let entries = self.rows[start..].iter().zip(&self.columns[start..]);
            for (pixel, (&row, &column)) in pixels.iter_mut().zip(entries) {
                *pixel = slide.texel(row, column);
            }
        }
    }
}

impl AffineKernel for Texture {
    fn draw(&self, mut band: Band, walk: &Walk) {
        let (texels, width) = (self.texels(), self.width());
        let [u_axis, v_axis] = walk.axes();
        for (row, (mut u, mut v)) in band.rows().zip(u_axis.row_starts().zip(v_axis.row_starts())) {
            for pixel in row {
                *pixel = texels[(v >> 16) as usize * width + (u >> 16) as usize];
                u = u_axis.add(u, u_axis.across);
                v = v_axis.add(v, v_axis.across);
            }
        }
    }
}
