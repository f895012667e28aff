//! `texel13 play`.

mod clock;
mod layout;
mod player;
mod screen;
mod show;

use texel13_scenes::Scene;

use crate::backends::BackendArguments;
use crate::scene::{self, SceneArguments};
use player::Player;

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
    let BackendArguments { backend, simd } = &arguments.backend;
    show::run(Player::new(arguments.scene, (options, picture), backend, *simd)?)
}
