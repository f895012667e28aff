//! Noise and relief. Every pattern takes a point of the unit square, and wraps at its edges.

use texel13_core::Texture;

/// A square texture whose texels are `paint` of their centres.
pub fn square(side: usize, paint: impl Fn(f64, f64) -> u8) -> Texture {
    let centre = |texel: usize| (texel as f64 + 0.5) / side as f64;
    Texture::from_fn(side, side, |x, y| paint(centre(x), centre(y))).expect("the side is valid")
}

/// A fixed random number from 0 to below 1 for each point of a grid.
pub fn random(x: i32, y: i32, seed: u32) -> f64 {
    let stir = |hash: u32, word: u32| {
        let hash = (hash ^ word).wrapping_mul(0x9e37_79b1);
        hash ^ (hash >> 15)
    };
    let hash = [x as u32, y as u32, 0x5bd1_e995].into_iter().fold(stir(1, !seed), stir);
    f64::from(hash >> 8) / f64::from(1 << 24)
}

/// Eases from 0 where `value` is `from` to 1 where it is `to`.
pub fn ease(from: f64, to: f64, value: f64) -> f64 {
    let t = ((value - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

pub fn length(x: f64, y: f64) -> f64 {
    (x * x + y * y).sqrt()
}

/// Which of `count` equal parts holds `at`, and how far into it, from 0 to 1.
pub fn split(at: f64, count: i32) -> (i32, f64) {
    let scaled = at * f64::from(count);
    // `floor` is a library call on baseline x86-64.
    let whole = scaled as i32 - i32::from(scaled < 0.0);
    (whole.rem_euclid(count), scaled - f64::from(whole))
}

/// Smooth noise from -0.5 to 0.5, with this many bumps across and down.
pub fn noise(x: f64, y: f64, (across, down): (i32, i32), seed: u32) -> f64 {
    let ((column, x), (row, y)) = (split(x, across), split(y, down));
    let between = |from: f64, to: f64, part: f64| from + (to - from) * ease(0.0, 1.0, part);
    let line =
        |row| between(random(column, row, seed), random((column + 1) % across, row, seed), x);
    between(line(row), line((row + 1) % down), y) - 0.5
}

/// Three sizes of noise together, the largest with `bumps` each way.
pub fn rough(x: f64, y: f64, bumps: i32, seed: u32) -> f64 {
    let layer = |finer: i32| noise(x, y, (bumps * finer, bumps * finer), seed + finer as u32);
    0.5 * layer(1) + 0.35 * layer(2) + 0.3 * layer(4)
}

/// A place on one block of a wall or pavement.
pub struct Block {
    /// The block's own random number.
    pub tone: f64,
    /// The distance to its edge, in texture sides.
    pub inset: f64,
    /// How squarely that edge faces a lamp at the top left, from -1 to 1.
    pub facing: f64,
}

impl Block {
    /// The light that a bevel of this width adds.
    pub fn bevel(&self, width: f64) -> f64 {
        self.facing * ease(width, 0.0, self.inset)
    }
}

/// Rectangular blocks, with each row slid `bond` blocks along from the one above.
pub fn courses(x: f64, y: f64, (across, down): (i32, i32), bond: f64, seed: u32) -> Block {
    let (row, y) = split(y, down);
    let (column, x) = split(x + bond * f64::from(row) / f64::from(across), across);
    let (across, down) = (f64::from(across), f64::from(down));
    let edges =
        [(y / down, 1.0), (x / across, 0.6), ((1.0 - x) / across, -0.6), ((1.0 - y) / down, -1.0)];
    let (inset, facing) = edges.into_iter().fold(edges[0], |a, b| if b.0 < a.0 { b } else { a });
    Block { tone: random(column, row, seed), inset, facing }
}

/// Irregular blocks, about `count` each way: the cells around scattered points.
pub fn cobbles(x: f64, y: f64, count: i32, seed: u32) -> Block {
    let ((column, x), (row, y)) = (split(x, count), split(y, count));
    let points: [_; 9] = std::array::from_fn(|index| {
        let (right, down) = (index as i32 % 3 - 1, index as i32 / 3 - 1);
        let cell = ((column + right).rem_euclid(count), (row + down).rem_euclid(count));
        let dice = |throw: u32| random(cell.0, cell.1, seed + throw);
        let place = |cells: i32, throw: u32| f64::from(cells) + 0.15 + 0.7 * dice(throw);
        (place(right, 1) - x, place(down, 2) - y, dice(0))
    });
    let squared = |point: &(f64, f64, f64)| point.0 * point.0 + point.1 * point.1;
    let own = points.iter().fold(points[0], |a, &b| if squared(&b) < squared(&a) { b } else { a });
    let mut block = Block { tone: own.2, inset: f64::INFINITY, facing: 0.0 };
    for other in points.iter().filter(|&&other| other != own) {
        let (right, down) = (other.0 - own.0, other.1 - own.1);
        let gap = length(right, down);
        let inset = (squared(other) - squared(&own)) / (2.0 * gap * f64::from(count));
        if inset < block.inset {
            (block.inset, block.facing) = (inset, -(0.6 * right + 0.8 * down) / gap);
        }
    }
    block
}
