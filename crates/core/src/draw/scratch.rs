use std::cell::RefCell;

use crate::image::{Band, Layout};

const ALIGNMENT: usize = 64;

thread_local! {
    /// Buffers stay with their thread, so that only its first frame allocates.
    static SPARE: RefCell<Vec<Vec<u8>>> = const { RefCell::new(Vec::new()) };
}

/// Lends `length` bytes of any content, aligned to a cache line, without allocating each time.
pub fn with_scratch(length: usize, work: impl FnOnce(&mut [u8])) {
    let mut buffer = SPARE.with_borrow_mut(Vec::pop).unwrap_or_default();
    if buffer.len() < length + ALIGNMENT {
        buffer.resize((length + ALIGNMENT).next_power_of_two(), 0);
    }
    let start = buffer.as_ptr().addr().wrapping_neg() % ALIGNMENT;
    work(&mut buffer[start..start + length]);
    SPARE.with_borrow_mut(|spare| spare.push(buffer));
}

/// Lends two bands of one size, of any content.
pub fn with_scratch_bands(width: usize, height: usize, work: impl FnOnce(Band, Band)) {
    let layout = Layout { width, height, stride: width.next_multiple_of(ALIGNMENT) };
    with_scratch(2 * layout.stride * height, |bytes| {
        let (first, second) = bytes.split_at_mut(layout.stride * height);
        work(Band::new(first, layout), Band::new(second, layout));
    });
}
