use std::marker::PhantomData;

use texel13_core::seam::Slide;
use texel13_core::{Offset, View};
use texel13_simd::Permute;

use crate::strips::Strips;

/// The texture in strips, rolled sideways by each number of columns that is less than a strip.
///
/// The rest of a frame's offset only moves the windows. So a texture that stays the same is rolled
/// in the first few frames, and never again.
pub struct Rolled<S> {
    /// For each roll, the strips and the edition of the texture that they hold.
    rolls: Vec<(Strips<S>, Option<u64>)>,
    /// 1 or 2, side by side in the strips. The second is cut half a strip later, which spares the
    /// tiles that straddle a cut their second window. Only large frames repay its room in the cache.
    copies: usize,
}

/// The row and the column of a window's top left texel, before the offset.
pub type Corner = u16;

/// Where a window starts in the strips, in rows of a strip.
#[derive(Clone, Copy, Default)]
pub struct Address(u16);

impl<S: Permute> Rolled<S> {
    pub const SIDE: usize = Strips::<S>::SIDE;

    pub fn new(pixels: usize) -> Self {
        let copies = if pixels < 1 << 17 { 1 } else { 2 };
        // The first rows come again at the bottom, so that a window may start on any.
        let roll = |_| (Strips::new(256 * copies, 256 + Self::SIDE - 1), None);
        Self { rolls: (0..Self::SIDE / copies).map(roll).collect(), copies }
    }

    /// The columns from one cut to the next, in any copy.
    #[inline(always)]
    pub fn spacing(&self) -> usize {
        self.rolls.len()
    }

    #[inline(always)]
    fn roll_for(&self, offset: Offset) -> usize {
        usize::from(offset.column) & (self.spacing() - 1)
    }

    /// Brings the strips for this frame up to date.
    #[inline(always)]
    pub fn roll(&mut self, simd: S, slide: Slide) {
        let (first, spacing) = (self.roll_for(slide.offset), self.spacing());
        let (strips, edition) = &mut self.rolls[first];
        if edition.replace(slide.edition) != Some(slide.edition) {
            let texture = View::new(slide.texels, 256, 256, 256).expect("the texture is 256x256");
            strips.fill(simd, texture, |left| (first + left + left / 256 * spacing) % 256);
        }
    }

    /// Finds each window after `offset` has moved it. The loop compiles to vector code.
    #[inline(always)]
    pub fn locate(&self, corners: &[Corner], offset: Offset, addresses: &mut [Address]) {
        let (side, pitch) = (Self::SIDE as u16, self.rolls[0].0.pitch() as u16);
        let across = u16::from(offset.column) - self.roll_for(offset) as u16;
        for (address, &corner) in addresses.iter_mut().zip(corners) {
            let row = ((corner >> 8) + u16::from(offset.row)) % 256;
            let column = corner.wrapping_add(across) % 256;
            let second = if self.copies == 2 { column & (side / 2) } else { 0 };
            *address = Address((column + second * (512 / side)) / side * pitch + row);
        }
    }

    #[inline(always)]
    pub fn windows(&self, offset: Offset) -> Windows<'_, S> {
        Windows(self.rolls[self.roll_for(offset)].0.texels(), PhantomData)
    }
}

/// The strips as a local value, which the compiler can keep in a register.
#[derive(Clone, Copy)]
pub struct Windows<'a, S>(&'a [u8], PhantomData<S>);

impl<S: Permute> Windows<'_, S> {
    /// Loads a window.
    ///
    /// # Safety
    /// The address must be the default, or come from these strips' [`Rolled::locate`].
    #[inline(always)]
    pub unsafe fn load(&self, simd: S, address: &Address) -> S::Vector {
        // SAFETY: such a window lies within one strip of one copy. The read is volatile so that
        // it stays a load: the compiler would rather extract from a vector, which is slower.
        unsafe {
            let address = usize::from(std::ptr::read_volatile(&address.0));
            simd.window(self.0.as_ptr().add(address * Rolled::<S>::SIDE))
        }
    }
}
