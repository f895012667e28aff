use std::marker::PhantomData;

use texel13_core::Frame;
use texel13_core::seam::{Slide, Texels};
use texel13_simd::{MAX_BYTES, Permute};

/// The rolled texture, cut into upright strips as wide as a square window, so that any window of
/// a strip is one load.
///
/// Further copies, cut at other columns, spare the tiles that straddle a cut their second window.
/// Each costs a roll per frame, so only large frames have them.
pub struct Strips<S> {
    /// Each copy is 256 rows of this frame, which is here for its alignment.
    copies: Frame<'static>,
    simd: PhantomData<S>,
}

/// Rows that are rolled at a time: enough to write whole cache lines of each strip.
const BATCH: usize = 16;

impl<S: Permute> Strips<S> {
    /// The side of a window.
    pub const SIDE: usize = S::WINDOW.isqrt();

    pub fn new(_: S, pixels: usize) -> Self {
        let copies = if pixels < 1 << 18 {
            1
        } else if pixels < 1 << 20 {
            2
        } else {
            4
        };
        Self {
            copies: Frame::new(256, 256 * copies).expect("the size is valid"),
            simd: PhantomData,
        }
    }

    /// The columns from one cut to the next, in any copy.
    #[inline(always)]
    pub fn spacing(&self) -> usize {
        Self::SIDE * 256 / self.copies.height()
    }

    /// All the copies: at least a byte for every `u16`.
    #[inline(always)]
    pub fn texels(&self) -> &[u8] {
        self.copies.pixels()
    }

    /// Where the first copy holds the texel of a table entry.
    #[inline(always)]
    pub fn texel_address(entry: u16) -> u16 {
        let (side, row, column) = (Self::SIDE as u16, entry >> 8, entry & 0xff);
        (column / side * 256 + row) * side + column % side
    }

    /// The address of the window with this top left texel.
    ///
    /// # Panics
    /// If the window runs past the last row.
    #[inline(always)]
    pub fn window_address(&self, row: u8, column: u8) -> u16 {
        let (row, column) = (usize::from(row), usize::from(column));
        assert!(row + Self::SIDE <= 256);
        let copy = column % Self::SIDE * (self.copies.height() / 256) / Self::SIDE;
        (copy * (size_of::<Texels>() / Self::SIDE) + column / Self::SIDE * 256 + row) as u16
    }

    /// Loads a window.
    ///
    /// # Safety
    /// The address must be 0 or come from [`window_address`](Self::window_address).
    #[inline(always)]
    pub unsafe fn window(&self, simd: S, address: u16) -> S::Vector {
        // SAFETY: such a window lies within one strip of one copy.
        unsafe { simd.window(self.texels().as_ptr().add(usize::from(address) * Self::SIDE)) }
    }

    #[inline(always)]
    pub fn roll(&mut self, simd: S, slide: Slide) {
        let (spacing, column) = (self.spacing(), usize::from(slide.offset.column));
        // Each row with its start repeated after its end, so that no load has to wrap.
        let mut batch = Batch([[0; 256 + MAX_BYTES]; BATCH]);
        for top in (0..256).step_by(BATCH) {
            for (y, row) in batch.0.iter_mut().enumerate() {
                let source = slide.row((top + y) as u8);
                for x in (0..256 + S::BYTES).step_by(S::BYTES) {
                    simd.store(&mut row[x..], simd.load(&source[x % 256..]));
                }
            }
            for (number, copy) in
                self.copies.pixels_mut().as_chunks_mut::<{ 1 << 16 }>().0.iter_mut().enumerate()
            {
                for left in (0..256).step_by(S::BYTES) {
                    let from = (left + column + number * spacing) % 256;
                    for y in (0..BATCH).step_by(8) {
                        let strips = transpose_eighths(simd, &batch.0[y..y + 8], from);
                        for (strip, &texels) in strips.iter().enumerate() {
                            simd.store(
                                &mut copy[left * 256 + (strip * 256 + top + y) * Self::SIDE..],
                                texels,
                            );
                        }
                    }
                }
            }
        }
    }
}

#[repr(align(64))]
struct Batch([[u8; 256 + MAX_BYTES]; BATCH]);

/// A vector from each of eight rows, as eight rows of each of eight strips.
#[inline(always)]
fn transpose_eighths<S: Permute>(
    simd: S,
    rows: &[[u8; 256 + MAX_BYTES]],
    left: usize,
) -> [S::Vector; 8] {
    let (mut even, mut odd) = ([simd.splat(0); 4], [simd.splat(0); 4]);
    for pair in 0..4 {
        [even[pair], odd[pair]] = simd.pair_eighths(
            simd.load(&rows[2 * pair][left..]),
            simd.load(&rows[2 * pair + 1][left..]),
        );
    }
    let (even, odd) = (simd.transpose_quarters(even), simd.transpose_quarters(odd));
    [even[0], odd[0], even[1], odd[1], even[2], odd[2], even[3], odd[3]]
}
