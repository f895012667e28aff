use std::marker::PhantomData;

use texel13_core::View;
use texel13_core::seam::Slide;
use texel13_simd::Permute;

use crate::strips::Strips;

/// The texture with a frame's offset applied, in strips.
///
/// A second copy, cut at other columns, spares the tiles that straddle a cut their second window.
/// It costs another roll per frame, so only large frames have it.
pub struct Rolled<S> {
    /// The copies, side by side.
    strips: Strips<S>,
    copies: usize,
}

impl<S: Permute> Rolled<S> {
    pub const SIDE: usize = Strips::<S>::SIDE;

    pub fn new(pixels: usize) -> Self {
        let copies = if pixels < 1 << 17 { 1 } else { 2 };
        Self { strips: Strips::new(256 * copies, 256), copies }
    }

    /// The columns from one cut to the next, in any copy.
    #[inline(always)]
    pub fn spacing(&self) -> usize {
        Self::SIDE / self.copies
    }

    #[inline(always)]
    pub fn windows(&self) -> Windows<'_, S> {
        Windows(self.strips.texels(), PhantomData)
    }

    /// The address of the window with this top left texel.
    ///
    /// # Panics
    /// If the window runs past the last row.
    #[inline(always)]
    pub fn window_address(&self, row: u8, column: u8) -> u16 {
        let (row, column) = (usize::from(row), usize::from(column));
        assert!(row + Self::SIDE <= 256);
        let copy = column % Self::SIDE * self.copies / Self::SIDE;
        ((256 * copy + column) / Self::SIDE * self.strips.pitch() + row) as u16
    }

    #[inline(always)]
    pub fn roll(&mut self, simd: S, Slide { texels, offset }: Slide) {
        let texture = View::new(texels, 256, 256, 256).expect("the texture is 256x256");
        let (first, spacing) = (usize::from(offset.column), self.spacing());
        let column_at = |left: usize| (first + left + left / 256 * spacing) % 256;
        self.strips.fill(simd, texture, offset.row.into(), column_at);
    }
}

/// The strips as a local value, which the compiler can keep in a register.
#[derive(Clone, Copy)]
pub struct Windows<'a, S>(&'a [u8], PhantomData<S>);

impl<S: Permute> Windows<'_, S> {
    /// Loads a window.
    ///
    /// # Safety
    /// The address must be 0 or come from these strips' [`Rolled::window_address`].
    #[inline(always)]
    pub unsafe fn load(&self, simd: S, address: &u16) -> S::Vector {
        // SAFETY: such a window lies within one strip of one copy. The read is volatile so that
        // it stays a load: the compiler would rather extract from a vector, which is slower.
        unsafe {
            let address = usize::from(std::ptr::read_volatile(address));
            simd.window(self.0.as_ptr().add(address * Rolled::<S>::SIDE))
        }
    }
}
