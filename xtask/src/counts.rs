//! Running `benches/harnesses/instructions.rs`, and reading what iai-callgrind makes of it.

use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use texel13_timing::Count;

use crate::stage::Stage;
use crate::workspace::{json_lines, output};

/// A commit without this file cannot be counted.
pub const HARNESS: &str = "benches/harnesses/instructions.rs";

pub fn require_valgrind() -> Result<()> {
    output(Command::new("valgrind").arg("--version")).map(drop).context(
        "counting instructions needs valgrind. Install it, or time this tree against a commit \
         with `cargo xtask compare REV`",
    )
}

/// Builds a commit or a snapshot, and counts every operation on every backend.
pub fn count(stage: &Stage, version: &str) -> Result<Vec<Count>> {
    // An empty home, so that iai-callgrind finds no earlier run to compare with.
    let home = tempfile::tempdir()?;
    let mut cargo = stage.cargo("bench", version)?;
    cargo.args(["--features=instructions", "--bench=instructions", "--"]);
    cargo.args(["--output-format=json", "--nocapture", "--home"]).arg(home.path());
    parse(&output(&mut cargo)?)
}

/// Joins the harness's list of cases with the parts of the profile in the summary that follows it.
fn parse(printed: &str) -> Result<Vec<Count>> {
    let mut lines: Vec<Value> = json_lines(printed).collect();
    let summary = lines.pop().unwrap_or_default();
    ensure!(!lines.is_empty(), "no case was counted");
    let parts = summary["profiles"][0]["summaries"]["parts"].as_array().map_or(&[][..], |it| it);
    // The last part is the program's end.
    ensure!(
        parts.len() == lines.len() + 1,
        "{} cases ran, but callgrind counted {}. Are symbols stripped?",
        lines.len(),
        parts.len().saturating_sub(1)
    );
    let count = |(line, number): (Value, u64)| {
        let part = parts.iter().find(|part| part["details"]["Left"]["part"] == number);
        let metric = part.map(|it| &it["metrics_summary"]["Callgrind"]["Ir"]["metrics"]["Left"]);
        let instructions = metric.and_then(|metric| metric["Int"].as_u64()).unwrap_or(0);
        let count = Count { instructions, ..serde_json::from_value(line)? };
        ensure!(instructions > 0, "{} has a count of zero", count.id());
        Ok(count)
    };
    lines.into_iter().zip(1..).map(count).collect()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn printed(labels: &[&str], parts: &[(u64, u64)]) -> String {
        let part = |&(number, count)| {
            let metrics = json!({"Callgrind": {"Ir": {"metrics": {"Left": {"Int": count}}}}});
            json!({"details": {"Left": {"part": number}}, "metrics_summary": metrics})
        };
        let parts: Vec<_> = parts.iter().map(part).collect();
        let case = |label| json!({"operation": "tunnel", "size": [2, 1], "label": label, "pixels": 2, "instructions": 0});
        let lines =
            labels.iter().map(case).chain([json!({"profiles": [{"summaries": {"parts": parts}}]})]);
        lines.map(|line| format!("{line}\n")).collect()
    }

    #[test]
    fn parts_go_to_their_cases_by_number() {
        let counts = parse(&printed(&["a", "b"], &[(2, 70), (1, 50), (3, 9)])).unwrap();
        let counts: Vec<_> = counts.iter().map(|it| (it.id(), it.instructions)).collect();
        assert_eq!(counts, [("tunnel/2x1/a".into(), 50), ("tunnel/2x1/b".into(), 70)]);
    }

    #[test]
    fn counting_nothing_is_an_error() {
        let error = |labels, parts| parse(&printed(labels, parts)).unwrap_err().to_string();
        assert_eq!(error(&[], &[(1, 9)]), "no case was counted");
        assert_eq!(error(&["a"], &[(1, 0), (2, 9)]), "tunnel/2x1/a has a count of zero");
        assert!(error(&["a"], &[(1, 9)]).starts_with("1 cases ran, but callgrind counted 0"));
    }
}
