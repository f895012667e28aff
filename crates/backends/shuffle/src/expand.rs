//! Palette expansion.

use texel13_core::View;
use texel13_core::seam::{Backend, Band, Colours, Plain};
use texel13_simd::{MAX_BYTES, Permute};

use crate::pick::from_table;

#[inline(always)]
pub fn draw<S: Permute>(simd: S, mut band: Band, indices: View, colours: &Colours) {
    let (width, size) = (indices.width(), colours.bytes_per_pixel);
    if width < S::BYTES {
        return Plain.expand(band, indices, colours);
    }
    for (row, indices) in band.rows().zip(indices.rows()) {
        match size {
            3 => each_group(
                row,
                indices,
                #[inline(always)]
                |out, indices| triples(out, indices, colours),
            ),
            // Sixteen windows for each channel are slower than a load for each pixel.
            _ if S::WINDOW < 64 => each_group(
                row,
                indices,
                #[inline(always)]
                |out, indices| words(out, indices, colours),
            ),
            _ => each_group(
                row,
                indices,
                #[inline(always)]
                |out, indices| planes(simd, out, indices, colours),
            ),
        }
    }
}

/// Expands a row of at least `PIXELS` in groups of that many. The last overlaps the one before.
#[inline(always)]
fn each_group<const PIXELS: usize, const BYTES: usize>(
    row: &mut [u8],
    indices: &[u8],
    expand: impl Fn(&mut [u8; BYTES], &[u8; PIXELS]),
) {
    let (groups, rest) = indices.as_chunks();
    for (out, indices) in row.as_chunks_mut().0.iter_mut().zip(groups) {
        expand(out, indices);
    }
    if let (Some(out), Some(indices), false) =
        (row.last_chunk_mut(), indices.last_chunk(), rest.is_empty())
    {
        expand(out, indices);
    }
}

/// Looks up each channel with permutes, and interleaves them.
#[inline(always)]
fn planes<S: Permute>(simd: S, out: &mut [u8; 256], indices: &[u8; 64], colours: &Colours) {
    // Interleaving stays within lanes, so each lane starts with a quarter of each result's pixels.
    const ORDER: [u8; MAX_BYTES] = {
        let (mut order, mut i) = ([0; MAX_BYTES], 0);
        while i < MAX_BYTES {
            order[i] = (i / 4 % 4 * 16 + i / 16 * 4 + i % 4) as u8;
            i += 1;
        }
        order
    };
    let indices = simd.permute(simd.load(indices), simd.load(&ORDER));
    let [first, second, third, fourth] = &colours.planes;
    let even = simd.interleave(from_table(simd, first, indices), from_table(simd, third, indices));
    let odd = simd.interleave(from_table(simd, second, indices), from_table(simd, fourth, indices));
    for (half, out) in out.chunks_exact_mut(128).enumerate() {
        let [low, high] = simd.interleave(even[half], odd[half]);
        simd.store(out, low);
        simd.store(&mut out[64..], high);
    }
}

#[inline(always)]
fn words(out: &mut [u8; 128], indices: &[u8; 32], colours: &Colours) {
    for (out, indices) in out.as_chunks_mut::<32>().0.iter_mut().zip(indices.as_chunks().0) {
        let [first, second] = crate::fetch::entries(&colours.entries, indices);
        out[..16].copy_from_slice(&first);
        out[16..].copy_from_slice(&second);
    }
}

/// Writes four bytes for each pixel of three. The next pixel overwrites the one too many.
#[inline(always)]
fn triples(out: &mut [u8; 96], indices: &[u8; 32], colours: &Colours) {
    for (x, &index) in indices.iter().enumerate() {
        let length = if x == 31 { 3 } else { 4 };
        out[3 * x..][..length].copy_from_slice(&colours.entries[usize::from(index)][..length]);
    }
}
