use texel13_core::{Angles, Backend, Frame, Offset, Polar, Rect, Remap, Result};

use crate::animation::Painter;
use crate::{Options, art};

/// The 1999 program, with its letterbox and its own rule for angles.
pub struct Demo {
    feedback: Remap,
    tunnel: Remap,
    viewport: Rect,
    switch_at: u64,
}

impl Demo {
    pub fn new(backend: &dyn Backend, options: &Options) -> Result<Self> {
        let (width, height) = options.size;
        let (bar, texture) = (height / 10, options.texture_or(art::embers));
        let rows = height - 2 * bar;
        let prepare = |polar: Polar| -> Result<_> {
            let polar = polar.with_frame_height(height)?.with_angles(Angles::Original1999);
            Ok(Remap::new(backend, &backend.table(&polar), &texture))
        };
        Ok(Self {
            feedback: prepare(Polar::feedback(width, rows)?)?,
            tunnel: prepare(Polar::tunnel(width, rows)?)?,
            viewport: Rect::new(0, bar as i32, width as u32, rows as u32),
            switch_at: options.switch_at,
        })
    }
}

impl Painter for Demo {
    fn paint(&mut self, frame: &mut Frame, k: u64) -> Result<()> {
        let Rect { y: bar, width, height, .. } = self.viewport;
        if bar > 0 {
            for top in [0, bar + height as i32] {
                frame.viewport(Rect::new(0, top, width, bar as u32))?.fill(0);
            }
        }
        // The tunnel carries the counters over, and runs the row counter backward.
        let (effect, row) = match k.checked_sub(self.switch_at) {
            None => (&mut self.feedback, k),
            Some(since) => (&mut self.tunnel, self.switch_at.wrapping_sub(since)),
        };
        effect.draw(&mut frame.viewport(self.viewport)?, Offset { row: row as u8, column: k as u8 })
    }
}
