//! The map, and what stands in it.

use texel13_core::Grid;

/// A digit is a wall, counting through [`art::walls`](crate::art::walls) from 1. A letter is a prop,
/// counting through [`art::props`](crate::art::props) from `a`.
const MAP: [&[u8; 13]; 12] = [
    b"1151511122622",
    b"1a.b.ba12..c2",
    b"5...........6",
    b"1..b..11222.2",
    b"1..111112c..2",
    b"4.4444442...6",
    b"4.44443333.33",
    b"4.bab43b....3",
    b"4....43..3..3",
    b"4...........3",
    b"4aa.a43b...b3",
    b"4444443333333",
];

/// The points that steer the tour, which rounds their corners.
pub const TOUR: [(f64, f64); 16] = [
    (1.5, 4.2),
    (1.7, 2.4),
    (3.6, 2.5),
    (5.8, 2.5),
    (8.0, 2.5),
    (10.2, 2.3),
    (11.7, 2.3),
    (11.5, 4.3),
    (10.5, 5.3),
    (10.5, 7.3),
    (10.9, 9.5),
    (8.4, 9.5),
    (6.0, 9.5),
    (3.6, 9.5),
    (1.5, 8.3),
    (1.5, 6.2),
];

/// A picture that stands in the middle of a cell and faces the eye.
#[derive(Clone, Copy)]
pub struct Prop {
    pub position: (f64, f64),
    pub picture: usize,
}

pub fn grid() -> Grid {
    let wall = |&cell: &u8| if cell.is_ascii_digit() { cell - b'0' } else { 0 };
    let cells = MAP.into_iter().flatten().map(wall).collect();
    Grid::new(MAP[0].len(), MAP.len(), cells).expect("the map is a rectangle")
}

pub fn props() -> impl Iterator<Item = Prop> {
    MAP.iter().zip(0..).flat_map(|(row, y)| {
        row.iter().zip(0..).filter(|(cell, _)| cell.is_ascii_lowercase()).map(move |(cell, x)| {
            Prop {
                position: (f64::from(x) + 0.5, f64::from(y) + 0.5),
                picture: usize::from(cell - b'a'),
            }
        })
    })
}

/// Whether someone can stand here, with some room between them and every wall.
pub fn has_room((x, y): (f64, f64)) -> bool {
    const ROOM: f64 = 0.25;
    let open = |x: f64, y: f64| {
        let cell = MAP.get(y as usize).and_then(|row| row.get(x as usize));
        cell.is_some_and(|cell| !cell.is_ascii_digit())
    };
    [x - ROOM, x + ROOM].into_iter().all(|x| open(x, y - ROOM) && open(x, y + ROOM))
}
