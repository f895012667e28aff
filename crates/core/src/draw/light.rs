use std::fmt;

use crate::error::{exact_length, require};
use crate::image::mix;
use crate::seam::Texels;
use crate::{Palette, Result};

/// For each light level, the index that each texel is drawn as. Level 0 is the nearest and
/// brightest.
///
/// ```
/// # use texel13_core::{LightTable, Palette};
/// let light = LightTable::new(&Palette::grey(), 5, [0, 0, 0])?;
/// assert_eq!(light.levels().iter().map(|level| level[200]).collect::<Vec<_>>(), [200, 150, 100, 50, 0]);
/// # Ok::<(), texel13_core::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct LightTable(Vec<[u8; 256]>);

impl LightTable {
    /// A fade in `levels` steps, from unchanged to the colour `far`: black for darkness, grey for
    /// mist.
    pub fn new(palette: &Palette, levels: usize, far: [u8; 3]) -> Result<Self> {
        check_levels(levels)?;
        let level = |level: usize| {
            std::array::from_fn(|index| match level {
                0 => index as u8,
                _ => {
                    palette.nearest(mix(palette.0[index], far, level as f64 / (levels - 1) as f64))
                }
            })
        };
        Ok(Self((0..levels).map(level).collect()))
    }

    /// A caller's own table, such as a game's colour map.
    pub fn from_levels(levels: Vec<[u8; 256]>) -> Result<Self> {
        check_levels(levels.len())?;
        Ok(Self(levels))
    }

    /// The table, level by level.
    pub fn levels(&self) -> &[[u8; 256]] {
        &self.0
    }
}

fn check_levels(count: usize) -> Result<()> {
    require("the number of light levels", count as f64, (1..=256).contains(&count), "from 1 to 256")
}

/// For each texel and each pixel already in the frame, the index that they blend to.
///
/// ```
/// # use texel13_core::{BlendTable, Palette};
/// let glass = BlendTable::new(&Palette::grey(), 0.25)?;
/// assert_eq!(glass.get(200, 0), 50);
/// # Ok::<(), texel13_core::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct BlendTable(pub(super) Box<Texels>);

impl BlendTable {
    /// A mix with the texel's `opacity`, from 0 (invisible) to 1 (opaque).
    pub fn new(palette: &Palette, opacity: f64) -> Result<Self> {
        require("the opacity", opacity, (0.0..=1.0).contains(&opacity), "from 0 to 1")?;
        Ok(Self::from_fn(|texel, under| {
            let colours = [texel, under].map(|index| palette.0[usize::from(index)]);
            // Palettes repeat colours, and cycling tells them apart: keep an index that fits.
            match mix(colours[1], colours[0], opacity) {
                colour if colour == colours[1] && opacity < 0.5 => under,
                colour if colour == colours[0] => texel,
                colour => palette.nearest(colour),
            }
        }))
    }

    /// A table whose entries are `blend(texel, under)`.
    pub fn from_fn(mut blend: impl FnMut(u8, u8) -> u8) -> Self {
        let mut entries: Box<Texels> = bytemuck::zeroed_box();
        for (place, entry) in entries.iter_mut().enumerate() {
            *entry = blend((place >> 8) as u8, place as u8);
        }
        Self(entries)
    }

    /// A caller's own table: 256 bytes for each texel.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        exact_length("the blend table", bytes.len(), size_of::<Texels>())?;
        Ok(Self::from_fn(|texel, under| bytes[usize::from(u16::from_be_bytes([texel, under]))]))
    }

    /// What `texel` drawn over the pixel `under` becomes.
    pub fn get(&self, texel: u8, under: u8) -> u8 {
        self.0[usize::from(u16::from_be_bytes([texel, under]))]
    }
}

impl fmt::Debug for LightTable {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "LightTable({} levels)", self.0.len())
    }
}

impl fmt::Debug for BlendTable {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("BlendTable")
    }
}
