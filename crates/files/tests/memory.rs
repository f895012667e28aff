//! Memory, which only a test alone in its process can measure.

#[path = "files/support.rs"]
mod support;

use std::alloc::System;
use std::io;

use peakmem_alloc::{INSTRUMENTED_SYSTEM, PeakMemAlloc, PeakMemAllocTrait};
use support::{claiming, noise, palette, saved_files};
use texel13_files::{Format, Picture, Recording};

#[global_allocator]
static MEMORY: &PeakMemAlloc<System> = &INSTRUMENTED_SYSTEM;

fn peak(work: impl FnOnce()) -> usize {
    MEMORY.reset_peak_memory();
    work();
    MEMORY.get_peak_memory()
}

#[test]
fn memory_follows_neither_a_false_header_nor_the_number_of_frames() {
    for (name, file) in saved_files() {
        // With this much after it, the file's length alone does not give the header away.
        let file = [claiming(file, 16_384, 16_384), vec![0; 3 << 20]].concat();
        let used = peak(|| drop(Picture::from_bytes(&file).expect_err(&name)));
        assert!(used < 10 << 20, "{name} took {used} bytes");
    }

    let frame = noise(64, 40, 0);
    let threads = rayon::current_num_threads();
    for format in [Format::Gif, Format::Png, Format::Rgba] {
        let frames = 1000 * threads.min(4);
        let used = peak(|| {
            let recording = Recording::new(frames as u64).format(format);
            let mut recorder = recording.to_writer(io::sink()).unwrap();
            (0..frames).for_each(|_| recorder.push(&frame, &palette(0)).unwrap());
            recorder.finish().unwrap();
        });
        assert!(used < threads << 20, "{format:?} took {used} bytes");
    }
}
