//! The map, and what stands in it.

use texel13_core::Grid;

/// A digit is a wall, counting through [`art::walls`](crate::art::walls) from 1. A letter is a prop,
/// counting through [`art::props`](crate::art::props) from `a`.
const MAP: [&[u8; 16]; 15] = [
    b"1115111511122222",
    b"1a........12c.c2",
    b"1..b..b...22...6",
    b"5..............2",
    b"1..b..b...22...6",
    b"1a.......a12...2",
    b"11...1511112...2",
    b"44...4444422.c.2",
    b"44...44333333..3",
    b"4a...a43b......3",
    b"4......3.......3",
    b"4..............3",
    b"4......3...3...3",
    b"4aa...a3b.....b3",
    b"4444444333333333",
];

/// The points that steer the tour, which rounds their corners.
pub const TOUR: [(f64, f64); 14] = [
    (2.0, 3.4),
    (6.0, 3.5),
    (9.5, 3.5),
    (13.2, 3.4),
    (14.4, 5.5),
    (14.5, 8.0),
    (14.2, 10.6),
    (11.0, 10.8),
    (8.5, 11.6),
    (6.0, 11.5),
    (3.4, 11.0),
    (3.4, 8.0),
    (3.0, 6.0),
    (1.6, 4.8),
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
