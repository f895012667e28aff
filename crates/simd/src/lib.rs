//! The vector traits that texel13's SIMD kernels are written over, once for every instruction set.
//!
//! Each implementor is a pulp token: holding one proves that the CPU can run its instructions.
#![allow(unsafe_code, reason = "intrinsics")]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod coordinates;
mod gather;
mod hints;
#[cfg(target_arch = "aarch64")]
mod neon;
mod permute;

pub use coordinates::{Coordinates, axes_within};
pub use gather::{GROUP, Gather, fill_row};
pub use hints::{prefetch, scalar};
#[cfg(target_arch = "aarch64")]
pub use neon::Neon;
pub use permute::{MAX_BYTES, Permute, copy_short};
use texel13_core::Simd;
#[cfg(target_arch = "x86_64")]
pub use {
    avx2::Avx2,
    avx512::{Avx512, Avx512Vbmi},
};

/// Proof that the CPU has an instruction set.
pub trait Token: Copy + Send + Sync + 'static {
    /// The level that it belongs to.
    const LEVEL: Simd;

    /// Compiles `work` for this instruction set and runs it. Whatever uses vectors must be inlined
    /// into it, closures included, or each intrinsic becomes a call.
    fn run<R>(self, work: impl FnOnce() -> R) -> R;
}

/// Implements [`Token`] for a pulp token.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
macro_rules! token {
    ($name:ident, $level:ident) => {
        impl $crate::Token for $name {
            const LEVEL: texel13_core::Simd = texel13_core::Simd::$level;

            #[inline(always)]
            fn run<R>(self, work: impl FnOnce() -> R) -> R {
                self.vectorize(work)
            }
        }
    };
}

/// Defines methods of a token whose bodies are intrinsics on registers.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
macro_rules! on_registers {
    ($(fn $name:ident($($argument:ident: $type:ty),*) -> $result:ty $body:block)*) => {$(
        #[inline(always)]
        fn $name(self, $($argument: $type),*) -> $result {
            // SAFETY: `self` proves that the CPU has the instructions, and they touch no memory.
            unsafe { $body }
        }
    )*};
}

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
use {on_registers, token};
