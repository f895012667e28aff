//! Affine pieces: tiles of pixels that share windows, or else one load for each pixel.

mod cursor;
mod few;
mod tiles;

use texel13_core::Texture;
use texel13_core::seam::{AffineKernel, Band, Run, Walk};
use texel13_simd::{Coordinates, GROUP, Permute, axes_within, fill_row};

use crate::pick::with_windows;
use crate::strips::Strips;
use crate::{fetch, vectorized};
use cursor::Reach;

/// The most texture rows that a tile may touch. Across, it is as many columns as a vector has bytes.
const MOST_ROWS: usize = 32;

/// The rows that a tile touches are counted in this many: a small window, or half of a large one.
const QUANTUM: usize = 4;

/// With more windows in a tile, a load for each pixel is quicker.
const MOST_WINDOWS: usize = 32;

/// Below this many pixels, setting up vectors costs more than it saves.
const FEWEST_PIXELS: usize = 24;

/// The same for the rectangle around an outline, which is partly empty and costs more for each row.
const SMALLEST_OUTLINE: usize = 128;

/// Scattered pixels' addresses are found this many groups before they are read, since a CPU may
/// not be able to forward part of a vector that it has just stored.
const AHEAD: usize = 4;

/// A wide band is drawn this many pixels at a time, so that a row of tiles finds the texels of the
/// one above still in the first-level cache.
const PANEL: usize = 640;

pub struct Affine<S> {
    simd: S,
    /// The texture carries on, wrapping, as far to its right and below it as a tile may reach.
    strips: Strips<S>,
    /// For the plain loop.
    texture: Texture,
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
        vectorized!(simd, strips.fill(simd, wide.view(), 0, |left| left % width));
        Self { simd, strips, texture: texture.clone(), size }
    }

    /// Where the strips hold a texel.
    #[inline(always)]
    fn address(pitch: u32, column: u32, row: u32) -> u32 {
        let side = Self::SIDE as u32;
        (column / side * pitch + row) * side + column % side
    }

    #[inline(always)]
    fn draw_any(&self, band: Band, runs: Option<&[Run]>, walk: &Walk) {
        match (runs, band.width() * band.height()) {
            (None, ..FEWEST_PIXELS) => self.texture.draw(band, walk),
            (Some(runs), ..SMALLEST_OUTLINE) => few::draw(&self.texture, band, runs, walk),
            _ if band.height() == 1 => self.draw_tiled::<1>(band, runs, walk),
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
        with_windows!(if fits { v.texels.div_ceil(QUANTUM) } else { usize::MAX },
            TALL in [1, 2, 3, 4, 5, 6, 8] up to MOST_ROWS / QUANTUM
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
                let (mut coordinates, mut ring) = (rows.next_row(), [[0; GROUP]; 2 * AHEAD]);
                let address = |x, y| Self::address(pitch, x, y);
                for group in &mut ring[..AHEAD] {
                    *group = coordinates.next_group(address);
                }
                fill_row(
                    row,
                    #[inline(always)]
                    |group| {
                        ring[(group + AHEAD) % ring.len()] = coordinates.next_group(address);
                        // SAFETY: each address is a texel's.
                        unsafe { fetch::bytes(texels, &ring[group % ring.len()]) }
                    },
                );
            }
        });
    }
}

impl<S: Permute> AffineKernel for Affine<S> {
    fn draw(&self, band: Band, walk: &Walk) {
        if band.width() <= PANEL || band.height() <= 4 {
            return self.draw_any(band, None, walk);
        }
        band.each_panel(PANEL, |left, panel| self.draw_any(panel, None, &walk.at(left as u16, 0)));
    }

    fn draw_runs(&self, band: Band, runs: &[Run], walk: &Walk) {
        self.draw_any(band, Some(runs), walk);
    }
}
