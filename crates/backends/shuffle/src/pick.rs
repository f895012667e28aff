//! Picking a vector's bytes from several windows.

use texel13_simd::Permute;

/// For each byte, `leaf(n)`, where `n` is that byte of `numbers` from `first_bit` up, and is below
/// `N`. A tree of selects needs one per window, and only one mask per bit.
#[inline(always)]
pub fn choose<S: Permute, const N: usize>(
    simd: S,
    numbers: S::Vector,
    first_bit: u32,
    leaf: impl Fn(usize) -> S::Vector + Copy,
) -> S::Vector {
    const { assert!(0 < N && N <= 32) };
    macro_rules! tree {
        ($first:expr;) => { leaf($first) };
        ($first:expr; $bit:literal $($lower:literal)*) => {
            match tree!($first; $($lower)*) {
                low if const { $first + (1 << $bit) < N } => {
                    let high = tree!($first + (1 << $bit); $($lower)*);
                    simd.select_bit(numbers, first_bit + $bit, [low, high])
                }
                low => low,
            }
        };
    }
    tree!(0; 4 3 2 1 0)
}

/// `bytes[index]` for each of `indices`, which are below `N` windows.
///
/// # Panics
/// If `bytes` is shorter than `N` windows.
#[inline(always)]
pub fn from_run<S: Permute, const N: usize>(
    simd: S,
    bytes: &[u8],
    indices: S::Vector,
) -> S::Vector {
    if let Some(picked) = simd.permute_run::<N>(bytes, indices) {
        return picked;
    }
    let bytes = &bytes[..N * S::WINDOW];
    let offsets =
        if S::WINDOW == 16 && N > 8 { simd.and(indices, simd.splat(15)) } else { indices };
    choose::<S, N>(
        simd,
        indices,
        S::WINDOW.ilog2(),
        // SAFETY: `n` is below `N`, and the slice holds `N` windows.
        #[inline(always)]
        |n| simd.permute(unsafe { simd.window(bytes.as_ptr().add(n * S::WINDOW)) }, offsets),
    )
}

/// `table[index]` for each of `indices`.
#[inline(always)]
pub fn from_table<S: Permute>(simd: S, table: &[u8; 256], indices: S::Vector) -> S::Vector {
    if S::WINDOW == 64 {
        from_run::<S, 4>(simd, table, indices)
    } else {
        from_run::<S, 16>(simd, table, indices)
    }
}

/// Runs `$work` with the constant `$n` set to the first of the listed sizes that is at least
/// `$count`, or else runs `$otherwise`.
macro_rules! with_windows {
    ($count:expr, $n:ident in [$($size:literal),*] => $work:expr, else $otherwise:expr) => {
        match $count {
            $(count if count <= $size => {
                const $n: usize = $size;
                $work
            })*
            _ => $otherwise,
        }
    };
}
pub(crate) use with_windows;
