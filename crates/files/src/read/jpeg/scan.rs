//! Counts the blocks that a JPEG file really holds. The decoder fills a buffer of the promised
//! size first, and of a progressive file it makes up whatever is missing.
//!
//! The first scan is enough: it has every block of its components, be it only their DC values.
//! The layout is that of ITU-T T.81, annexes B, C and F.

use std::collections::HashMap;
use std::iter::{from_fn, repeat_n};

const SEQUENTIAL: [u8; 2] = [0xc0, 0xc1];
const PROGRESSIVE: u8 = 0xc2;
const HUFFMAN_TABLES: u8 = 0xc4;
const START_OF_SCAN: u8 = 0xda;
pub(super) const END_OF_IMAGE: u8 = 0xd9;

/// For each value of the next 16 bits, the length of the code that they start with and its symbol.
type Huffman = Vec<(u8, u8)>;

/// Whether the data ends before the picture does. What makes no sense is left to the decoder.
pub(super) fn is_cut_short(file: &[u8]) -> bool {
    holds_picture(file) == Some(false)
}

fn holds_picture(file: &[u8]) -> Option<bool> {
    let (mut rest, mut frame, mut tables) = (&file[2..], None, HashMap::new());
    let scan = loop {
        let (marker, after) = next_marker(rest)?;
        let (segment, after) = after.split_at_checked(word(after, 0)?)?;
        let mut segment = segment.get(2..)?;
        rest = after;
        match marker {
            START_OF_SCAN => break segment,
            HUFFMAN_TABLES => {
                while let Some((&[name, ref counts @ ..], after)) =
                    segment.split_first_chunk::<17>()
                {
                    let symbols;
                    (symbols, segment) =
                        after.split_at_checked(counts.iter().copied().map(usize::from).sum())?;
                    tables.insert(name, (counts, symbols));
                }
            }
            _ if marker == PROGRESSIVE || SEQUENTIAL.contains(&marker) => {
                frame = Some((segment, marker == PROGRESSIVE));
            }
            _ => {}
        }
    };

    let (frame, progressive) = frame?;
    let sampling = |&[_, factors, _]: &[u8; 3]| [factors >> 4, factors & 15].map(usize::from);
    let components = frame.get(6..)?.as_chunks().0;
    let scanned = scan.get(1..1 + 2 * usize::from(*scan.first()?))?.as_chunks().0;
    let table = |name| tables.get(&name).map(|&(counts, symbols)| huffman(counts, symbols));
    // A unit is one block if the scan has one component, and else some blocks of each.
    let (mut unit, mut density) = (Vec::new(), [1, 1]);
    for &[id, names] in scanned {
        let mut factors = sampling(components.iter().find(|component| component[0] == id)?);
        if scanned.len() == 1 {
            std::mem::swap(&mut density, &mut factors);
        }
        let ac = if progressive { None } else { Some(table(0x10 | names & 15)?) };
        unit.push((factors[0] * factors[1], table(names >> 4)?, ac));
    }
    let mut promised = 1;
    for (axis, side) in [word(frame, 3)?, word(frame, 1)?].into_iter().enumerate() {
        let most = components.iter().map(|component| sampling(component)[axis]).max()?;
        promised *= (side * density[axis]).div_ceil(8 * most.max(1));
    }

    let mut found = 0;
    while let Some((marker, after)) = next_marker(rest) {
        let mut bits = Bits { data: &rest[..rest.len() - after.len() - 2], buffer: 0, count: 0 };
        let mut skip_unit = || {
            unit.iter().try_for_each(|(blocks, dc, ac)| {
                (0..*blocks).try_for_each(|_| bits.skip_block(dc, ac.as_ref()))
            })
        };
        found += from_fn(&mut skip_unit).take(promised - found).count();
        if !matches!(marker, 0xd0..=0xd7) {
            let mut later = std::iter::successors(Some((marker, after)), |it| next_marker(it.1));
            return Some(found == promised && later.any(|(marker, _)| marker == END_OF_IMAGE));
        }
        rest = after;
    }
    Some(false)
}

/// The next marker and what follows it.
fn next_marker(data: &[u8]) -> Option<(u8, &[u8])> {
    let at = data.windows(2).position(|pair| matches!(pair, [0xff, 1..=0xfe]))?;
    Some((data[at + 1], &data[at + 2..]))
}

fn word(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u16::from_be_bytes(*bytes.get(at..)?.first_chunk()?).into())
}

/// Codes are given out in order of length, so their ranges simply follow each other.
fn huffman(counts: &[u8; 16], symbols: &[u8]) -> Huffman {
    let lengths = (1..=16).zip(counts).flat_map(|(length, &count)| repeat_n(length, count.into()));
    let codes = lengths.zip(symbols.iter().copied());
    codes.flat_map(|code| repeat_n(code, 1 << (16 - code.0))).take(1 << 16).collect()
}

/// The coded data between two markers.
struct Bits<'a> {
    data: &'a [u8],
    /// The next `count` bits, from the top.
    buffer: u64,
    count: u8,
}

impl Bits<'_> {
    fn skip_block(&mut self, dc: &Huffman, ac: Option<&Huffman>) -> Option<()> {
        self.symbol(dc)?;
        let mut coefficient = 1;
        while let (Some(ac), ..64) = (ac, coefficient) {
            coefficient += match self.symbol(ac)? {
                0 => 64,
                symbol => (symbol >> 4) + 1,
            };
        }
        Some(())
    }

    /// Reads a symbol, and skips the value whose length is its low half.
    fn symbol(&mut self, table: &Huffman) -> Option<u8> {
        while let (..32, &[byte, ref rest @ ..]) = (self.count, self.data) {
            self.buffer |= u64::from(byte) << (56 - self.count);
            self.count += 8;
            // A zero follows each 0xFF, to tell it from a marker.
            self.data = if byte == 0xff { rest.get(1..).unwrap_or_default() } else { rest };
        }
        let (length, symbol) = *table.get((self.buffer >> 48) as usize)?;
        self.count = self.count.checked_sub(length + (symbol & 15))?;
        self.buffer <<= length + (symbol & 15);
        Some(symbol)
    }
}
