//! A small raycaster game: open the sliding door and collect the gems.
//!
//! The arrow keys walk and turn, Space works the door, and Esc quits.
#![forbid(unsafe_code)]

mod art;
mod window;
mod world;

use std::error::Error;

use texel13::{Auto, Column, Expander, Frame, Lens, LightTable, Mapper, PixelFormat, Style, Walls};
use winit::keyboard::KeyCode::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp, Space};
use world::World;

const WIDTH: usize = 960;
const HEIGHT: usize = 600;

fn main() -> Result<(), Box<dyn Error>> {
    let (backend, palette) = (Auto::new(), art::palette());
    let walls = Walls::new(&backend, &art::pictures()?);
    let paving = Mapper::new(&backend, &art::paving()?);
    let light = LightTable::new(&palette, 32, [0, 0, 0])?;
    let shaded = Style::new().fog(&light, 9.0);
    let mut expander = Expander::new(&backend, &palette, PixelFormat::Xrgb);

    let mut world = World::new(Lens::new(WIDTH, HEIGHT, 70.0)?)?;
    let mut frame = Frame::new(WIDTH, HEIGHT)?;
    let (mut columns, mut sprite) = (vec![Column::default(); WIDTH], Vec::new());
    let mut glory = 0.0f64;

    window::run(
        "Collect the gems: arrows walk, Space works the door",
        (WIDTH, HEIGHT),
        |keys, pixels| {
            world.door_opening ^= keys.pressed.contains(&Space);
            world.tick(keys.axis(ArrowDown, ArrowUp), keys.axis(ArrowLeft, ArrowRight));

            let camera = world.camera;
            paving.draw(frame.styled(shaded), &camera.floor((art::SIDE, art::SIDE)))?;
            paving.draw(frame.styled(shaded), &camera.ceiling((art::SIDE, art::SIDE)))?;
            world.grid.cast(&camera, &walls, &mut columns)?;
            world.cast_door(&mut columns);
            walls.draw(frame.styled(shaded), 0, &columns)?;

            world.gems.sort_by(|&a, &b| camera.depth(b).total_cmp(&camera.depth(a)));
            for &gem in &world.gems {
                let left = camera.billboard(&walls, art::GEM, gem, 0.4, &columns, &mut sprite)?;
                walls.draw(frame.styled(shaded.transparent(art::CLEAR)), left, &sprite)?;
            }

            // With the last gem the palette fades to gold, and the game ends.
            if world.gems.is_empty() {
                glory = (glory + 0.01).min(1.0);
                expander.set_palette(&palette.faded([255, 210, 80], glory)?);
            }
            expander.to_words(&frame, pixels, WIDTH)?;
            Ok(glory < 1.0)
        },
    )
}
