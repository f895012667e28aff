use proptest::prelude::*;
use texel13_core::{MAX_SIDE, Rect, Result, Sample, Stretch, View};

use super::{Case, Job};
use crate::inputs::{Canvas, Look, Picture, octaves};

/// The most texels in a source that is made to fit a ratio.
const SOURCE_AREA: usize = 4 << 20;

#[derive(Debug)]
pub struct StretchCase {
    canvas: Canvas,
    picture: Picture,
    source_padding: usize,
    stretch: Stretch,
    look: Look,
}

pub fn cases(canvas: Canvas) -> impl Strategy<Value = StretchCase> {
    let ratio =
        || prop_oneof![1 => Just(1.5), 1 => Just(3.0), 4 => octaves(-2..=2), 3 => octaves(-6..=6)];
    let by_ratio = (ratio(), ratio()).prop_map(move |(across, down)| {
        let width = ((canvas.width as f64 * across) as usize).clamp(1, MAX_SIDE);
        let height = (canvas.height as f64 * down) as usize;
        (width, height.clamp(1, MAX_SIDE.min(SOURCE_AREA / width)))
    });
    let padding = prop_oneof![Just(0), 0..40usize];
    // Unlike a texture, a view may be longer than `MAX_SIDE`.
    let long = prop_oneof![(MAX_SIDE..200_000, 1..4usize), (1..4usize, MAX_SIDE..200_000)];
    let picture =
        prop_oneof![8 => Picture::any(), 8 => Picture::sized(by_ratio), 1 => Picture::sized(long)];
    (picture, padding).prop_flat_map(move |(picture, source_padding)| {
        let sample = prop_oneof![Just(Sample::Corner), Just(Sample::Centre)];
        let stretch = (target(canvas), source(picture), sample, any::<(bool, bool)>()).prop_map(
            |(to, from, sample, (across, down))| {
                Stretch::to(to).from(from).sample(sample).flip(across, down)
            },
        );
        (stretch, Look::any(canvas)).prop_map(move |(stretch, look)| StretchCase {
            canvas,
            picture,
            source_padding,
            stretch,
            look,
        })
    })
}

/// The whole canvas, a rectangle near it, or a huge one of which it shows any part.
fn target(canvas: Canvas) -> impl Strategy<Value = Rect> {
    let huge = || {
        (octaves(4..=32), 0.0..1.0f64)
            .prop_map(|(length, hidden)| (-(length * hidden) as i32, length as u32))
    };
    prop_oneof![
        3 => Just(Rect::new(0, 0, canvas.width as u32, canvas.height as u32)),
        2 => canvas.rect(),
        1 => (huge(), huge()).prop_map(|((x, width), (y, height))| Rect::new(x, y, width, height)),
    ]
}

fn source(picture: Picture) -> impl Strategy<Value = Rect> {
    let (width, height) = (picture.width as u32, picture.height as u32);
    let side =
        |side: u32| (0..side, 0..side).prop_map(|(a, b)| (a.min(b) as i32, a.abs_diff(b) + 1));
    let part = (side(width), side(height))
        .prop_map(|((x, width), (y, height))| Rect::new(x, y, width, height));
    prop_oneof![2 => Just(Rect::new(0, 0, width, height)), 1 => part]
}

impl Case for StretchCase {
    fn job(&self) -> Result<Job<'_>> {
        let stride = self.picture.width + self.source_padding;
        let texels = self.picture.texels(stride, self.look.transparent);
        Ok(Box::new(move |backend| {
            let source = View::new(&texels, self.picture.width, self.picture.height, stride)?;
            Ok(vec![
                self.canvas
                    .draw(|frame| self.stretch.draw(backend, self.look.on(frame), source))?,
            ])
        }))
    }
}
