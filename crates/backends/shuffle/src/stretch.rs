//! Stretching: one plan of permutes for a row, reused for every row.

use texel13_core::View;
use texel13_core::seam::{Backend, Band, Dda, Plain};
use texel13_simd::{GROUP, MAX_BYTES, Permute, fill_row};

use crate::fetch;
use crate::pick::{REACH, from_run, with_windows};

/// The most pixels of a row that are planned at once.
const PANEL: usize = 2048;

#[inline(always)]
pub fn draw<S: Permute>(simd: S, mut band: Band, source: View, columns: Dda, rows: Dda) {
    let (width, height) = (band.width(), band.height());
    if width < 8 || source.width() > u32::MAX as usize {
        return Plain.stretch(band, source, columns, rows);
    }
    let stride = columns.every(width.min(S::BYTES) - 1);
    let reach = stride
        .whole
        .unsigned_abs()
        .max((stride.whole + i64::from(stride.fraction > 0)).unsigned_abs())
        + 1;
    let windows =
        if reach as usize <= REACH { (reach as usize).div_ceil(S::WINDOW) } else { usize::MAX };
    for left in (0..width).step_by(PANEL) {
        let (panel, columns) =
            (band.part(left..width.min(left + PANEL), 0..height), columns.skip(left));
        with_windows!(windows, N in [1, 2, 3, 4, 6, 8, 12, 16] up to REACH / S::WINDOW
            => permuted::<S, N>(simd, panel, source, columns, rows),
            else scattered(panel, source, columns, rows));
    }
}

/// Draws a panel whose vectors each need at most `N` windows of a source row.
#[inline(always)]
fn permuted<S: Permute, const N: usize>(
    simd: S,
    mut band: Band,
    source: View,
    columns: Dda,
    rows: Dda,
) {
    let (width, reach) = (band.width(), N * S::WINDOW);
    if reach > REACH {
        unreachable!("the caller draws these scattered");
    }
    // Windows that would run past the end of the row start earlier instead.
    let last_start = source.width().saturating_sub(reach);
    let (mut starts, mut indices) = ([0u32; PANEL / 32], [0; PANEL + MAX_BYTES]);
    let mut walk = columns;
    for (start, indices) in starts.iter_mut().zip(indices[..width].chunks_mut(S::BYTES)) {
        let mut lowest = walk.position;
        for index in indices.iter_mut() {
            (*index, lowest) = (walk.position as u8, lowest.min(walk.position));
            walk.advance();
        }
        *start = (lowest as usize).min(last_start) as u32;
    }
    for (&start, indices) in
        starts.iter().zip(indices[..width.next_multiple_of(S::BYTES)].chunks_exact_mut(S::BYTES))
    {
        simd.store(indices, simd.sub(simd.load(indices), simd.splat(start as u8)));
    }
    let mut short = [0; REACH];
    for (row, y) in band.rows().zip(rows.positions()) {
        let mut source = source.row(y);
        if source.len() < reach {
            short[..source.len()].copy_from_slice(source);
            source = &short;
        }
        let mut vectors = row.chunks_exact_mut(S::BYTES);
        for ((pixels, indices), &start) in
            vectors.by_ref().zip(indices.chunks_exact(S::BYTES)).zip(&starts)
        {
            // SAFETY: no start is above `last_start`, and the row is at least `reach` long.
            let run = unsafe { source.get_unchecked(start as usize..start as usize + reach) };
            simd.store(pixels, from_run::<S, N>(simd, run, simd.load(indices)));
        }
        let (rest, whole) = (vectors.into_remainder(), width / S::BYTES);
        if !rest.is_empty() {
            let indices = simd.load(&indices[whole * S::BYTES..]);
            simd.store_part(
                rest,
                from_run::<S, N>(simd, &source[starts[whole] as usize..], indices),
                0,
            );
        }
    }
}

/// Draws a panel that is reduced too much for windows.
#[inline(always)]
fn scattered(mut band: Band, source: View, columns: Dda, rows: Dda) {
    let mut addresses = [0u32; PANEL];
    for (address, x) in addresses[..band.width()].iter_mut().zip(columns.positions()) {
        assert!(x < source.width(), "the walk leaves the source");
        *address = x as u32;
    }
    for (row, y) in band.rows().zip(rows.positions()) {
        let (source, groups) = (source.row(y), addresses.as_chunks::<GROUP>().0);
        // SAFETY: each address is 0 or was checked against the source's width.
        fill_row(
            row,
            #[inline(always)]
            |group| unsafe { fetch::bytes(source, &groups[group]) },
        );
    }
}
