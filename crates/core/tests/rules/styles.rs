//! Transparency, light, fog, blending and the clip, on each kind of drawing call.

use std::sync::LazyLock;

use proptest::option;
use proptest::prelude::*;
use texel13_core::seam::Plain;
use texel13_core::{
    Affine, BlendTable, Effect, LightTable, Mapper, Offset, Polar, Rect, Remap, Stretch, Style,
    Table, Walls,
};

use crate::support::*;
use crate::walls;

const LEVELS: usize = 9;

/// The second table ends in one colour, which fog has a shortcut for.
static LIGHTS: LazyLock<[LightTable; 2]> = LazyLock::new(|| {
    let noisy = noise(256, LEVELS).texels().as_chunks().0.to_vec();
    let fading = [&noisy[1..], &[[7; 256]]].concat();
    [noisy, fading].map(|levels| LightTable::from_levels(levels).unwrap())
});
static BLEND: LazyLock<BlendTable> = LazyLock::new(|| BlendTable::from_fn(blend));

fn blend(texel: u8, under: u8) -> u8 {
    texel.wrapping_mul(3) ^ under
}

#[derive(Clone, Copy, Debug)]
enum Light {
    Level(usize),
    Fog { far: f64 },
}

#[derive(Clone, Copy, Debug)]
struct Rules {
    transparent: Option<u8>,
    light: Option<(usize, Light)>,
    blend: bool,
    clip: Option<Rect>,
}

fn rules(farthest: f64) -> impl Strategy<Value = Rules> {
    let light = prop_oneof![
        (0..LEVELS).prop_map(Light::Level),
        (farthest / 50.0..farthest).prop_map(|far| Light::Fog { far }),
    ];
    (
        any::<Option<u8>>(),
        option::weighted(0.8, (0..2usize, light)),
        any::<bool>(),
        option::weighted(0.3, rect()),
    )
        .prop_map(|(transparent, light, blend, clip)| Rules {
            transparent,
            light,
            blend,
            clip,
        })
}

impl Rules {
    fn style(&self) -> Style<'static> {
        let style = Style::new().transparent(self.transparent);
        let style = match self.light {
            Some((table, Light::Level(level))) => style.light(&LIGHTS[table], level),
            Some((table, Light::Fog { far })) => style.fog(&LIGHTS[table], far),
            None => style,
        };
        let style = if self.blend { style.blend(&BLEND) } else { style };
        self.clip.map_or(style, |rect| style.clip(rect))
    }

    /// What `texel`, at a distance, makes of the pixel `(x, y)`.
    fn pixel(&self, texel: u8, distance: f64, x: usize, y: usize) -> Option<u8> {
        if Some(texel) == self.transparent || self.clip.is_some_and(|rect| !contains(rect, x, y)) {
            return None;
        }
        let lit = self.light.map_or(texel, |(table, light)| {
            let level = match light {
                Light::Level(level) => level,
                Light::Fog { far } => ((distance / far).min(1.0) * (LEVELS - 1) as f64) as usize,
            };
            LIGHTS[table].levels()[level][usize::from(texel)]
        });
        Some(if self.blend { blend(lit, background(x, y)) } else { lit })
    }
}

/// Now and then a frame so large that the passes take it in several parts.
fn size() -> impl Strategy<Value = (usize, usize)> {
    prop_oneof![15 => Just((WIDTH, HEIGHT)), 1 => Just((501, 333))]
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn on_stretch_and_affine((width, height) in size(), texture in texture(), rules in rules(9.0)) {
        let stretch = Stretch::to(Rect::new(0, 0, width as u32, height as u32));
        let plain = drawn_at(width, height, |frame| stretch.draw(&Plain, frame, &texture));
        let styled = drawn_at(width, height, |frame| stretch.draw(&Plain, frame.styled(rules.style()), &texture));
        assert_pixels(&styled, |x, y| rules.pixel(at(&plain, x, y), 0.0, x, y));

        let (mapper, map) = (Mapper::new(&Plain, &texture), Affine::rotozoom(30.0, 1.3)?);
        let plain = drawn_at(width, height, |frame| mapper.draw(frame, &map));
        let styled = drawn_at(width, height, |frame| mapper.draw(frame.styled(rules.style()), &map));
        assert_pixels(&styled, |x, y| rules.pixel(at(&plain, x, y), 0.0, x, y));
    }

    #[test]
    fn on_walls((textures, columns) in walls::scene(), rules in rules(12.0)) {
        let walls = Walls::new(&Plain, &textures);
        assert_pixels(&drawn(|frame| walls.draw(frame.styled(rules.style()), 0, &columns)), |x, y| {
            let column = columns.get(x)?;
            rules.pixel(walls::texel(&textures, column, y)?, column.depth, x, y)
        });
    }

    #[test]
    fn on_a_tunnel_whose_distances_wrap(
        (width, height) in size(),
        distance in 1..=u16::MAX,
        (left, top) in (0..9usize, 0..9usize),
        (r, a) in (0..256i64, 0..256i64),
        rules in rules(2000.0),
    ) {
        let polar = Polar::new(Effect::Tunnel { distance }, width + 8, height + 8)?.with_frame_height(50)?;
        let mut remap = Remap::new(&Plain, &polar.table(), &noise(256, 256));
        let mut draw = |style| drawn_at(width, height, |frame| {
            remap.draw_window(frame.styled(style), Offset::new(r, a), (left as i32, top as i32))
        });
        let (styled, plain) = (draw(rules.style()), draw(Style::new()));
        assert_pixels(&styled, |x, y| {
            let square = (left + x).abs_diff(4 + width / 2).pow(2) + (top + y).abs_diff(4 + height / 2).pow(2);
            let depth = ((50 * u64::from(distance)).pow(2) - 1).checked_div(40_000 * square as u64);
            rules.pixel(at(&plain, x, y), depth.unwrap_or(u64::MAX).isqrt() as f64, x, y)
        });
    }

    #[test]
    fn on_a_users_table_whose_rows_are_its_distances(r in 0..256usize, rules in rules(300.0)) {
        let table = Table::from_fn(WIDTH, HEIGHT, |x, y| ((x * y) as u8, x as u8))?;
        let texture = noise(256, 256);
        let mut remap = Remap::new(&Plain, &table, &texture);
        assert_pixels(&drawn(|frame| remap.draw(frame.styled(rules.style()), Offset::new(r as i64, 0))), |x, y| {
            rules.pixel(at(&texture, x, (x * y + r) % 256), (x * y % 256) as f64, x, y)
        });
    }
}
