//! Polar tables without floats. Along a pixel row both the texture row and the column change in
//! steps, so each is only worked out where it changes, and for one quadrant of four.

use std::ops::RangeInclusive;

use super::{Angles, Effect, Polar};

/// `tan(k·π/128)` for an octant's steps, with [`TANGENT_BITS`] fraction bits.
#[rustfmt::skip]
const TANGENTS: [u64; 33] = [
    0x000000000000, 0x032468c48f52, 0x0649c9e28ec4, 0x09711ce67f9c, 0x0c9b5dc62d97,
    0x0fc98c1d46dd, 0x12fcac73a606, 0x1635c990ce0d, 0x1975f5e05531, 0x1cbe4ceb4b4d,
    0x200ff4eb0c4d, 0x236c207a6b30, 0x26d4106ab8c8, 0x2a4915c2e036, 0x2dcc93efaf0d,
    0x3160032d67a0, 0x3504f333f9de, 0x38bd0e30bccf, 0x3c8a1c1a4e7d, 0x406e066d69f4,
    0x446adc6420d4, 0x4882d7bc11e1, 0x4cb862241200, 0x510e1b6e7397, 0x5586e0aadfe6,
    0x5a25d451d477, 0x5eee67b4a643, 0x63e465efe17c, 0x690c00ab90a1, 0x6e69df06306c,
    0x74032f1ce135, 0x79ddbabf245c, 0x800000000000,
];
const TANGENT_BITS: u32 = 47;

/// Columns in a quarter turn.
const QUARTER: u8 = 64;

pub(super) fn entries(polar: &Polar) -> Vec<u16> {
    let (left, top) = polar.centre();
    let (width, height) = (polar.width as i32, polar.height as i32);
    let mut entries = vec![0; polar.width * polar.height];
    let mut quadrant = Vec::with_capacity(polar.width);
    let mut rings = Rings::new(polar);
    let across = magnitudes(-left, width - 1 - left);
    for down in magnitudes(-top, height - 1 - top) {
        let mut angle = Angle::default();
        quadrant.clear();
        quadrant.extend(across.clone().map(|x| {
            let (column, exact) = angle.at(x.into(), down.into());
            (rings.row(x.into(), down.into()) as u8, column, exact)
        }));
        for y in
            [-(down as i32), down as i32].into_iter().filter(|y| (0..height).contains(&(top + y)))
        {
            let row = &mut entries[(top + y) as usize * polar.width..][..polar.width];
            for (entry, x) in row.iter_mut().zip(-left..) {
                let (row, column, exact) = quadrant[(x.unsigned_abs() - across.start()) as usize];
                *entry = u16::from_be_bytes([row, mirror(column, exact, x, y, polar.angles())]);
            }
        }
    }
    entries
}

/// The absolute values of the numbers from `first` to `last`.
fn magnitudes(first: i32, last: i32) -> RangeInclusive<u32> {
    0.clamp(first, last).unsigned_abs()..=first.unsigned_abs().max(last.unsigned_abs())
}

/// The column of `(x, y)`, from that of `(|x|, |y|)` and whether no rounding went into it.
#[inline]
fn mirror(column: u8, exact: bool, x: i32, y: i32, angles: Angles) -> u8 {
    let rounded = u8::from(!exact);
    let upper = if x < 0 { 2 * QUARTER - column - rounded } else { column };
    match (angles, x.signum(), y.signum()) {
        (Angles::Floored, _, -1) => (upper + rounded).wrapping_neg(),
        (Angles::Floored, ..) => upper,
        // The original adds 10⁻¹³ to x and y, which nudges the axes.
        (Angles::Original1999, 0, 0) => 32,
        (Angles::Original1999, 0, 1) => 63,
        (Angles::Original1999, -1, 0) => 127,
        (Angles::Original1999, 0, _) => 193,
        (Angles::Original1999, _, -1) => upper.wrapping_neg(),
        (Angles::Original1999, ..) => upper,
    }
}

/// Follows the column along a pixel row of the first quadrant, where it only falls.
struct Angle(u8);

impl Default for Angle {
    fn default() -> Self {
        Self(QUARTER)
    }
}

impl Angle {
    /// The column of `(x, y)`, and whether it is exact, as on an axis or the diagonal.
    #[inline]
    fn at(&mut self, x: u64, y: u64) -> (u8, bool) {
        let reaches = |column: u8| match usize::from(column) {
            low @ ..=32 => y << TANGENT_BITS >= x * TANGENTS[low],
            high => y * TANGENTS[usize::from(QUARTER) - high] >= x << TANGENT_BITS,
        };
        while !reaches(self.0) {
            self.0 -= 1;
        }
        (if y == 0 { 0 } else { self.0 }, x == 0 || y == 0 || x == y)
    }
}

/// Finds texture rows, before they wrap. It remembers the last ring: the squared radii that share
/// a row.
pub(super) struct Rings {
    effect: Effect,
    frame_height: u64,
    ring: RangeInclusive<u64>,
    row: u64,
}

impl Rings {
    /// The square of the 200 rows for which the effects are defined.
    const SCALE: u64 = 200 * 200;

    pub fn new(polar: &Polar) -> Self {
        Self {
            effect: polar.effect(),
            frame_height: polar.frame_height() as u64,
            ring: 0..=0,
            row: 0,
        }
    }

    #[inline]
    pub fn row(&mut self, x: u64, y: u64) -> u32 {
        let square = x * x + y * y;
        if !self.ring.contains(&square) {
            (self.row, self.ring) = self.find(square);
        }
        self.row as u32
    }

    fn find(&self, square: u64) -> (u64, RangeInclusive<u64>) {
        match self.effect {
            Effect::Feedback => {
                let unit = self.frame_height.pow(2);
                let row = (Self::SCALE * square / unit).isqrt();
                let first = |row: u64| (row * row * unit).div_ceil(Self::SCALE);
                (row, first(row)..=first(row + 1) - 1)
            }
            Effect::Tunnel { .. } if square == 0 => (0, 0..=0),
            Effect::Tunnel { distance } => {
                let reach = ((u64::from(distance) * self.frame_height).pow(2) - 1) / Self::SCALE;
                let row = (reach / square).isqrt();
                let last = |row: u64| reach.checked_div(row * row).unwrap_or(u64::MAX);
                (row, last(row + 1) + 1..=last(row))
            }
        }
    }
}
