//! `texel13 play`.

mod clock;
mod keyboard;
mod player;
mod screen;

use texel13::mode13h;
use texel13_scenes::Scene;

use crate::backends::BackendArguments;
use crate::scene::{self, SceneArguments};
use clock::Clock;
use player::Player;
use screen::Screen;

const KEYS: &str = "\
Keys:
  In demo, a key starts the tunnel and another ends it. In the other scenes:
  Tab              next scene
  B                next backend
  Space            pause
  F12              save a screenshot in the current folder
  arrows, W A S D  walk through walls; Page Up and Page Down look up and down
  Esc              quit

Examples:
  texel13 play
  texel13 play tunnel --fog --look-around --size 1280x720
  texel13 play walls --backend scalar";

#[derive(clap::Args)]
#[command(after_help = KEYS)]
pub struct Arguments {
    /// What to show first
    #[arg(value_parser = scene::names(), default_value = "demo")]
    scene: Scene,
    #[command(flatten)]
    options: SceneArguments,
    #[command(flatten)]
    backend: BackendArguments,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let (mut options, picture) = arguments.options.read(arguments.scene)?;
    options.switch_at = arguments.options.switch_at.unwrap_or(u64::MAX);
    let (size, BackendArguments { backend, simd }) = (options.size, &arguments.backend);
    let mut player = Player::new(arguments.scene, (options, picture), backend, *simd)?;
    let mut screen = Screen::open(size)?;
    let mut clock = Clock::start(mode13h::REFRESH_RATE);
    while screen.is_open() && !player.has_ended() {
        player.draw()?;
        if let Some(title) = player.fresh_title() {
            screen.set_title(&title);
        }
        screen.show(player.frame(), player.palette())?;
        for key in screen.keyboard.take_presses() {
            player.press(key)?;
        }
        player.advance(clock.wait(), |key| screen.keyboard.is_held(key));
    }
    Ok(())
}
