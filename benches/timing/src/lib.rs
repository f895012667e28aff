//! Interleaved timing, its statistics and its stored form.
//!
//! The benchmarks and xtask share this crate. It knows nothing of texel13, so a change to a kernel
//! rebuilds neither it nor xtask.
#![forbid(unsafe_code)]

mod rounds;
mod run;
mod selection;
mod statistics;
pub mod text;
pub mod worker;

pub use rounds::Rounds;
pub use run::{Case, Count, Entry, Kind, Memory, Peer, Role, Run, Toolchain};
pub use selection::{Effort, Selection, Size};
pub use statistics::{Estimate, Verdict, geometric_mean};
