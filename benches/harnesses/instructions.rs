//! The catalogue under iai-callgrind, for `cargo xtask gate`.
//!
//! iai-callgrind fixes its benchmarks when it compiles, and the catalogue is a list made at run
//! time. So one benchmark walks the list, and callgrind writes one part of its profile for each
//! call of [`counted_frame`]. The parts' names go to standard output, in the same order.
#![allow(missing_docs, reason = "the macros make public items")]

use anyhow::Result;
use iai_callgrind::{Callgrind, EntryPoint, LibraryBenchmarkConfig};
use iai_callgrind::{library_benchmark, library_benchmark_group, main};
use texel13_benches::catalogue::{Art, WORKLOADS};
use texel13_benches::{Canvas, Draw, Heat, countable_contenders};
use texel13_timing::Count;

/// Valgrind counts each byte of a `rep movsb` as an instruction, which would drown the kernels.
/// And `calloc` clears only memory that has been used, so none is given back to the system.
const GLIBC: [&str; 4] = [
    "glibc.cpu.x86_rep_movsb_threshold=2000000000",
    "glibc.cpu.x86_rep_stosb_threshold=2000000000",
    "glibc.malloc.mmap_max=0",
    "glibc.malloc.trim_threshold=2000000000",
];

#[inline(never)]
fn counted_frame(canvas: &mut Canvas, draw: &mut Draw) -> Result<()> {
    std::hint::black_box(canvas.step(draw))
}

fn count_all() -> Result<()> {
    let (contenders, art) = (countable_contenders()?, Art::noise());
    for workload in WORKLOADS.iter() {
        let Some(size) = workload.counted_at else { continue };
        let mut heat = Heat::new(workload, workload.input(size, &art)?)?;
        heat.enter_all(&contenders)?;
        for (entry, draw) in &mut heat.contestants {
            heat.canvas.tick = 0;
            heat.canvas.step(draw)?;
            counted_frame(&mut heat.canvas, draw)?;
            let (operation, label) = (workload.name.clone(), entry.label.clone());
            let pixels = workload.pixels(size);
            let count = Count { operation, size, label, pixels, instructions: 0 };
            println!("{}", serde_json::to_string(&count)?);
        }
    }
    Ok(())
}

#[library_benchmark]
fn catalogue() {
    count_all().unwrap();
}

library_benchmark_group!(name = all; benchmarks = catalogue);

main!(
    config = LibraryBenchmarkConfig::default()
        .env("GLIBC_TUNABLES", GLIBC.join(":"))
        .env("RAYON_NUM_THREADS", "1")
        // With no entry point to switch counting on, the encoders' threads are counted too.
        .tool(
            Callgrind::with_args([
                "--zero-before=instructions::counted_frame",
                "--dump-after=instructions::counted_frame",
                "--separate-threads=no",
                "--cache-sim=no",
                "--dump-line=no",
            ])
            .entry_point(EntryPoint::None)
        );
    library_benchmark_groups = all
);
