use texel13_core::{Error, Frame, Palette, Result};

use crate::Pose;

/// What each scene implements.
pub(crate) trait Painter: Send {
    /// Sets every pixel of a frame of the prepared size.
    fn paint(&mut self, frame: &mut Frame, k: u64) -> Result<()>;

    fn period(&self) -> Option<u64> {
        None
    }

    fn set_pose(&mut self, _pose: Pose) {}
}

/// A prepared [`Scene`](crate::Scene).
pub struct Animation {
    pub(crate) painter: Box<dyn Painter>,
    pub(crate) palette: Palette,
    pub(crate) size: (usize, usize),
}

impl Animation {
    /// Draws all of frame number `k`. On one thread, only the first frames allocate.
    pub fn draw(&mut self, frame: &mut Frame, k: u64) -> Result<()> {
        let size = (frame.width(), frame.height());
        if size != self.size {
            return Err(Error::TableSize { table: self.size, frame: size });
        }
        self.painter.paint(frame, k)
    }

    /// The colours of every frame.
    pub fn palette(&self) -> &Palette {
        &self.palette
    }

    /// The width and height of every frame.
    pub fn size(&self) -> (usize, usize) {
        self.size
    }

    /// The number of frames in one seamless cycle, if the scene has one that 64 bits can count.
    pub fn period(&self) -> Option<u64> {
        self.painter.period()
    }

    /// Shows `walls` from `pose` from now on, in place of its tour. Other scenes have no eye to move.
    pub fn set_pose(&mut self, pose: Pose) {
        self.painter.set_pose(pose);
    }
}
