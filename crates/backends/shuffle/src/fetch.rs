//! Fetching pixels one load at a time, where they are too scattered to share windows.
//!
//! The load ports set the pace. So addresses are read a word at a time, and results are collected
//! in a register and stored together.

use texel13_simd::GROUP;

/// The byte at each address.
///
/// # Safety
/// Each address must be an index of `bytes`.
#[inline(always)]
pub unsafe fn bytes<A: bytemuck::Pod>(bytes: &[u8], addresses: &[A; GROUP]) -> [u8; GROUP] {
    let (addresses, mut b) = (unpack::<A, GROUP>(addresses), [0; GROUP]);
    for i in 0..GROUP {
        // SAFETY: the caller vouches for the address.
        b[i] = unsafe { *bytes.get_unchecked(addresses[i]) } as i8;
    }
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 CPU has SSE2.
    let b = unsafe {
        let [b0, b1, b2, b3, b4, b5, b6, b7, b8, b9, ba, bb, bc, bd, be, bf] = b;
        std::arch::x86_64::_mm_setr_epi8(
            b0, b1, b2, b3, b4, b5, b6, b7, b8, b9, ba, bb, bc, bd, be, bf,
        )
    };
    bytemuck::cast(b)
}

/// The entry for each index.
#[inline(always)]
pub fn entries(table: &[[u8; 4]; 256], indices: &[u8; 8]) -> [[u8; 16]; 2] {
    let indices = unpack::<u8, 8>(indices);
    let four = |first: usize| {
        let entry = |i: usize| i32::from_ne_bytes(table[indices[first + i] & 0xff]);
        let words = [entry(0), entry(1), entry(2), entry(3)];
        #[cfg(target_arch = "x86_64")]
        // SAFETY: every x86-64 CPU has SSE2.
        let words =
            unsafe { std::arch::x86_64::_mm_setr_epi32(words[0], words[1], words[2], words[3]) };
        bytemuck::cast(words)
    };
    [four(0), four(4)]
}

/// Reads a number with a load of its own.
#[inline(always)]
pub fn read(number: &u16) -> usize {
    // SAFETY: it is a reference. For `read_volatile`, see `unpack`.
    unsafe { std::ptr::read_volatile(number) }.into()
}

/// Reads unsigned numbers eight bytes at a time.
#[inline(always)]
pub fn unpack<A: bytemuck::Pod, const N: usize>(numbers: &[A; N]) -> [usize; N] {
    #[derive(Clone, Copy)]
    #[repr(C, packed)]
    struct Unaligned(u64);

    const { assert!(size_of::<A>() <= 4 && size_of::<[A; N]>().is_multiple_of(8)) };
    let (bits, per_word, mut unpacked) = (8 * size_of::<A>(), 8 / size_of::<A>(), [0; N]);
    for word in 0..N / per_word {
        // SAFETY: the array is whole words of plain bytes. The read is volatile so that it stays a
        // load: the compiler would rather extract from a vector, which is slower.
        let Unaligned(value) =
            unsafe { numbers.as_ptr().cast::<Unaligned>().add(word).read_volatile() };
        for i in 0..per_word {
            let place = if cfg!(target_endian = "little") { i } else { per_word - 1 - i };
            unpacked[word * per_word + i] = (value >> (place * bits) & ((1 << bits) - 1)) as usize;
        }
    }
    unpacked
}
