//! Cutting a band into parts that stay in the first-level cache from one pass to the next.

use crate::seam::Band;

const PASS_PIXELS: usize = 12 << 10;
const FEWEST_ROWS: usize = 8;
pub(super) const PANEL: usize = 384;

/// Calls `pass` on a few rows at a time, each with the number of the first.
#[inline]
pub(super) fn in_passes(band: Band, mut pass: impl FnMut(usize, Band)) {
    if band.width() * band.height() <= PASS_PIXELS {
        return pass(0, band);
    }
    let rows = (PASS_PIXELS / band.width()).max(1).next_multiple_of(FEWEST_ROWS);
    band.into_bands(rows).for_each(|(top, band)| pass(top, band));
}

/// Whether panels would make the passes taller, so that more rows share their texels and set-up.
#[inline]
pub(super) fn is_worth_panels(band: &Band) -> bool {
    band.width() > PANEL && band.height() > FEWEST_ROWS
}
