use texel13_core::seam::Band;
use texel13_simd::Permute;

/// Stores vectors one below the other from `(left, top)`, dropping what sticks out of the band to
/// the right or below.
#[inline(always)]
pub fn store<S: Permute>(simd: S, band: &mut Band, left: usize, top: usize, rows: &[S::Vector]) {
    let (width, height, stride) = (band.width(), band.height(), band.stride());
    if left < width && width - left >= S::BYTES && top < height && height - top >= rows.len() {
        let corner = band.bytes().as_mut_ptr().wrapping_add(top * stride + left);
        for (y, &row) in rows.iter().enumerate() {
            // SAFETY: the whole block lies inside the band, whose bytes hold all its rows.
            simd.store(
                unsafe { std::slice::from_raw_parts_mut(corner.add(y * stride), S::BYTES) },
                row,
            );
        }
    } else {
        for (y, &row) in rows.iter().enumerate() {
            if top + y < height {
                simd.store_part(&mut band.row(top + y)[left..width.min(left + S::BYTES)], row, 0);
            }
        }
    }
}
