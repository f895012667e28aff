//! How fast: against `scalar`, the peers and the memory floor, by frame size and by threads.

use std::cmp::Reverse;

use anyhow::Result;
use texel13_timing::text::{Table, bytes, duration, share, times};
use texel13_timing::{Case, Entry, Role, Run, Size, Verdict};

use super::advice::best_backend;
use super::chart::{Axes, Chart};
use super::{autos, distinct, drawings, matrix, speed_up};
use crate::results::Machine;

/// Every contestant's time on the first operation, at the main sizes.
pub fn headline(run: &Run) -> Result<Vec<Chart>> {
    let cases =
        main_sizes(run).into_iter().filter_map(|size| run.case(&run.cases[0].operation, size));
    let bars = |case: &Case| {
        let mut entries = case.ranked();
        entries.retain(|entry| !entry.is_threaded() || is_main(case, entry));
        entries.extend(case.entry(Role::Floor, "memcpy"));
        entries.sort_by(|a, b| a.ns.median.total_cmp(&b.ns.median));
        Chart::bars(format!("{} at {}: time per frame", case.operation, case.size), &entries)
    };
    cases.map(bars).collect()
}

pub fn over_scalar(run: &Run) -> Result<Vec<Chart>> {
    let dots = |size| {
        let points = drawings(run).filter(|case| case.size == size).flat_map(|case| {
            let shown = backends(case).filter(|it| it.backend != "scalar" && !it.is_threaded());
            shown.filter_map(|it| Some((&*it.label, &*case.operation, speed_up(case, it)?)))
        });
        Chart::dots(format!("Speed-up over scalar at {size}"), &points.collect::<Vec<_>>())
            .transpose()
    };
    main_sizes(run).into_iter().filter_map(dots).collect()
}

pub fn table(run: &Run) -> Table {
    let noise = run.noise_floor();
    let cell = |case: &Case, entry: &Entry| {
        let scalar = case.backend("scalar")?;
        let text = match case.verdict(entry, scalar, noise) {
            _ if entry.backend == "scalar" => duration(entry.ns.median),
            Verdict::Tie => "tie".into(),
            _ => times(speed_up(case, entry)?),
        };
        Some([case.id(), entry.label.clone(), text])
    };
    matrix("Case", run.cases.iter().flat_map(|case| backends(case).filter_map(|it| cell(case, it))))
}

/// `auto` at each SIMD level, or our file code, against the best peer of each case.
pub fn over_peers(run: &Run) -> Table {
    let (mut cells, noise) = (Vec::new(), run.noise_floor());
    for (case, peer) in run.cases.iter().filter_map(|case| Some((case, case.best_peer()?))) {
        let mut cell = |column: &str, text| cells.push([case.id(), column.into(), text]);
        cell("Best peer", peer.label.clone());
        cell("Its time", duration(peer.ns.median));
        cell("Equal to ours", peer.equal.map(share).unwrap_or_default());
        for ours in autos(case).chain(case.entry(Role::Backend, "texel13")) {
            let tie = if case.verdict(ours, peer, noise) == Verdict::Tie { "tie " } else { "" };
            cell(&ours.label, format!("{tie}{}", times(peer.against(ours).median)));
        }
    }
    matrix("Case", cells)
}

/// The advised backend against `memcpy` and `memset`, at the larger main size.
pub fn floors(run: &Run) -> Result<Option<Chart>> {
    let Some((backend, size)) = best_backend(run).zip(main_sizes(run).pop()) else {
        return Ok(None);
    };
    let points = drawings(run).filter(|case| case.size == size).flat_map(|case| {
        case.with_role(Role::Floor).filter_map(move |floor| {
            Some((&*floor.label, &*case.operation, case.backend(backend)?.against(floor).median))
        })
    });
    Chart::dots(format!("Time of {backend} over the floor at {size}"), &points.collect::<Vec<_>>())
}

/// The first operation's cost per pixel, with a mark where the frame outgrows each cache.
pub fn by_size(run: &Run, machine: &Machine) -> Result<Option<Chart>> {
    let Some(first) = drawings(run).next() else { return Ok(None) };
    let is_odd = |size| Size::ODD_AND_ROUND.iter().any(|&[odd, _]| odd == size);
    let cases: Vec<_> =
        drawings(run).filter(|it| it.operation == first.operation && !is_odd(it.size)).collect();
    let place = |pixels: usize| (pixels as f64).log2();
    let points = cases.iter().flat_map(|case| {
        let shown =
            backends(case).filter(|it| !it.is_threaded()).chain(case.entry(Role::Floor, "memcpy"));
        shown.map(|it| (&*it.label, place(case.size.pixels()), it.ns.median / case.pixels as f64))
    });
    let mark = |(&size, level)| (place(size), format!("L{level} {}", bytes(size)));
    let axes = Axes {
        across: "Rows in the frame",
        ticks: cases.iter().map(|it| (place(it.size.pixels()), it.size.1.to_string())).collect(),
        marks: machine.caches.iter().zip(1..).map(mark).collect(),
        up: &|ns| format!("{ns} ns"),
    };
    Chart::lines(format!("{}: time per pixel", first.operation), &points.collect::<Vec<_>>(), &axes)
}

/// What `rayon` gains over the backend that it wraps, on each number of threads.
pub fn threads(run: &Run) -> Table {
    let cells = ladders(run).map(|(case, entry, wrapped)| {
        let column =
            format!("{} thread{}", entry.threads, if entry.threads > 1 { "s" } else { "" });
        [format!("{}/{}", case.id(), wrapped.label), column, times(wrapped.against(entry).median)]
    });
    matrix("Around", cells)
}

pub fn by_threads(run: &Run) -> Result<Option<Chart>> {
    let size = main_sizes(run).pop();
    let steps: Vec<_> = ladders(run)
        .filter(|(case, ..)| Some(case.size) == size)
        .map(|(case, entry, wrapped)| {
            let name = format!("{}, {}", case.operation, wrapped.backend);
            (name, entry.threads, wrapped.against(entry).median)
        })
        .collect();
    let place = |threads: usize| (threads as f64).log2();
    let points: Vec<_> = steps.iter().map(|it| (&*it.0, place(it.1), it.2)).collect();
    let ticks = distinct(steps.iter().map(|it| (place(it.1), it.1.to_string())));
    let axes =
        Axes { across: "Threads", ticks, marks: Vec::new(), up: &|gain| format!("{gain}×") };
    let Some(size) = size else { return Ok(None) };
    Chart::lines(format!("Speed-up from rayon at {size}"), &points, &axes)
}

/// The threaded entries of the cases that have every thread count, and what each wraps.
fn ladders(run: &Run) -> impl Iterator<Item = (&Case, &Entry, &Entry)> {
    let has_ladder =
        |case: &&Case| case.entries.iter().any(|it| it.is_threaded() && it.threads == 1);
    drawings(run).filter(has_ladder).flat_map(|case| {
        let top = case.backend("rayon").map(|rayon| &rayon.simd);
        let steps = case
            .with_role(Role::Backend)
            .filter(move |it| it.backend != "rayon" || Some(&it.simd) == top);
        steps.filter_map(move |entry| Some((case, entry, case.wrapped_by(entry)?)))
    })
}

/// A case's backends, without those that only show how threads scale.
fn backends(case: &Case) -> impl Iterator<Item = &Entry> {
    case.with_role(Role::Backend).filter(|entry| !entry.is_threaded() || is_main(case, entry))
}

fn is_main(case: &Case, threaded: &Entry) -> bool {
    threaded.backend == "rayon"
        && case.backend("rayon").is_some_and(|it| it.threads == threaded.threads)
}

/// The first operation's two sizes that most others share, smaller first.
fn main_sizes(run: &Run) -> Vec<Size> {
    let first = run.cases.iter().take_while(|case| case.operation == run.cases[0].operation);
    let mut sizes: Vec<_> = first.map(|case| case.size).collect();
    sizes.sort_by_key(|&size| Reverse(run.cases.iter().filter(|case| case.size == size).count()));
    sizes.truncate(2);
    sizes.sort_by_key(|size| size.pixels());
    sizes
}
