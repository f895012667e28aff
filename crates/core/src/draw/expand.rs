use crate::error::require;
use crate::image::Layout;
use crate::seam::{Band, Colours};
use crate::{Backend, Kernel, Palette, Result, View};

/// The bytes of a true-colour pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PixelFormat {
    /// Red, green, blue.
    Rgb,
    /// Red, green, blue, 255.
    Rgba,
    /// Blue, green, red, 255.
    Bgra,
    /// The `u32` `0x00RRGGBB` that minifb and softbuffer take.
    Xrgb,
}

impl PixelFormat {
    /// 3 or 4.
    pub fn bytes_per_pixel(self) -> usize {
        if self == Self::Rgb { 3 } else { 4 }
    }

    fn bytes(self, [red, green, blue]: [u8; 3]) -> [u8; 4] {
        match self {
            Self::Rgb | Self::Rgba => [red, green, blue, 255],
            Self::Bgra => [blue, green, red, 255],
            Self::Xrgb => u32::from_be_bytes([0, red, green, blue]).to_ne_bytes(),
        }
    }
}

/// Turns indexed frames into true colour, in a caller's buffer, without allocating.
///
/// ```
/// # use texel13_core::{Expander, Frame, Palette, PixelFormat};
/// # let backend = texel13_core::seam::Plain;
/// let mut frame = Frame::new(1, 1)?;
/// frame.fill(0x42);
/// let expander = Expander::new(&backend, &Palette::grey(), PixelFormat::Xrgb).with_scale(2)?;
/// let mut window = [0u32; 4];
/// expander.to_words(&frame, &mut window, 2)?;
/// assert_eq!(window, [0x0042_4242; 4]);
/// # Ok::<(), texel13_core::Error>(())
/// ```
pub struct Expander {
    backend: Box<dyn Backend>,
    colours: Colours,
    format: PixelFormat,
    scale: usize,
}

impl Expander {
    /// Prepares `palette` in one pixel format.
    pub fn new(backend: &dyn Backend, palette: &Palette, format: PixelFormat) -> Self {
        Self {
            backend: dyn_clone::clone_box(backend),
            colours: colours(palette, format),
            format,
            scale: 1,
        }
    }

    /// Enlarges each pixel to a square with this side.
    pub fn with_scale(self, scale: usize) -> Result<Self> {
        require("the scale", scale as f64, (1..=256).contains(&scale), "from 1 to 256")?;
        Ok(Self { scale, ..self })
    }

    /// Changes the palette. It is cheap enough to fade or cycle in every frame.
    pub fn set_palette(&mut self, palette: &Palette) {
        self.colours = colours(palette, self.format);
    }

    /// Writes the frame's colours into rows that start `pitch` bytes apart.
    pub fn to_bytes<'a>(
        &self,
        frame: impl Into<View<'a>>,
        output: &mut [u8],
        pitch: usize,
    ) -> Result<()> {
        let frame = frame.into();
        let layout = self.layout(frame, output.len(), pitch, self.format.bytes_per_pixel())?;
        self.expand(frame, Band::new(output, layout));
        Ok(())
    }

    /// Writes the frame's colours, in a four-byte format, into rows that start `pitch` words apart.
    pub fn to_words<'a>(
        &self,
        frame: impl Into<View<'a>>,
        output: &mut [u32],
        pitch: usize,
    ) -> Result<()> {
        let (frame, bytes) = (frame.into(), self.format.bytes_per_pixel());
        require("the number of bytes in a pixel", bytes as f64, bytes == 4, "4 to fill a u32")?;
        self.layout(frame, output.len(), pitch, 1)?;
        self.to_bytes(frame, bytemuck::cast_slice_mut(output), pitch.saturating_mul(4))
    }

    fn layout(&self, frame: View, length: usize, pitch: usize, per_pixel: usize) -> Result<Layout> {
        Layout::within(
            length,
            frame.width() * self.scale * per_pixel,
            frame.height() * self.scale,
            pitch,
        )
    }

    fn expand(&self, frame: View, output: Band) {
        let (scale, columns) = (self.scale, 0..frame.width());
        self.backend.split(Kernel::LookUp, output, &|top, mut band| {
            if scale == 1 {
                let indices = frame.part(columns.clone(), top..top + band.height());
                return self.backend.expand(band, indices, &self.colours);
            }
            for y in 0..band.height() {
                if y > 0 && (top + y) % scale != 0 {
                    band.copy_row(y - 1, y);
                } else {
                    self.enlarge(band.row(y), frame.row((top + y) / scale));
                }
            }
        });
    }

    fn enlarge(&self, row: &mut [u8], indices: &[u8]) {
        let entries = &self.colours.entries;
        // A constant scale makes a pixel's copies one wide store.
        match (self.format.bytes_per_pixel(), self.scale) {
            (4, 2) => repeat::<4>(row, indices, entries, 2),
            (4, 3) => repeat::<4>(row, indices, entries, 3),
            (4, 4) => repeat::<4>(row, indices, entries, 4),
            (4, 5) => repeat::<4>(row, indices, entries, 5),
            (4, scale) => repeat::<4>(row, indices, entries, scale),
            (_, scale) => repeat::<3>(row, indices, entries, scale),
        }
    }
}

#[inline(always)]
fn repeat<const BYTES: usize>(
    row: &mut [u8],
    indices: &[u8],
    entries: &[[u8; 4]; 256],
    scale: usize,
) {
    for (copies, &index) in row.as_chunks_mut::<BYTES>().0.chunks_exact_mut(scale).zip(indices) {
        copies.fill(std::array::from_fn(|byte| entries[usize::from(index)][byte]));
    }
}

fn colours(palette: &Palette, format: PixelFormat) -> Colours {
    let entries = palette.0.map(|colour| format.bytes(colour));
    let planes = std::array::from_fn(|byte| entries.map(|entry| entry[byte]));
    Colours { entries, planes, bytes_per_pixel: format.bytes_per_pixel() }
}
