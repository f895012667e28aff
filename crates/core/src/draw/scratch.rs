use std::cell::RefCell;

use crate::image::{Band, Layout};

const ALIGNMENT: usize = 64;
/// Enough for most passes, so that a buffer seldom grows after its first frame.
const SMALLEST: usize = 64 << 10;

thread_local! {
    /// Buffers stay with their thread, so that only its first frame allocates.
    static SPARE: RefCell<Vec<Vec<u8>>> = const { RefCell::new(Vec::new()) };
}

/// Lends `length` bytes of any content, aligned to a cache line, without allocating each time.
pub fn with_scratch(length: usize, work: impl FnOnce(&mut [u8])) {
    let mut buffer = SPARE.with_borrow_mut(Vec::pop).unwrap_or_default();
    if buffer.len() < length + ALIGNMENT {
        buffer.resize((length + ALIGNMENT).next_power_of_two().max(SMALLEST), 0);
    }
    let start = buffer.as_ptr().addr().wrapping_neg() % ALIGNMENT;
    work(&mut buffer[start..start + length]);
    SPARE.with_borrow_mut(|spare| spare.push(buffer));
}

/// Lends a band of any content.
pub fn with_scratch_band(width: usize, height: usize, work: impl FnOnce(Band)) {
    let layout = Layout { width, height, stride: width.next_multiple_of(ALIGNMENT) };
    with_scratch(layout.stride * height, |bytes| work(Band::new(bytes, layout)));
}

/// Lends two bands of one size, of any content.
pub fn with_scratch_bands(width: usize, height: usize, work: impl FnOnce(Band, Band)) {
    with_scratch_band(width, 2 * height, |both| {
        let mut halves = both.into_bands(height).map(|(_, half)| half);
        work(halves.next().expect("it has two"), halves.next().expect("it has two"));
    });
}
