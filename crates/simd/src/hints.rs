//! Hints to the CPU and the compiler, which change no result.

/// Starts to bring the cache line at any address close.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
pub fn prefetch(address: *const u8) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 CPU has the instruction, and it cannot fault.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
}

/// `value`, in a general register. The compiler forgets where it came from, and so can neither
/// move its arithmetic into a vector nor trade it for counters on the stack.
#[inline(always)]
pub fn scalar(value: usize) -> usize {
    #[cfg(target_arch = "x86_64")]
    let mut value = value;
    #[cfg(target_arch = "x86_64")]
    // SAFETY: there is no instruction.
    unsafe {
        std::arch::asm!("/* {0} */", inout(reg) value, options(pure, nomem, nostack, preserves_flags));
    }
    value
}
