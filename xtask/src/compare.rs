//! `cargo xtask compare`: this tree against a commit, by the clock.
//!
//! Two processes of one program can differ by several percent for as long as they live, through
//! where their memory happens to lie. More rounds cannot cure that. So a first pair of processes
//! only names suspects, and a change counts once fresh pairs have shown it again and again.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use texel13_timing::text::{Table, change, duration};
use texel13_timing::worker::{Offer, Request, Worker};
use texel13_timing::{Estimate, Rounds, Selection, Size, geometric_mean};

use crate::git::short;
use crate::stage::Stage;
use crate::workspace::{Workspace, build_measure};

/// The fresh pairs of processes that a suspect meets. All but one must show its change.
const TRIALS: usize = 10;
const ROUNDS: Rounds = Rounds { count: 5, turn_ns: 1e6 };

#[derive(clap::Args)]
pub struct Options {
    /// The commit to compare with
    #[arg(value_name = "REV")]
    revision: String,
    /// The smallest change to report
    #[arg(long, value_name = "PERCENT", default_value_t = 5)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..))]
    threshold: u16,
    #[command(flatten)]
    selection: Selection,
}

/// An operation and a size.
type Case = (String, Size);

/// One backend on one case, in one pair of processes.
#[derive(Clone, Copy)]
struct Timing {
    base_ns: f64,
    /// This tree's time over the base's.
    ratio: f64,
}

/// A backend whose time may have changed on a case.
struct Suspect {
    case: Case,
    label: String,
    slower: bool,
    trials: Vec<Timing>,
}

pub fn run(workspace: &Workspace, options: &Options) -> Result<()> {
    let stage = Stage::open(workspace)?;
    let (base, tree) = (stage.repository.resolve(&options.revision)?, stage.snapshot()?);
    let programs = [
        build(&stage, &base, "old").with_context(|| format!("cannot build {}", short(&base)))?,
        build(&stage, &tree, "new").context("cannot build this tree")?,
    ];
    let start = || Pair::start(&programs, &options.selection);
    let threshold = 1.0 + f64::from(options.threshold) / 100.0;

    let mut pair = start()?;
    let [old, new] = pair.ask::<Vec<Case>>(&Request::List)?;
    let mut ids = [&old, &new].map(|all| BTreeSet::from_iter(all.iter().map(case_id)));
    let (mut ratios, mut suspects) = (Vec::new(), Vec::new());
    for (case, number) in new.iter().zip(1..).filter(|(case, _)| old.contains(case)) {
        eprintln!("[{number}/{}] {}", new.len(), case_id(case));
        let labels = pair.open(case)?;
        for (ids, labels) in ids.iter_mut().zip(&labels) {
            ids.extend(labels.iter().map(|label| format!("{}/{label}", case_id(case))));
        }
        for (label, Timing { ratio, .. }) in pair.time(&labels, |_| true)? {
            ratios.push(ratio);
            if ratio.max(1.0 / ratio) > threshold.sqrt() {
                let (case, slower) = (case.clone(), ratio > 1.0);
                suspects.push(Suspect { case, label, slower, trials: Vec::new() });
            }
        }
    }
    drop(pair);
    ensure!(!ratios.is_empty(), "the base and this tree have no case in common");

    for trial in 1..=TRIALS {
        if !suspects.is_empty() {
            eprintln!("[trial {trial}/{TRIALS}] {} suspects", suspects.len());
            try_again(&mut start()?, &mut suspects)?;
            suspects.retain(|suspect| suspect.stands(threshold));
        }
    }
    suspects.retain(|suspect| suspect.beyond(suspect.ratio().median, threshold));
    suspects.sort_by(|a, b| b.ratio().median.total_cmp(&a.ratio().median));

    let head = ["Case", "Base", "Time", "95% interval", "Verdict"];
    let table = Table::new(&head, suspects.iter().map(Suspect::row));
    let others = added_and_removed(&ids[0].iter().collect(), &ids[1].iter().collect());
    let slower = suspects.iter().filter(|suspect| suspect.slower).count();
    println!(
        "Times against {}.\n\n{table}{others}{} cases compared: {slower} slower and {} faster by \
         more than {}%. On average the time is {}.",
        short(&base),
        ratios.len(),
        suspects.len() - slower,
        options.threshold,
        change(geometric_mean(&ratios)),
    );
    ensure!(slower == 0, "{slower} cases are slower");
    Ok(())
}

/// A paragraph for the cases that only the new version has, and one for the old.
pub fn added_and_removed(old: &BTreeSet<&String>, new: &BTreeSet<&String>) -> String {
    let list = |(title, ids): (&str, BTreeSet<&String>)| {
        let ids: Vec<_> = ids.into_iter().map(String::as_str).collect();
        (!ids.is_empty()).then(|| format!("{title}: {}\n\n", ids.join(", ")))
    };
    [("Added", new - old), ("Removed", old - new)].into_iter().filter_map(list).collect()
}

fn case_id((operation, size): &Case) -> String {
    format!("{operation}/{size}")
}

/// Builds a version's measuring program, and keeps it from the next build.
fn build(stage: &Stage, version: &str, name: &str) -> Result<PathBuf> {
    let copy = stage.workspace.scratch(name).with_extension(std::env::consts::EXE_EXTENSION);
    let mut cargo = stage.cargo("build", version)?;
    // Otherwise any change moves the code after it within its cache lines, which can cost 10%.
    cargo.args(["--config", "build.rustflags=['-Cllvm-args=-align-all-functions=6']"]);
    std::fs::copy(build_measure(&mut cargo)?, &copy)?;
    Ok(copy)
}

fn try_again(pair: &mut Pair, suspects: &mut [Suspect]) -> Result<()> {
    for group in suspects.chunk_by_mut(|a, b| a.case == b.case) {
        let labels = pair.open(&group[0].case)?;
        let timings = pair.time(&labels, |label| group.iter().any(|it| it.label == label))?;
        group.iter_mut().for_each(|suspect| suspect.trials.push(timings[&suspect.label]));
    }
    Ok(())
}

impl Suspect {
    /// Whether `ratio` is further from 1 than `limit`, on the suspected side.
    fn beyond(&self, ratio: f64, limit: f64) -> bool {
        if self.slower { ratio > limit } else { ratio < 1.0 / limit }
    }

    /// Whether all its trials but one show at least half of the threshold.
    fn stands(&self, threshold: f64) -> bool {
        self.trials.iter().filter(|it| !self.beyond(it.ratio, threshold.sqrt())).count() <= 1
    }

    fn ratio(&self) -> Estimate {
        Estimate::of(self.trials.iter().map(|trial| trial.ratio))
    }

    fn row(&self) -> Vec<String> {
        let Estimate { median, low, high } = self.ratio();
        vec![
            format!("{}/{}", case_id(&self.case), self.label),
            duration(Estimate::of(self.trials.iter().map(|trial| trial.base_ns)).median),
            change(median),
            format!("{} {}", change(low), change(high)),
            if self.slower { "SLOWER" } else { "faster" }.into(),
        ]
    }
}

/// The base's measuring program and this tree's, both running.
struct Pair([Worker; 2]);

impl Pair {
    fn start([old, new]: &[PathBuf; 2], selection: &Selection) -> Result<Self> {
        let start = |path: &Path| {
            Worker::start(Command::new(path).arg("--serve").args(selection.to_args()))
        };
        Ok(Self([start(old)?, start(new)?]))
    }

    fn ask<T: serde::de::DeserializeOwned>(&mut self, request: &Request) -> Result<[T; 2]> {
        let [old, new] = &mut self.0;
        Ok([old.ask(request).context("in the base")?, new.ask(request).context("in this tree")?])
    }

    /// Sets a case up and checks its bytes. It returns each side's backends.
    fn open(&mut self, (operation, size): &Case) -> Result<[Vec<String>; 2]> {
        let request = Request::Open { operation: operation.clone(), size: *size, folder: None };
        let offers = self.ask::<Vec<Offer>>(&request)?;
        Ok(offers.map(|offers| offers.into_iter().map(|offer| offer.label).collect()))
    }

    /// Times the `wanted` backends that both sides of the open case have.
    fn time(
        &mut self,
        [old, new]: &[Vec<String>; 2],
        wanted: impl Fn(&str) -> bool,
    ) -> Result<BTreeMap<String, Timing>> {
        let mut timings = BTreeMap::new();
        for (place, label) in new.iter().enumerate().filter(|(_, label)| wanted(label)) {
            let Some(old_place) = old.iter().position(|old| old == label) else { continue };
            let samples = ROUNDS.run(2, |side, frames| {
                self.0[side].ask(&Request::Time { contestant: [old_place, place][side], frames })
            })?;
            let base_ns = Estimate::of(samples[0].iter().copied()).median;
            let ratio = Estimate::ratio(&samples[1], &samples[0]).median;
            timings.insert(label.clone(), Timing { base_ns, ratio });
        }
        Ok(timings)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_suspect_falls_at_the_second_trial_that_does_not_show_its_change() {
        let stands = |slower, ratios: &[f64]| {
            let trials = ratios.iter().map(|&ratio| Timing { base_ns: 1.0, ratio }).collect();
            let (case, label) = ((String::new(), Size(1, 1)), String::new());
            Suspect { case, label, slower, trials }.stands(1.05)
        };
        assert!(stands(true, &[1.15, 0.9, 1.03]));
        assert!(!stands(true, &[1.15, 0.9, 1.02]));
        assert!(stands(false, &[0.8, 1.2, 0.97]));
        assert!(!stands(false, &[1.15, 1.15]));
    }
}
