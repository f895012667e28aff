//! The `texel13` program.
#![forbid(unsafe_code)]

mod backends;
mod convert;
mod input;
mod output;
mod parse;
mod play;
mod progress;
mod render;
mod scene;

use std::io::{self, ErrorKind};
use std::process::ExitCode;

use clap::Parser;

const EXAMPLES: &str = "\
Examples:
  texel13 play                                    the 1999 program, in a window
  texel13 play walls --size 640x400               walk through a level
  texel13 render tunnel --fog -o tunnel.png       one frame
  texel13 render tunnel --loop -o tunnel.gif      one seamless cycle
  texel13 render cube --texture art.pcx -o cube.png
  texel13 convert photo.png photo.pcx --size 256x256
  texel13 backends";

/// A fast 8-bit texture mapper: tunnels, stretching, walls and polygons.
#[derive(Parser)]
#[command(name = "texel13", version, after_help = EXAMPLES)]
enum Command {
    /// Draw frames of a scene into a file
    Render(Box<render::Arguments>),
    /// Show a scene in a window
    Play(Box<play::Arguments>),
    /// Change a picture's format, size or palette
    Convert(convert::Arguments),
    /// List the backends, and what each uses on this CPU
    Backends(backends::Arguments),
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Render(arguments) => render::run(&arguments),
        Command::Play(arguments) => play::run(&arguments),
        Command::Convert(arguments) => convert::run(&arguments),
        Command::Backends(arguments) => backends::run(&arguments),
    };
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    // A reader such as `head` has had all that it wants.
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    if causes.any(|cause| cause.kind() == ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    eprintln!("error: {error:#}");
    if error.is::<Usage>() { ExitCode::from(2) } else { ExitCode::FAILURE }
}

/// Arguments that do not go together. Like those that do not parse, they exit with 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct Usage(String);
