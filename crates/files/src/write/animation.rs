use std::sync::Arc;

use texel13_core::Palette;

/// A frame's place in an animation: all that its encoder must know of the other frames.
pub(super) struct Place {
    /// From 0.
    pub number: u64,
    pub frames: u64,
    pub fps: f64,
    pub first_palette: Arc<Palette>,
}

impl Place {
    pub fn is_first(&self) -> bool {
        self.number == 0
    }

    pub fn is_last(&self) -> bool {
        self.number + 1 == self.frames
    }

    /// How long the frame shows, in ticks. Its start and end are rounded, not its length, so the
    /// errors do not add up.
    pub fn delay(&self, ticks_per_second: u16) -> u16 {
        let start = |number: u64| (number as f64 * f64::from(ticks_per_second) / self.fps).round();
        (start(self.number + 1) - start(self.number)) as u16
    }
}
