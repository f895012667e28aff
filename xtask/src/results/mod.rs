//! What is stored in a report's folder. `docs/results-format.md` describes it.

pub mod history;
mod machine;

use std::path::Path;
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
pub use machine::Machine;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use texel13_timing::{Count, Run};

use crate::git::short;
use crate::workspace::replace_file;

pub const FILE: &str = "results.json";
/// It rises only with a change that an older reader would get wrong.
const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
pub struct Results {
    format: u32,
    pub date: String,
    pub commit: Option<Commit>,
    pub machine: Machine,
    #[serde(flatten)]
    pub run: Run,
    pub instructions: Vec<Count>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Commit {
    pub hash: String,
    /// Whether anything outside `reports/` differed from it.
    pub modified: bool,
}

impl Results {
    pub fn new(
        machine: Machine,
        commit: Option<Commit>,
        run: Run,
        instructions: Vec<Count>,
    ) -> Self {
        let date = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
        Self { format: FORMAT, date, commit, machine, run, instructions }
    }

    pub fn load(folder: &Path) -> Result<Self> {
        let path = folder.join(FILE);
        let read = || {
            let results: Self = parse(&std::fs::read_to_string(&path)?)?;
            for case in &results.run.cases {
                let mut samples = case.entries.iter().map(|entry| &entry.samples_ns);
                let timed = samples.all(|it| !it.is_empty() && it.iter().all(|&ns| ns > 0.0));
                ensure!(timed, "{} has an entry without times", case.id());
            }
            Ok(results)
        };
        read().with_context(|| format!("cannot read {}", path.display()))
    }

    pub fn save(&self, folder: &Path) -> Result<()> {
        replace_file(&folder.join(FILE), serde_json::to_string(self)? + "\n")
    }
}

/// A short hash, with a `+` if the tree had changes.
pub fn describe(commit: Option<&Commit>) -> String {
    commit.map_or("unknown".into(), |it| short(&it.hash) + if it.modified { "+" } else { "" })
}

/// Reads one stored object, unless a later release wrote it in a format that we do not know.
fn parse<T: DeserializeOwned>(text: &str) -> Result<T> {
    #[derive(Deserialize)]
    struct Versioned {
        format: u32,
    }
    let text = text.trim_start_matches('\u{feff}');
    let Versioned { format } = serde_json::from_str(text)?;
    ensure!(format <= FORMAT, "it is in format {format}, which needs a newer texel13");
    Ok(serde_json::from_str(text)?)
}

/// Lower-case words joined by hyphens, which are safe in paths, links and code.
pub fn slug(text: &str) -> String {
    let words = text.split(|letter: char| !letter.is_ascii_alphanumeric());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-").to_ascii_lowercase()
}
