//! `texel13 render`.

use std::fs::File;
use std::io::{Write, stdout};
use std::path::PathBuf;

use anyhow::Context;
use texel13::Frame;
use texel13_scenes::Scene;

use crate::backends::BackendArguments;
use crate::scene::{self, SceneArguments};

#[derive(clap::Args)]
pub struct Arguments {
    /// What to draw
    #[arg(value_parser = scene::names())]
    scene: Scene,
    /// The file to write, or - for standard output
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// How many frames to draw
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    frames: u64,
    /// Draw exactly the frames of one seamless cycle
    #[arg(long = "loop", conflicts_with = "frames")]
    cycle: bool,
    /// The number of the first frame
    #[arg(long, value_name = "K", default_value_t = 0)]
    start: u64,
    #[command(flatten)]
    options: SceneArguments,
    #[command(flatten)]
    backend: BackendArguments,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let Arguments { scene, start, ref output, .. } = *arguments;
    let options = arguments.options.options(scene)?;
    let mut animation = scene.prepare(&arguments.backend.build()?, &options)?;
    let frames =
        if arguments.cycle { scene::loop_length(scene, &animation)? } else { arguments.frames };
    let last = start.checked_add(frames - 1).context("the last frame's number is too large")?;
    let mut output: Box<dyn Write> = match output.to_str() {
        Some("-") => Box::new(stdout()),
        _ => Box::new(File::create(output)?),
    };
    let mut frame = Frame::new(options.size.0, options.size.1)?;
    for k in start..=last {
        animation.draw(&mut frame, k)?;
        output.write_all(frame.pixels())?;
    }
    Ok(output.flush()?)
}
