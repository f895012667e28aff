//! One catalogue of workloads for criterion, iai-callgrind and the report.
//!
//! A workload is added in [`catalogue`], and a backend in [`texel13::BACKENDS`]. A backend from
//! outside the workspace is timed against ours with [`main_with`].
#![forbid(unsafe_code)]

mod canvas;
pub mod catalogue;
mod contenders;
mod heat;
mod peers;
mod program;

pub use canvas::{Canvas, Draw};
#[cfg(feature = "rayon")]
pub use contenders::countable_contenders;
pub use contenders::{Contender, contenders};
pub use heat::Heat;
pub use program::{Options, main_with, measure};
