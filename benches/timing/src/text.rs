//! Figures and tables as people read them.

use crate::{Case, Entry, Role, Run, Verdict};

/// A table of plain text. The first column holds names and the others figures.
#[derive(Clone, Debug, Default, serde::Serialize)]
pub struct Table {
    /// The columns' titles.
    pub head: Vec<String>,
    /// The cells, row by row.
    pub rows: Vec<Vec<String>>,
}

impl Table {
    /// A table without the columns that are empty all the way down.
    pub fn new(head: &[impl AsRef<str>], rows: impl IntoIterator<Item = Vec<String>>) -> Self {
        let rows: Vec<_> = rows.into_iter().collect();
        let used: Vec<_> =
            (0..head.len()).filter(|&x| rows.iter().any(|row| !row[x].is_empty())).collect();
        Self {
            head: used.iter().map(|&x| head[x].as_ref().to_owned()).collect(),
            rows: rows.iter().map(|row| used.iter().map(|&x| row[x].clone()).collect()).collect(),
        }
    }
}

/// Lines up in a terminal, and is also a Markdown table with a blank line after it.
impl std::fmt::Display for Table {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        if self.rows.is_empty() {
            return Ok(());
        }
        let width = |x: usize| {
            let cells = self.rows.iter().chain([&self.head]).map(|row| row[x].chars().count());
            cells.fold(3, usize::max)
        };
        let widths: Vec<_> = (0..self.head.len()).map(width).collect();
        let dashes = |(x, width)| "-".repeat(width - 1) + if x == 0 { "-" } else { ":" };
        let rule: Vec<_> = widths.iter().enumerate().map(dashes).collect();
        for row in [&self.head, &rule].into_iter().chain(&self.rows) {
            for (x, (cell, &width)) in row.iter().zip(&widths).enumerate() {
                match x {
                    0 => write!(formatter, "| {cell:<width$} ")?,
                    _ => write!(formatter, "| {cell:>width$} ")?,
                }
            }
            writeln!(formatter, "|")?;
        }
        writeln!(formatter)
    }
}

/// A number to three significant figures, or whole if it is larger.
pub fn figure(value: f64) -> String {
    let decimals = [99.95, 9.995, 0.0995].iter().filter(|&&limit| value.abs() < limit).count();
    format!("{value:.decimals$}")
}

/// Nanoseconds in a unit that suits them.
pub fn duration(ns: f64) -> String {
    let units = [(1e9, "s"), (1e6, "ms"), (1e3, "µs")];
    let (scale, unit) = units.into_iter().find(|&(scale, _)| ns >= scale).unwrap_or((1.0, "ns"));
    format!("{} {unit}", figure(ns / scale))
}

/// A number of bytes in a unit that suits it.
pub fn bytes(count: usize) -> String {
    let unit = [(20, "MiB"), (10, "KiB")].into_iter().find(|&(bits, _)| count >> bits > 0);
    unit.map_or(format!("{count} B"), |(bits, unit)| {
        format!("{} {unit}", figure(count as f64 / f64::from(1 << bits)))
    })
}

/// A ratio, as `2.50×`.
pub fn times(ratio: f64) -> String {
    format!("{}×", figure(ratio))
}

/// A fraction as a percentage, rounded down so that only the whole reads as 100%.
pub fn share(fraction: f64) -> String {
    format!("{}%", (fraction * 1e3).floor() / 10.0)
}

/// A ratio as a change, as `+2.5%`.
pub fn change(ratio: f64) -> String {
    format!("{:+.1}%", (ratio - 1.0) * 100.0)
}

/// A case's backends and peers, fastest first. One that ties with the first of a rank shares it.
pub fn ranking(case: &Case, noise_floor: f64) -> Table {
    let (ranked, mut first) = (case.ranked(), 0);
    let ranks: Vec<_> = (0..ranked.len())
        .map(|place| {
            if case.verdict(ranked[place], ranked[first], noise_floor) != Verdict::Tie {
                first = place;
            }
            first + 1
        })
        .collect();
    let rows = ranked.iter().zip(&ranks).map(|(&entry, rank)| {
        let tie = if ranks.iter().filter(|&other| other == rank).count() > 1 { "tie " } else { "" };
        let ours = entry.role == Role::Backend;
        let speed_up = |other: Option<&Entry>| other.map(|o| times(o.against(entry).median));
        let cost = |role, label| case.entry(role, label).map(|o| times(entry.against(o).median));
        let note = match entry.equal {
            Some(equal) => Some(format!("peer, {} equal", share(equal))),
            None => (entry.author != entry.backend).then(|| format!("runs {}", entry.author)),
        };
        let [low, high] = [entry.ns.low, entry.ns.high].map(|end| change(end / entry.ns.median));
        let cells = [
            Some(entry.label.clone()),
            Some(format!("{tie}{rank}")),
            Some(duration(entry.ns.median)),
            Some(format!("{low} {high}")),
            Some(figure(entry.ns.median / case.pixels as f64)),
            speed_up(case.backend("scalar")),
            speed_up(case.best_peer().filter(|_| ours)),
            cost(Role::Floor, "memcpy"),
            cost(Role::Floor, "memset"),
            cost(Role::Plain, &entry.label),
            entry.file_bytes.map(bytes),
            note,
        ];
        cells.map(Option::unwrap_or_default).to_vec()
    });
    let head = [
        "Who",
        "Rank",
        "Median",
        "95% interval",
        "ns/pixel",
        "Speed/scalar",
        "Speed/best peer",
        "Time/memcpy",
        "Time/memset",
        "Time/plain",
        "File",
        "Note",
    ];
    Table::new(&head, rows)
}

/// Every case's ranking, with the noise floor and any missing peers.
pub fn rankings(run: &Run) -> String {
    let noise = run.noise_floor();
    let section = |case: &Case| format!("{}\n{}", case.id(), ranking(case, noise));
    let mut text: String = run.cases.iter().map(section).collect();
    for peer in run.peers.iter().filter(|peer| peer.version.is_none()) {
        text += &format!("Missing peer: {}\n", peer.name);
    }
    text + &format!("Noise floor: {:.1}%. Smaller differences are ties.\n", noise * 100.0)
}
