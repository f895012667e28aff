//! The one list of backends, which tests, benchmarks, reports and the command line all read.

use crate::{Backend, Error, Result, Simd};

/// A backend that is compiled in.
///
/// ```
/// # use texel13::{BACKENDS, Backend, Simd};
/// for listing in BACKENDS {
///     assert_eq!(listing.build(Simd::best())?.name(), listing.name);
/// }
/// # Ok::<(), texel13::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Listing {
    /// Its name and, but for `auto`, its feature.
    pub name: &'static str,
    /// How it draws, in a line.
    pub technique: &'static str,
    make: fn(Simd) -> Result<Box<dyn Backend>>,
}

impl Listing {
    /// The backend, using no SIMD level above `simd`.
    pub fn build(&self, simd: Simd) -> Result<Box<dyn Backend>> {
        (self.make)(simd.require()?)
    }

    /// The backend once for each SIMD level that it tells apart on this CPU, lowest first.
    pub fn at_every_level(&self) -> Vec<Box<dyn Backend>> {
        let mut backends: Vec<_> = Simd::available().flat_map(|simd| self.build(simd)).collect();
        backends.dedup_by_key(|backend| backend.simd());
        backends
    }
}

/// The backends that the enabled features compile in.
pub const BACKENDS: &[Listing] = &[
    Listing {
        name: "scalar",
        technique: "the 1999 loops, one pixel at a time",
        make: |_| Ok(Box::new(crate::Scalar)),
    },
    #[cfg(feature = "packed")]
    Listing {
        name: "packed",
        technique: "packed words, several pixels per load and store",
        make: |_| Ok(Box::new(crate::Packed)),
    },
    #[cfg(feature = "gather")]
    Listing {
        name: "gather",
        technique: "hardware gathers",
        make: |simd| Ok(Box::new(crate::Gather::with_simd(simd)?)),
    },
    #[cfg(feature = "shuffle")]
    Listing {
        name: "shuffle",
        technique: "byte permutes over small windows of the texture",
        make: |simd| Ok(Box::new(crate::Shuffle::with_simd(simd)?)),
    },
    #[cfg(feature = "fixed16")]
    Listing {
        name: "fixed16",
        technique: "16-bit words with explicit carries",
        make: |_| Ok(Box::new(crate::Fixed16)),
    },
    #[cfg(feature = "rayon")]
    Listing {
        name: "rayon",
        technique: "bands of rows on a thread pool, around auto",
        make: |simd| Ok(Box::new(crate::Rayon::new(&crate::Auto::with_simd(simd)?))),
    },
    Listing {
        name: "auto",
        technique: "the fastest single-threaded kernel for each job",
        make: |simd| Ok(Box::new(crate::Auto::with_simd(simd)?)),
    },
];

/// The backend with this name, at the CPU's best SIMD level.
///
/// ```
/// # use texel13::Backend;
/// assert_eq!(texel13::backend("scalar")?.name(), "scalar");
/// # Ok::<(), texel13::Error>(())
/// ```
pub fn backend(name: &str) -> Result<Box<dyn Backend>> {
    backend_with(name, Simd::best())
}

/// The backend with this name, using no SIMD level above `simd`.
pub fn backend_with(name: &str, simd: Simd) -> Result<Box<dyn Backend>> {
    let listing = BACKENDS.iter().find(|listing| listing.name == name).ok_or_else(|| {
        let choices = BACKENDS.iter().map(|listing| listing.name).collect();
        Error::Choice { what: "backend", name: name.into(), choices }
    })?;
    listing.build(simd)
}
