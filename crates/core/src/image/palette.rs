use std::ops::RangeInclusive;

use crate::Result;
use crate::error::require;

/// The red, green and blue of each of the 256 indices.
///
/// ```
/// # use texel13_core::Palette;
/// let dusk = Palette::grey().faded([0, 0, 0], 0.5)?;
/// assert_eq!(dusk.0[200], [100, 100, 100]);
/// # Ok::<(), texel13_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Palette(pub [[u8; 3]; 256]);

impl Palette {
    /// A palette whose entry `index` is `colour(index)`.
    pub fn from_fn(mut colour: impl FnMut(u8) -> [u8; 3]) -> Self {
        Self(std::array::from_fn(|index| colour(index as u8)))
    }

    /// The ramp in which an index is its own grey level.
    pub fn grey() -> Self {
        Self::from_fn(|index| [index; 3])
    }

    /// The colours as a VGA shows them: cut to its DAC's 6 bits, with white still 255.
    pub fn through_dac(&self) -> Self {
        Self(self.0.map(|colour| colour.map(|value| (value & 0xfc) | (value >> 6))))
    }

    /// Every colour moved toward `target`, by an `amount` from 0 (not at all) to 1 (all the way).
    pub fn faded(&self, target: [u8; 3], amount: f64) -> Result<Self> {
        self.mixed(&Self([target; 256]), amount)
    }

    /// A cross-fade to `other`, by an `amount` from 0 (this palette) to 1 (the other).
    pub fn mixed(&self, other: &Self, amount: f64) -> Result<Self> {
        require("the fade amount", amount, (0.0..=1.0).contains(&amount), "from 0 to 1")?;
        Ok(Self(std::array::from_fn(|index| mix(self.0[index], other.0[index], amount))))
    }

    /// The colours in `range` moved `steps` indices up, wrapping within it: colour cycling.
    pub fn cycled(&self, range: RangeInclusive<u8>, steps: i64) -> Self {
        let mut palette = self.clone();
        if !range.is_empty() {
            let colours = &mut palette.0[usize::from(*range.start())..=usize::from(*range.end())];
            colours.rotate_right(steps.rem_euclid(colours.len() as i64) as usize);
        }
        palette
    }

    /// The lowest index among the colours nearest to `colour`, by distance in RGB.
    pub fn nearest(&self, colour: [u8; 3]) -> u8 {
        let rank = |(entry, index): (&[u8; 3], u32)| {
            let square =
                |channel: usize| u32::from(entry[channel].abs_diff(colour[channel])).pow(2);
            (square(0) + square(1) + square(2)) << 8 | index
        };
        self.0.iter().zip(0..).map(rank).fold(u32::MAX, u32::min) as u8
    }
}

/// The colour `amount` of the way between two others.
pub(crate) fn mix(from: [u8; 3], to: [u8; 3], amount: f64) -> [u8; 3] {
    std::array::from_fn(|channel| {
        let (from, to) = (f64::from(from[channel]), f64::from(to[channel]));
        (from + (to - from) * amount + 0.5) as u8
    })
}
