use crate::Token;

/// The size of the widest vector.
pub const MAX_BYTES: usize = 64;

/// Vectors of bytes, or of 16-bit words, with a byte permute.
///
/// A vector is made of 16-byte lanes, which some operations do not cross.
///
/// # Safety
/// `Vector` must be `BYTES` bytes in order, without padding, and any bytes must be a valid one.
pub unsafe trait Permute: Token {
    /// One or more registers.
    type Vector: Copy + Send + Sync;
    /// The size of a vector: 32 or 64.
    const BYTES: usize = size_of::<Self::Vector>();
    /// The number of bytes that one permute can pick from: 16 or 64.
    const WINDOW: usize;

    /// Loads a window for [`permute`](Self::permute).
    ///
    /// # Safety
    /// `WINDOW` bytes must be readable at `start`.
    unsafe fn window(self, start: *const u8) -> Self::Vector;

    /// Loads no more of a window than its first 32 bytes, which cross a cache line less often.
    ///
    /// # Safety
    /// As for [`window`](Self::window).
    #[inline(always)]
    unsafe fn window_top(self, start: *const u8) -> Self::Vector {
        // SAFETY: the caller vouches for the bytes.
        unsafe { self.window(start) }
    }

    /// Loads each lane from `stride` bytes after the one before.
    ///
    /// # Safety
    /// 16 bytes must be readable for each lane.
    unsafe fn lanes(self, start: *const u8, stride: usize) -> Self::Vector;

    /// The window's byte at each index, modulo `WINDOW`. With a 16-byte window, indices must be
    /// below 128.
    fn permute(self, window: Self::Vector, indices: Self::Vector) -> Self::Vector;

    /// `bytes[index]` for each index, where the instruction set can pick from `N` consecutive
    /// windows faster than from one at a time. Panics if there are fewer bytes.
    #[inline(always)]
    fn permute_run<const N: usize>(self, _bytes: &[u8], _: Self::Vector) -> Option<Self::Vector> {
        None
    }

    /// Like [`permute`](Self::permute), over two windows end to end.
    #[inline(always)]
    fn permute_pair(
        self,
        [first, second]: [Self::Vector; 2],
        indices: Self::Vector,
    ) -> Self::Vector {
        let picked = [self.permute(first, indices), self.permute(second, indices)];
        self.select_bit(indices, Self::WINDOW.ilog2(), picked)
    }

    /// `word` in every word.
    fn splat_word(self, word: u16) -> Self::Vector;
    /// Bitwise and.
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Bitwise exclusive or.
    fn xor(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Wrapping sums of bytes.
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Wrapping differences of bytes.
    fn sub(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Wrapping sums of words.
    fn add_words(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Wrapping differences of words.
    fn sub_words(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// The low and the high halves of the products of unsigned words.
    fn multiply_words(self, a: Self::Vector, b: Self::Vector) -> [Self::Vector; 2];
    /// -1 in each word where `a` is greater, as signed numbers; 0 elsewhere.
    fn greater_words(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    /// For each byte, `choices[1]` if `bit` of `keys` is set, else `choices[0]`.
    fn select_bit(self, keys: Self::Vector, bit: u32, choices: [Self::Vector; 2]) -> Self::Vector;
    /// For each byte, `choices[1]` if `a` equals `b`, else `choices[0]`.
    fn select_equal(
        self,
        a: Self::Vector,
        b: Self::Vector,
        choices: [Self::Vector; 2],
    ) -> Self::Vector;

    /// In each lane, bytes of `a` and `b` in turn: from the low halves, and from the high halves.
    fn interleave(self, a: Self::Vector, b: Self::Vector) -> [Self::Vector; 2];
    /// Words that fit a signed byte to bytes, in the order that undoes [`widen`](Self::widen).
    fn narrow(self, words: [Self::Vector; 2]) -> Self::Vector;
    /// Transposes the 4×4 matrix whose elements are quarters of vectors.
    fn transpose_quarters(self, rows: [Self::Vector; 4]) -> [Self::Vector; 4];
    /// Eighths of `a` and `b` in turn: the even ones, and the odd ones.
    fn pair_eighths(self, a: Self::Vector, b: Self::Vector) -> [Self::Vector; 2];

    /// `byte` in every byte.
    #[inline(always)]
    fn splat(self, byte: u8) -> Self::Vector {
        self.load(&[byte; MAX_BYTES])
    }

    /// Words shifted right by a constant below 16.
    #[inline(always)]
    fn shift_words_right(self, words: Self::Vector, bits: u32) -> Self::Vector {
        match bits {
            0 => words,
            _ => self.multiply_words(words, self.splat_word(1 << (16 - bits)))[1],
        }
    }

    /// Unsigned bytes to words, in an order of the implementor's choice.
    #[inline(always)]
    fn widen(self, bytes: Self::Vector) -> [Self::Vector; 2] {
        self.interleave(bytes, self.splat(0))
    }

    /// Adds `amount` to each byte whose limit is below `words`, as signed numbers. The limits are in
    /// the order of [`widen`](Self::widen), and no sum may overflow.
    #[inline(always)]
    fn add_where_greater(
        self,
        bytes: Self::Vector,
        amount: u8,
        words: Self::Vector,
        [first, second]: [Self::Vector; 2],
    ) -> Self::Vector {
        let mask =
            self.narrow([self.greater_words(words, first), self.greater_words(words, second)]);
        self.sub(bytes, self.and(mask, self.splat(amount.wrapping_neg())))
    }

    /// The first `BYTES` bytes. Panics if there are fewer.
    #[inline(always)]
    fn load(self, bytes: &[u8]) -> Self::Vector {
        // SAFETY: the slice is as long as a vector, for which any bytes are valid.
        unsafe { bytes[..Self::BYTES].as_ptr().cast::<Self::Vector>().read_unaligned() }
    }

    /// Overwrites the first `BYTES` bytes. Panics if there are fewer.
    #[inline(always)]
    fn store(self, bytes: &mut [u8], vector: Self::Vector) {
        // SAFETY: the slice is as long as a vector, which has no padding.
        unsafe { bytes[..Self::BYTES].as_mut_ptr().cast::<Self::Vector>().write_unaligned(vector) }
    }

    /// A vector that starts with `bytes`, which are at most `BYTES`.
    #[inline(always)]
    fn load_part(self, bytes: &[u8]) -> Self::Vector {
        if bytes.len() == Self::BYTES {
            return self.load(bytes);
        }
        let mut whole = [0; MAX_BYTES];
        copy_short(&mut whole[..bytes.len()], bytes);
        self.load(&whole)
    }

    /// Overwrites `bytes`, which are at most `BYTES`, except where `a` equals `b`.
    #[inline(always)]
    fn store_unless_equal(self, bytes: &mut [u8], vector: Self::Vector, [a, b]: [Self::Vector; 2]) {
        self.store_part(bytes, self.select_equal(a, b, [vector, self.load_part(bytes)]), 0);
    }

    /// Fills `bytes` from the vector's byte `skip` on.
    #[inline(always)]
    fn store_part(self, bytes: &mut [u8], vector: Self::Vector, skip: usize) {
        if bytes.len() == Self::BYTES {
            return self.store(bytes, vector);
        }
        let mut whole = [0; MAX_BYTES];
        self.store(&mut whole, vector);
        copy_short(bytes, &whole[skip..]);
    }
}

/// Fills `to`, of at most 64 bytes, with two overlapping moves. Calling `memcpy` would cost more
/// than the copy, and spill every vector register.
#[inline(always)]
pub fn copy_short(to: &mut [u8], from: &[u8]) {
    #[inline(always)]
    fn both_ends<const N: usize>(to: &mut [u8], from: &[u8]) {
        let last = to.len() - N;
        let ends: [[u8; N]; 2] =
            [bytemuck::pod_read_unaligned(&from[..N]), bytemuck::pod_read_unaligned(&from[last..])];
        to[..N].copy_from_slice(&ends[0]);
        to[last..].copy_from_slice(&ends[1]);
    }
    let from = &from[..to.len()];
    match to.len() {
        32.. => both_ends::<32>(to, from),
        16.. => both_ends::<16>(to, from),
        8.. => both_ends::<8>(to, from),
        4.. => both_ends::<4>(to, from),
        2.. => both_ends::<2>(to, from),
        1 => to[0] = from[0],
        0 => {}
    }
}
