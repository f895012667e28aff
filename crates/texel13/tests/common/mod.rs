use texel13::{BACKENDS, Backend, Listing, Simd};

/// Each listed backend, at each SIMD level that it tells apart on this CPU.
pub fn every_backend() -> Vec<Box<dyn Backend>> {
    chosen(BACKENDS.iter().flat_map(Listing::at_every_level).collect())
}

/// `TEXEL13_SIMD` keeps only the backends of one level, and fails on a CPU without it. Under an
/// emulator that saves time, and proves that the level ran.
pub fn chosen(mut backends: Vec<Box<dyn Backend>>) -> Vec<Box<dyn Backend>> {
    if let Ok(name) = std::env::var("TEXEL13_SIMD") {
        let level = name.parse().and_then(Simd::require).unwrap();
        backends.retain(|backend| backend.simd() == level);
    }
    backends
}
