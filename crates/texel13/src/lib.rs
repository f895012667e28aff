//! A fast 8-bit texture mapper.
#![forbid(unsafe_code)]

mod auto;
mod list;

pub use auto::Auto;
pub use list::{BACKENDS, Listing, backend, backend_with};
pub use texel13_core::*;
#[cfg(feature = "files")]
pub use texel13_files as files;
#[cfg(feature = "fixed16")]
pub use texel13_fixed16::Fixed16;
#[cfg(feature = "gather")]
pub use texel13_gather::Gather;
#[cfg(feature = "packed")]
pub use texel13_packed::Packed;
#[cfg(feature = "rayon")]
pub use texel13_rayon::Rayon;
pub use texel13_scalar::Scalar;
#[cfg(feature = "shuffle")]
pub use texel13_shuffle::Shuffle;
