//! The project's goals, held against a run. `xtask/goals.txt` lists them.

use anyhow::{Context, Result, bail};
use serde_json::{Value, json};
use texel13_timing::text::{Table, figure};
use texel13_timing::{Case, Entry, Role, Run, Size};
use wildmatch::WildMatch;

const GOALS: &str = include_str!("../../goals.txt");
/// Of a goal with more cases than this, only the misses and the closest case get a row.
const LISTED: usize = 4;

struct Goal<'a> {
    cases: Vec<WildMatch>,
    who: WildMatch,
    /// Any one of them meets the goal.
    bounds: Vec<Bound<'a>>,
}

struct Bound<'a> {
    measure: &'a str,
    at_least: bool,
    limit: f64,
}

/// How one entry stands against a goal.
struct Outcome {
    /// 1 or more if the goal is met.
    margin: f64,
    row: Vec<String>,
}

pub fn judge(run: &Run) -> Result<Value> {
    let (mut met, mut missed, mut total) = (Vec::new(), Vec::new(), 0);
    for line in GOALS.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let goal = Goal::parse(line).with_context(|| format!("xtask/goals.txt: `{line}`"))?;
        let cases =
            run.cases.iter().filter(|case| goal.cases.iter().any(|it| it.matches(&case.id())));
        let entries =
            cases.flat_map(|case| case.with_role(Role::Backend).map(move |it| (case, it)));
        let (mut good, bad): (Vec<_>, Vec<_>) = entries
            .filter_map(|(case, entry)| goal.outcome(run, case, entry))
            .partition(|outcome| outcome.margin >= 1.0);
        total += good.len() + bad.len();
        if good.len() > LISTED {
            good.sort_by(|a, b| a.margin.total_cmp(&b.margin));
            good[0].row[0] = format!("{} cases; closest: {}", good.len(), good[0].row[0]);
            good.truncate(1);
        }
        met.extend(good.into_iter().map(|outcome| outcome.row));
        missed.extend(bad.into_iter().map(|outcome| outcome.row));
    }
    let head = ["Case", "Backend", "Goal", "Measured"];
    Ok(json!({"total": total, "met": Table::new(&head, met), "missed": Table::new(&head, missed)}))
}

impl<'a> Goal<'a> {
    fn parse(line: &'a str) -> Result<Self> {
        let words: Vec<_> = line.split_whitespace().collect();
        let [cases, who, bounds @ ..] = &words[..] else { bail!("it needs cases and a backend") };
        let bound = |words: &[&'a str]| match *words {
            [measure, sign @ (">=" | "<="), limit] => {
                Ok(Bound { measure, at_least: sign == ">=", limit: limit.parse()? })
            }
            _ => bail!("a bound is like `speed/scalar >= 2`"),
        };
        Ok(Self {
            cases: cases.split(',').map(WildMatch::new).collect(),
            who: WildMatch::new(who),
            bounds: bounds.split(|&word| word == "or").map(bound).collect::<Result<_>>()?,
        })
    }

    /// `None` if the goal is not for this entry, or the run lacks what it takes to tell.
    fn outcome(&self, run: &Run, case: &Case, entry: &Entry) -> Option<Outcome> {
        let bounds = self.who.matches(&entry.label).then_some(&self.bounds)?;
        let (mut margin, mut wanted, mut measured) = (0.0, Vec::new(), Vec::new());
        for &Bound { measure: name, at_least, limit } in bounds {
            let value = measure(name, run, case, entry)?;
            margin = f64::max(margin, if at_least { value / limit } else { limit / value });
            wanted.push(format!("{name} {} {limit}", if at_least { "≥" } else { "≤" }));
            measured.push(figure(value));
        }
        let row = vec![case.id(), entry.label.clone(), wanted.join(" or "), measured.join(", ")];
        Some(Outcome { margin, row })
    }
}

fn measure(name: &str, run: &Run, case: &Case, entry: &Entry) -> Option<f64> {
    let per_pixel = |case: &Case, entry: &Entry| entry.ns.median / case.pixels as f64;
    let (quantity, other) = name.split_once('/')?;
    let other = match (quantity, other) {
        ("heap", "pixel") => return Some(entry.memory?.peak as f64 / case.pixels as f64),
        ("heap", "KiB") => return Some(entry.memory?.peak as f64 / 1024.0),
        (_, "round-size") => {
            let [_, round] = Size::ODD_AND_ROUND.into_iter().find(|pair| pair[0] == case.size)?;
            let round = run.case(&case.operation, round)?;
            return Some(
                per_pixel(case, entry)
                    / per_pixel(round, round.entry(Role::Backend, &entry.label)?),
            );
        }
        (_, "peer") => case.best_peer(),
        (_, "rival") => case.best_rival(entry),
        (_, "wrapped") => case.wrapped_by(entry),
        (_, "plain") => case.entry(Role::Plain, &entry.label),
        (_, label) => case.entries.iter().find(|other| other.label == label),
    }?;
    Some(if quantity == "speed" { other.against(entry) } else { entry.against(other) }.median)
}
