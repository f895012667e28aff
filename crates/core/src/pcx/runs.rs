//! Run-length coding. A byte of 0xC0 or more is a count of 0 to 63 for the next byte; any other
//! stands for itself. Runs may cross planes and rows, so the pixel data is one stream.
//!
//! Asking of each byte whether it is a count mispredicts a branch every few pixels. So `unpack`
//! finds the counts of 64 bytes at once, and writes each run and each stretch of literals with
//! stores of a fixed width, whose excess the next store overwrites.

use std::hint::select_unpredictable;

use super::Error;

pub(super) const LONGEST_RUN: usize = 63;
const COUNT: u8 = 0xc0;

/// Input bytes that are decoded at once.
const BLOCK: usize = 64;
/// A power of two above what a block can yield. Masking with it spares the bounds checks.
const BLOCK_YIELD: usize = 2048;
/// The output that a block may touch.
const WINDOW: usize = BLOCK_YIELD + BLOCK;
/// A bit for every other byte of a block, from the first.
const EVEN: u64 = 0x5555_5555_5555_5555;
/// Before allocating more than this, make sure that the data is all there.
const ON_TRUST: usize = 32 << 20;

/// Where the pixel data ends.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    /// Bytes of the file that it takes.
    pub consumed: usize,
    /// Bytes that its last run has left over.
    pub surplus: usize,
}

/// The first `length` bytes that `data` stands for.
pub(super) fn unpack(data: &[u8], length: usize, packed: bool) -> Result<(Vec<u8>, Extent), Error> {
    if !packed {
        let bytes = data.get(..length).ok_or(Error::PixelsCutShort)?;
        return Ok((bytes.to_vec(), Extent { consumed: length, surplus: 0 }));
    }
    if length > ON_TRUST && measure(data).0 < length {
        return Err(Error::PixelsCutShort);
    }

    let mut bytes = vec![0; length + WINDOW];
    let (mut rest, mut written) = (data, 0);
    while let (Some(input), Some(output)) = (rest.first_chunk(), bytes[written..].first_chunk_mut())
    {
        let (consumed, yielded) = unpack_block(input, output);
        if written + yielded >= length {
            break; // The pixels end in this block: find out where, run by run.
        }
        (rest, written) = (&rest[consumed..], written + yielded);
    }
    while written < length {
        let (count, value) = next_run(&mut rest).ok_or(Error::PixelsCutShort)?;
        bytes[written..written + count].fill(value);
        written += count;
    }
    bytes.truncate(length);
    Ok((bytes, Extent { consumed: data.len() - rest.len(), surplus: written - length }))
}

/// How many bytes `data` stands for, and whether it ends where a run does.
pub(super) fn measure(mut data: &[u8]) -> (usize, bool) {
    let runs = std::iter::from_fn(|| next_run(&mut data));
    (runs.fold(0, |sum, (count, _)| count.saturating_add(sum)), data.is_empty())
}

/// Appends the runs of one plane of one row.
///
/// Each byte writes its run so far, and only the last of a run moves on. That takes no branch.
pub(super) fn pack(bytes: &[u8], output: &mut Vec<u8>) {
    let (mut written, mut count) = (output.len(), 0);
    output.resize(written + 2 * bytes.len(), 0);
    for (at, &byte) in bytes.iter().enumerate() {
        count += 1;
        let counted = usize::from((count > 1) | (byte >= COUNT));
        output[written] = COUNT | count as u8;
        output[written + counted] = byte;
        let goes_on = (bytes.get(at + 1) == Some(&byte)) & (count < LONGEST_RUN);
        written += select_unpredictable(goes_on, 0, 1 + counted);
        count = select_unpredictable(goes_on, count, 0);
    }
    output.truncate(written);
}

/// Takes a count and its value off the front. A literal is a run of one.
fn next_run(data: &mut &[u8]) -> Option<(usize, u8)> {
    let (count, value, rest) = match **data {
        [literal @ ..COUNT, ref rest @ ..] => (1, literal, rest),
        [count, value, ref rest @ ..] => (count - COUNT, value, rest),
        _ => return None,
    };
    *data = rest;
    Some((count.into(), value))
}

/// Decodes all that starts in the first half of `input`; returns the bytes read and written.
#[inline]
fn unpack_block(input: &[u8; 2 * BLOCK + 1], output: &mut [u8; WINDOW]) -> (usize, usize) {
    const SHORT: usize = 16;
    let mut counts = find_counts(&input[..BLOCK]);
    let (mut read, mut written) = (0, 0);
    if counts == EVEN {
        // Flat colour: nothing but runs.
        for &[count, value] in input[..BLOCK].as_chunks().0 {
            output[written..][..BLOCK].fill(value);
            written += usize::from(count & !COUNT);
        }
        return (BLOCK, written);
    }
    while counts != 0 {
        let at = counts.trailing_zeros() as usize;
        counts &= counts - 1;

        let (from, to) = (&input[read % BLOCK..], &mut output[written % BLOCK_YIELD..]);
        to[..SHORT].copy_from_slice(&from[..SHORT]);
        if at - read > SHORT {
            to[SHORT..BLOCK].copy_from_slice(&from[SHORT..BLOCK]);
        }
        written += at - read;

        let (count, value) = (usize::from(input[at] & !COUNT), input[at + 1]);
        let to = &mut output[written % BLOCK_YIELD..];
        to[..SHORT].fill(value);
        if count > SHORT {
            to[SHORT..BLOCK].fill(value);
        }
        (read, written) = (at + 2, written + count);
    }
    output[written..][..BLOCK].copy_from_slice(&input[read..][..BLOCK]);
    (read.max(BLOCK), written + BLOCK.saturating_sub(read))
}

/// A bit for each count in a block that starts with a count or a literal.
#[inline]
fn find_counts(block: &[u8]) -> u64 {
    let high = block.as_chunks().0.iter().rev().fold(0, |high, &bytes| {
        let word = u64::from_le_bytes(bytes);
        // The product gathers the top bit of every byte in its own top byte.
        high << 8
            | (word & word << 1 & 0x8080_8080_8080_8080).wrapping_mul(0x2_0408_1020_4081) >> 56
    });
    // In a series of high bytes, counts and values alternate. Adding a series' first bit to it
    // clears it, which tells the series that start on an even byte from the others.
    let even_starts = high & !(high << 1) & EVEN;
    let odd_series = high & high.wrapping_add(even_starts);
    (high & !odd_series & EVEN) | (odd_series & !EVEN)
}
