use super::level::{TOUR, has_room};
use crate::motion::{phase, sin_cos, wave};

/// The frames of one tour of the level.
pub const TOUR_PERIOD: u64 = 1400;

/// Where the eye of `walls` is, and where it looks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    /// In cells from the map's top left corner.
    pub position: (f64, f64),
    /// In degrees, clockwise from along a row of the map.
    pub angle: f64,
    /// How far the horizon lies below the middle of the frame, in frame heights.
    pub tilt: f64,
}

/// A small change of [`Pose`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Step {
    /// Cells forward.
    pub ahead: f64,
    /// Cells to the right.
    pub aside: f64,
    /// Degrees to the right.
    pub turn: f64,
    /// Frame heights upward.
    pub tilt: f64,
}

impl Pose {
    /// The pose in frame `k` of the scene's own tour.
    pub fn on_tour(k: u64) -> Self {
        let turns = phase(k, TOUR_PERIOD);
        // Looking at a point some way ahead starts each turn early and keeps it gentle.
        let (position, goal) = (tour(turns), tour(turns + 0.05));
        let angle = libm::atan2(goal.1 - position.1, goal.0 - position.0).to_degrees();
        Self { position, angle, tilt: 0.08 * wave(3.0 * turns) + 0.004 * wave(40.0 * turns) }
    }

    /// The pose after `step`. A step into a wall slides along it.
    pub fn after(self, step: Step) -> Self {
        let (sin, cos) = sin_cos(self.angle / 360.0);
        let (x, y) = self.position;
        let to = (x + step.ahead * cos - step.aside * sin, y + step.ahead * sin + step.aside * cos);
        Self {
            position: [to, (to.0, y), (x, to.1)]
                .into_iter()
                .find(|&to| has_room(to))
                .unwrap_or((x, y)),
            angle: self.angle + step.turn,
            tilt: (self.tilt + step.tilt).clamp(-0.5, 0.5),
        }
    }
}

/// A point of the closed quadratic B-spline through the level.
fn tour(turns: f64) -> (f64, f64) {
    let along = turns * TOUR.len() as f64;
    let (first, t) = (along as usize, along.fract());
    let weights = [(1.0 - t) * (1.0 - t) / 2.0, 0.5 + t * (1.0 - t), t * t / 2.0];
    let points = TOUR.iter().cycle().skip(first);
    points
        .zip(weights)
        .fold((0.0, 0.0), |(x, y), (to, weight)| (x + to.0 * weight, y + to.1 * weight))
}
