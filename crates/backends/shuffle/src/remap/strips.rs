use std::marker::PhantomData;

use texel13_core::Frame;
use texel13_core::seam::{Slide, Texels};
use texel13_simd::{MAX_BYTES, Permute};

use crate::ramp::COUNTING;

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

impl<S: Permute> Strips<S> {
    /// The side of a window.
    pub const SIDE: usize = S::WINDOW.isqrt();

    pub fn new(_: S, pixels: usize) -> Self {
        let copies = if pixels < 1 << 17 { 1 } else { 2 };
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

    #[inline(always)]
    pub fn windows(&self) -> Windows<'_, S> {
        Windows(self.copies.pixels(), PhantomData)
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

    #[inline(always)]
    pub fn roll(&mut self, simd: S, slide: Slide) {
        let spacing = self.spacing();
        let copies = self.copies.pixels_mut().as_chunks_mut::<{ 1 << 16 }>().0;
        for (top, left) in (0..256)
            .step_by(BATCH)
            .flat_map(|top| (0..256).step_by(S::BYTES).map(move |left| (top, left)))
        {
            for (number, copy) in copies.iter_mut().enumerate() {
                let from = (left + usize::from(slide.offset.column) + number * spacing) % 256;
                let strips = &mut copy[left * 256..][..S::BYTES * 256];
                if from + S::BYTES <= 256 {
                    cut(
                        simd,
                        strips,
                        top,
                        #[inline(always)]
                        |row| simd.load(&slide.row(row)[from..]),
                    );
                    continue;
                }
                // These columns wrap: the first `kept` end the row, and the others start it. So they
                // are loaded from either side of a row's end, where the next row starts.
                let kept = simd.sub(simd.load(&COUNTING), simd.splat((256 - from) as u8));
                let mut seam = [0; 2 * MAX_BYTES];
                seam[..S::BYTES].copy_from_slice(&slide.texels[(1 << 16) - S::BYTES..]);
                seam[S::BYTES..2 * S::BYTES].copy_from_slice(&slide.texels[..S::BYTES]);
                let seam = simd.load(&seam[from + S::BYTES - 256..]);
                cut(
                    simd,
                    strips,
                    top,
                    #[inline(always)]
                    |row| {
                        let row = row.wrapping_add(slide.offset.row);
                        let mut sides = [seam; 2];
                        for (side, row) in sides.iter_mut().zip([row.wrapping_sub(1), row]) {
                            if row != 255 {
                                *side = simd.load(&slide.texels[usize::from(row) * 256 + from..]);
                            }
                        }
                        simd.select_bit(kept, 7, sides)
                    },
                );
            }
        }
    }
}

const BATCH: usize = 32;
/// Cuts a column of vectors into its eight strips, which are written front to back.
#[inline(always)]
fn cut<S: Permute>(simd: S, strips: &mut [u8], first: usize, row: impl Fn(u8) -> S::Vector) {
    for top in (first..first + BATCH).step_by(8) {
        let top = top as u8 & !7;
        let (mut even, mut odd) = ([simd.splat(0); 4], [simd.splat(0); 4]);
        for pair in 0..4 {
            let y = top + 2 * pair as u8;
            [even[pair], odd[pair]] = simd.pair_eighths(row(y), row(y + 1));
        }
        let (even, odd) = (simd.transpose_quarters(even), simd.transpose_quarters(odd));
        for pair in 0..4 {
            let place = |strip: usize| (strip * 256 + usize::from(top)) * Strips::<S>::SIDE;
            simd.store(&mut strips[place(2 * pair)..], even[pair]);
            simd.store(&mut strips[place(2 * pair + 1)..], odd[pair]);
        }
    }
}

/// The strips as a local value, which the compiler can keep in a register.
#[derive(Clone, Copy)]
pub struct Windows<'a, S>(&'a [u8], PhantomData<S>);

impl<S: Permute> Windows<'_, S> {
    /// All the copies: at least a byte for every `u16`.
    #[inline(always)]
    pub fn texels(&self) -> &[u8] {
        self.0
    }

    /// Loads a window.
    ///
    /// # Safety
    /// The address must be 0 or come from these strips' [`Strips::window_address`].
    #[inline(always)]
    pub unsafe fn load(&self, simd: S, address: &u16) -> S::Vector {
        // SAFETY: such a window lies within one strip of one copy. The read is volatile so that
        // it stays a load: the compiler would rather extract from a vector, which is slower.
        unsafe {
            let address = usize::from(std::ptr::read_volatile(address));
            simd.window(self.0.as_ptr().add(address * Strips::<S>::SIDE))
        }
    }
}
