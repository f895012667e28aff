//! Picking a vector's bytes from several windows.

use texel13_simd::Permute;

/// The bytes that a one-byte index can reach.
pub const REACH: usize = 256;

/// For each pair of bytes of `low` and `high`, the byte at that index of `N` windows, as if they
/// lay end to end. A tree of selects needs one per window, and only one mask per bit.
#[inline(always)]
pub fn from_windows<S: Permute, const N: usize>(
    simd: S,
    [low, high]: [S::Vector; 2],
    window: impl Fn(usize) -> S::Vector + Copy,
) -> S::Vector {
    const { assert!(0 < N && N <= 16) };
    let offsets = if S::WINDOW == 16 && N > 8 { simd.and(low, simd.splat(127)) } else { low };
    macro_rules! tree {
        ($first:expr;) => {
            if const { $first + 1 < N } {
                simd.permute_pair([window($first), window($first + 1)], offsets)
            } else {
                simd.permute(window($first), offsets)
            }
        };
        ($first:expr; $level:literal $($lower:literal)*) => {
            match tree!($first; $($lower)*) {
                first if const { $first + (1 << $level) < N } => {
                    let (second, bit) = (tree!($first + (1 << $level); $($lower)*), S::WINDOW.ilog2() + $level);
                    simd.select_bit(if bit < 8 { low } else { high }, bit % 8, [first, second])
                }
                first => first,
            }
        };
    }
    tree!(0; 3 2 1)
}

/// `start[index]` for each of `indices`, which are below `N` windows.
///
/// # Safety
/// `N` windows must be readable at `start`.
#[inline(always)]
pub unsafe fn from_run_at<S: Permute, const N: usize>(
    simd: S,
    start: *const u8,
    indices: S::Vector,
) -> S::Vector {
    // SAFETY: the caller vouches for the bytes.
    let run = unsafe { std::slice::from_raw_parts(start, N * S::WINDOW) };
    if let Some(picked) = simd.permute_run::<N>(run, indices) {
        return picked;
    }
    from_windows::<S, N>(
        simd,
        [indices, simd.splat(0)],
        // SAFETY: `n` is below `N`, and the caller vouches for `N` windows.
        #[inline(always)]
        |n| unsafe { simd.window(start.add(n * S::WINDOW)) },
    )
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
    // SAFETY: the slice holds `N` windows.
    unsafe { from_run_at::<S, N>(simd, bytes[..N * S::WINDOW].as_ptr(), indices) }
}

/// `table[index]` for each of `indices`.
#[inline(always)]
pub fn from_table<S: Permute>(simd: S, table: &[u8; 256], indices: S::Vector) -> S::Vector {
    if const { S::WINDOW == 64 } {
        from_run::<S, 4>(simd, table, indices)
    } else {
        from_run::<S, 16>(simd, table, indices)
    }
}

/// Runs `$work` with the constant `$n` set to the first of the listed sizes that is at least
/// `$count`, or else runs `$otherwise`. Sizes above the constant `$most` are not compiled.
macro_rules! with_windows {
    ($count:expr, $n:ident in [$($size:literal),*] up to $most:expr => $work:expr, else $otherwise:expr) => {
        match $count {
            $(count if const { $size <= $most } && count <= $size => {
                const $n: usize = $size;
                $work
            })*
            _ => $otherwise,
        }
    };
}
pub(crate) use with_windows;
