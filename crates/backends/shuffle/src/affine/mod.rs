//! Affine pieces: tiles of pixels that share windows, or else one load for each pixel.

mod cursor;
mod tiles;

use std::mem::MaybeUninit;

use texel13_core::Texture;
use texel13_core::seam::{AffineKernel, Band, Run, Walk};
use texel13_simd::{Coordinates, GROUP, Permute, axes_within, fill_row};

use crate::pick::with_windows;
use crate::strips::Strips;
use crate::{fetch, vectorized};
use cursor::Reach;

/// The most texture rows that a tile may touch. Across, it is as many columns as a vector has bytes.
const MOST_ROWS: usize = 32;

/// With more windows in a tile, a load for each pixel is quicker.
const MOST_WINDOWS: usize = 32;

/// Below this many pixels, setting up vectors costs more than it saves.
const FEWEST_PIXELS: usize = 12;

/// The groups of scattered pixels whose addresses are found at a time.
const BATCH: usize = 32;

pub struct Affine<S> {
    simd: S,
    /// The texture carries on, wrapping, as far to its right and below it as a tile may reach.
    strips: Strips<S>,
    size: (usize, usize),
}

impl<S: Permute> Affine<S> {
    const SIDE: usize = Strips::<S>::SIDE;

    pub fn new(simd: S, texture: &Texture) -> Self {
        let size @ (width, height) = (texture.width(), texture.height());
        let mut strips = Strips::new(width + S::BYTES, height + MOST_ROWS);
        let wide = match S::BYTES.div_ceil(width) {
            1 => texture,
            copies => &texture.tiled(copies, 1).expect("it is less than two vectors wide"),
        };
        vectorized!(simd, strips.fill(simd, wide.view(), |left| left % width));
        Self { simd, strips, size }
    }

    /// Where the strips hold a texel.
    #[inline(always)]
    fn address(pitch: u32, column: u32, row: u32) -> u32 {
        let side = Self::SIDE as u32;
        (column / side * pitch + row) * side + column % side
    }

    #[inline(always)]
    fn draw_any(&self, band: Band, runs: Option<&[Run]>, walk: &Walk) {
        match band.height() {
            height if runs.is_none() && height * band.width() < FEWEST_PIXELS => {
                self.few(band, walk)
            }
            1 => self.draw_tiled::<1>(band, runs, walk),
            _ => self.draw_tiled::<4>(band, runs, walk),
        }
    }

    /// Draws with tiles `HIGH` rows high: 4 for squarer tiles and fewer windows, 1 for a span.
    #[inline(always)]
    fn draw_tiled<const HIGH: usize>(&self, band: Band, runs: Option<&[Run]>, walk: &Walk) {
        let [u, v] = axes_within(walk, self.size);
        let (u, v) = (Reach::new(u, S::BYTES / HIGH, HIGH), Reach::new(v, S::BYTES / HIGH, HIGH));
        // A tile may start in the last column of a strip.
        let (wide, tall) = ((u.texels - 1).div_ceil(Self::SIDE) + 1, v.texels.div_ceil(Self::SIDE));
        let fits = (wide - 1) * Self::SIDE <= S::BYTES && wide * tall <= MOST_WINDOWS;
        with_windows!(if fits { tall } else { usize::MAX },
            TALL in [1, 2, 3, 4, 5, 6, 8] up to MOST_ROWS / Self::SIDE
                => self.tiles::<HIGH, TALL>(band, runs, wide, &u, &v),
            else self.scattered(band, runs, walk));
    }

    /// Draws pixels that are too far apart to share windows: vectors only find their addresses.
    #[inline(never)]
    fn scattered(&self, mut band: Band, runs: Option<&[Run]>, walk: &Walk) {
        if let Some(runs) = runs {
            return walk.each_run(band, runs, |row, walk| self.scattered(row, None, walk));
        }
        vectorized!(self.simd, {
            let (mut rows, texels) = (Coordinates::new(walk, self.size), self.strips.texels());
            let pitch = self.strips.pitch() as u32 & 0x7fff;
            for row in band.rows() {
                let mut coordinates = rows.next_row();
                // Addresses are found well before they are read, since a CPU may not be able to
                // forward part of a vector that it has just stored.
                for pixels in row.chunks_mut(BATCH * GROUP) {
                    let mut groups = [const { MaybeUninit::uninit() }; BATCH];
                    for group in &mut groups[..pixels.len().div_ceil(GROUP)] {
                        group.write(coordinates.next_group(|x, y| Self::address(pitch, x, y)));
                    }
                    fill_row(
                        pixels,
                        // SAFETY: each group of these pixels was written, with addresses of texels.
                        #[inline(always)]
                        |group| unsafe { fetch::bytes(texels, groups[group].assume_init_ref()) },
                    );
                }
            }
        });
    }

    #[inline(always)]
    fn few(&self, mut band: Band, walk: &Walk) {
        let ([u_axis, v_axis], texels) = (axes_within(walk, self.size), self.strips.texels());
        for (row, (mut u, mut v)) in band.rows().zip(u_axis.row_starts().zip(v_axis.row_starts())) {
            for pixel in row {
                *pixel =
                    texels[Self::address(self.strips.pitch() as u32, u >> 16, v >> 16) as usize];
                (u, v) = (u_axis.add(u, u_axis.across), v_axis.add(v, v_axis.across));
            }
        }
    }
}

impl<S: Permute> AffineKernel for Affine<S> {
    fn draw(&self, band: Band, walk: &Walk) {
        self.draw_any(band, None, walk);
    }

    fn draw_runs(&self, band: Band, runs: &[Run], walk: &Walk) {
        self.draw_any(band, Some(runs), walk);
    }
}
