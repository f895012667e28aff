//! Palette expansion.

use texel13_core::View;
use texel13_core::seam::{Backend, Band, Colours, Plain};
use texel13_simd::{MAX_BYTES, Permute, prefetch};

use crate::pick::from_table;
use crate::ramp;

/// How many pixels ahead their indices are asked for.
const AHEAD: usize = 512;

type Planes = [[u8; 256]; 4];

#[inline(always)]
pub fn draw<S: Permute>(simd: S, mut band: Band, indices: View, colours: &Colours) {
    let (width, size) = (indices.width(), colours.bytes_per_pixel);
    if width < S::BYTES {
        return Plain.expand(band, indices, colours);
    }
    // A copy cannot alias the pixels, so it stays in registers.
    let channels = &{ colours.planes };
    for (row, indices) in band.rows().zip(indices.rows()) {
        match size {
            3 if S::WINDOW == 64 => each_group(
                row,
                indices,
                #[inline(always)]
                |out, indices| three_planes(simd, out, indices, channels),
            ),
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
                |out, indices| four_planes(simd, out, indices, channels),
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
        prefetch(indices.as_ptr().wrapping_add(AHEAD));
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
fn four_planes<S: Permute>(simd: S, out: &mut [u8; 256], indices: &[u8; 64], planes: &Planes) {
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
    let [first, second, third, fourth] = planes;
    let even = simd.interleave(from_table(simd, first, indices), from_table(simd, third, indices));
    let odd = simd.interleave(from_table(simd, second, indices), from_table(simd, fourth, indices));
    for (half, out) in out.chunks_exact_mut(128).enumerate() {
        let [low, high] = simd.interleave(even[half], odd[half]);
        simd.store(out, low);
        simd.store(&mut out[64..], high);
    }
}

/// Looks up each channel with permutes. Each vector of the result picks from all three.
#[inline(always)]
fn three_planes<S: Permute>(simd: S, out: &mut [u8; 192], indices: &[u8; 64], planes: &Planes) {
    const PIXELS: [u8; 192] = ramp::bytes(3, 64);
    const CHANNELS: [u8; 192] = ramp::bytes(1, 3);
    let (indices, mut channels) = (simd.load(indices), [simd.splat(0); 3]);
    for (channel, plane) in channels.iter_mut().zip(planes) {
        *channel = from_table(simd, plane, indices);
    }
    for start in [0, 64, 128] {
        let (pixels, wanted) = (simd.load(&PIXELS[start..]), simd.load(&CHANNELS[start..]));
        let mut bytes = simd.permute(channels[0], pixels);
        for bit in 0..2 {
            let picked = simd.permute(channels[1 + bit as usize], pixels);
            bytes = simd.select_bit(wanted, bit, [bytes, picked]);
        }
        simd.store(&mut out[start..], bytes);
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
