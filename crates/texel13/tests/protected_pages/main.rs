//! Every buffer here ends or begins at a protected page: frames, sources, textures and each
//! kernel's own plans. One stray byte kills the process, also from a gather or a masked load, which
//! AddressSanitizer does not see.
#![cfg(unix)]

mod allocator;
#[path = "../common/mod.rs"]
mod common;
mod misuse;

use allocator::{Fence, fence};
use proptest::prelude::ProptestConfig;
use texel13_conformance::{Failure, Suite};

fn conforms(side: Fence) -> Result<(), Failure> {
    // Mapping pages is slow, so this leaves out the backends without unsafe code, and half the cases.
    let suite =
        Suite::of_all(vector_backends()).with_cases(ProptestConfig::default().cases.div_ceil(2));
    fence(side);
    suite.run_all()
}

fn vector_backends() -> Vec<Box<dyn texel13::Backend>> {
    let mut backends = common::every_backend();
    backends.retain(|backend| ["gather", "shuffle"].contains(&backend.name()));
    backends
}

#[test]
fn nothing_is_touched_after_a_buffer() -> Result<(), Failure> {
    conforms(Fence::After)
}

#[test]
fn nothing_is_touched_before_a_buffer() -> Result<(), Failure> {
    conforms(Fence::Before)
}
