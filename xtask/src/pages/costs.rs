//! What speed is paid for with: set-up, memory and instructions.

use texel13_timing::text::{Table, bytes, duration, figure};
use texel13_timing::{Case, Count, Entry, Kind, Role, Run, Verdict};

use super::{drawings, matrix};

pub fn set_up(run: &Run) -> Table {
    let noise = run.noise_floor();
    let row = |case: &Case, entry: &Entry| {
        let mut row = vec![case.id(), entry.label.clone(), duration(entry.ns.median)];
        let drawing = case.operation.strip_suffix("-setup").and_then(|it| run.case(it, case.size));
        let frame = drawing.and_then(|it| it.entry(Role::Backend, &entry.label));
        let repaid = || {
            let (drawing, frame) = (drawing?, frame.filter(|it| it.backend != "scalar")?);
            let (scalar, scalar_frame) = (case.backend("scalar")?, drawing.backend("scalar")?);
            let extra = entry.ns.median - scalar.ns.median;
            Some(
                match (
                    case.verdict(entry, scalar, noise),
                    drawing.verdict(frame, scalar_frame, noise),
                ) {
                    (Verdict::Slower, Verdict::Faster) => (extra
                        / (scalar_frame.ns.median - frame.ns.median))
                        .ceil()
                        .max(1.0)
                        .to_string(),
                    (Verdict::Slower, _) => "never".into(),
                    _ => "0".into(),
                },
            )
        };
        row.extend(
            [frame.map(|it| duration(it.ns.median)), repaid()].map(Option::unwrap_or_default),
        );
        row
    };
    let cases = run.cases.iter().filter(|case| case.kind == Kind::SetUp);
    let rows = cases.flat_map(|case| single_threaded(case).map(move |entry| row(case, entry)));
    Table::new(&["Case", "Backend", "Set-up", "One frame", "Frames to repay"], rows)
}

pub fn memory(run: &Run) -> Table {
    let cells = drawings(run).flat_map(|case| {
        single_threaded(case)
            .filter_map(|it| Some([case.id(), it.label.clone(), bytes(it.memory?.peak)]))
    });
    matrix("Case", cells)
}

/// The backends that allocate after their first frame.
pub fn allocations(run: &Run) -> Table {
    let cells = drawings(run).flat_map(|case| {
        single_threaded(case).filter_map(|entry| {
            let memory = entry.memory.filter(|memory| memory.per_frame > 0)?;
            Some([case.id(), entry.label.clone(), bytes(memory.per_frame)])
        })
    });
    matrix("Case", cells)
}

pub fn instructions(counts: &[Count]) -> Table {
    let cell = |count: &Count| {
        let per_pixel = figure(count.instructions as f64 / count.pixels as f64);
        [format!("{}/{}", count.operation, count.size), count.label.clone(), per_pixel]
    };
    matrix("Case", counts.iter().map(cell))
}

fn single_threaded(case: &Case) -> impl Iterator<Item = &Entry> {
    case.with_role(Role::Backend).filter(|entry| !entry.is_threaded())
}
