//! The medians of every recorded run, one line each.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use texel13_timing::{Role, Toolchain};

use super::{Commit, FORMAT, Machine, Results};
use crate::workspace::replace_file;

pub const FILE: &str = "history.jsonl";

#[derive(Serialize, Deserialize)]
pub struct Record {
    format: u32,
    pub date: String,
    pub commit: Option<Commit>,
    pub machine: Machine,
    pub toolchain: Toolchain,
    pub noise_floor: f64,
    /// Median nanoseconds, by case and then by backend.
    pub ns: BTreeMap<String, BTreeMap<String, f64>>,
}

/// The records in a folder, oldest first.
pub fn load(folder: &Path) -> Result<Vec<Record>> {
    let path = folder.join(FILE);
    read(&path)
        .and_then(|text| parse(&text))
        .with_context(|| format!("cannot read {}", path.display()))
}

pub fn parse(text: &str) -> Result<Vec<Record>> {
    let lines = text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty());
    let record = |(line, number)| super::parse(line).with_context(|| format!("line {number}"));
    let mut records = lines.map(record).collect::<Result<Vec<Record>>>()?;
    records.sort_by(|a, b| a.date.cmp(&b.date));
    Ok(records)
}

pub fn append(folder: &Path, results: &Results) -> Result<()> {
    let Results { date, commit, machine, run, .. } = results;
    let medians = run.cases.iter().map(|case| {
        let backends = case.with_role(Role::Backend);
        (case.id(), backends.map(|entry| (entry.label.clone(), entry.ns.median)).collect())
    });
    let record = Record {
        format: FORMAT,
        date: date.clone(),
        commit: commit.clone(),
        machine: machine.clone(),
        toolchain: run.toolchain.clone(),
        noise_floor: run.noise_floor(),
        ns: medians.collect(),
    };
    let (path, line) = (folder.join(FILE), serde_json::to_string(&record)?);
    let old = read(&path)?;
    replace_file(&path, old.lines().chain([&*line, ""]).collect::<Vec<_>>().join("\n"))
}

fn read(path: &Path) -> Result<String> {
    Ok(if path.try_exists()? { std::fs::read_to_string(path)? } else { String::new() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_is_added_after_the_lines_that_were_there() {
        let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/version-1");
        let (old, results) = (read(&sample.join(FILE)).unwrap(), Results::load(&sample).unwrap());
        let folder = tempfile::tempdir().unwrap();
        // An editor may have dropped the last line's end.
        std::fs::write(folder.path().join(FILE), old.trim_end()).unwrap();
        append(folder.path(), &results).unwrap();

        let new = read(&folder.path().join(FILE)).unwrap();
        assert!(new.lines().take(old.lines().count()).eq(old.lines()));
        let records = load(folder.path()).unwrap();
        assert_eq!(records.len(), old.lines().count() + 1);
        let case = &results.run.cases[0];
        let scalar = case.backend("scalar").unwrap().ns.median;
        assert_eq!(records.last().unwrap().ns[&case.id()]["scalar"], scalar);
    }
}
