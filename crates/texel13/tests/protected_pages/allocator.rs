#![allow(unsafe_code, reason = "an allocator that maps and protects pages")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::os::fd::AsRawFd;
use std::ptr::null_mut;

/// The side of an allocation that touches a protected page.
#[derive(Clone, Copy, Debug)]
pub enum Fence {
    Before,
    After,
}

thread_local! {
    static FENCE: Cell<Fence> = const { Cell::new(Fence::After) };
}

/// Picks the side for this thread's next allocations.
pub fn fence(side: Fence) {
    FENCE.set(side);
}

/// Gives each allocation pages of its own, between two protected ones.
struct Fenced;

#[global_allocator]
static ALLOCATOR: Fenced = Fenced;

/// Mapping pages is slow, and the system allows only so many. Whatever is aligned like a pointer
/// is bookkeeping, which no kernel reads unchecked.
fn is_bookkeeping(layout: Layout) -> bool {
    layout.align() == align_of::<usize>()
}

fn page_size() -> usize {
    // SAFETY: it only reads a constant of the system.
    unsafe { libc::sysconf(libc::_SC_PAGESIZE) as usize }
}

// SAFETY: each block is aligned, and lies in a fresh mapping that only `dealloc` removes.
unsafe impl GlobalAlloc for Fenced {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if is_bookkeeping(layout) {
            // SAFETY: the caller's promises hold for the system's allocator too.
            return unsafe { System.alloc(layout) };
        }
        let page = page_size();
        let usable = layout.size().next_multiple_of(page);
        let offset = match FENCE.get() {
            Fence::Before => 0,
            Fence::After => (usable - layout.size()) / layout.align() * layout.align(),
        };
        if layout.align() > page {
            return null_mut();
        }
        // SAFETY: the mapping is new, and everything else stays inside it.
        unsafe {
            let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS;
            let mapping = libc::mmap(null_mut(), usable + 2 * page, libc::PROT_NONE, flags, -1, 0);
            let start = mapping.wrapping_byte_add(page);
            let access = libc::PROT_READ | libc::PROT_WRITE;
            if mapping == libc::MAP_FAILED || libc::mprotect(start, usable, access) != 0 {
                return null_mut();
            }
            start.cast::<u8>().add(offset)
        }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        if is_bookkeeping(layout) {
            // SAFETY: `alloc` took it from there.
            return unsafe { System.dealloc(block, layout) };
        }
        let page = page_size();
        let mapping = block.map_addr(|address| address / page * page - page);
        // SAFETY: `alloc` put the block in the second page of a mapping of this length.
        unsafe { libc::munmap(mapping.cast(), layout.size().next_multiple_of(page) + 2 * page) };
    }
}

#[test]
fn the_very_next_byte_is_protected() {
    let (_reader, pipe) = std::io::pipe().unwrap();
    // SAFETY: the system checks the address, and reports a bad one instead of raising a signal.
    let readable = |byte: *const u8| unsafe { libc::write(pipe.as_raw_fd(), byte.cast(), 1) == 1 };
    for (side, last, beyond) in [(Fence::After, 36, 37), (Fence::Before, 0, -1)] {
        fence(side);
        let buffer = Box::new([1u8; 37]);
        let readable =
            [last, beyond].map(|offset| readable(buffer.as_ptr().wrapping_offset(offset)));
        assert_eq!(readable, [true, false], "{side:?}");
    }
}
