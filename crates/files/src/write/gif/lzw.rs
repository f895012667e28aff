//! GIF's LZW compression, which is nearly all the time that saving a GIF takes.
//!
//! Each pixel's look-up needs the result of the one before, so the speed is that of one look-up.
//! Here it is an XOR and one load from a table that is mostly empty and fits the second-level
//! cache. General encoders walk a tree or probe a crowded table.

/// The bits of a pixel. Fewer would suit a small palette, but save only a few percent.
const PIXEL_BITS: u8 = 8;
const CLEAR: u32 = 1 << PIXEL_BITS;
const END: u32 = CLEAR + 1;
const CODE_BITS: u32 = 12;
const CODES: u32 = 1 << CODE_BITS;
const SLOTS: usize = 1 << 15;
/// The strings of a flat area fill neighbouring slots, so the next one to try is far away.
const PROBE: usize = 12_517;
/// No string starts with `CLEAR`.
const EMPTY: u32 = CLEAR << PIXEL_BITS << CODE_BITS;

/// The size of a pixel, then the codes: what the `gif` crate calls a pre-encoded frame.
pub(super) fn compress(pixels: &[u8]) -> Vec<u8> {
    let mut output = Output::new(pixels.len());
    output.push(CLEAR, END + 1);
    // A slot holds a string, as the code of its prefix and its last pixel, above its own code.
    let mut slots = vec![EMPTY; SLOTS];
    let (mut prefix, mut next) = (u32::from(pixels[0]), END + 1);
    for &pixel in &pixels[1..] {
        let string = (prefix << PIXEL_BITS | u32::from(pixel)) << CODE_BITS;
        let mut slot = (prefix ^ scatter(pixel)) as usize % SLOTS;
        while slots[slot] ^ string >= CODES && slots[slot] != EMPTY {
            slot = (slot + PROBE) % SLOTS;
        }
        if slots[slot] != EMPTY {
            prefix = slots[slot] % CODES;
            continue;
        }
        output.push(prefix, next);
        if next < CODES {
            slots[slot] = string | next;
            next += 1;
        } else {
            output.push(CLEAR, next);
            slots.fill(EMPTY);
            next = END + 1;
        }
        prefix = pixel.into();
    }
    output.push(prefix, next);
    output.push(END, CODES.min(next + 1));
    output.finish()
}

/// Spreads the pixel values evenly over the slots, by Fibonacci hashing.
fn scatter(pixel: u8) -> u32 {
    u32::from(pixel).wrapping_mul(0x9e37_79b9) >> (32 - SLOTS.ilog2())
}

/// Codes packed from the low bit up.
struct Output {
    bytes: Vec<u8>,
    pending: u64,
    pending_bits: u32,
}

impl Output {
    fn new(pixels: usize) -> Self {
        let mut bytes = Vec::with_capacity(pixels / 2);
        bytes.push(PIXEL_BITS);
        Self { bytes, pending: 0, pending_bits: 0 }
    }

    /// Adds `code` in the bits that it takes to tell apart the codes below `next`.
    #[inline]
    fn push(&mut self, code: u32, next: u32) {
        self.pending |= u64::from(code) << self.pending_bits;
        self.pending_bits += (next - 1).ilog2() + 1;
        if self.pending_bits >= 32 {
            self.bytes.extend((self.pending as u32).to_le_bytes());
            self.pending >>= 32;
            self.pending_bits -= 32;
        }
    }

    fn finish(mut self) -> Vec<u8> {
        self.bytes.extend(&self.pending.to_le_bytes()[..self.pending_bits.div_ceil(8) as usize]);
        self.bytes
    }
}
