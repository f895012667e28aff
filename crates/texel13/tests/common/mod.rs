use texel13::{BACKENDS, Backend, Listing};

/// Each listed backend, at each SIMD level that it tells apart on this CPU.
pub fn every_backend() -> Vec<Box<dyn Backend>> {
    BACKENDS.iter().flat_map(Listing::at_every_level).collect()
}
