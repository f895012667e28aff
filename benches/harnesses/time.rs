//! The catalogue under criterion: `cargo bench -- tunnel/1920x1080/shuffle`.

use std::time::Duration;

use anyhow::Result;
use criterion::{Criterion, SamplingMode, Throughput};
use texel13_benches::catalogue::{self, Art};
use texel13_benches::{Heat, contenders};
use texel13_timing::{Role, Selection};

fn main() -> Result<()> {
    // There are hundreds of cases. Criterion's flags override these settings.
    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_millis(30))
        .measurement_time(Duration::from_millis(150))
        .sample_size(10)
        .nresamples(2000)
        .configure_from_args();
    let (everything, art) = (Selection::default(), Art::noise());
    let contenders = contenders(&everything, &[])?;
    for (workload, size) in catalogue::select(&everything)? {
        let mut group = criterion.benchmark_group(format!("{}/{size}", workload.name));
        group.sampling_mode(SamplingMode::Flat);
        group.throughput(Throughput::Elements(workload.pixels(size)));
        // Nothing is set up until criterion's filter lets it through.
        let mut heat = None;
        for contender in workload.entrants(size, &contenders) {
            let mut place = None;
            let mut time = |frames| -> Result<Duration> {
                let heat = match &mut heat {
                    Some(heat) => heat,
                    none => none.insert(Heat::new(&workload, workload.input(size, &art)?)?),
                };
                if place.is_none() {
                    heat.enter(contender, Role::Backend)?;
                }
                let place = *place.get_or_insert(heat.contestants.len() - 1);
                Ok(Duration::from_nanos(heat.time(place, frames)? as u64))
            };
            group.bench_function(workload.label(contender), |bencher| {
                bencher.iter_custom(|frames| time(frames).unwrap());
            });
        }
    }
    criterion.final_summary();
    Ok(())
}
