use crate::Token;

/// Pixels that are fetched together.
pub const GROUP: usize = 16;

/// Reads bytes from unrelated addresses.
pub trait Gather: Token {
    /// Hardware gathers read a word for each byte that they keep, so this many bytes must follow
    /// the last address.
    const SPARE: usize = 3;

    /// Each entry plus `offset`, with no carry from the low byte into the high.
    fn slide(self, entries: &[u16; GROUP], offset: u16) -> [u32; GROUP];

    /// The byte at each address, by hardware gather.
    ///
    /// # Safety
    /// Each address plus [`SPARE`](Self::SPARE) must be an index of `bytes`, and below 2³¹.
    unsafe fn gather(self, bytes: &[u8], addresses: [u32; GROUP]) -> [u8; GROUP];
}

/// Fills a row with `group(0)`, `group(1)` and so on. What sticks out of the last is dropped.
#[inline(always)]
pub fn fill_row(row: &mut [u8], mut group: impl FnMut(usize) -> [u8; GROUP]) {
    let (groups, rest) = row.as_chunks_mut();
    for (number, pixels) in groups.iter_mut().enumerate() {
        *pixels = group(number);
    }
    if !rest.is_empty() {
        crate::copy_short(rest, &group(groups.len()));
    }
}
