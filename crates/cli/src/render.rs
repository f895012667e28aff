//! `texel13 render`.

use std::path::PathBuf;

use anyhow::Context;
use texel13::files::Recording;
use texel13::{Frame, Stretch};
use texel13_scenes::Scene;

use crate::backends::BackendArguments;
use crate::output::{self, OutputArguments};
use crate::parse;
use crate::progress::{Interruption, Progress};
use crate::scene::{self, SceneArguments};

#[derive(clap::Args)]
pub struct Arguments {
    /// What to draw
    #[arg(value_parser = scene::names())]
    scene: Scene,
    /// The file to write, a numbered name such as frame-%04d.png, or - for standard output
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
    /// Frames a second of a GIF or an animated PNG [default: 70; for a GIF 50, its most]
    #[arg(long, value_name = "RATE", allow_hyphen_values = true, value_parser = parse::number)]
    fps: Option<f64>,
    #[command(flatten)]
    saving: OutputArguments,
    #[command(flatten)]
    options: SceneArguments,
    #[command(flatten)]
    backend: BackendArguments,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let interruption = Interruption::default();
    let outcome = render(arguments, &interruption);
    interruption.let_through()?;
    outcome
}

fn render(arguments: &Arguments, interruption: &Interruption) -> anyhow::Result<()> {
    let Arguments { scene, start, fps, output: ref path, ref saving, .. } = *arguments;
    let (format, stdout) = (saving.format(path)?, output::standard_output(path)?);
    let ((options, picture), backend) =
        (arguments.options.read(scene)?, arguments.backend.build()?);
    let transparent = picture.and_then(|it| scene::transparent_index(scene, &it, &options));
    let blank = |(width, height)| Frame::new(width, height);
    let mut enlarged = saving.enlarged(options.size)?.map(blank).transpose()?;
    let mut frame = blank(options.size)?;
    let mut animation = scene.prepare(&backend, &options)?;
    let frames =
        if arguments.cycle { scene::loop_length(scene, &animation)? } else { arguments.frames };
    let last = start.checked_add(frames - 1).context("the last frame's number is too large")?;

    // In a pipe a bar would garble the other program's messages.
    let mut progress = Progress::new(frames, stdout.is_none());
    // A pipe or a device leaves nothing to remove, and may keep a write waiting for ever.
    if stdout.is_none() && path.metadata().ok().is_none_or(|found| found.is_file()) {
        interruption.hold_back()?;
    }
    let explain = |error| output::explain(error, path);
    let recording = Recording::new(frames)
        .format(format)
        .fps(fps)
        .first_number(start)
        .transparent(transparent)
        .backend(&backend);
    let recorder = stdout.map_or_else(|| recording.to_file(path), |it| recording.to_writer(it));
    let mut recorder = recorder.map_err(explain)?;

    for k in start..=last {
        animation.draw(&mut frame, k)?;
        if let Some(enlarged) = &mut enlarged {
            Stretch::to(enlarged.bounds()).draw(&backend, enlarged, &frame)?;
        }
        recorder.push(enlarged.as_ref().unwrap_or(&frame), animation.palette()).map_err(explain)?;
        progress.count_frame();
        anyhow::ensure!(!interruption.is_pending(), "interrupted");
    }
    recorder.finish().map_err(explain)
}
