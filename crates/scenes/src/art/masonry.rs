//! The 64×64 surfaces of the level.

use texel13_core::Texture;

use super::brush::{Block, cobbles, courses, ease, length, noise, rough, split, square};
use super::palette::Ramp;

const SIDE: usize = 64;
const TEXEL: f64 = 1.0 / SIDE as f64;

/// The number of kinds of wall.
pub const WALL_KINDS: usize = 6;

/// `count` different wall textures: brick, blue stone, mossy rubble, planks, a banner and a
/// stained window, and then the same kinds again with other stones.
pub fn walls(count: usize) -> Vec<Texture> {
    let kinds: [fn(f64, f64, u32) -> u8; WALL_KINDS] =
        [brick, blue_stone, rubble, planks, banner, window];
    let wall = |index: usize| {
        let seed = 100 * (index / WALL_KINDS) as u32;
        square(SIDE, |x, y| kinds[index % WALL_KINDS](x, y, seed))
    };
    (0..count).map(wall).collect()
}

/// A paved floor.
pub fn flagstones() -> Texture {
    square(SIDE, |x, y| {
        let slab = courses(x, y, (2, 2), 0.0, 5);
        let brightness = if split(x, 2).0 == split(y, 2).0 { 0.52 } else { 0.34 };
        stone(Ramp::Stone, brightness, &slab, 0.7 * rough(x, y, 6, 9))
    })
}

/// A ceiling of boards on beams.
pub fn rafters() -> Texture {
    square(SIDE, |x, y| {
        let beam = (x - 0.5).abs();
        if beam < 0.1 {
            return Ramp::Wood.at(0.4 - 1.5 * beam + 0.2 * noise(x, y, (48, 3), 2));
        }
        let board = courses(x + 0.5, y, (1, 6), 0.0, 4);
        let shadow = 0.12 * ease(0.24, 0.1, beam);
        stone(Ramp::Wood, 0.27 - shadow, &board, 0.6 * noise(x, y, (3, 48), 6))
    })
}

/// A bevelled block with dark joints.
fn stone(ramp: Ramp, brightness: f64, block: &Block, grain: f64) -> u8 {
    if block.inset < 0.7 * TEXEL && block.facing < 0.3 {
        return Ramp::Stone.at(0.14 + 0.2 * grain);
    }
    let relief = 0.24 * block.bevel(3.5 * TEXEL);
    ramp.at(brightness + 0.16 * (block.tone - 0.5) + relief + 0.28 * grain)
}

fn brick(x: f64, y: f64, seed: u32) -> u8 {
    stone(Ramp::Brick, 0.6, &courses(x, y, (4, 8), 0.5, seed), rough(x, y, 12, seed))
}

fn blue_stone(x: f64, y: f64, seed: u32) -> u8 {
    stone(Ramp::Blue, 0.56, &courses(x, y, (2, 4), 0.5, seed + 1), rough(x, y, 8, seed + 10))
}

fn rubble(x: f64, y: f64, seed: u32) -> u8 {
    let (block, grain) = (cobbles(x, y, 4, seed + 2), rough(x, y, 10, seed + 20));
    let damp = rough(x, y, 4, seed + 30) + 0.45 * y - 2.5 * block.inset + 0.3 * grain;
    let ramp = if damp > 0.24 { Ramp::Moss } else { Ramp::Stone };
    stone(ramp, 0.5 + 1.6 * block.inset, &block, grain)
}

fn planks(x: f64, y: f64, seed: u32) -> u8 {
    let (from_middle, along) = (split(y, 2).1 - 0.5, split(x, 4).1 - 0.5);
    if from_middle.abs() < 0.09 {
        let rivet = ease(2.2 * TEXEL, TEXEL, length(along / 4.0, from_middle / 2.0));
        return Ramp::Stone
            .at(0.34 - 1.6 * from_middle + 0.4 * rivet + 0.15 * rough(x, y, 8, seed));
    }
    let shadow = if (0.09..0.14).contains(&from_middle) { 0.2 } else { 0.0 };
    let grain = 0.8 * noise(x, y, (48, 4), seed + 3);
    stone(Ramp::Wood, 0.6 - shadow, &courses(x, y, (4, 1), 0.0, seed + 3), grain)
}

fn banner(x: f64, y: f64, seed: u32) -> u8 {
    let aside = (x - 0.5).abs();
    let inset = (0.27 - aside).min(0.7 * (0.92 - y - 0.7 * aside));
    let folds = 0.3 * noise(x, y, (14, 1), seed);
    let diamond = aside + 0.7 * (y - 0.43).abs();
    if (0.06..0.11).contains(&y) && aside < 0.33 {
        Ramp::Fire.at(1.3 - 7.0 * y)
    } else if inset < 0.0 || y < 0.11 {
        brick(x, y, seed)
    } else if inset < 0.03 || diamond < 0.06 || (0.12..0.16).contains(&diamond) {
        Ramp::Fire.at(0.72 + folds)
    } else {
        Ramp::Violet.at(0.55 + folds - 0.25 * ease(0.25, 0.1, y))
    }
}

fn window(x: f64, y: f64, seed: u32) -> u8 {
    let inset = (0.29 - length(x - 0.5, (0.38 - y).max(0.0))).min(0.86 - y);
    let pane = cobbles(x, y, 7, seed + 4);
    if inset < 0.0 {
        blue_stone(x, y, seed)
    } else if inset < 0.055 {
        Ramp::Stone.at(0.75 - 8.0 * inset + 0.2 * rough(x, y, 8, seed))
    } else if pane.inset < 0.6 * TEXEL {
        Ramp::Stone.at(0.1)
    } else {
        let ramps = [Ramp::Fire, Ramp::Teal, Ramp::Fire, Ramp::Violet, Ramp::Moss];
        ramps[(pane.tone * 5.0) as usize].at(0.68 + 5.0 * pane.inset)
    }
}
