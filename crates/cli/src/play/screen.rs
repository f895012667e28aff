use anyhow::anyhow;
use minifb::{ScaleMode, Window, WindowOptions};
use texel13::{Auto, Expander, Frame, MAX_SIDE, Palette, PixelFormat, Sample, Stretch, mode13h};

use super::keyboard::Keyboard;

type Size = (usize, usize);

/// A window opens no larger than this, which fits a laptop.
const ROOM: Size = (1280, 800);

/// A resizable window that shows frames as large as fits, with crisp pixels and black bars.
pub struct Screen {
    pub keyboard: Keyboard,
    window: Window,
    /// The picture's width and height, in proportion.
    shape: Size,
    /// Scaling is not the scene's work, so it never uses the scene's backend.
    backend: Auto,
    expander: Expander,
    /// The window size that `scaled` and `pixels` were made for.
    size: Size,
    scaled: Frame<'static>,
    pixels: Vec<u32>,
}

impl Screen {
    pub fn open(frame: Size) -> anyhow::Result<Self> {
        let (shape, backend) = (shape(frame), Auto::new());
        let (width, height) = first_size(frame);
        let options =
            WindowOptions { resize: true, scale_mode: ScaleMode::UpperLeft, ..Default::default() };
        let mut window = Window::new("texel13", width, height, options).map_err(|error| {
            anyhow!(
                "there is no display to play on ({error})\n\
                 To draw into a file instead: texel13 render tunnel -o tunnel.png"
            )
        })?;
        // The caller's clock sets the pace.
        window.set_target_fps(0);
        let keyboard = Keyboard::default();
        window.set_input_callback(Box::new(keyboard.clone()));
        Ok(Self {
            keyboard,
            window,
            shape,
            expander: Expander::new(&backend, &Palette::grey(), PixelFormat::Xrgb),
            backend,
            size: (0, 0),
            scaled: Frame::new(1, 1)?,
            pixels: Vec::new(),
        })
    }

    pub fn is_open(&self) -> bool {
        self.window.is_open()
    }

    pub fn set_title(&mut self, title: &str) {
        self.window.set_title(title);
    }

    /// Shows `frame`, and takes in the window's events.
    pub fn show(&mut self, frame: &Frame, palette: &Palette) -> anyhow::Result<()> {
        let [width, height] =
            <[_; 2]>::from(self.window.get_size()).map(|side| side.clamp(1, MAX_SIDE));
        if self.size != (width, height) {
            self.size = (width, height);
            let fitted = fit(self.shape, self.size);
            self.scaled = Frame::new(fitted.0, fitted.1)?;
            self.pixels = vec![0; width * height];
        }
        let stretch = Stretch::to(self.scaled.bounds()).sample(Sample::Centre);
        stretch.draw(&self.backend, &mut self.scaled, frame)?;
        let (left, top) = ((width - self.scaled.width()) / 2, (height - self.scaled.height()) / 2);
        self.expander.set_palette(palette);
        self.expander.to_words(&self.scaled, &mut self.pixels[top * width + left..], width)?;
        if !self.window.is_active() {
            self.keyboard.release_all();
        }
        Ok(self.window.update_with_buffer(&self.pixels, width, height)?)
    }
}

/// Mode 13h has tall pixels. At any other size they are square.
fn shape(frame: Size) -> Size {
    let (across, down) =
        if frame == (mode13h::WIDTH, mode13h::HEIGHT) { mode13h::PIXEL_ASPECT } else { (1, 1) };
    (frame.0 * across, frame.1 * down)
}

/// The largest size of this shape that fits in `room`.
fn fit(shape: Size, room: Size) -> Size {
    let width = room.0.min(room.1 * shape.0 / shape.1);
    let height = room.1.min(room.0 * shape.1 / shape.0);
    (width.max(1), height.max(1))
}

/// A whole multiple of the frame's width, if one fits.
fn first_size(frame: Size) -> Size {
    let largest = fit(shape(frame), ROOM);
    match largest.0 / frame.0 {
        0 => largest,
        times => fit(shape(frame), (times * frame.0, ROOM.1)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mode_13h_is_four_by_three_in_any_window() {
        assert_eq!(first_size((320, 200)), (960, 720));
        assert_eq!(fit(shape((320, 200)), (1920, 1080)), (1440, 1080));
        assert_eq!(fit(shape((320, 200)), (400, 900)), (400, 300));
    }

    #[test]
    fn other_frames_keep_square_pixels_and_fit_the_desktop() {
        assert_eq!(first_size((640, 400)), (1280, 800));
        assert_eq!(first_size((3840, 2160)), (1280, 720));
        assert_eq!(first_size((1, 16384)), (1, 800));
    }
}
