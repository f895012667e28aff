//! Which backend to use, and where that choice loses.

use serde_json::{Value, json};
use texel13_timing::text::{Table, duration, times};
use texel13_timing::{Case, Entry, Role, Run, Verdict, geometric_mean};

use super::{autos, distinct, drawings, speed_up};
use crate::results::slug;

/// Threads are judged on frames of 720p and more.
const LARGE: usize = 1280 * 720;
/// The speed-up for which threads are advised.
const WORTH_THREADS: f64 = 1.2;

/// The single-threaded backend that is fastest on average, or `auto` if it ties with that.
pub fn best_backend(run: &Run) -> Option<&str> {
    let entries = drawings(run).flat_map(|case| case.with_role(Role::Backend));
    let names = distinct(entries.filter(|it| !it.is_threaded()).map(|it| it.backend.as_str()));
    let score = |name: &str| {
        let benefit = if name == "auto" { 1.0 + run.noise_floor() } else { 1.0 };
        benefit * mean(speed_ups(run, name).map(|(_, ratio)| ratio)).unwrap_or(0.0)
    };
    names.into_iter().max_by(|a, b| score(a).total_cmp(&score(b)))
}

pub fn advise(run: &Run) -> Option<Value> {
    let backend = best_backend(run)?;
    let mut ratios: Vec<_> = speed_ups(run, backend).collect();
    ratios.sort_by(|a, b| a.1.total_cmp(&b.1));
    let extreme = |&(case, ratio): &(&Case, f64)| json!({"case": case.id(), "ratio": times(ratio)});
    let against = |other: fn(&Case) -> Option<&Entry>| {
        drawings(run)
            .filter_map(move |case| Some(other(case)?.against(case.backend(backend)?).median))
    };
    let threads =
        mean(against(|case| case.backend("rayon").filter(|_| case.size.pixels() >= LARGE)));
    let threads = threads.map(f64::recip);
    let use_threads = threads.is_some_and(|gain| gain >= WORTH_THREADS);

    let entries: Vec<_> = drawings(run).filter_map(|case| case.backend(backend)).collect();
    let authors = distinct(entries.iter().map(|entry| entry.author.as_str()));
    let cases_of = |author: &str| entries.iter().filter(|entry| entry.author == author).count();
    let kernels = authors.iter().map(|&author| {
        json!({"author": author, "cases": cases_of(author), "technique": run.techniques.get(author)})
    });
    let wanted = [backend].into_iter().chain(authors.clone()).chain(use_threads.then_some("rayon"));
    let features = wanted.filter(|name| !["auto", "scalar", "plain"].contains(name)).map(slug);
    let peers: Vec<_> = against(Case::best_peer).collect();
    Some(json!({
        "backend": backend,
        "simd": entries.first()?.simd,
        "cases": ratios.len(),
        "speed_up": times(mean(ratios.iter().map(|it| it.1))?),
        "least": extreme(ratios.first()?),
        "most": extreme(ratios.last()?),
        "kernels": kernels.collect::<Vec<_>>(),
        "peer_cases": peers.len(),
        "over_peers": mean(peers.iter().copied()).map(times),
        "threads": threads.map(times),
        "use_threads": use_threads,
        "features": format!("{:?}", distinct(features)),
    }))
}

/// Every case in which `auto`, or our file code, is slower than a backend or a peer, worst first.
pub fn losses(run: &Run) -> Table {
    let (mut losses, noise) = (Vec::new(), run.noise_floor());
    for case in &run.cases {
        for ours in autos(case).chain(case.entry(Role::Backend, "texel13")) {
            let rivals = case.best_rival(ours).into_iter().chain(case.best_peer());
            for rival in rivals.filter(|rival| case.verdict(ours, rival, noise) == Verdict::Slower)
            {
                losses.push((ours.against(rival).median, case, ours, rival));
            }
        }
    }
    losses.sort_by(|a, b| b.0.total_cmp(&a.0));
    let rows = losses.into_iter().map(|(ratio, case, ours, rival)| {
        let winner = rival.label.clone() + if rival.role == Role::Peer { " (peer)" } else { "" };
        vec![case.id(), ours.label.clone(), duration(ours.ns.median), winner, times(ratio)]
    });
    Table::new(&["Case", "Loser", "Its time", "Winner", "By"], rows)
}

fn speed_ups<'a>(run: &'a Run, backend: &str) -> impl Iterator<Item = (&'a Case, f64)> {
    drawings(run).filter_map(move |case| Some((case, speed_up(case, case.backend(backend)?)?)))
}

fn mean(ratios: impl Iterator<Item = f64>) -> Option<f64> {
    let ratios: Vec<_> = ratios.collect();
    (!ratios.is_empty()).then(|| geometric_mean(&ratios))
}
