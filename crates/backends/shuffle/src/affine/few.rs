//! Outlines of a few pixels, drawn one at a time.

use texel13_core::Texture;
use texel13_core::seam::{AffineKernel, Band, Run, Walk};

pub fn draw(texture: &Texture, mut band: Band, runs: &[Run], walk: &Walk) {
    let (width, height, texels) = (texture.width(), texture.height(), texture.texels());
    if !(width.is_power_of_two() && height.is_power_of_two()) {
        return texture.draw_runs(band, runs, walk);
    }
    // With such sides a mask wraps the coordinates, so they can run free.
    let ([u, v], shift) = (walk.axes(), width.ilog2());
    let Some(last) = texels.len().checked_sub(1) else { return };
    let (mut left_u, mut left_v) = (u.start as usize, v.start as usize);
    for (row, run) in band.rows().zip(runs) {
        let (start, end) = (usize::from(run.start), usize::from(run.end.max(run.start)));
        let (mut column, mut line) =
            (left_u + start * u.across as usize, left_v + start * v.across as usize);
        for pixel in &mut row[start..end] {
            let place = ((line >> 16) << shift | (column >> 16) & (width - 1)) & last;
            *pixel = texels[place];
            (column, line) = (column + u.across as usize, line + v.across as usize);
        }
        (left_u, left_v) = (left_u + u.down as usize, left_v + v.down as usize);
    }
}
