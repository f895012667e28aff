//! A machine's recorded runs over time. Records from any other kind of machine are left out.

use anyhow::Result;
use texel13_timing::text::{Table, change, duration};

use super::chart::{Axes, Chart};
use crate::results::history::Record;
use crate::results::{Machine, describe};

/// The cases whose lines are drawn.
const FOLLOWED: [&str; 6] = ["tunnel", "stretch", "affine", "ground", "walls", "palette"];
const SIZE: &str = "1920x1080";
/// Runs are not interleaved with each other, so only a large change is worth a mention.
const NOTABLE: f64 = 1.15;

pub fn runs(history: &[Record], machine: &Machine) -> Table {
    let rows = own(history, machine).into_iter().zip(1..).map(|(record, number): (_, u32)| {
        let (commit, noise) = (describe(record.commit.as_ref()), change(1.0 + record.noise_floor));
        vec![
            number.to_string(),
            record.date.clone(),
            commit,
            record.toolchain.compiler.clone(),
            noise,
        ]
    });
    Table::new(&["Run", "Date", "Commit", "Compiler", "Noise floor"], rows)
}

pub fn chart(history: &[Record], machine: &Machine) -> Result<Option<Chart>> {
    let records = own(history, machine);
    let points = records.iter().zip(1..).flat_map(|(record, number)| {
        FOLLOWED.into_iter().filter_map(move |operation| {
            // The SIMD levels' names sort from the lowest to the highest.
            let backends = record.ns.get(&format!("{operation}/{SIZE}"))?;
            let (_, &ns) = backends.iter().rfind(|(label, _)| label.starts_with("auto"))?;
            Some((operation, f64::from(number), ns))
        })
    });
    let numbers = (1..=records.len()).step_by(records.len() / 12 + 1);
    let ticks = numbers.map(|number| (number as f64, number.to_string())).collect();
    let axes = Axes { across: "Recorded run", ticks, marks: Vec::new(), up: &duration };
    Chart::lines(
        format!("auto at {SIZE}: time per frame by run"),
        &points.collect::<Vec<_>>(),
        &axes,
    )
}

/// What changed most between the last two runs. Each time is taken over that of `scalar` in its
/// own run, from which a busier or a quieter day cancels.
pub fn changes(history: &[Record], machine: &Machine) -> Table {
    let [.., before, after] = own(history, machine)[..] else { return Table::default() };
    let mut changes = Vec::new();
    for (case, now) in &after.ns {
        let Some(then) = before.ns.get(case) else { continue };
        let drift = now.get("scalar").zip(then.get("scalar")).map_or(1.0, |(now, then)| now / then);
        let pairs = now.iter().filter_map(|(label, now)| Some((label, then.get(label)?, now)));
        changes
            .extend(pairs.map(|(label, then, now)| (now / then / drift, case, label, then, now)));
    }
    changes.retain(|it| it.0.max(1.0 / it.0) > NOTABLE);
    changes.sort_by(|a, b| b.0.total_cmp(&a.0));
    let rows = changes.into_iter().map(|(ratio, case, label, &then, &now)| {
        vec![format!("{case}/{label}"), duration(then), duration(now), change(ratio)]
    });
    Table::new(&["Case", "Before", "Now", "Change beside scalar"], rows)
}

fn own<'a>(history: &'a [Record], machine: &Machine) -> Vec<&'a Record> {
    history.iter().filter(|record| record.machine == *machine).collect()
}
