use std::num::NonZeroU32;
use std::rc::Rc;

use anyhow::anyhow;
use softbuffer::{Context, SoftBufferError, Surface};
use texel13::{Auto, Expander, Frame, MAX_SIDE, Palette, PixelFormat, Sample, Stretch};
use winit::dpi::PhysicalSize;
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

use super::layout::{self, Size};

/// What a monitor that does not tell its size is taken for.
const LAPTOP: Size = (1366, 768);

/// A resizable window that shows frames as large as fits, with crisp pixels and black bars.
pub struct Screen {
    surface: Surface<Rc<Window>, Rc<Window>>,
    /// Scaling is not the scene's work, so it never uses the scene's backend.
    backend: Auto,
    expander: Expander,
    /// Indices are scaled before they become colours, which are four times as large.
    scaled: Frame<'static>,
}

impl Screen {
    pub fn open(events: &ActiveEventLoop, frame: Size) -> anyhow::Result<Self> {
        let monitor = events.primary_monitor().or_else(|| events.available_monitors().next());
        let room = monitor.and_then(|monitor| sides(monitor.size()));
        let (width, height) = layout::first_size(frame, room.map_or(LAPTOP, size));
        let attributes = Window::default_attributes()
            .with_title("texel13")
            .with_inner_size(PhysicalSize::new(width as u32, height as u32));
        let window = Rc::new(events.create_window(attributes)?);
        let context = Context::new(window.clone()).map_err(failed)?;
        let backend = Auto::new();
        Ok(Self {
            surface: Surface::new(&context, window).map_err(failed)?,
            expander: Expander::new(&backend, &Palette::grey(), PixelFormat::Xrgb),
            backend,
            scaled: Frame::new(1, 1)?,
        })
    }

    pub fn window(&self) -> &Window {
        self.surface.window()
    }

    /// Writes the frame's colours straight into memory that the display reads.
    pub fn show(&mut self, frame: &Frame, palette: &Palette) -> anyhow::Result<()> {
        // A minimised window may have no pixels.
        let Some(sides) = sides(self.window().inner_size()) else { return Ok(()) };
        let (width, height) = size(sides);
        let room = (width.min(MAX_SIDE), height.min(MAX_SIDE));
        let fitted = layout::fit((frame.width(), frame.height()), room);
        if fitted != (self.scaled.width(), self.scaled.height()) {
            self.scaled = Frame::new(fitted.0, fitted.1)?;
        }
        let stretch = Stretch::to(self.scaled.bounds()).sample(Sample::Centre);
        stretch.draw(&self.backend, &mut self.scaled, frame)?;

        self.surface.resize(sides.0, sides.1).map_err(failed)?;
        let mut pixels = self.surface.buffer_mut().map_err(failed)?;
        let start = (height - fitted.1) / 2 * width + (width - fitted.0) / 2;
        let (above, rest) = pixels.split_at_mut(start);
        let (picture, below) = rest.split_at_mut((fitted.1 - 1) * width + fitted.0);
        let beside = picture.chunks_mut(width).map(|row| &mut row[fitted.0..]);
        beside.chain([above, below]).for_each(|bar| bar.fill(0));
        self.expander.set_palette(palette);
        self.expander.to_words(&self.scaled, picture, width)?;
        pixels.present().map_err(failed)
    }
}

fn sides(size: PhysicalSize<u32>) -> Option<(NonZeroU32, NonZeroU32)> {
    NonZeroU32::new(size.width).zip(NonZeroU32::new(size.height))
}

fn size((width, height): (NonZeroU32, NonZeroU32)) -> Size {
    (width.get() as usize, height.get() as usize)
}

/// The error itself cannot leave its thread.
fn failed(error: SoftBufferError) -> anyhow::Error {
    anyhow!("cannot draw into the window: {error}")
}
