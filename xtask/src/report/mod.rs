//! `cargo xtask report`: measure, store, and draw the pages.

mod python;

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use texel13_timing::{Run, Selection, text};

use crate::git::Repository;
use crate::results::{self, Machine, Results, history};
use crate::stage::Stage;
use crate::workspace::{Workspace, build_measure, output, replace_file};
use crate::{counts, pages};

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    selection: Selection,
    /// Time the outside implementations too, installing those for Python under target/
    #[arg(long)]
    peers: bool,
    /// Count instructions too, with valgrind
    #[arg(long)]
    instructions: bool,
    /// Where to write [default: reports/MACHINE, or reports/latest for a quick or filtered run]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// List the operations and their sizes, and measure nothing
    #[arg(long)]
    list: bool,
}

pub fn run(workspace: &Workspace, options: &Options) -> Result<()> {
    let (selection, machine) = (&options.selection, Machine::this());
    let recorded = selection.is_standard() && !selection.quick;
    let name = if recorded { machine.folder() } else { pages::LATEST.into() };
    let folder = options.out.clone().unwrap_or(workspace.reports().join(name));
    if options.instructions {
        counts::require_valgrind()?;
    }
    let commit = Repository::open(&workspace.root).ok().and_then(|it| it.head());

    let mut cargo = workspace.cargo("build", &workspace.root);
    let mut measure =
        Command::new(build_measure(cargo.args(options.peers.then_some("--features=peers")))?);
    measure.args(selection.to_args());
    if options.list {
        println!("{}", output(measure.arg("--list"))?);
        return Ok(());
    }
    claim(&folder)?;
    let mut instructions = Vec::new();
    if options.instructions {
        let stage = Stage::open(workspace)?;
        instructions = counts::count(&stage, &stage.snapshot()?)?;
    }
    if options.peers {
        measure.arg("--peers").arg(python::prepare(workspace)?);
    }
    let saved = tempfile::tempdir()?;
    output(measure.arg("--save").arg(saved.path()))?;
    let run: Run = serde_json::from_slice(&std::fs::read(saved.path().join("run.json"))?)?;
    print!("{}", text::rankings(&run));

    let results = Results::new(machine, commit, run, instructions);
    results.save(&folder)?;
    if recorded {
        history::append(&folder, &results)?;
    }
    for case in &results.run.cases {
        let picture = std::fs::read(saved.path().join(format!("{}.png", case.operation)))?;
        replace_file(&folder.join(pages::picture_path(case)), picture)?;
    }
    pages::rebuild(&folder)?;
    if recorded && options.out.is_none() {
        pages::side_by_side(&workspace.reports())?;
    }
    Ok(())
}

/// Makes sure, before minutes are spent, that the report can go into `folder` and will overwrite
/// nothing there but an earlier report.
fn claim(folder: &Path) -> Result<()> {
    history::load(folder)?;
    if folder.join(results::FILE).exists() {
        Results::load(folder)?;
    } else {
        for path in pages::OUTPUTS.map(|name| folder.join(name)) {
            ensure!(
                !path.exists(),
                "{} is not part of a report; choose another --out",
                path.display()
            );
        }
    }
    let writable = std::fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder));
    writable.map(drop).with_context(|| format!("cannot write to {}", folder.display()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_with_files_that_would_be_lost_is_refused() {
        for (name, refused) in [
            ("notes.txt", false),
            ("README.md", true),
            ("results.json", true),
            ("history.jsonl", true),
        ] {
            let folder = tempfile::tempdir().unwrap();
            std::fs::write(folder.path().join(name), "mine").unwrap();
            let error = claim(folder.path()).err().map(|error| error.to_string());
            assert_eq!(error.map(|error| error.contains(name)), refused.then_some(true), "{name}");
        }
    }
}
