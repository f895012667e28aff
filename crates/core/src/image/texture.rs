use std::fmt;
use std::sync::Arc;

use super::{Layout, View, check_size};
use crate::error::exact_length;
use crate::{Frame, Result};

/// A picture to draw from, one palette index per texel. Clones share their texels.
///
/// ```
/// # use texel13_core::Texture;
/// let xor = Texture::from_fn(256, 256, |x, y| (x ^ y) as u8)?;
/// assert_eq!(xor.view().row(3)[5], 6);
/// # Ok::<(), texel13_core::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Texture {
    texels: Arc<[u8]>,
    width: usize,
    height: usize,
}

impl Texture {
    /// A texture from its rows, top first, without padding.
    pub fn new(width: usize, height: usize, texels: impl Into<Arc<[u8]>>) -> Result<Self> {
        check_size(width, height)?;
        let texels = texels.into();
        exact_length("the texture", texels.len(), width * height)?;
        Ok(Self { texels, width, height })
    }

    /// A texture whose texel in column `x` of row `y` is `texel(x, y)`.
    pub fn from_fn(
        width: usize,
        height: usize,
        mut texel: impl FnMut(usize, usize) -> u8,
    ) -> Result<Self> {
        check_size(width, height)?;
        let mut texels = Vec::with_capacity(width * height);
        for y in 0..height {
            texels.extend((0..width).map(|x| texel(x, y)));
        }
        Self::new(width, height, texels)
    }

    /// The texture repeated `across` times in each row and `down` times in each column.
    pub fn tiled(&self, across: usize, down: usize) -> Result<Self> {
        let (width, height) = (self.width.saturating_mul(across), self.height.saturating_mul(down));
        check_size(width, height)?;
        let mut texels = Vec::with_capacity(width * height);
        for row in std::iter::repeat_n(self.view(), down).flat_map(|view| view.rows()) {
            (0..across).for_each(|_| texels.extend_from_slice(row));
        }
        Self::new(width, height, texels)
    }

    /// Texels in a row.
    #[inline]
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    #[inline]
    pub fn height(&self) -> usize {
        self.height
    }

    /// The rows, top first, without padding.
    #[inline]
    pub fn texels(&self) -> &[u8] {
        &self.texels
    }

    /// The texels, to read by row or to stretch from.
    #[inline]
    pub fn view(&self) -> View<'_> {
        View { pixels: &self.texels, layout: Layout::tight(self.width, self.height) }
    }
}

impl<'a> From<&'a Texture> for View<'a> {
    fn from(texture: &'a Texture) -> Self {
        texture.view()
    }
}

impl From<&Frame<'_>> for Texture {
    fn from(frame: &Frame<'_>) -> Self {
        Self { texels: frame.view().to_vec().into(), width: frame.width(), height: frame.height() }
    }
}

impl fmt::Debug for Texture {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "Texture({}x{})", self.width, self.height)
    }
}
