//! The project's folders, and running programs in them.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

pub struct Workspace {
    pub root: PathBuf,
}

impl Workspace {
    pub fn find() -> Result<Self> {
        let xtask = std::env::var_os("CARGO_MANIFEST_DIR").context("run this as `cargo xtask`")?;
        Ok(Self { root: Path::new(&xtask).parent().context("xtask has no parent folder")?.into() })
    }

    pub fn reports(&self) -> PathBuf {
        self.root.join("reports")
    }

    /// A path among xtask's own files.
    pub fn scratch(&self, name: &str) -> PathBuf {
        self.root.join("target").join("xtask").join(name)
    }

    /// A cargo command on the benchmarks in `tree`. It runs in our root, so that every tree gets
    /// the same toolchain and configuration.
    pub fn cargo(&self, verb: &str, tree: &Path) -> Command {
        let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
        cargo.current_dir(&self.root).args([verb, "--package=texel13-benches", "--manifest-path"]);
        cargo.arg(tree.join("Cargo.toml"));
        cargo
    }
}

/// Finishes a `cargo build` command so that it builds the measuring program, and returns its path.
pub fn build_measure(cargo: &mut Command) -> Result<PathBuf> {
    cargo.args(["--release", "--bin=measure", "--message-format=json-render-diagnostics"]);
    let messages = output(cargo)?;
    let mut built =
        json_lines(&messages).filter_map(|it| it["executable"].as_str().map(Into::into));
    built.next_back().context("cargo built no measuring program")
}

/// What a program prints. Its progress and errors go to our standard error.
pub fn output(command: &mut Command) -> Result<String> {
    let name =
        Path::new(command.get_program()).file_stem().unwrap_or_default().display().to_string();
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.with_context(|| format!("cannot run {name}"))?;
    ensure!(output.status.success(), "{name} failed ({})", output.status);
    Ok(String::from_utf8_lossy(&output.stdout).trim_end().into())
}

/// The lines of `text` that are JSON.
pub fn json_lines(text: &str) -> impl DoubleEndedIterator<Item = Value> {
    text.lines().filter_map(|line| serde_json::from_str(line).ok())
}

/// Replaces a file in one step, so that an interruption leaves the old one whole.
pub fn replace_file(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let write = || {
        std::fs::create_dir_all(path.parent().unwrap_or(path))?;
        let draft = path.with_extension(format!("{}.tmp", std::process::id()));
        std::fs::write(&draft, contents)?;
        std::fs::rename(draft, path)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}
