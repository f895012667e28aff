//! `cargo xtask gate`: this tree against a commit, by instruction counts.

mod accepted;
mod base;

use std::collections::BTreeMap;

use accepted::Accepted;
use anyhow::{Context, Result, ensure};
use texel13_timing::Count;
use texel13_timing::text::{Table, change};

use crate::git::short;
use crate::stage::Stage;
use crate::workspace::Workspace;
use crate::{compare, counts};

/// The rise in instructions that passes, in percent.
const LIMIT: f64 = 2.0;

#[derive(clap::Args)]
pub struct Options {
    /// The commit to compare with [default: the merge base with main, or on main the last
    /// recorded run]
    #[arg(long, value_name = "REV")]
    base: Option<String>,
}

pub fn run(workspace: &Workspace, options: &Options) -> Result<()> {
    counts::require_valgrind()?;
    let stage = Stage::open(workspace)?;
    let (base, why) = base::choose(&stage.repository, options.base.as_deref())?;
    let lines = std::fs::read_to_string(workspace.root.join(accepted::FILE)).unwrap_or_default();
    let old_lines = stage.repository.file(&base, accepted::FILE).unwrap_or_default();
    let (accepted, tree) = (Accepted::added(&old_lines, &lines)?, stage.snapshot()?);

    eprintln!("Counting {}, {why}", short(&base));
    let old = counts::count(&stage, &base).context("cannot count the base")?;
    eprintln!("Counting this tree");
    let new = counts::count(&stage, &tree).context("cannot count this tree")?;
    let (text, failures) = judge(&old, &new, &accepted)?;
    println!("Instructions against {}, {why}.\n\n{text}", short(&base));
    ensure!(
        failures == 0,
        "{failures} counts grew by more than {LIMIT}%. If that is intended, add a line to {}",
        accepted::FILE
    );
    Ok(())
}

/// The outcome as Markdown, and the number of cases that fail.
fn judge(old: &[Count], new: &[Count], accepted: &Accepted) -> Result<(String, usize)> {
    let [old, new] = [old, new]
        .map(|all| all.iter().map(|it| (it.id(), it.instructions)).collect::<BTreeMap<_, _>>());
    let ratio = |(id, &count)| Some((id, count as f64 / *old.get(id)? as f64));
    let mut ratios: Vec<(&String, f64)> = new.iter().filter_map(ratio).collect();
    ratios.sort_by(|a, b| b.1.total_cmp(&a.1));
    let &(_, highest) = ratios.first().context("the base and this tree have no case in common")?;

    let (mut rows, mut failures) = (Vec::new(), 0);
    for &(id, ratio) in &ratios {
        let percent = 100.0 * (new[id] as f64 - old[id] as f64) / old[id] as f64;
        let verdict = match accepted.reason(id, percent) {
            _ if percent.abs() <= LIMIT => continue,
            _ if percent < 0.0 => "fewer".into(),
            Some(reason) => format!("accepted: {reason}"),
            None => {
                failures += 1;
                "FAILS".into()
            }
        };
        rows.push(vec![
            id.clone(),
            old[id].to_string(),
            new[id].to_string(),
            change(ratio),
            verdict,
        ]);
    }
    let table = Table::new(&["Case", "Base", "This tree", "Change", "Verdict"], rows);
    let others = compare::added_and_removed(&old.keys().collect(), &new.keys().collect());
    let (cases, highest) = (ratios.len(), change(highest));
    let total =
        format!("{cases} cases compared, {failures} fail. The highest change is {highest}.");
    Ok((format!("{table}{others}{total}"), failures))
}

#[cfg(test)]
mod tests {
    use texel13_timing::Size;

    use super::*;

    fn judged(old: &[(&str, u64)], new: &[(&str, u64)], lines: &str) -> Result<(String, usize)> {
        let count = |&(label, instructions): &(&str, u64)| {
            let (operation, label) = ("tunnel".into(), label.into());
            Count { operation, size: Size(2, 1), label, pixels: 2, instructions }
        };
        let [old, new] = [old, new].map(|all| all.iter().map(count).collect::<Vec<_>>());
        judge(&old, &new, &Accepted::added("", lines)?)
    }

    #[test]
    fn only_a_rise_of_more_than_two_percent_fails() {
        for (count, failures) in [(500, 0), (1000, 0), (1020, 0), (1021, 1)] {
            assert_eq!(judged(&[("a", 1000)], &[("a", count)], "").unwrap().1, failures, "{count}");
        }
    }

    #[test]
    fn a_rise_is_accepted_only_for_its_case_and_up_to_its_size() {
        let old = [("a", 100), ("b", 100)];
        let failures = |new| judged(&old, new, "tunnel/*/a +6% it now clips").unwrap().1;
        assert_eq!(failures(&[("a", 106), ("b", 100)]), 0);
        assert_eq!(failures(&[("a", 107), ("b", 100)]), 1);
        assert_eq!(failures(&[("a", 106), ("b", 106)]), 1);
    }

    #[test]
    fn added_and_removed_cases_are_listed_and_pass() {
        let (text, failures) = judged(&[("a", 5), ("b", 5)], &[("a", 5), ("c", 9)], "").unwrap();
        assert!(text.contains("Added: tunnel/2x1/c") && text.contains("Removed: tunnel/2x1/b"));
        assert_eq!(failures, 0);
        assert!(judged(&[("a", 5)], &[("b", 5)], "").is_err());
    }
}
