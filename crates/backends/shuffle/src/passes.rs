//! Passes over finished pixels: light, transparency and blending.

use texel13_core::View;
use texel13_core::seam::{Backend, Band, Plain, Run, Texels};
use texel13_simd::{GROUP, Permute};

use crate::fetch;
use crate::pick::from_table;

/// Narrower rows are quicker one pixel at a time.
const NARROWEST: usize = 16;

/// Replaces a row with `change(x, pixels)`, a vector at a time.
#[inline(always)]
fn update<S: Permute>(
    simd: S,
    row: &mut [u8],
    change: impl Fn(std::ops::Range<usize>, S::Vector) -> S::Vector,
) {
    // The last vector overlaps the one before, so it is read before anything is written.
    let tail = row.len().saturating_sub(S::BYTES)..row.len();
    let last = change(tail.clone(), simd.load_part(&row[tail.clone()]));
    let mut x = 0;
    while x < tail.start {
        let pixels = &mut row[x..x + S::BYTES];
        simd.store(pixels, change(x..x + S::BYTES, simd.load(pixels)));
        x += S::BYTES;
    }
    simd.store_part(&mut row[tail], last, 0);
}

#[inline(always)]
pub fn look_up<S: Permute>(simd: S, mut band: Band, table: &[u8; 256]) {
    if band.width() < NARROWEST {
        return Plain.look_up(band, table);
    }
    // A copy cannot alias the pixels, so it stays in registers.
    let table = &{ *table };
    for row in band.rows() {
        update(
            simd,
            row,
            #[inline(always)]
            |_, pixels| from_table(simd, table, pixels),
        );
    }
}

#[inline(always)]
pub fn look_up_runs<S: Permute>(simd: S, mut band: Band, runs: &[Run], table: &[u8; 256]) {
    let table = &{ *table };
    for (row, run) in band.rows().zip(runs).filter(|(_, run)| !run.is_empty()) {
        update(
            simd,
            &mut row[run.start.into()..run.end.into()],
            #[inline(always)]
            |_, pixels| from_table(simd, table, pixels),
        );
    }
}

#[inline(always)]
pub fn stencil<S: Permute>(simd: S, mut band: Band, values: View, keys: View, transparent: u8) {
    if band.width() < NARROWEST {
        return Plain.stencil(band, values, keys, transparent);
    }
    let transparent = simd.splat(transparent);
    for (y, row) in band.rows().enumerate() {
        let (values, keys) = (&values.row(y)[..row.len()], &keys.row(y)[..row.len()]);
        update(
            simd,
            row,
            #[inline(always)]
            |part, pixels| {
                let (values, keys) =
                    (simd.load_part(&values[part.clone()]), simd.load_part(&keys[part]));
                simd.select_equal(keys, transparent, [values, pixels])
            },
        );
    }
}

/// The table is too large for windows, so vectors only find the addresses.
#[inline(always)]
pub fn blend<S: Permute>(_: S, mut band: Band, under: View, table: &Texels) {
    let address = |pixel: u8, under: u8| u16::from_be_bytes([pixel, under]);
    for (row, under) in band.rows().zip(under.rows()) {
        let (unders, last) = under[..row.len()].as_chunks::<GROUP>();
        let (groups, rest) = row.as_chunks_mut::<GROUP>();
        for (group, under) in groups.iter_mut().zip(unders) {
            let addresses = std::array::from_fn(|i| address(group[i], under[i]));
            // SAFETY: the table has a byte for every `u16`.
            *group = unsafe { fetch::bytes(table, std::hint::black_box(&addresses)) };
        }
        for (pixel, &under) in rest.iter_mut().zip(last) {
            *pixel = table[usize::from(address(*pixel, under))];
        }
    }
}
