//! The measuring program, which `cargo xtask report` and `cargo xtask compare` run.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Context, Result};
use clap::Parser;
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;
use texel13::{Backend, Frame, Scalar};
use texel13_timing::worker::{Offer, Request};
use texel13_timing::{
    Case, Entry, Estimate, Kind, Role, Rounds, Run, Selection, Size, Toolchain, text,
};

use crate::catalogue::{self, Art, Workload};
use crate::peers::Peers;
use crate::{Canvas, Contender, Heat, contenders};

const THUMBNAIL: Size = Size(192, 120);

/// Checks each backend's bytes, times the backends in turns, and ranks them.
#[derive(Debug, Default, Parser)]
pub struct Options {
    #[command(flatten)]
    #[allow(missing_docs, reason = "a doc comment here would replace the program's description")]
    pub selection: Selection,
    /// Time the outside implementations too, with this Python for those that need one
    #[arg(long, value_name = "PYTHON")]
    pub peers: Option<PathBuf>,
    /// How many turns each contestant gets [default: 21, or 9 with --quick]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    pub rounds: Option<u16>,
    /// List the operations and their sizes
    #[arg(long)]
    pub list: bool,
    /// Write `run.json` and a picture of each workload into this folder, and print no tables
    #[arg(long, value_name = "DIR", hide = true)]
    pub save: Option<PathBuf>,
    /// Answer timing requests on standard input
    #[arg(long, hide = true)]
    pub serve: bool,
}

/// A whole `main` that times `guests` against our backends, with the report's filters.
///
/// ```no_run
/// # use texel13::seam::Plain as MyBackend;
/// fn main() -> std::process::ExitCode {
///     texel13_benches::main_with(&[&MyBackend])
/// }
/// ```
pub fn main_with(guests: &[&dyn Backend]) -> ExitCode {
    match run(&Options::parse(), guests) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(options: &Options, guests: &[&dyn Backend]) -> Result<()> {
    let mut out = std::io::stdout();
    if options.serve {
        return serve(&options.selection, guests);
    }
    if options.list {
        for (workload, size) in catalogue::select(&options.selection)? {
            writeln!(out, "{:20} {:10} {}", workload.name, size.to_string(), workload.about)?;
        }
        return Ok(());
    }
    let run = measure(options, guests)?;
    match &options.save {
        Some(folder) => Ok(std::fs::write(folder.join("run.json"), serde_json::to_vec(&run)?)?),
        None => Ok(write!(out, "{}", text::rankings(&run))?),
    }
}

/// Measures what `options` select. It fails if a backend draws a wrong byte.
pub fn measure(options: &Options, guests: &[&dyn Backend]) -> Result<Run> {
    let selection = &options.selection;
    let (planned, contenders) = (catalogue::select(selection)?, contenders(selection, guests)?);
    let art = Art::choose(selection.texture.as_deref())?;
    let mut peers = options.peers.as_deref().map(Peers::start);
    let (count, turn_ns) = if selection.quick { (9, 1e6) } else { (21, 2e6) };
    let rounds = Rounds { count: options.rounds.map_or(count, usize::from), turn_ns };

    let style = ProgressStyle::with_template("{elapsed} {bar:30} {pos}/{len} {msg}")?;
    let progress = ProgressBar::new(planned.len() as u64).with_style(style);
    let mut cases = Vec::new();
    for (workload, size) in &planned {
        if let Some(folder) = &options.save
            && cases.last().is_none_or(|last: &Case| last.operation != workload.name)
        {
            save_picture(workload, &art, folder)?;
        }
        let id = format!("{}/{size}", workload.name);
        if progress.is_hidden() {
            eprintln!("[{}/{}] {id}", cases.len() + 1, planned.len());
        }
        progress.set_message(id.clone());
        let heat = line_up(workload, *size, &art, &contenders).context(id)?;
        cases.push(race(workload, heat, peers.as_mut(), rounds)?);
        progress.inc(1);
    }
    progress.finish_and_clear();
    Ok(Run {
        toolchain: Toolchain {
            compiler: env!("BUILD_COMPILER").into(),
            target: env!("BUILD_TARGET").into(),
            flags: env!("BUILD_FLAGS").trim().into(),
        },
        simd: selection.simd.clone().unwrap_or(texel13::Simd::best().to_string()),
        effort: selection.effort(),
        own_texture: selection.texture.is_some(),
        peers: peers.map(|peers| peers.listing).unwrap_or_default(),
        techniques: texel13::BACKENDS
            .iter()
            .map(|it| (it.name.into(), it.technique.into()))
            .collect(),
        cases,
    })
}

/// Saves a thumbnail of what a workload draws, for the report's gallery.
fn save_picture(workload: &Workload, art: &Art, folder: &Path) -> Result<()> {
    let input = workload.input(THUMBNAIL, &art.or_built_in())?;
    let mut picture = Frame::new(THUMBNAIL.0, THUMBNAIL.1)?;
    if workload.kind == Kind::File || workload.bytes_per_pixel > 1 {
        picture.pixels_mut().copy_from_slice(input.texture.texels());
    } else {
        let mut canvas = Canvas::new(THUMBNAIL, 1);
        canvas.checking = true;
        canvas.step(&mut (workload.prepare)(&input, &Scalar)?)?;
        picture.pixels_mut().copy_from_slice(canvas.bytes());
    }
    let file = folder.join(format!("{}.png", workload.name));
    // A scene brings its own art.
    let palette = if workload.own_art { texel13_scenes::art::palette() } else { input.palette };
    Ok(texel13::files::save(file, &picture, &palette)?)
}

/// The backends, and what they are held against: a twin, the plain operation and the floors.
fn line_up(workload: &Arc<Workload>, size: Size, art: &Art, all: &[Contender]) -> Result<Heat> {
    let mut heat = Heat::new(workload, workload.input(size, art)?)?;
    heat.enter_all(all)?;
    let entrants = workload.entrants(size, all);
    heat.enter(entrants.last().expect("scalar always runs"), Role::Twin)?;
    if let Some(plain) = workload.plain {
        let plain = catalogue::find(plain)?;
        for contender in entrants.iter().filter(|contender| contender.name == "auto") {
            let draw = (plain.prepare)(&heat.input, &contender.backend)?;
            heat.enter_unchecked(&contender.label, Role::Plain, draw);
        }
    }
    if workload.kind == Kind::Draw {
        heat.enter_floors();
    }
    Ok(heat)
}

fn race(
    workload: &Workload,
    mut heat: Heat,
    mut peers: Option<&mut Peers>,
    mut rounds: Rounds,
) -> Result<Case> {
    let remote = peers.as_mut().map(|peers| peers.enter(workload, &mut heat)).transpose()?;
    let (local, remote) = (heat.contestants.len(), remote.unwrap_or_default());
    rounds.count = rounds.count.min(workload.most_rounds);
    let samples = rounds.run(local + remote.len(), |contestant, frames| match &mut peers {
        Some(peers) if contestant >= local => peers.time(contestant - local, frames),
        _ => heat.time(contestant, frames),
    })?;
    let size = heat.input.size;
    let mut entries: Vec<_> =
        heat.contestants.into_iter().map(|(entry, _)| entry).chain(remote).collect();
    for (entry, samples) in entries.iter_mut().zip(samples) {
        (entry.ns, entry.samples_ns) = (Estimate::of(samples.iter().copied()), samples);
    }
    let (operation, about) = (workload.name.clone(), workload.about.clone());
    Ok(Case { operation, about, kind: workload.kind, size, pixels: workload.pixels(size), entries })
}

fn serve(selection: &Selection, guests: &[&dyn Backend]) -> Result<()> {
    let (planned, contenders) = (catalogue::select(selection)?, contenders(selection, guests)?);
    let (art, mut open) = (Art::choose(selection.texture.as_deref())?, None::<Heat>);
    for line in std::io::stdin().lines() {
        let answer = match serde_json::from_str(&line?)? {
            Request::List => planned.iter().map(|(it, size)| json!([it.name, size])).collect(),
            Request::Open { operation, size, .. } => {
                let workload = catalogue::find(&operation)?;
                let heat = open.insert(Heat::new(&workload, workload.input(size, &art)?)?);
                heat.enter_all(&contenders)?;
                let offers = heat.contestants.iter().map(|(entry, _)| {
                    let Entry { label, threads, file_bytes, .. } = entry.clone();
                    json!(Offer { label, equal: 1.0, threads, file_bytes })
                });
                offers.collect()
            }
            Request::Time { contestant, frames } => {
                json!(open.as_mut().context("no case is open")?.time(contestant, frames)?)
            }
        };
        writeln!(std::io::stdout(), "{answer}")?;
    }
    Ok(())
}
