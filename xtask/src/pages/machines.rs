//! The page that sets several machines' results side by side.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::json;
use texel13_timing::text::{bytes, duration, times};

use super::{LATEST, advice, drawings, matrix, render, speed_up};
use crate::results::{self, Results, describe};

const TITLE: &str = "texel13 on each machine";

/// The subfolders that hold a report.
pub fn folders(parent: &Path) -> Result<Vec<PathBuf>> {
    let entries = parent.read_dir().with_context(|| format!("cannot read {}", parent.display()))?;
    let mut folders: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
    folders.retain(|folder| folder.join(results::FILE).exists());
    folders.sort();
    Ok(folders)
}

pub fn side_by_side(parent: &Path) -> Result<()> {
    for path in ["README.md", "index.html"].map(|name| parent.join(name)) {
        let ours =
            std::fs::read(&path).map_or(true, |old| String::from_utf8_lossy(&old).contains(TITLE));
        ensure!(ours, "{} is not a report's page, so it stays as it is", path.display());
    }
    let (mut machines, mut cells) = (Vec::new(), Vec::new());
    let recorded = folders(parent)?.into_iter().filter(|folder| !folder.ends_with(LATEST));
    for (folder, number) in recorded.zip(1..) {
        let results = Results::load(&folder)?;
        let (run, name) = (&results.run, format!("{number}. {}", results.machine.name()));
        let backend = advice::best_backend(run).unwrap_or_default();
        cells.extend(drawings(run).filter_map(|case| {
            let entry = case.backend(backend)?;
            let text = format!("{}, {}", duration(entry.ns.median), times(speed_up(case, entry)?));
            Some([case.id(), name.clone(), text])
        }));
        let link = folder.file_name().unwrap_or_default().to_string_lossy();
        let (advice, conditions) = (advice::advise(run), conditions(&results));
        machines.push(
            json!({"name": name, "folder": link, "advice": advice, "conditions": conditions}),
        );
    }
    let figures =
        json!({"title": TITLE, "machines": machines, "table_of_cases": matrix("Case", cells)});
    render::write(parent, "machines.md", &figures)
}

/// What a run was measured on and with, as pairs of a name and a value.
pub fn conditions(results: &Results) -> Vec<[String; 2]> {
    let Results { machine, run, .. } = results;
    let caches =
        machine.caches.iter().zip(1..).map(|(&size, level)| format!("L{level} {}", bytes(size)));
    let conditions = [
        ("CPU", format!("{}, {} threads", machine.name(), machine.threads)),
        ("Caches", caches.collect::<Vec<_>>().join(", ")),
        ("SIMD", run.simd.clone()),
        ("Compiler", format!("{} for {}", run.toolchain.compiler, run.toolchain.target)),
        ("Flags", run.toolchain.flags.clone()),
        ("Texture", if run.own_texture { "the reader's own" } else { "noise" }.into()),
        ("Commit", describe(results.commit.as_ref())),
        ("Date", results.date.clone()),
    ];
    conditions
        .into_iter()
        .filter(|it| !it.1.is_empty())
        .map(|(name, value)| [name.into(), value])
        .collect()
}
