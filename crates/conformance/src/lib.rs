//! Holds any backend to `scalar`, byte for byte, on seeded random drawing calls.
//!
//! One line in a test file enrols a backend, and makes a test of each [`Operation`]:
//!
//! ```
//! # use texel13_core::seam::Plain as MyBackend;
//! texel13_conformance::enrol!(MyBackend);
//! ```
//!
//! Whole buffers are compared, with the bytes before, between and after the rows. A failure is
//! shrunk to a small case and names the first wrong byte. `PROPTEST_CASES` sets the number of cases
//! and `PROPTEST_RNG_SEED` picks other ones. Outside tests, use a [`Suite`].
#![forbid(unsafe_code)]

mod cases;
mod inputs;
mod suite;

pub use suite::{Failure, Operation, Suite};

/// Makes a test of each [`Operation`], for one backend or for `all:` of a list of boxed ones.
#[macro_export]
macro_rules! enrol {
    (all: $backends:expr) => {
        $crate::enrol!(@tests $backends;
            tables Tables, remap Remap, stretch Stretch, walls Walls, affine Affine,
            sprites Sprites, spans Spans, polygons Polygons, ground Ground, expand Expand);
    };
    (@tests $backends:expr; $($test:ident $operation:ident),*) => {
        #[test]
        fn enrolled() {
            // Unlike `eprintln!`, this is shown when the test passes.
            let text = format!("{}\n", $crate::Suite::of_all($backends));
            ::std::io::Write::write_all(&mut ::std::io::stderr(), text.as_bytes()).unwrap();
        }
        $(
            #[test]
            fn $test() -> ::std::result::Result<(), $crate::Failure> {
                let suite = $crate::Suite::of_all($backends);
                suite.run($crate::Operation::$operation)?;
                suite.run_large($crate::Operation::$operation)
            }
        )*
    };
    ($backend:expr) => {
        $crate::enrol!(all: [::std::boxed::Box::new($backend) as _]);
    };
}
