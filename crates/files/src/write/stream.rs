use texel13_core::{Backend, Expander, Palette, PixelFormat, View};

use crate::Result;

/// Turns frames into headerless indices or colours, in one buffer that it reuses.
pub(super) struct Stream {
    /// `None` for indices.
    colours: Option<(Box<Expander>, PixelFormat)>,
    transparent: Option<u8>,
    buffer: Vec<u8>,
}

impl Stream {
    pub fn new(
        backend: &dyn Backend,
        format: Option<PixelFormat>,
        transparent: Option<u8>,
    ) -> Self {
        let expander = |format| Box::new(Expander::new(backend, &Palette::grey(), format));
        Self { colours: format.map(|it| (expander(it), it)), transparent, buffer: Vec::new() }
    }

    pub fn encode<'a>(&'a mut self, frame: View<'a>, palette: &Palette) -> Result<&'a [u8]> {
        let Some((expander, format)) = &mut self.colours else {
            return Ok(frame.as_slice().unwrap_or_else(|| {
                self.buffer = frame.to_vec();
                &self.buffer
            }));
        };
        let pitch = frame.width() * format.bytes_per_pixel();
        self.buffer.resize(pitch * frame.height(), 0);
        expander.set_palette(palette);
        expander.to_bytes(frame, &mut self.buffer, pitch)?;
        if let (PixelFormat::Rgba, Some(transparent)) = (format, self.transparent) {
            let pixels = self.buffer.as_chunks_mut::<4>().0.iter_mut().zip(frame.rows().flatten());
            pixels.filter(|&(_, &index)| index == transparent).for_each(|(rgba, _)| rgba[3] = 0);
        }
        Ok(&self.buffer)
    }
}
