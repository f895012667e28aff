use proptest::option;
use proptest::prelude::*;
use texel13_core::{Angles, Effect, Polar, Result};

use super::{Case, Job};
use crate::inputs::{Drawn, octaves};

/// Both effects and both rules for angles, at any scale, with the centre anywhere.
pub fn cases(width: usize, height: usize) -> impl Strategy<Value = Polar> {
    let distance = prop_oneof![Just(Polar::DEFAULT_DISTANCE), 1..=u16::MAX, 1..=300u16];
    let tunnel = distance.prop_map(|distance| Effect::Tunnel { distance });
    let effect = prop_oneof![1 => Just(Effect::Feedback), 2 => tunnel];
    let angles = prop_oneof![Just(Angles::Floored), Just(Angles::Original1999)];
    let near = |side: usize| -400..side as i32 + 400;
    let centre =
        prop_oneof![3 => (near(width), near(height)), 1 => (-16_384..=32_768, -16_384..=32_768)];
    let scale = prop_oneof![Just(200.0), Just(1080.0), octaves(0..=14)];
    (effect, angles, option::of(centre), option::of(scale)).prop_map(
        move |(effect, angles, centre, rows)| {
            let build = || {
                let polar = Polar::new(effect, width, height)?.with_angles(angles);
                let (x, y) = centre.unwrap_or(polar.centre());
                polar
                    .with_centre(x, y)?
                    .with_frame_height(rows.map_or(height, |rows| rows as usize))
            };
            build().expect("every number is in range")
        },
    )
}

impl Case for Polar {
    fn job(&self) -> Result<Job<'_>> {
        Ok(Box::new(|backend| {
            let table = backend.table(self);
            Ok(vec![Drawn::tight(bytemuck::cast_slice(table.entries()), 2 * table.width())])
        }))
    }
}
