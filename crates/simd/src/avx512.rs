use std::arch::x86_64::*;

use crate::{GROUP, Gather, Permute, on_registers, token};

pulp::simd_type! {
    /// AVX-512 as Skylake servers have it: enough for wide gathers.
    pub struct Avx512 {
        avx512f: "avx512f",
        avx512bw: "avx512bw",
        avx512dq: "avx512dq",
        avx512vl: "avx512vl",
    }

    /// AVX-512 with VBMI, whose permute picks from all 64 bytes.
    pub struct Avx512Vbmi {
        avx512f: "avx512f",
        avx512bw: "avx512bw",
        avx512dq: "avx512dq",
        avx512vl: "avx512vl",
        avx512vbmi: "avx512vbmi",
        bmi1: "bmi1",
        bmi2: "bmi2",
        lzcnt: "lzcnt",
    }
}

token!(Avx512, Avx512);
token!(Avx512Vbmi, Avx512);

type V = __m512i;

// SAFETY: `__m512i` is 64 plain bytes.
unsafe impl Permute for Avx512Vbmi {
    type Vector = V;
    const WINDOW: usize = 64;

    #[inline(always)]
    unsafe fn window(self, start: *const u8) -> V {
        // SAFETY: the caller vouches for the bytes, and `self` for the instructions.
        unsafe { _mm512_loadu_si512(start.cast()) }
    }

    #[inline(always)]
    unsafe fn window_top(self, start: *const u8) -> V {
        // SAFETY: the caller vouches for the bytes, and `self` for the instructions.
        unsafe { _mm512_zextsi256_si512(_mm256_loadu_si256(start.cast())) }
    }

    #[inline(always)]
    unsafe fn lanes(self, start: *const u8, stride: usize) -> V {
        // SAFETY: the caller vouches for the bytes, and `self` for the instructions.
        unsafe {
            let low = _mm256_loadu2_m128i(start.add(stride).cast(), start.cast());
            let high =
                _mm256_loadu2_m128i(start.add(3 * stride).cast(), start.add(2 * stride).cast());
            _mm512_inserti64x4::<1>(_mm512_castsi256_si512(low), high)
        }
    }

    #[inline(always)]
    fn load_part(self, bytes: &[u8]) -> V {
        // SAFETY: the mask selects no more than the slice, and `self` vouches for the instructions.
        unsafe { _mm512_maskz_loadu_epi8(first_bytes(self, bytes.len()), bytes.as_ptr().cast()) }
    }

    #[inline(always)]
    fn store_part(self, bytes: &mut [u8], vector: V, skip: usize) {
        let (skip, start) = (skip % 64, bytes.as_mut_ptr().wrapping_sub(skip % 64));
        // SAFETY: the mask selects no more than the slice, and `self` vouches for the instructions.
        unsafe {
            _mm512_mask_storeu_epi8(start.cast(), first_bytes(self, bytes.len()) << skip, vector)
        }
    }

    #[inline(always)]
    fn store_unless_equal(self, bytes: &mut [u8], vector: V, [a, b]: [V; 2]) {
        // SAFETY: the mask selects no more than the slice, and `self` vouches for the instructions.
        unsafe {
            let mask = _mm512_mask_cmpneq_epi8_mask(first_bytes(self, bytes.len()), a, b);
            _mm512_mask_storeu_epi8(bytes.as_mut_ptr().cast(), mask, vector);
        }
    }

    on_registers! {
        fn permute(window: V, indices: V) -> V { _mm512_permutexvar_epi8(indices, window) }
        fn permute_pair(windows: [V; 2], indices: V) -> V { _mm512_permutex2var_epi8(windows[0], indices, windows[1]) }
        fn splat_word(word: u16) -> V { _mm512_set1_epi16(word as i16) }
        fn and(a: V, b: V) -> V { _mm512_and_si512(a, b) }
        fn xor(a: V, b: V) -> V { _mm512_xor_si512(a, b) }
        fn add(a: V, b: V) -> V { _mm512_add_epi8(a, b) }
        fn sub(a: V, b: V) -> V { _mm512_sub_epi8(a, b) }
        fn add_words(a: V, b: V) -> V { _mm512_add_epi16(a, b) }
        fn sub_words(a: V, b: V) -> V { _mm512_sub_epi16(a, b) }
        fn multiply_words(a: V, b: V) -> [V; 2] { [_mm512_mullo_epi16(a, b), _mm512_mulhi_epu16(a, b)] }
        fn greater_words(a: V, b: V) -> V { _mm512_movm_epi16(_mm512_cmpgt_epi16_mask(a, b)) }
        fn select_bit(keys: V, bit: u32, choices: [V; 2]) -> V {
            let set = _mm512_test_epi8_mask(keys, _mm512_set1_epi8((1u8 << bit) as i8));
            _mm512_mask_blend_epi8(set, choices[0], choices[1])
        }
        fn select_equal(a: V, b: V, choices: [V; 2]) -> V {
            _mm512_mask_blend_epi8(_mm512_cmpeq_epi8_mask(a, b), choices[0], choices[1])
        }
        fn interleave(a: V, b: V) -> [V; 2] { [_mm512_unpacklo_epi8(a, b), _mm512_unpackhi_epi8(a, b)] }
        fn widen(bytes: V) -> [V; 2] { [_mm512_and_si512(bytes, _mm512_set1_epi16(0xff)), _mm512_srli_epi16::<8>(bytes)] }
        fn narrow(words: [V; 2]) -> V {
            _mm512_or_si512(_mm512_and_si512(words[0], _mm512_set1_epi16(0xff)), _mm512_slli_epi16::<8>(words[1]))
        }
        fn add_where_greater(bytes: V, amount: u8, words: V, limits: [V; 2]) -> V {
            let (even, odd) = (_mm512_cmpgt_epi16_mask(words, limits[0]), _mm512_cmpgt_epi16_mask(words, limits[1]));
            let bytes = _mm512_mask_add_epi16(bytes, even, bytes, _mm512_set1_epi16(amount.into()));
            _mm512_mask_add_epi16(bytes, odd, bytes, _mm512_set1_epi16(i16::from(amount) << 8))
        }
        fn transpose_quarters(rows: [V; 4]) -> [V; 4] {
            let [a, b, c, d] = rows;
            let (low_ab, high_ab) = (_mm512_shuffle_i64x2::<0x44>(a, b), _mm512_shuffle_i64x2::<0xee>(a, b));
            let (low_cd, high_cd) = (_mm512_shuffle_i64x2::<0x44>(c, d), _mm512_shuffle_i64x2::<0xee>(c, d));
            [
                _mm512_shuffle_i64x2::<0x88>(low_ab, low_cd),
                _mm512_shuffle_i64x2::<0xdd>(low_ab, low_cd),
                _mm512_shuffle_i64x2::<0x88>(high_ab, high_cd),
                _mm512_shuffle_i64x2::<0xdd>(high_ab, high_cd),
            ]
        }
        fn pair_eighths(a: V, b: V) -> [V; 2] { [_mm512_unpacklo_epi64(a, b), _mm512_unpackhi_epi64(a, b)] }
    }
}

/// A mask of at most `count` bytes.
#[inline(always)]
fn first_bytes(_: Avx512Vbmi, count: usize) -> u64 {
    // SAFETY: the token vouches for the instruction.
    unsafe { _bzhi_u64(u64::MAX, count as u32) }
}

impl Gather for Avx512 {
    on_registers! {
        fn slide(entries: &[u16; GROUP], offset: u16) -> [u32; GROUP] {
            let slid = _mm256_add_epi8(bytemuck::cast(*entries), _mm256_set1_epi16(offset as i16));
            bytemuck::cast(_mm512_cvtepu16_epi32(slid))
        }
    }

    #[inline(always)]
    unsafe fn gather(self, bytes: &[u8], addresses: [u32; GROUP]) -> [u8; GROUP] {
        // SAFETY: the caller vouches for four bytes at each address, and `self` for the instructions.
        bytemuck::cast(unsafe {
            let addresses = _mm512_loadu_si512(addresses.as_ptr().cast());
            _mm512_cvtepi32_epi8(_mm512_i32gather_epi32::<1>(addresses, bytes.as_ptr().cast()))
        })
    }
}
