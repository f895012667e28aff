//! Things that stand in the level.

use texel13_core::Texture;

use super::CLEAR;
use super::brush::{ease, length, noise, rough, split, square};
use super::palette::Ramp;

/// A barrel, a brazier and an orb on a pedestal, each 64×64 with [`CLEAR`] around it.
pub fn props() -> [Texture; 3] {
    [barrel, brazier, orb].map(|prop| square(64, |x, y| prop(x - 0.5, y).unwrap_or(CLEAR)))
}

/// The brightness of something round that reaches `radius` to each side of `x` = 0.
fn turned(x: f64, radius: f64) -> Option<f64> {
    let across = x / radius;
    (x.abs() < radius).then(|| 0.22 + 0.42 * (1.0 - across * across).sqrt() - 0.2 * across)
}

fn barrel(x: f64, y: f64) -> Option<u8> {
    let down = (y - 0.68) / 0.32;
    let radius = 0.27 - 0.06 * down * down;
    let light = turned(x, radius).filter(|_| down > -1.0)?;
    let (stave, across) = split(libm::asin(x / radius) / 3.0, 8);
    Some(if (0.3..0.44).contains(&down.abs()) || down.abs() > 0.84 {
        Ramp::Stone.at(0.85 * light)
    } else {
        let joint = if across < 0.2 { 0.2 } else { 0.0 };
        Ramp::Wood.at(light + 0.05 - joint + 0.14 * noise(x, y, (32, 3), stave as u32))
    })
}

fn brazier(x: f64, y: f64) -> Option<u8> {
    if y < 0.46 {
        let rise = 1.0 - y / 0.46;
        let lick = x + 0.12 * rise * noise(x, y, (4, 8), 3);
        let heat =
            1.0 - length(lick / 0.17, 1.1 * (rise - 0.1)) + 0.7 * rise * noise(x, y, (20, 5), 8);
        return (heat > 0.05).then(|| Ramp::Fire.at(0.42 + 0.75 * heat));
    }
    let bowl = 0.18 * ease(0.64, 0.44, y);
    let (knob, foot) = (0.03 * ease(0.04, 0.0, (y - 0.74).abs()), 0.14 * ease(0.87, 1.02, y));
    let light = turned(x, 0.03 + bowl + knob + foot)?;
    Some(if y < 0.49 { Ramp::Fire.at(light + 0.1) } else { Ramp::Stone.at(0.8 * light) })
}

fn orb(x: f64, y: f64) -> Option<u8> {
    if length(x, y - 0.27) < 0.17 {
        let gleam = length(x + 0.05, y - 0.21);
        return Some(Ramp::Teal.at(1.05 - 2.6 * gleam + 0.2 * rough(x, y, 8, 1)));
    }
    let from_middle = (y - 0.715).abs();
    let radius = 0.1 + 0.07 * ease(0.19, 0.25, from_middle);
    let light = turned(x, radius).filter(|_| y > 0.43)?;
    let flute = if from_middle < 0.19 && split(x, 16).1 < 0.25 { 0.16 } else { 0.0 };
    Some(Ramp::Stone.at(light + 0.14 - flute + 0.1 * rough(x, y, 12, 2)))
}
