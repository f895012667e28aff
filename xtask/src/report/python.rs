//! The virtual environment in which the Python peers run.

use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use crate::workspace::{Workspace, output};

/// Installs what it can, and returns the environment's Python. What it cannot install, the report
/// lists as missing.
pub fn prepare(workspace: &Workspace) -> Result<PathBuf> {
    let requirements =
        std::fs::read_to_string(workspace.root.join("benches/peers/requirements.txt"))?;
    let (system, inside) =
        if cfg!(windows) { ("python", "Scripts/python.exe") } else { ("python3", "bin/python") };
    let (environment, python) =
        (workspace.scratch("python"), workspace.scratch("python").join(inside));
    eprintln!("Setting up the Python peers in {}", environment.display());
    if let Err(error) = output(Command::new(system).args(["-m", "venv"]).arg(environment)) {
        eprintln!("warning: cannot make a virtual environment: {error:#}");
        return Ok(python);
    }
    for package in requirements.lines().filter(|line| !line.starts_with('#')) {
        let pip = ["-m", "pip", "install", "--quiet", "--only-binary=:all:", package];
        if let Err(error) = output(Command::new(&python).args(pip)) {
            eprintln!("warning: cannot install {package}: {error:#}");
        }
    }
    Ok(python)
}
