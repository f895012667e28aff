//! Affine pieces. A vector is a tile of pixels, and its windows are consecutive rows of the texture.

use std::hint::black_box;

use texel13_core::Texture;
use texel13_core::seam::{AffineKernel, Axis, Band, Walk};
use texel13_simd::{Addresses, Padded, Permute, Rows, fill_row};

use crate::block::Blocks;
use crate::fetch;
use crate::pick::{choose, with_windows};
use crate::ramp::{self, BIAS, Ramp};
use crate::vectorized;

/// The most texture rows that a tile may touch.
const MAX_ROWS: usize = 24;

/// Below this many pixels, setting up vectors costs more than it saves.
const FEWEST_PIXELS: usize = 12;

pub struct Affine<S> {
    simd: S,
    texture: Padded,
}

impl<S: Permute> Affine<S> {
    pub fn new(simd: S, texture: &Texture) -> Self {
        Self { simd, texture: Padded::new(texture, S::BYTES, MAX_ROWS) }
    }

    /// Draws with tiles `HIGH` rows high: 4 for squarer tiles and fewer windows, 1 for a span.
    #[inline(always)]
    fn draw_tiled<const HIGH: usize>(&self, band: Band, walk: &Walk) {
        let [u, v] = self.texture.axes(walk);
        let (u, v) = (Reach::new(u, S::BYTES / HIGH, HIGH), Reach::new(v, S::BYTES / HIGH, HIGH));
        if u.texels <= S::WINDOW as u64 {
            with_windows!(v.texels, ROWS in [2, 3, 4, 6, 8, 10, 12, 16, 24]
                => self.tiles::<HIGH, ROWS, 1>(band, &u, &v), else self.scattered(band, walk));
        } else if u.texels <= S::BYTES as u64 {
            with_windows!(v.texels, ROWS in [2, 4, 6, 8, 11, 14]
                => self.tiles::<HIGH, ROWS, 2>(band, &u, &v), else self.scattered(band, walk));
        } else {
            self.scattered(band, walk);
        }
    }

    /// Draws tiles that each touch at most `ROWS` texture rows, `WIDE` windows wide.
    #[inline(never)]
    fn tiles<const HIGH: usize, const ROWS: usize, const WIDE: usize>(
        &self,
        mut band: Band,
        u: &Reach,
        v: &Reach,
    ) {
        assert!(
            ROWS <= MAX_ROWS && WIDE * S::WINDOW <= S::BYTES,
            "windows stay within the margins"
        );
        let simd = self.simd;
        vectorized!(simd, {
            let (mut u, mut v) = (Cursor::new::<HIGH>(simd, u), Cursor::new::<HIGH>(simd, v));
            let (width, height) = (band.width(), band.height());
            let (mut blocks, texture) = (Blocks::new(&mut band), self.texture.rows());
            for top in (0..height).step_by(HIGH) {
                for left in (0..width).step_by(S::BYTES) {
                    let mut rows = [simd.splat(0); 4];
                    for tile in &mut rows[..HIGH] {
                        *tile = Self::tile::<ROWS, WIDE>(simd, texture, &mut u, &mut v);
                    }
                    if HIGH == 4 {
                        rows = simd.transpose_quarters(rows);
                    }
                    blocks.store(simd, left, top, &rows[..HIGH]);
                }
                u.next_row(simd);
                v.next_row(simd);
            }
        });
    }

    #[inline(always)]
    fn tile<const ROWS: usize, const WIDE: usize>(
        simd: S,
        texture: Rows,
        u: &mut Cursor<S>,
        v: &mut Cursor<S>,
    ) -> S::Vector {
        let ((u, columns), (v, rows)) = (u.next_tile(simd), v.next_tile(simd));
        let corner = texture.texels.as_ptr().wrapping_add(texture.address(u, v));
        choose::<S, ROWS>(
            simd,
            rows,
            0,
            #[inline(always)]
            |row| {
                // SAFETY: a cursor stays below its period, so the corner is a texel. The windows
                // reach no further from it than the margins do.
                let (left, right) = unsafe {
                    let start = corner.add(row * texture.pitch);
                    (simd.window(start), simd.window(start.add((WIDE - 1) * S::WINDOW)))
                };
                let picked = [simd.permute(left, columns), simd.permute(right, columns)];
                if WIDE == 1 {
                    picked[0]
                } else {
                    simd.select_bit(columns, S::WINDOW.ilog2(), picked)
                }
            },
        )
    }

    /// Draws pixels that are too far apart to share windows: vectors only find their addresses.
    #[inline(never)]
    fn scattered(&self, mut band: Band, walk: &Walk) {
        vectorized!(self.simd, {
            let (mut rows, texels) =
                (Addresses::new(&self.texture, walk), self.texture.rows().texels);
            for row in band.rows() {
                let mut addresses = rows.next_row();
                // SAFETY: each address is a texel's.
                fill_row(
                    row,
                    #[inline(always)]
                    |_| unsafe { fetch::bytes(texels, black_box(&addresses.next_group())) },
                );
            }
        });
    }

    #[inline(always)]
    fn few(&self, mut band: Band, walk: &Walk) {
        let ([u_axis, v_axis], texture) = (self.texture.axes(walk), self.texture.rows());
        for (row, (mut u, mut v)) in band.rows().zip(u_axis.row_starts().zip(v_axis.row_starts())) {
            for pixel in row {
                // SAFETY: the coordinates stay below their periods, so this is a texel's address.
                *pixel = unsafe { *texture.texels.get_unchecked(texture.address(u, v)) };
                (u, v) = (u_axis.add(u, u_axis.across), v_axis.add(v, v_axis.across));
            }
        }
    }
}

impl<S: Permute> AffineKernel for Affine<S> {
    fn draw(&self, band: Band, walk: &Walk) {
        match band.height() {
            height if height * band.width() < FEWEST_PIXELS => self.few(band, walk),
            1 => self.draw_tiled::<1>(band, walk),
            _ => self.draw_tiled::<4>(band, walk),
        }
    }
}

/// How far one tile reaches along one texture axis.
struct Reach {
    axis: Axis,
    /// The steps across and down, taken the short way round the texture.
    steps: [i32; 2],
    /// The most texels that a tile can touch.
    texels: u64,
}

impl Reach {
    #[inline(always)]
    fn new(axis: Axis, wide: usize, high: usize) -> Self {
        let signed = |step: u32| if step > axis.period / 2 { step.wrapping_sub(axis.period) } else { step } as i32;
        let steps = [signed(axis.across), signed(axis.down)];
        let extent =
            |step: i32, pixels: usize| u64::from(step.unsigned_abs()) * (pixels as u64 - 1);
        Self {
            axis,
            steps,
            texels: (extent(steps[0], wide) + extent(steps[1], high)).div_ceil(1 << 16) + 1,
        }
    }
}

/// One texture coordinate of the current tile's lowest corner, always below its period.
struct Cursor<S: Permute> {
    ramp: Ramp<S>,
    /// With `start` for the current row of tiles, and steps from tile to tile.
    axis: Axis,
    value: u32,
    fraction: S::Vector,
    fraction_step: S::Vector,
}

impl<S: Permute> Cursor<S> {
    #[inline(always)]
    fn new<const HIGH: usize>(simd: S, reach: &Reach) -> Self {
        let (wide, [across, down], period) =
            ((S::BYTES / HIGH) as i32, reach.steps, reach.axis.period);
        // A tile reaches at most 64 texels, so these are small. Only a tiny texture has to divide.
        let wrap = |value: i32| match if value < 0 { value + period as i32 } else { value } as u32 {
            near if near < period => near,
            _ => value.rem_euclid(period as i32) as u32,
        };
        let down = if HIGH == 1 { 0 } else { down };
        let lowest = across.min(0) * (wide - 1) + down.min(0) * (HIGH as i32 - 1);
        let start = reach.axis.add(reach.axis.start, wrap(lowest));
        let axis =
            Axis { start, across: wrap(across * wide), down: wrap(down * HIGH as i32), period };
        // Where a step is negative, pixels are counted from the tile's other side.
        let x = simd.load(&const { ramp::bytes(1, S::BYTES / HIGH) });
        let x = (simd.xor(x, simd.splat((across >> 31 & (wide - 1)) as u8)), across.unsigned_abs());
        let y = simd.load(&const { ramp::bytes(S::BYTES / HIGH, HIGH) });
        let y =
            (simd.xor(y, simd.splat((down >> 31 & (HIGH as i32 - 1)) as u8)), down.unsigned_abs());
        Self {
            ramp: Ramp::fixed(simd, x, if HIGH == 1 { None } else { Some(y) }),
            axis,
            value: start,
            fraction: simd.splat_word(start as u16 ^ BIAS),
            fraction_step: simd.splat_word(axis.across as u16),
        }
    }

    /// The corner's coordinate and each pixel's offset in texels; then a step to the right.
    #[inline(always)]
    fn next_tile(&mut self, simd: S) -> (u32, S::Vector) {
        let tile = (self.value, self.ramp.at(simd, self.fraction));
        self.value = self.axis.add(self.value, self.axis.across);
        self.fraction = simd.add_words(self.fraction, self.fraction_step);
        tile
    }

    #[inline(always)]
    fn next_row(&mut self, simd: S) {
        self.axis.start = self.axis.add(self.axis.start, self.axis.down);
        self.value = self.axis.start;
        self.fraction = simd.splat_word(self.value as u16 ^ BIAS);
    }
}
