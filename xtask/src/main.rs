//! `cargo xtask`: reports, comparisons and the instruction gate. See `docs/benchmarking.md`.
//!
//! It links no backend. Whatever it measures, it builds and runs as another program.
#![forbid(unsafe_code)]

mod compare;
mod counts;
mod gate;
mod git;
mod pages;
mod report;
mod results;
mod stage;
mod workspace;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use workspace::Workspace;

/// Measures texel13's backends.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Check and time every backend, and write results.json, README.md and index.html
    Report(report::Options),
    /// Rebuild the pages from stored results
    Pages {
        /// A report's folder, or a folder of reports to set side by side [default: reports]
        folder: Option<PathBuf>,
    },
    /// Time this tree against a commit, and fail if something is slower
    Compare(compare::Options),
    /// Count this tree's instructions against a commit's, and fail on a rise of over 2%
    Gate(gate::Options),
}

fn run(task: Task) -> Result<()> {
    let workspace = Workspace::find()?;
    match task {
        Task::Report(options) => report::run(&workspace, &options),
        Task::Pages { folder } => pages::rebuild(&folder.unwrap_or(workspace.reports())),
        Task::Compare(options) => compare::run(&workspace, &options),
        Task::Gate(options) => gate::run(&workspace, &options),
    }
}

fn main() -> ExitCode {
    match run(Task::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
