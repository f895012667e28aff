//! VGA mode 13h: 320×200 in 256 colours, at about 70 Hz, shown at 4:3.
//! [`Palette::through_dac`](crate::Palette::through_dac) gives its colours.

use crate::Frame;

/// Pixels in a row.
pub const WIDTH: usize = 320;
/// The number of rows.
pub const HEIGHT: usize = 200;
/// Frames a second.
pub const REFRESH_RATE: u32 = 70;
/// A pixel's width and height on the monitor, which make the screen 4:3.
pub const PIXEL_ASPECT: (usize, usize) = (5, 6);

/// A blank screen.
pub fn frame() -> Frame<'static> {
    Frame::new(WIDTH, HEIGHT).expect("320x200 is a valid size")
}
