//! How large a frame is shown.

use texel13::mode13h;

pub type Size = (usize, usize);

/// The largest picture of `frame` that fits in `room`. Mode 13h has tall pixels; at any other size
/// they are square.
pub fn fit(frame: Size, room: Size) -> Size {
    let (across, down) =
        if frame == (mode13h::WIDTH, mode13h::HEIGHT) { mode13h::PIXEL_ASPECT } else { (1, 1) };
    let shape = (frame.0 * across, frame.1 * down);
    let width = room.0.min(room.1 * shape.0 / shape.1);
    let height = room.1.min(room.0 * shape.1 / shape.0);
    (width.max(1), height.max(1))
}

/// The size of a new window: a whole multiple of the frame's width that leaves some of the monitor
/// free. Only a frame larger than the monitor is shrunk.
pub fn first_size(frame: Size, monitor: Size) -> Size {
    let times = fit(frame, (monitor.0 * 3 / 4, monitor.1 * 3 / 4)).0 / frame.0;
    fit(frame, (monitor.0.min(times.max(1) * frame.0), monitor.1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mode_13h_is_four_by_three_in_any_window() {
        assert_eq!(first_size((320, 200), (1920, 1080)), (960, 720));
        assert_eq!(fit((320, 200), (1920, 1080)), (1440, 1080));
        assert_eq!(fit((320, 200), (400, 900)), (400, 300));
    }

    #[test]
    fn other_frames_keep_square_pixels_and_fit_the_monitor() {
        assert_eq!(first_size((640, 400), (1920, 1080)), (1280, 800));
        assert_eq!(first_size((1600, 900), (1920, 1080)), (1600, 900));
        assert_eq!(first_size((3840, 2160), (1920, 1080)), (1920, 1080));
        assert_eq!(first_size((1, 16384), (1920, 1080)), (1, 1080));
    }
}
