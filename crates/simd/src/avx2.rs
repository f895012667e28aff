use std::arch::x86_64::*;

use crate::{GROUP, Gather, Permute, on_registers, token};

pulp::simd_type! {
    /// AVX2, whose permute picks from 16 bytes.
    pub struct Avx2 {
        avx2: "avx2",
        bmi1: "bmi1",
        bmi2: "bmi2",
        lzcnt: "lzcnt",
    }
}

token!(Avx2, Avx2);

type V = __m256i;

// SAFETY: `__m256i` is 32 plain bytes.
unsafe impl Permute for Avx2 {
    type Vector = V;
    const WINDOW: usize = 16;

    #[inline(always)]
    unsafe fn window(self, start: *const u8) -> V {
        // SAFETY: the caller vouches for the bytes, and `self` for the instructions.
        unsafe { _mm256_broadcastsi128_si256(_mm_loadu_si128(start.cast())) }
    }

    #[inline(always)]
    unsafe fn lanes(self, start: *const u8, stride: usize) -> V {
        // SAFETY: the caller vouches for the bytes, and `self` for the instructions.
        unsafe { _mm256_loadu2_m128i(start.add(stride).cast(), start.cast()) }
    }

    on_registers! {
        fn permute(window: V, indices: V) -> V { _mm256_shuffle_epi8(window, indices) }
        fn splat_word(word: u16) -> V { _mm256_set1_epi16(word as i16) }
        fn and(a: V, b: V) -> V { _mm256_and_si256(a, b) }
        fn xor(a: V, b: V) -> V { _mm256_xor_si256(a, b) }
        fn add(a: V, b: V) -> V { _mm256_add_epi8(a, b) }
        fn sub(a: V, b: V) -> V { _mm256_sub_epi8(a, b) }
        fn add_words(a: V, b: V) -> V { _mm256_add_epi16(a, b) }
        fn sub_words(a: V, b: V) -> V { _mm256_sub_epi16(a, b) }
        fn multiply_words(a: V, b: V) -> [V; 2] { [_mm256_mullo_epi16(a, b), _mm256_mulhi_epu16(a, b)] }
        fn greater_words(a: V, b: V) -> V { _mm256_cmpgt_epi16(a, b) }
        fn select_bit(keys: V, bit: u32, choices: [V; 2]) -> V {
            let signs = _mm256_sll_epi16(keys, _mm_cvtsi32_si128(7 - bit as i32));
            _mm256_blendv_epi8(choices[0], choices[1], signs)
        }
        fn select_equal(a: V, b: V, choices: [V; 2]) -> V {
            _mm256_blendv_epi8(choices[0], choices[1], _mm256_cmpeq_epi8(a, b))
        }
        fn interleave(a: V, b: V) -> [V; 2] { [_mm256_unpacklo_epi8(a, b), _mm256_unpackhi_epi8(a, b)] }
        fn narrow(words: [V; 2]) -> V { _mm256_packs_epi16(words[0], words[1]) }
        fn transpose_quarters(rows: [V; 4]) -> [V; 4] {
            let [a, b, c, d] = rows;
            let (even_ab, odd_ab) = (_mm256_unpacklo_epi64(a, b), _mm256_unpackhi_epi64(a, b));
            let (even_cd, odd_cd) = (_mm256_unpacklo_epi64(c, d), _mm256_unpackhi_epi64(c, d));
            [
                _mm256_permute2x128_si256::<0x20>(even_ab, even_cd),
                _mm256_permute2x128_si256::<0x20>(odd_ab, odd_cd),
                _mm256_permute2x128_si256::<0x31>(even_ab, even_cd),
                _mm256_permute2x128_si256::<0x31>(odd_ab, odd_cd),
            ]
        }
        fn pair_eighths(a: V, b: V) -> [V; 2] {
            [
                _mm256_blend_epi32::<0xaa>(a, _mm256_slli_epi64::<32>(b)),
                _mm256_blend_epi32::<0xaa>(_mm256_srli_epi64::<32>(a), b),
            ]
        }
    }
}

impl Gather for Avx2 {
    on_registers! {
        fn slide(entries: &[u16; GROUP], offset: u16) -> [u32; GROUP] {
            let ([low, high], offset) = (bytemuck::cast(*entries), _mm256_set1_epi32(offset.into()));
            let [low, high] = [_mm256_cvtepu16_epi32(low), _mm256_cvtepu16_epi32(high)];
            bytemuck::cast([_mm256_add_epi8(low, offset), _mm256_add_epi8(high, offset)])
        }
    }

    #[inline(always)]
    unsafe fn gather(self, bytes: &[u8], addresses: [u32; GROUP]) -> [u8; GROUP] {
        let [first, second]: [V; 2] = bytemuck::cast(addresses);
        // SAFETY: the caller vouches for four bytes at each address, and `self` for the instructions.
        bytemuck::cast(unsafe {
            let (base, low_byte) = (bytes.as_ptr().cast(), _mm256_set1_epi32(0xff));
            let first = _mm256_and_si256(_mm256_i32gather_epi32::<1>(base, first), low_byte);
            let second = _mm256_and_si256(_mm256_i32gather_epi32::<1>(base, second), low_byte);
            let words = _mm256_packus_epi32(first, second);
            let packed = _mm_packus_epi16(
                _mm256_castsi256_si128(words),
                _mm256_extracti128_si256::<1>(words),
            );
            _mm_shuffle_epi32::<0b11_01_10_00>(packed)
        })
    }
}
