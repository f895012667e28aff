use std::marker::PhantomData;

use texel13_core::seam::Slide;
use texel13_core::{Offset, View};
use texel13_simd::Permute;

use super::cover::SQUARE;
use crate::strips::Strips;

/// The texture in strips, with some of a frame's offset applied. The rest moves the windows.
///
/// Most tables have few windows, and they are quicker to move than the texture is to roll. So the
/// texture is kept rolled by each number of columns up to the next cut, which takes work only when
/// it changes. A very large table's windows stay put, and its one roll takes the whole offset.
pub struct Rolled<S> {
    rolls: Vec<Roll<S>>,
    /// Which of them is this frame's.
    current: usize,
    /// The columns from one cut to the next. A second copy, cut half a strip later, spares the tiles
    /// that straddle a cut their second window. Small tables do not repay its room in the cache.
    spacing: usize,
}

struct Roll<S> {
    /// The copies, side by side. The first rows come again below, so a window may start on any.
    strips: Strips<S>,
    /// The texture's edition, and how far it is rolled.
    holds: Option<(u64, Offset)>,
}

/// The row and the column of a window's top left texel, before the offset.
pub type Corner = u16;

/// Where a window starts in the strips, in rows of a strip.
pub type Address = u16;

impl<S: Permute> Rolled<S> {
    pub const SIDE: usize = Strips::<S>::SIDE;
    /// Whether a square has more than one place in a window.
    pub const HAS_INSETS: bool = Self::SIDE > SQUARE;

    pub fn new(pixels: usize) -> Self {
        let copies = if pixels < 1 << 17 { 1 } else { 2 };
        let (spacing, columns) = (Self::SIDE / copies, 256 * copies);
        let roll = |_| Roll { strips: Strips::new(columns, 256 + Self::SIDE), holds: None };
        let rolls = if pixels < 1 << 19 { spacing } else { 1 };
        Self { rolls: (0..rolls).map(roll).collect(), current: 0, spacing }
    }

    #[inline(always)]
    pub fn spacing(&self) -> u8 {
        self.spacing as u8
    }

    /// Brings the strips up to date for a frame, and returns the rest of its offset.
    #[inline(always)]
    pub fn roll(&mut self, simd: S, Slide { texels, edition, offset }: Slide) -> Offset {
        self.current = usize::from(offset.column) % self.rolls.len();
        let phase = Offset { row: 0, column: self.current as u8 };
        let (by, spacing) = (if self.rolls.len() == 1 { offset } else { phase }, self.spacing);
        let Roll { strips, holds } = &mut self.rolls[self.current];
        if holds.replace((edition, by)) != Some((edition, by)) {
            let texture = View::new(texels, 256, 256, 256).expect("the texture is 256x256");
            let column_at = |left| (usize::from(by.column) + left + left / 256 * spacing) % 256;
            strips.fill(simd, texture, by.row.into(), column_at);
        }
        Offset { row: offset.row - by.row, column: offset.column - by.column }
    }

    /// Finds each window after `offset` has moved it by whole cuts. It compiles to vector code.
    #[inline(always)]
    pub fn locate(&self, corners: &[Corner], offset: Offset, addresses: &mut [Address]) {
        let (side, pitch) = (Self::SIDE as u16, self.rolls[0].strips.pitch() as u16);
        let second_copy = self.spacing as u16 % side;
        for (address, &corner) in addresses.iter_mut().zip(corners) {
            let row = ((corner >> 8) + u16::from(offset.row)) % 256;
            let column = corner.wrapping_add(offset.column.into()) % 256;
            let column = column + (column & second_copy) * (512 / side);
            *address = column / side * pitch + row;
        }
    }

    #[inline(always)]
    pub fn windows(&self) -> Windows<'_, S> {
        Windows(self.rolls[self.current].strips.texels(), PhantomData)
    }
}

/// The strips as a local value, which the compiler can keep in a register.
#[derive(Clone, Copy)]
pub struct Windows<'a, S>(&'a [u8], PhantomData<S>);

impl<S: Permute> Windows<'_, S> {
    /// Loads a window.
    ///
    /// # Safety
    /// The address must be 0, or come from these strips' [`Rolled::locate`].
    #[inline(always)]
    pub unsafe fn load(&self, simd: S, address: usize) -> S::Vector {
        // SAFETY: such a window lies within one strip of one copy.
        unsafe { simd.window(self.0.as_ptr().add(address * Rolled::<S>::SIDE)) }
    }

    /// Loads the top of a window, from a square's first column on.
    ///
    /// # Safety
    /// As for [`load`](Self::load), and the inset must be less than a row.
    #[inline(always)]
    pub unsafe fn square(&self, simd: S, address: usize, inset: usize) -> S::Vector {
        // SAFETY: a strip has a spare row below the lowest window.
        unsafe { simd.window_top(self.0.as_ptr().add(address * Rolled::<S>::SIDE + inset)) }
    }
}
