//! One palette for many pictures.

mod choose;
mod nearest;

use nearest::Nearest;
use texel13_core::Palette;

use crate::indexed::is_opaque;
use crate::picture::Pixels;
use crate::{Error, Indexed, Picture, Result};

/// The one palette of a frame, and the rules for putting pictures on it.
///
/// ```
/// # use texel13_core::{Palette, Texture, pcx};
/// # use texel13_files::{Picture, SharedPalette};
/// # let picture = |colour| {
/// #     let file = pcx::encode(&Texture::new(1, 1, [0]).unwrap(), &Palette([colour; 256]));
/// #     Picture::from_bytes(&file.unwrap()).unwrap()
/// # };
/// let art = [picture([255, 0, 0]), picture([0, 0, 255])];
/// // Keep the first 16 greys for the status bar, and fit the rest to the art.
/// let shared = SharedPalette::new(&Palette::grey()).reserve(0..16).fit(&art)?;
/// let red = shared.map(&art[0])?;
/// assert_eq!(shared.palette().0[usize::from(red.indices()[0])], [255, 0, 0]);
/// # Ok::<(), texel13_files::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct SharedPalette {
    palette: Palette,
    /// How many entries have a colour.
    count: usize,
    reserved: [bool; 256],
    transparent: Option<u8>,
}

impl SharedPalette {
    /// All 256 colours of `palette`.
    pub fn new(palette: &Palette) -> Self {
        Self { palette: palette.clone(), count: 256, reserved: [false; 256], transparent: None }
    }

    /// The palette and the transparent index of an indexed picture.
    pub fn of(picture: &Picture) -> Result<Self> {
        match &picture.pixels {
            Pixels::Indexed(own) if picture.warning != Some(crate::Warning::NoPalette) => {
                let (count, transparent) = (own.colours().len(), own.transparent());
                Ok(Self { count, transparent, ..Self::new(own.palette()) })
            }
            _ => Err(Error::NoPalette),
        }
    }

    /// A palette for all of `pictures`: their own if they have the same, or else one made to
    /// [`fit`](Self::fit).
    pub fn fitted(pictures: &[Picture]) -> Result<Self> {
        let palettes = pictures.iter().rev().flat_map(Self::of);
        match palettes.max_by_key(|palette| palette.count) {
            Some(longest) if pictures.iter().all(|it| longest.already_on(it).is_some()) => {
                Ok(longest)
            }
            _ => Self::new(&Palette([[0; 3]; 256])).fit(pictures),
        }
    }

    /// Sets indices aside: [`fit`](Self::fit) leaves their colours alone, and [`map`](Self::map)
    /// moves no pixel to them.
    pub fn reserve(mut self, indices: impl IntoIterator<Item = u8>) -> Self {
        indices.into_iter().for_each(|index| self.reserved[usize::from(index)] = true);
        self
    }

    /// Sets an index aside for transparent pixels.
    pub fn with_transparent(self, index: u8) -> Self {
        Self { transparent: Some(index), ..self }
    }

    /// Fills the free indices with the colours of `pictures`: all of them if they fit, or else the
    /// best compromise. If any pixel is transparent, one index is set aside for that.
    pub fn fit(mut self, pictures: &[Picture]) -> Result<Self> {
        let mut opaque = Vec::new();
        for picture in pictures {
            for &[red, green, blue, alpha] in picture.rgba().iter() {
                if is_opaque(alpha) {
                    opaque.push([red, green, blue]);
                } else if self.transparent.is_none() {
                    self.transparent = Some(self.free(256)?[0]);
                }
            }
        }
        let free = self.free(256)?;
        let colours = choose::colours(&opaque, free.len());
        for (&index, &colour) in free.iter().zip(&colours) {
            self.palette.0[usize::from(index)] = colour;
        }
        let last_filled = free[colours.len().saturating_sub(1)];
        let last_reserved = self.reserved.iter().rposition(|&reserved| reserved);
        self.count = usize::from(last_filled).max(last_reserved.unwrap_or(0)) + 1;
        Ok(self)
    }

    /// The colours.
    pub fn palette(&self) -> &Palette {
        &self.palette
    }

    /// `picture` on this palette. One that uses the palette already keeps its indices; in any
    /// other, each pixel gets the nearest free colour.
    pub fn map(&self, picture: &Picture) -> Result<Indexed> {
        let (indices, transparent) = match self.already_on(picture) {
            Some(own) => (own.indices.clone(), own.transparent()),
            None => self.nearest_indices(picture)?,
        };
        let colours = &self.palette.0[..self.count];
        let mapped = Indexed::new(picture.width(), picture.height(), indices, colours);
        Ok(Indexed { palette: Box::new(self.palette.clone()), ..mapped }
            .with_transparent(transparent))
    }

    /// The picture's own indices, if they mean the same on this palette.
    fn already_on(&self, picture: &Picture) -> Option<Indexed> {
        let own = picture.is_indexed().then(|| picture.indexed())?;
        let common = own.colours().len().min(self.count);
        let same = own.colours()[..common] == self.palette.0[..common]
            && own.indices.iter().all(|&index| usize::from(index) < common)
            && own.transparent().zip(self.transparent).is_none_or(|(own, shared)| own == shared);
        same.then_some(own)
    }

    /// The index of each pixel, and the transparent index if a pixel has it.
    fn nearest_indices(&self, picture: &Picture) -> Result<(Vec<u8>, Option<u8>)> {
        let mut transparent = None;
        if picture.has_alpha(|alpha| !is_opaque(alpha)) {
            let least_needed = || self.least_needed(&picture.rgba());
            transparent = Some(self.transparent.map_or_else(least_needed, Ok)?);
        }
        let free = Self { transparent: transparent.or(self.transparent), ..self.clone() };
        let free = free.free(self.count)?;
        let mut nearest = Nearest::new(&self.palette, free.clone());
        let mut index = |[red, green, blue, alpha]: [u8; 4]| match transparent {
            Some(index) if !is_opaque(alpha) => index,
            _ => nearest.index([red, green, blue]),
        };
        let Pixels::Indexed(own) = &picture.pixels else {
            return Ok((picture.rgba().iter().copied().map(index).collect(), transparent));
        };
        let mut moves = [0; 256];
        for (entry @ [colour @ .., alpha], old) in own.entries().into_iter().zip(0..=255) {
            // Of equal colours, which cycling tells apart, a pixel stays on its own.
            let stays = is_opaque(alpha) && free.contains(&old);
            let stays = stays && self.palette.0[usize::from(old)] == colour;
            moves[usize::from(old)] = if stays { old } else { index(entry) };
        }
        Ok((own.indices.iter().map(|&old| moves[usize::from(old)]).collect(), transparent))
    }

    /// The free index that the fewest opaque pixels would take.
    fn least_needed(&self, pixels: &[[u8; 4]]) -> Result<u8> {
        let mut nearest = Nearest::new(&self.palette, self.free(self.count)?);
        let mut uses = [0usize; 256];
        for &[red, green, blue, alpha] in pixels {
            uses[usize::from(nearest.index([red, green, blue]))] += usize::from(is_opaque(alpha));
        }
        let free = self.free(256)?.into_iter();
        free.min_by_key(|&index| uses[usize::from(index)]).ok_or(Error::AllReserved)
    }

    /// The indices below `end` that are not set aside; never none.
    fn free(&self, end: usize) -> Result<Vec<u8>> {
        let is_free =
            |&index: &u8| !self.reserved[usize::from(index)] && Some(index) != self.transparent;
        let free: Vec<u8> = (0..=255).take(end).filter(is_free).collect();
        if free.is_empty() { Err(Error::AllReserved) } else { Ok(free) }
    }
}

/// A colour's place in a table of all 2²⁴.
fn place([red, green, blue]: [u8; 3]) -> usize {
    u32::from_be_bytes([0, red, green, blue]) as usize
}
