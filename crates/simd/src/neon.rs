use std::arch::aarch64::*;

use crate::{Permute, on_registers, token};

pulp::simd_type! {
    /// NEON, two registers at a time, which gives it the tiles and windows of AVX2.
    pub struct Neon {
        neon: "neon",
    }
}

token!(Neon, Neon);

type V = [uint8x16_t; 2];

/// Applies an intrinsic to both lanes, as bytes or as words of another type.
macro_rules! each {
    ($intrinsic:ident($($vector:expr),*)) => {
        [$intrinsic($($vector[0]),*), $intrinsic($($vector[1]),*)]
    };
    ($intrinsic:ident($($vector:expr),*) from $to_words:ident, $to_bytes:ident) => {
        [$to_bytes($intrinsic($($to_words($vector[0])),*)), $to_bytes($intrinsic($($to_words($vector[1])),*))]
    };
}

// SAFETY: two `uint8x16_t` are 32 plain bytes.
unsafe impl Permute for Neon {
    type Vector = V;
    const WINDOW: usize = 16;

    #[inline(always)]
    unsafe fn window(self, start: *const u8) -> V {
        // SAFETY: the caller vouches for the bytes, and `self` for the instructions.
        unsafe { [vld1q_u8(start); 2] }
    }

    #[inline(always)]
    unsafe fn lanes(self, start: *const u8, stride: usize) -> V {
        // SAFETY: the caller vouches for the bytes, and `self` for the instructions.
        unsafe { [vld1q_u8(start), vld1q_u8(start.add(stride))] }
    }

    /// `tbl` picks from up to four registers, and gives 0 for an index beyond them.
    #[inline(always)]
    fn permute_run<const N: usize>(self, bytes: &[u8], mut indices: V) -> Option<V> {
        let mut picked = self.splat(0);
        for run in bytes[..N * Self::WINDOW].chunks(64) {
            let start = run.as_ptr();
            // SAFETY: each load is as long as the run, and `self` vouches for the instructions.
            let found = unsafe {
                match run.len() {
                    64 => each!(vqtbl4q_u8([vld1q_u8_x4(start); 2], indices)),
                    48 => each!(vqtbl3q_u8([vld1q_u8_x3(start); 2], indices)),
                    32 => each!(vqtbl2q_u8([vld1q_u8_x2(start); 2], indices)),
                    _ => each!(vqtbl1q_u8([vld1q_u8(start); 2], indices)),
                }
            };
            (picked, indices) = (self.xor(picked, found), self.sub(indices, self.splat(64)));
        }
        Some(picked)
    }

    on_registers! {
        fn permute(window: V, indices: V) -> V {
            let indices = each!(vandq_u8(indices, [vdupq_n_u8(15); 2]));
            each!(vqtbl1q_u8(window, indices))
        }
        fn splat_word(word: u16) -> V { [vreinterpretq_u8_u16(vdupq_n_u16(word)); 2] }
        fn and(a: V, b: V) -> V { each!(vandq_u8(a, b)) }
        fn xor(a: V, b: V) -> V { each!(veorq_u8(a, b)) }
        fn add(a: V, b: V) -> V { each!(vaddq_u8(a, b)) }
        fn sub(a: V, b: V) -> V { each!(vsubq_u8(a, b)) }
        fn add_words(a: V, b: V) -> V { each!(vaddq_u16(a, b) from vreinterpretq_u16_u8, vreinterpretq_u8_u16) }
        fn sub_words(a: V, b: V) -> V { each!(vsubq_u16(a, b) from vreinterpretq_u16_u8, vreinterpretq_u8_u16) }
        fn multiply_words(a: V, b: V) -> [V; 2] {
            let (a, b) = (each!(vreinterpretq_u16_u8(a)), each!(vreinterpretq_u16_u8(b)));
            let (low_a, low_b) = (each!(vget_low_u16(a)), each!(vget_low_u16(b)));
            let (first, second) = (each!(vmull_u16(low_a, low_b)), each!(vmull_high_u16(a, b)));
            [
                each!(vuzp1q_u16(first, second) from vreinterpretq_u16_u32, vreinterpretq_u8_u16),
                each!(vuzp2q_u16(first, second) from vreinterpretq_u16_u32, vreinterpretq_u8_u16),
            ]
        }
        fn greater_words(a: V, b: V) -> V { each!(vcgtq_s16(a, b) from vreinterpretq_s16_u8, vreinterpretq_u8_u16) }
        fn select_bit(keys: V, bit: u32, choices: [V; 2]) -> V {
            let set = each!(vtstq_u8(keys, [vdupq_n_u8(1 << bit); 2]));
            each!(vbslq_u8(set, choices[1], choices[0]))
        }
        fn select_equal(a: V, b: V, choices: [V; 2]) -> V {
            let equal = each!(vceqq_u8(a, b));
            each!(vbslq_u8(equal, choices[1], choices[0]))
        }
        fn interleave(a: V, b: V) -> [V; 2] { [each!(vzip1q_u8(a, b)), each!(vzip2q_u8(a, b))] }
        fn narrow(words: [V; 2]) -> V {
            let (first, second) = (each!(vreinterpretq_s16_u8(words[0])), each!(vreinterpretq_s16_u8(words[1])));
            let first = each!(vqmovn_s16(first));
            let both = each!(vqmovn_high_s16(first, second));
            each!(vreinterpretq_u8_s8(both))
        }
        fn transpose_quarters(rows: [V; 4]) -> [V; 4] {
            let [a, b, c, d] = rows;
            let even_ab = each!(vzip1q_u64(a, b) from vreinterpretq_u64_u8, vreinterpretq_u8_u64);
            let odd_ab = each!(vzip2q_u64(a, b) from vreinterpretq_u64_u8, vreinterpretq_u8_u64);
            let even_cd = each!(vzip1q_u64(c, d) from vreinterpretq_u64_u8, vreinterpretq_u8_u64);
            let odd_cd = each!(vzip2q_u64(c, d) from vreinterpretq_u64_u8, vreinterpretq_u8_u64);
            [[even_ab[0], even_cd[0]], [odd_ab[0], odd_cd[0]], [even_ab[1], even_cd[1]], [odd_ab[1], odd_cd[1]]]
        }
        fn pair_eighths(a: V, b: V) -> [V; 2] {
            [
                each!(vtrn1q_u32(a, b) from vreinterpretq_u32_u8, vreinterpretq_u8_u32),
                each!(vtrn2q_u32(a, b) from vreinterpretq_u32_u8, vreinterpretq_u8_u32),
            ]
        }
    }
}
