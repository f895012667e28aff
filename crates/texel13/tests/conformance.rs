//! Every backend, at every SIMD level of this CPU and on several thread counts, equals `scalar`.
#![forbid(unsafe_code)]

mod common;

use texel13::{BACKENDS, Backend, Rayon};

texel13_conformance::enrol!(all: [common::every_backend(), common::chosen(in_bands())].concat());

/// Each backend at its best level, with every frame cut into bands however small it is.
fn in_bands() -> Vec<Box<dyn Backend>> {
    let names = ["shuffle", "packed", "gather", "fixed16", "auto", "scalar"];
    let wrap = |(name, threads)| {
        let rayon = Rayon::new(&texel13::backend(name).unwrap()).with_pixels_per_thread(0);
        Box::new(rayon.with_threads(threads).unwrap()) as _
    };
    names.into_iter().zip([3, 2, 1, 4, 7, 2]).map(wrap).collect()
}

#[test]
fn no_backend_is_left_out_of_the_build() {
    let names: Vec<_> = BACKENDS.iter().map(|listing| listing.name).collect();
    assert_eq!(names, ["scalar", "packed", "gather", "shuffle", "fixed16", "rayon", "auto"]);
}
