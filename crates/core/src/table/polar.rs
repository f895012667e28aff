use super::{Table, integer};
use crate::error::require;
use crate::image::check_size;
use crate::{MAX_SIDE, Result};

/// How a pixel's distance from the centre picks its texture row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// The row is the radius, so rings flow at an even pace.
    Feedback,
    /// The row is the depth: `distance` over the radius.
    Tunnel {
        /// The depth at radius 1, in a frame 200 rows high.
        distance: u16,
    },
}

/// How a pixel's angle picks its texture column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Angles {
    /// 256 equal steps, rounded down.
    #[default]
    Floored,
    /// As the 1999 program has it: cut toward zero, which doubles column 0 and skips 128.
    Original1999,
}

/// The description of a tunnel or feedback table.
///
/// ```
/// # use texel13_core::Polar;
/// let table = Polar::tunnel(320, 200)?.with_centre(100, 80)?.table();
/// // 60 pixels right of the centre: just under 6000 / 60 deep, at angle 0.
/// assert_eq!(table.row(80)[160].to_be_bytes(), [99, 0]);
/// # Ok::<(), texel13_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Polar {
    pub(super) width: usize,
    pub(super) height: usize,
    frame_height: usize,
    centre: (i32, i32),
    effect: Effect,
    angles: Angles,
}

impl Polar {
    /// The 1999 program's tunnel distance.
    pub const DEFAULT_DISTANCE: u16 = 6000;

    /// A tunnel that fills a frame of this size.
    pub fn tunnel(width: usize, height: usize) -> Result<Self> {
        Self::new(Effect::Tunnel { distance: Self::DEFAULT_DISTANCE }, width, height)
    }

    /// A feedback effect that fills a frame of this size.
    pub fn feedback(width: usize, height: usize) -> Result<Self> {
        Self::new(Effect::Feedback, width, height)
    }

    /// Either effect, centred in a frame of this size.
    pub fn new(effect: Effect, width: usize, height: usize) -> Result<Self> {
        check_size(width, height)?;
        let valid = effect != Effect::Tunnel { distance: 0 };
        require("the tunnel distance", 0.0, valid, "from 1 to 65535")?;
        let centre = (width as i32 / 2, height as i32 / 2);
        Ok(Self { width, height, frame_height: height, centre, effect, angles: Angles::Floored })
    }

    /// Moves the centre to a pixel, which may lie outside the table.
    pub fn with_centre(self, x: i32, y: i32) -> Result<Self> {
        for value in [x, y] {
            let valid = (-16_384..=32_768).contains(&value);
            require("a coordinate of the centre", value.into(), valid, "from -16384 to 32768")?;
        }
        Ok(Self { centre: (x, y), ..self })
    }

    /// Scales the effect for a frame `rows` high, when the table is a letterboxed viewport of that
    /// frame or is larger, to look around in.
    pub fn with_frame_height(self, rows: usize) -> Result<Self> {
        let valid = (1..=MAX_SIDE).contains(&rows);
        require("the frame height", rows as f64, valid, "from 1 to 16384")?;
        Ok(Self { frame_height: rows, ..self })
    }

    /// Picks the rule for columns.
    pub fn with_angles(self, angles: Angles) -> Self {
        Self { angles, ..self }
    }

    /// The height of the frame that the effect is scaled for.
    pub fn frame_height(&self) -> usize {
        self.frame_height
    }

    /// The pixel at the centre.
    pub fn centre(&self) -> (i32, i32) {
        self.centre
    }

    /// The rule for rows.
    pub fn effect(&self) -> Effect {
        self.effect
    }

    /// The rule for columns.
    pub fn angles(&self) -> Angles {
        self.angles
    }

    /// Builds the table, in integers.
    pub fn table(&self) -> Table {
        self.finish(integer::entries(self))
    }

    /// Builds the table from a backend's own rule: `texel(x, y)` gives the row and column for a
    /// pixel's place relative to the centre.
    pub fn table_with(&self, texel: impl Fn(i32, i32) -> (u8, u8)) -> Table {
        let relative = |x, y| texel(x as i32 - self.centre.0, y as i32 - self.centre.1);
        let table = Table::from_fn(self.width, self.height, relative).expect("the size is checked");
        Table { polar: Some(*self), ..table }
    }

    fn finish(&self, entries: Vec<u16>) -> Table {
        let table = Table::new(self.width, self.height, entries).expect("one entry per pixel");
        Table { polar: Some(*self), ..table }
    }

    /// The true distances along pixel row `y`: the texture rows before they wrap. A tunnel's centre
    /// is endlessly far, though it shows row 0.
    pub(crate) fn distances(&self, y: usize) -> impl Iterator<Item = u32> {
        let (mut rings, (left, top)) = (integer::Rings::new(self), self.centre);
        let y = i64::from(y as i32 - top).unsigned_abs();
        (0..self.width as i64).map(move |x| match (x - i64::from(left)).unsigned_abs() {
            0 if y == 0 && self.effect() != Effect::Feedback => u32::MAX,
            x => rings.row(x, y),
        })
    }
}
