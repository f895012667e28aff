//! The level, the door, the gems and the player.

use texel13::{Camera, Column, Grid, Lens};

use crate::art;

/// Walls are digits, which count through the pictures from 1.
const MAP: [&str; 7] = [
    "11111222222",
    "1...12....2",
    "1...12.22.2",
    "1......22.2",
    "1...12.22.2",
    "1...12....2",
    "11111222222",
];
/// The door's cell, and the line across it on which the door slides.
const DOORWAY: (f64, f64) = (4.0, 3.0);
const DOOR_LINE: f64 = DOORWAY.0 + 0.5;

pub struct World {
    pub grid: Grid,
    pub camera: Camera,
    pub gems: Vec<(f64, f64)>,
    pub door_opening: bool,
    /// From 0 for shut to 1 for open.
    door_gap: f64,
}

impl World {
    pub fn new(lens: Lens) -> texel13::Result<Self> {
        let cells = MAP.concat().bytes().map(|cell| cell.saturating_sub(b'0')).collect();
        Ok(Self {
            grid: Grid::new(MAP[0].len(), MAP.len(), cells)?,
            camera: Camera { position: (1.5, 3.5), angle: 0.0, lens },
            gems: vec![(3.5, 2.5), (6.5, 3.5), (9.5, 1.5), (9.5, 5.5)],
            door_opening: false,
            door_gap: 0.0,
        })
    }

    /// One tick, in which the player walks and turns at rates from -1 to 1.
    pub fn tick(&mut self, walk: f64, turn: f64) {
        self.camera.angle += 2.0 * turn;
        let ((x, y), ahead) = (self.camera.position, self.camera.forward());
        let to = (x + 0.04 * walk * ahead.0, y + 0.04 * walk * ahead.1);
        // Trying each axis alone slides along walls.
        if let Some(to) = [to, (to.0, y), (x, to.1)].into_iter().find(|&to| self.has_room(to)) {
            self.camera.position = to;
        }
        self.gems.retain(|gem| (gem.0 - x).hypot(gem.1 - y) > 0.5);

        // The door never shuts on the player.
        let opening = self.door_opening || at_door(self.camera.position);
        self.door_gap = (self.door_gap + if opening { 0.02 } else { -0.02 }).clamp(0.0, 1.0);
    }

    /// The grid knows only whole blocks, so the door is a wall of our own: it takes the place of
    /// each column whose ray meets it first.
    pub fn cast_door(&self, columns: &mut [Column]) {
        let (x, y) = self.camera.position;
        for (column, ray) in columns.iter_mut().zip(self.camera.rays()) {
            let depth = (DOOR_LINE - x) / ray.0;
            let along = y + depth * ray.1 - DOORWAY.1;
            if depth > 0.0 && depth < column.depth && (self.door_gap..1.0).contains(&along) {
                let u = ((along - self.door_gap) * art::SIDE as f64) as usize;
                *column = self.camera.column(art::DOOR, u, depth);
            }
        }
    }

    fn has_room(&self, (x, y): (f64, f64)) -> bool {
        let corners = [(-0.2, -0.2), (-0.2, 0.2), (0.2, -0.2), (0.2, 0.2)];
        corners.iter().all(|corner| self.grid.at((x + corner.0, y + corner.1)) == 0)
            && (self.door_gap == 1.0 || !at_door((x, y)))
    }
}

fn at_door((x, _): (f64, f64)) -> bool {
    (x - DOOR_LINE).abs() < 0.3
}

#[test]
fn the_door_hides_and_bars_the_way_until_it_is_opened() {
    let mut world = World::new(Lens::new(1, 1, 70.0).unwrap()).unwrap();
    for (open, gems_left) in [(false, 4), (true, 3)] {
        world.door_opening = open;
        (0..60).for_each(|_| world.tick(0.0, 0.0));
        let mut columns = [Column { depth: f64::INFINITY, ..Column::default() }];
        world.cast_door(&mut columns);
        assert_eq!(columns[0].texture == art::DOOR, !open);
        (0..200).for_each(|_| world.tick(1.0, 0.0));
        assert_eq!(world.gems.len(), gems_left);
    }
}
