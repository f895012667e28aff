//! The virtual environment in which the Python peers run.

use std::path::PathBuf;
use std::process::Command;

use crate::workspace::{Workspace, output};

const REQUIREMENTS: &str = include_str!("../../../benches/peers/requirements.txt");

/// Installs what it can, and returns the environment's Python. What it cannot install, the report
/// lists as missing.
pub fn prepare(workspace: &Workspace) -> PathBuf {
    let (system, inside) =
        if cfg!(windows) { ("python", "Scripts/python.exe") } else { ("python3", "bin/python") };
    let (environment, python) =
        (workspace.scratch("python"), workspace.scratch("python").join(inside));
    eprintln!("Setting up the Python peers in {}", environment.display());
    if let Err(error) = output(Command::new(system).args(["-m", "venv"]).arg(environment)) {
        eprintln!("warning: cannot make a virtual environment: {error:#}");
        return python;
    }
    for package in REQUIREMENTS.lines().filter(|line| !line.starts_with('#')) {
        let pip = ["-m", "pip", "install", "--quiet", "--only-binary=:all:", package];
        if let Err(error) = output(Command::new(&python).args(pip)) {
            eprintln!("warning: cannot install {package}: {error:#}");
        }
    }
    python
}
