use std::fmt;

use texel13_core::{Palette, Texture, View};

use crate::Result;

/// Whether a pixel with this alpha is drawn, where it can only be drawn or not.
pub(crate) fn is_opaque(alpha: u8) -> bool {
    alpha >= 128
}

/// A picture to draw from: indices, their palette, and perhaps a transparent index.
#[derive(Clone, PartialEq, Eq)]
pub struct Indexed {
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) indices: Vec<u8>,
    pub(crate) palette: Box<Palette>,
    /// The alpha of each entry that the file has, which are at least those in use.
    pub(crate) alpha: Vec<u8>,
}

impl Indexed {
    /// An opaque picture. Indices past the end of `colours` are black, as browsers show them.
    pub(crate) fn new(width: usize, height: usize, indices: Vec<u8>, colours: &[[u8; 3]]) -> Self {
        let colour = |index| colours.get(usize::from(index)).copied().unwrap_or_default();
        let count = match colours.len() {
            256.. => 256,
            count => count.max(usize::from(indices.iter().copied().fold(0, u8::max)) + 1),
        };
        let palette = Box::new(Palette::from_fn(colour));
        Self { width, height, indices, palette, alpha: vec![255; count] }
    }

    /// A copy of a caller's frame.
    pub(crate) fn of_view(view: View, palette: &Palette) -> Self {
        Self::new(view.width(), view.height(), view.to_vec(), &palette.0)
    }

    pub(crate) fn with_transparent(mut self, index: Option<u8>) -> Self {
        if let Some(index) = index.map(usize::from) {
            self.alpha.resize(self.alpha.len().max(index + 1), 255);
            self.alpha[index] = 0;
        }
        self
    }

    /// PNG gives every entry an alpha; drawing and GIF know one transparent index.
    pub(crate) fn with_one_transparent_index(mut self) -> Self {
        let transparent = self.transparent();
        if let Some(key) = transparent {
            for index in &mut self.indices {
                *index = if is_opaque(self.alpha[usize::from(*index)]) { *index } else { key };
            }
        }
        self.alpha.fill(255);
        self.with_transparent(transparent)
    }

    /// The red, green, blue and alpha of each entry.
    pub(crate) fn entries(&self) -> Vec<[u8; 4]> {
        self.palette.0.iter().zip(&self.alpha).map(|(&[r, g, b], &a)| [r, g, b, a]).collect()
    }

    /// Pixels in a row.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.height
    }

    /// The rows, top first, without padding.
    pub fn indices(&self) -> &[u8] {
        &self.indices
    }

    /// The colours, with black for any entry that the file lacks.
    pub fn palette(&self) -> &Palette {
        &self.palette
    }

    /// The entries of the palette that the file has.
    pub fn colours(&self) -> &[[u8; 3]] {
        &self.palette.0[..self.alpha.len()]
    }

    /// The index of the transparent pixels, which no opaque pixel uses.
    pub fn transparent(&self) -> Option<u8> {
        self.alpha.iter().position(|&alpha| !is_opaque(alpha)).map(|index| index as u8)
    }

    /// The indices, to stretch or remap from.
    pub fn view(&self) -> View<'_> {
        View::new(&self.indices, self.width, self.height, self.width).expect("the rows are whole")
    }

    /// The indices as a texture, whose sides may be at most [`texel13_core::MAX_SIDE`].
    pub fn texture(&self) -> Result<Texture> {
        Ok(Texture::new(self.width, self.height, self.indices())?)
    }
}

impl<'a> From<&'a Indexed> for View<'a> {
    fn from(picture: &'a Indexed) -> Self {
        picture.view()
    }
}

impl fmt::Debug for Indexed {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "Indexed({}x{}, {} colours)", self.width, self.height, self.alpha.len())
    }
}
