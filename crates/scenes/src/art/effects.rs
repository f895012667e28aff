//! Textures for the effects.

use texel13_core::Texture;

use super::CLEAR;
use super::brush::{cobbles, courses, ease, length, noise, rough, split, square};
use super::palette::Ramp;

/// Cut gems on a bed of fire, 256×256: the texture of the tunnel and most other scenes.
pub fn embers() -> Texture {
    square(256, |x, y| {
        let gem = cobbles(x, y, 10, 13);
        let heat = noise(x, y, (5, 5), 7);
        let crack = 0.0062 + 0.004 * heat;
        if gem.inset < crack {
            return Ramp::Fire.at(0.2 + (0.68 + 0.4 * heat) * ease(1.25 * crack, 0.0, gem.inset));
        }
        let ramp = [Ramp::Blue, Ramp::Teal, Ramp::Blue, Ramp::Violet][(gem.tone * 4.0) as usize];
        let rim = ease(0.021, 0.017, gem.inset);
        let face = 0.44 + 0.2 * (gem.tone * 16.0).fract() + 0.22 * rough(x, y, 16, 3);
        let shadow = 0.45 + 0.55 * ease(crack, crack + 0.007, gem.inset);
        ramp.at((face + 0.3 * rim * gem.facing + 2.0 * gem.inset) * shadow)
    })
}

/// A net of glowing tubes with [`CLEAR`] between them, 256×256: the second of two layered tunnels.
pub fn lattice() -> Texture {
    square(256, |x, y| {
        let off = |at: f64| (split(at, 4).1 - 0.5).abs();
        let gap = off(2.0 * x + y).min(off(2.0 * x - y));
        if gap < 0.11 { Ramp::Teal.at(1.0 - 0.5 * ease(0.0, 0.12, gap)) } else { CLEAR }
    })
}

/// A chequered panel in a gilt frame, 256×256, whose straight lines show any warp: the cube's face.
pub fn inlay() -> Texture {
    square(256, |x, y| {
        let (frame, grain) = (courses(x, y, (1, 1), 0.0, 0), rough(x, y, 8, 21));
        let gilt = |across: f64, facing: f64| {
            Ramp::Fire.at(0.84 - 0.3 * across * across - 0.2 * across * facing + 0.12 * grain)
        };
        let (right, down) = (x - 0.5, y - 0.5);
        let radius = length(right, down);
        if frame.inset < 0.0625 {
            gilt(frame.inset / 0.03125 - 1.0, frame.facing)
        } else if radius < 0.17 {
            let gleam = length(right + 0.06, down + 0.07);
            Ramp::Violet.at(0.85 - 2.3 * gleam + 0.3 * ease(0.05, 0.0, gleam))
        } else if radius < 0.21 {
            gilt((0.19 - radius) / 0.02, -(0.6 * right + 0.8 * down) / radius)
        } else {
            let (x, y) = ((x - 0.0625) / 0.875, (y - 0.0625) / 0.875);
            let relief = 0.3 * courses(x, y, (6, 6), 0.0, 0).bevel(0.02) + 0.22 * grain;
            match (split(x, 6).0 + split(y, 6).0) % 2 {
                0 => Ramp::Teal.at(0.72 + relief),
                _ => Ramp::Blue.at(0.46 + relief),
            }
        }
    })
}
