use std::sync::LazyLock;

use proptest::option::weighted;
use proptest::prelude::*;
use texel13_core::{BlendTable, Frame, LightTable, Rect, Style, Target};

use super::{Canvas, noise, octaves};

const LEVELS: usize = 32;

/// Tables of noise show any mix-up of entries. The second ends in one colour, as real fog does.
static LIGHTS: LazyLock<[LightTable; 2]> = LazyLock::new(|| {
    let noisy = noise(1, 256 * LEVELS).as_chunks().0.to_vec();
    let fading = [&noisy[1..], &[[7; 256]]].concat();
    [noisy, fading].map(|levels| LightTable::from_levels(levels).expect("32 levels are valid"))
});
static BLEND: LazyLock<BlendTable> =
    LazyLock::new(|| BlendTable::from_bytes(&noise(2, 1 << 16)).expect("the length is right"));

/// The description of a [`Style`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Look {
    pub transparent: Option<u8>,
    light: Option<Light>,
    blend: bool,
    clip: Option<Rect>,
}

#[derive(Clone, Copy, Debug)]
enum Light {
    Level(usize),
    Fog { table: usize, far: f64 },
}

impl Look {
    /// Plain half of the time, and otherwise any combination.
    pub fn any(canvas: Canvas) -> impl Strategy<Value = Self> {
        let index = prop_oneof![Just(0), Just(255), any::<u8>()];
        let fog = (0..2usize, octaves(0..=11)).prop_map(|(table, far)| Light::Fog { table, far });
        let light = prop_oneof![(0..LEVELS).prop_map(Light::Level), fog];
        let blend = proptest::bool::weighted(0.3);
        let styled =
            (weighted(0.5, index), weighted(0.6, light), blend, weighted(0.3, canvas.rect()))
                .prop_map(|(transparent, light, blend, clip)| Self {
                    transparent,
                    light,
                    blend,
                    clip,
                });
        prop_oneof![Just(Self::default()), styled]
    }

    pub fn has_fog(&self) -> bool {
        matches!(self.light, Some(Light::Fog { .. }))
    }

    /// `frame` as a target with this look.
    pub fn on<'a>(&self, frame: &'a mut Frame) -> Target<'a> {
        let style = Style::new().transparent(self.transparent);
        let style = match self.light {
            Some(Light::Level(level)) => style.light(&LIGHTS[0], level),
            Some(Light::Fog { table, far }) => style.fog(&LIGHTS[table], far),
            None => style,
        };
        let style = if self.blend { style.blend(&BLEND) } else { style };
        frame.styled(self.clip.map_or(style, |rect| style.clip(rect)))
    }
}
