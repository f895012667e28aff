//! Turning stored results into pages. Each module works out the figures of some sections, and
//! `xtask/templates` holds the words around them.

mod advice;
mod chart;
mod costs;
mod goals;
mod machines;
mod render;
mod speed;
mod trend;

use std::path::Path;

use anyhow::{Result, ensure};
use chart::Chart;
pub use machines::side_by_side;
use serde_json::json;
use texel13_timing::text::{self, Table};
use texel13_timing::{Case, Entry, Kind, Role, Run};

use crate::results::{self, Results, history, slug};

/// The folder under `reports/` for runs that are not recorded.
pub const LATEST: &str = "latest";
/// What pages are made of, in a report's folder.
pub const OUTPUTS: [&str; 4] = ["README.md", "index.html", "charts", "pictures"];

/// Writes the pages of the report in `folder`, or else of all those in its subfolders.
pub fn rebuild(folder: &Path) -> Result<()> {
    if folder.join(results::FILE).exists() {
        return report(folder);
    }
    let folders = machines::folders(folder)?;
    ensure!(
        !folders.is_empty(),
        "{} has no {}, nor have its folders",
        folder.display(),
        results::FILE
    );
    folders.iter().try_for_each(|folder| report(folder))?;
    side_by_side(folder)
}

pub fn picture_path(case: &Case) -> String {
    format!("pictures/{}.png", slug(&case.operation))
}

fn report(folder: &Path) -> Result<()> {
    let (results, history) = (Results::load(folder)?, history::load(folder)?);
    let Results { run, machine, .. } = &results;
    let noise = run.noise_floor();
    let operations = run.cases.chunk_by(|a, b| a.operation == b.operation).map(|cases| {
        let rankings =
            cases.iter().map(|it| json!({"id": it.id(), "table": text::ranking(it, noise)}));
        json!({
            "name": cases[0].operation,
            "about": cases[0].about,
            "picture": Some(picture_path(&cases[0])).filter(|path| folder.join(path).exists()),
            "rankings": rankings.collect::<Vec<_>>(),
        })
    });
    let peers = run
        .peers
        .iter()
        .map(|peer| vec![peer.name.clone(), peer.version.clone().unwrap_or("missing".into())]);
    let save = |chart: Option<Chart>| chart.map(|chart| chart.save(folder)).transpose();
    let save_all = |charts: Vec<Chart>| -> Result<Vec<_>> {
        charts.into_iter().map(|chart| chart.save(folder)).collect()
    };
    let context = json!({
        "title": format!("texel13 on {}", machine.name()),
        "conditions": machines::conditions(&results),
        "quick": run.effort == texel13_timing::Effort::Quick,
        "noise": format!("{:.1}%", 100.0 * noise),
        "advice": advice::advise(run),
        "has_auto": run.cases.iter().any(|case| case.backend("auto").is_some()),
        "losses": advice::losses(run),
        "headline": save_all(speed::headline(run)?)?,
        "operations": operations.collect::<Vec<_>>(),
        "speed_charts": save_all(speed::over_scalar(run)?)?,
        "speed_table": speed::table(run),
        "peers": Table::new(&["Peer", "Version"], peers),
        "peer_table": speed::over_peers(run),
        "floor_chart": save(speed::floors(run)?)?,
        "size_chart": save(speed::by_size(run, machine)?)?,
        "thread_chart": save(speed::by_threads(run)?)?,
        "thread_table": speed::threads(run),
        "set_up": costs::set_up(run),
        "memory": costs::memory(run),
        "allocations": costs::allocations(run),
        "instructions": costs::instructions(&results.instructions),
        "goals": goals::judge(run)?,
        "history": trend::runs(&history, machine),
        "history_chart": save(trend::chart(&history, machine)?)?,
        "changes": trend::changes(&history, machine),
    });
    render::write(folder, "report.md", &context)
}

/// The cases in which frames are drawn.
fn drawings(run: &Run) -> impl Iterator<Item = &Case> {
    run.cases.iter().filter(|case| case.kind == Kind::Draw)
}

/// `auto` at each SIMD level.
fn autos(case: &Case) -> impl Iterator<Item = &Entry> {
    case.with_role(Role::Backend).filter(|entry| entry.backend == "auto")
}

/// How many times as fast as `scalar` an entry is.
fn speed_up(case: &Case, entry: &Entry) -> Option<f64> {
    Some(case.backend("scalar")?.against(entry).median)
}

/// The items in the order in which each first comes.
fn distinct<T: PartialEq>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut seen = Vec::new();
    for item in items {
        if !seen.contains(&item) {
            seen.push(item);
        }
    }
    seen
}

/// A table of `[row, column, text]` cells.
fn matrix(corner: &str, cells: impl IntoIterator<Item = [String; 3]>) -> Table {
    let cells: Vec<_> = cells.into_iter().collect();
    let [rows, columns] = [0, 1].map(|axis| distinct(cells.iter().map(|cell| &*cell[axis])));
    let row = |&row: &&str| {
        let mine: Vec<_> = cells.iter().filter(|cell| cell[0] == row).collect();
        let text = |&column: &&str| mine.iter().find(|it| it[1] == column).map_or("", |it| &it[2]);
        [row].into_iter().chain(columns.iter().map(text)).map(Into::into).collect()
    };
    Table::new(&[&[corner], &columns[..]].concat(), rows.iter().map(row))
}
