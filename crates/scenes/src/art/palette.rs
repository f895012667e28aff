use texel13_core::{LightTable, Palette};

/// The index that props and the lattice leave see-through.
pub const CLEAR: u8 = 0;

const SHADES: u8 = 32;

/// A run of 32 palette entries from near black through one colour to its highlight.
#[derive(Clone, Copy)]
pub enum Ramp {
    Stone,
    Brick,
    Wood,
    Moss,
    Teal,
    Blue,
    Violet,
    Fire,
}

/// Each ramp's colour a third of the way up, two thirds up, and at the top.
const STOPS: [[[u8; 3]; 3]; 8] = [
    [[62, 62, 70], [142, 142, 150], [255, 255, 255]],
    [[78, 26, 20], [170, 68, 46], [250, 176, 136]],
    [[68, 44, 22], [152, 106, 56], [246, 216, 160]],
    [[30, 56, 22], [84, 134, 50], [204, 236, 140]],
    [[4, 60, 74], [18, 156, 166], [186, 255, 242]],
    [[16, 30, 90], [48, 92, 200], [184, 218, 255]],
    [[50, 18, 84], [130, 56, 186], [244, 190, 255]],
    [[128, 34, 4], [250, 146, 20], [255, 250, 196]],
];

impl Ramp {
    /// The index at a brightness from 0 to 1. It is never [`CLEAR`].
    pub fn at(self, brightness: f64) -> u8 {
        let shade = ((brightness * f64::from(SHADES)) as u8).min(SHADES - 1);
        (self as u8 * SHADES + shade).max(CLEAR + 1)
    }
}

/// The palette of all built-in art: eight ramps of 32 shades. Index 0 is black.
pub fn palette() -> Palette {
    Palette::from_fn(|index| {
        let [low, middle, high] = STOPS[usize::from(index / SHADES)];
        let stops = [[0; 3], low, middle, high, high];
        let shade = if index == 0 { 0 } else { usize::from(index % SHADES) + 1 };
        let (stop, part) = (3 * shade / 32, 3 * shade % 32);
        std::array::from_fn(|channel| {
            let [from, to] = [stop, stop + 1].map(|stop| usize::from(stops[stop][channel]));
            ((from * (32 - part) + to * part) / 32) as u8
        })
    })
}

/// A fade to black in which each texel slides down its own ramp. The nearest colour in the whole
/// palette, which any other art has to make do with, would sometimes change hue.
pub fn light() -> LightTable {
    let level = |level: u8| {
        std::array::from_fn(|index| {
            let (ramp, shade) = (index as u8 / SHADES, u32::from(index as u8 % SHADES));
            let last = u32::from(SHADES - 1);
            match ((shade + 1) * (last - u32::from(level)) + last / 2) / last {
                0 => 0,
                above => ramp * SHADES + (above - 1) as u8,
            }
        })
    };
    LightTable::from_levels((0..SHADES).map(level).collect()).expect("32 levels are allowed")
}
