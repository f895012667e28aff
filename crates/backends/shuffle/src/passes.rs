//! Passes over finished pixels: light, transparency and blending.

use texel13_core::View;
use texel13_core::seam::{Backend, Band, Plain, Run, Texels};
use texel13_simd::{GROUP, Permute};

use crate::fetch;
use crate::pick::from_table;

/// Narrower rows are quicker one pixel at a time, unless a vector has masks.
const NARROWEST: usize = 32;

#[inline(always)]
fn is_too_narrow<S: Permute>(width: usize) -> bool {
    S::BYTES < 64 && width < NARROWEST
}

#[inline(always)]
fn look_up_row<S: Permute>(simd: S, row: &mut [u8], table: &[u8; 256]) {
    if is_too_narrow::<S>(row.len()) {
        return row.iter_mut().for_each(|pixel| *pixel = table[usize::from(*pixel)]);
    }
    // The last vector overlaps the one before, so it is read before anything is written.
    let tail = row.len().saturating_sub(S::BYTES);
    let last = from_table(simd, table, simd.load_part(&row[tail..]));
    for pixels in row[..tail.next_multiple_of(S::BYTES)].chunks_exact_mut(S::BYTES) {
        simd.store(pixels, from_table(simd, table, simd.load(pixels)));
    }
    simd.store_part(&mut row[tail..], last, 0);
}

#[inline(always)]
pub fn look_up<S: Permute>(simd: S, mut band: Band, table: &[u8; 256]) {
    // A copy cannot alias the pixels, so it stays in registers, if it fits.
    let table = if S::WINDOW == 64 { &{ *table } } else { table };
    if band.stride() == band.width() {
        return look_up_row(simd, band.bytes(), table);
    }
    for row in band.rows() {
        look_up_row(simd, row, table);
    }
}

#[inline(always)]
pub fn look_up_runs<S: Permute>(simd: S, mut band: Band, runs: &[Run], table: &[u8; 256]) {
    let table = if S::WINDOW == 64 { &{ *table } } else { table };
    for (row, run) in band.rows().zip(runs).filter(|(_, run)| !run.is_empty()) {
        look_up_row(simd, &mut row[run.start.into()..run.end.into()], table);
    }
}

#[inline(always)]
pub fn stencil<S: Permute>(simd: S, mut band: Band, values: View, keys: View, transparent: u8) {
    if is_too_narrow::<S>(2 * band.width()) {
        return Plain.stencil(band, values, keys, transparent);
    }
    let transparent = simd.splat(transparent);
    for (y, row) in band.rows().enumerate() {
        let (values, keys) = (&values.row(y)[..row.len()], &keys.row(y)[..row.len()]);
        let sources = values.chunks_exact(S::BYTES).zip(keys.chunks_exact(S::BYTES));
        for (pixels, (values, keys)) in row.chunks_exact_mut(S::BYTES).zip(sources) {
            simd.store_unless_equal(pixels, simd.load(values), [simd.load(keys), transparent]);
        }
        // Storing a pixel twice does no harm, so the last vector overlaps the one before.
        if row.len() % S::BYTES != 0 {
            let last = row.len().saturating_sub(S::BYTES);
            let (values, keys) = (simd.load_part(&values[last..]), simd.load_part(&keys[last..]));
            simd.store_unless_equal(&mut row[last..], values, [keys, transparent]);
        }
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
