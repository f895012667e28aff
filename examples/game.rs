//! A small raycaster game: open the sliding door and collect the gems.
//!
//! The arrow keys walk and turn, Space works the door, and Esc quits.
#![forbid(unsafe_code)]

use std::error::Error;

use minifb::{Key, KeyRepeat, Window, WindowOptions};
use texel13::{
    Auto, Camera, Column, Expander, Frame, Grid, Lens, LightTable, Mapper, Palette, PixelFormat,
    Style, Texture, Walls,
};

const WIDTH: usize = 960;
const HEIGHT: usize = 600;
/// Walls are digits, which count through the textures from 1.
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
const DOOR_TEXTURE: usize = 2;
const GEM_TEXTURE: usize = 3;
const SIDE: usize = 64;

struct Game {
    grid: Grid,
    camera: Camera,
    gems: Vec<(f64, f64)>,
    /// From 0 for shut to 1 for open.
    door_gap: f64,
    door_opening: bool,
}

impl Game {
    fn new() -> texel13::Result<Self> {
        let cells = MAP.concat().bytes().map(|cell| cell.saturating_sub(b'0')).collect();
        Ok(Self {
            grid: Grid::new(MAP[0].len(), MAP.len(), cells)?,
            camera: Camera {
                position: (1.5, 3.5),
                angle: 0.0,
                lens: Lens::new(WIDTH, HEIGHT, 70.0)?,
            },
            gems: vec![(3.5, 2.5), (6.5, 3.5), (9.5, 1.5), (9.5, 5.5)],
            door_gap: 0.0,
            door_opening: false,
        })
    }

    fn update(&mut self, window: &Window) {
        let push =
            |less, more| f64::from(window.is_key_down(more)) - f64::from(window.is_key_down(less));
        self.camera.angle += 2.0 * push(Key::Left, Key::Right);
        let ((x, y), ahead) = (self.camera.position, self.camera.forward());
        let pace = 0.04 * push(Key::Down, Key::Up);
        let to = (x + pace * ahead.0, y + pace * ahead.1);
        // Trying each axis alone slides along walls.
        if let Some(to) = [to, (to.0, y), (x, to.1)].into_iter().find(|&to| self.has_room(to)) {
            self.camera.position = to;
        }
        self.gems.retain(|gem| (gem.0 - x).hypot(gem.1 - y) > 0.5);

        self.door_opening ^= window.is_key_pressed(Key::Space, KeyRepeat::No);
        // The door never shuts on the player.
        let opening = self.door_opening || Self::at_door(self.camera.position);
        self.door_gap = (self.door_gap + if opening { 0.02 } else { -0.02 }).clamp(0.0, 1.0);
    }

    fn at_door((x, _): (f64, f64)) -> bool {
        (x - DOOR_LINE).abs() < 0.3
    }

    fn has_room(&self, (x, y): (f64, f64)) -> bool {
        let corners = [(-0.2, -0.2), (-0.2, 0.2), (0.2, -0.2), (0.2, 0.2)];
        corners.iter().all(|corner| self.grid.at((x + corner.0, y + corner.1)) == 0)
            && (self.door_gap == 1.0 || !Self::at_door((x, y)))
    }

    /// The grid knows only whole blocks, so the door is a wall of our own: it takes the place of
    /// each column whose ray meets it first.
    fn cast_door(&self, columns: &mut [Column]) {
        let (x, y) = self.camera.position;
        for (column, ray) in columns.iter_mut().zip(self.camera.rays()) {
            let depth = (DOOR_LINE - x) / ray.0;
            let along = y + depth * ray.1 - DOORWAY.1;
            if depth > 0.0 && depth < column.depth && (self.door_gap..1.0).contains(&along) {
                let u = ((along - self.door_gap) * SIDE as f64) as usize;
                *column = self.camera.column(DOOR_TEXTURE, u, depth);
            }
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let (backend, palette) = (Auto::new(), palette());
    let walls = Walls::new(&backend, &[bricks(RED)?, bricks(BLUE)?, door()?, gem()?]);
    let paving = Mapper::new(&backend, &bricks(GREY)?);
    let light = LightTable::new(&palette, 32, [0, 0, 0])?;
    let shaded = Style::new().fog(&light, 9.0);
    let expander = Expander::new(&backend, &palette, PixelFormat::Xrgb);

    let mut window = Window::new("Gems", WIDTH, HEIGHT, WindowOptions::default())?;
    window.set_target_fps(70);
    let (mut frame, mut pixels) = (Frame::new(WIDTH, HEIGHT)?, vec![0; WIDTH * HEIGHT]);
    let (mut columns, mut sprite) = (vec![Column::default(); WIDTH], Vec::new());
    let mut game = Game::new()?;

    while window.is_open() && !window.is_key_down(Key::Escape) && !game.gems.is_empty() {
        game.update(&window);
        window.set_title(&format!("Gems: {} to go", game.gems.len()));

        let camera = game.camera;
        paving.draw(frame.styled(shaded), &camera.floor((SIDE, SIDE)))?;
        paving.draw(frame.styled(shaded), &camera.ceiling((SIDE, SIDE)))?;
        game.grid.cast(&camera, &walls, &mut columns)?;
        game.cast_door(&mut columns);
        walls.draw(frame.styled(shaded), 0, &columns)?;

        let ahead = camera.forward();
        let depth = |gem: &(f64, f64)| gem.0 * ahead.0 + gem.1 * ahead.1;
        game.gems.sort_by(|a, b| depth(b).total_cmp(&depth(a)));
        for &gem in &game.gems {
            let left = camera.billboard(&walls, GEM_TEXTURE, gem, 0.4, &columns, &mut sprite)?;
            walls.draw(frame.styled(shaded.transparent(CLEAR)), left, &sprite)?;
        }

        expander.to_words(&frame, &mut pixels, WIDTH)?;
        window.update_with_buffer(&pixels, WIDTH, HEIGHT)?;
    }
    if game.gems.is_empty() {
        println!("You found them all.");
    }
    Ok(())
}

// The art: four ramps of 64 shades, each named by its first index.
const GREY: u8 = 0;
const RED: u8 = 64;
const BLUE: u8 = 128;
const GOLD: u8 = 192;
const CLEAR: u8 = 0;

fn palette() -> Palette {
    let ramps = [[200, 200, 210], [230, 100, 70], [80, 130, 240], [255, 210, 80]];
    Palette::from_fn(|index| {
        ramps[usize::from(index / 64)].map(|full| (full * u32::from(index % 64) / 63) as u8)
    })
}

fn bricks(ramp: u8) -> texel13::Result<Texture> {
    Texture::from_fn(SIDE, SIDE, |x, y| match ((x + y / 16 * 16) % 32, y % 16) {
        (0, _) | (_, 0) => GREY + 10,
        (1, _) | (_, 1) => ramp + 56,
        _ => ramp + 38 + ((x * 7 + y * 13 + x * y) % 7) as u8,
    })
}

fn door() -> texel13::Result<Texture> {
    Texture::from_fn(SIDE, SIDE, |x, y| match (x, y) {
        (4..60, 26..38) if (x + y) / 6 % 2 == 0 => GOLD + 58,
        (4..60, 26..38) => GREY + 8,
        (4..60, 4..60) => GREY + 48 - (x % 14) as u8,
        _ => GREY + 24,
    })
}

fn gem() -> texel13::Result<Texture> {
    Texture::from_fn(SIDE, SIDE, |x, y| match 3 * x.abs_diff(32) + 2 * y.abs_diff(32) {
        0..60 => GOLD + 63 - 14 * u8::from(x >= 32) - 10 * u8::from(y >= 32),
        _ => CLEAR,
    })
}
