use texel13_core::Table;
use texel13_core::seam::{Band, RemapKernel, Slide};
use texel13_simd::{GROUP, MAX_BYTES, Permute, fill_row, prefetch};

use crate::{fetch, vectorized};

/// The most pixels whose addresses are found at a time.
const BATCH: usize = 512;

/// Draws a table that is scattered throughout. It needs no plan, and whole rows are quicker than
/// blocks.
pub struct Scatter<S>(pub S, pub Table);

impl<S: Permute> RemapKernel for Scatter<S> {
    fn draw(&self, mut band: Band, slide: Slide, x: usize, y: usize) {
        let Self(simd, ref table) = *self;
        vectorized!(simd, {
            let offset = simd.splat_word(slide.offset.packed());
            let mut slid = [[0u16; GROUP]; (BATCH + MAX_BYTES) / GROUP];
            for (row, y) in band.rows().zip(y..) {
                let entries = &table.row(y)[x..x + row.len()];
                for (pixels, entries) in row.chunks_mut(BATCH).zip(entries.chunks(BATCH)) {
                    let vectors =
                        bytemuck::cast_slice_mut::<_, u8>(&mut slid).chunks_exact_mut(S::BYTES);
                    for (slid, entries) in
                        vectors.zip(bytemuck::cast_slice::<_, u8>(entries).chunks(S::BYTES))
                    {
                        prefetch(entries.as_ptr().wrapping_add(2 * BATCH));
                        simd.store(slid, simd.add(simd.load_part(entries), offset));
                    }
                    fill_row(
                        pixels,
                        // SAFETY: the texture has a byte for every `u16`.
                        #[inline(always)]
                        |group| unsafe { fetch::bytes(slide.texels, &slid[group]) },
                    );
                }
            }
        });
    }
}
