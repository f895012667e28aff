//! The scenes of the `texel13` program, built on the library's public API alone.
//!
//! A frame depends only on its number, so any frame can be drawn directly, and it has the same
//! bytes on every backend and CPU.
//!
//! ```
//! use texel13::{Auto, Frame};
//! use texel13_scenes::{Options, Scene};
//!
//! let options = Options { fog: true, ..Options::default() };
//! let mut tunnel = Scene::Tunnel.prepare(&Auto::new(), &options)?;
//! let mut frame = Frame::new(320, 200)?;
//! tunnel.draw(&mut frame, 1000)?;
//! assert_eq!(tunnel.palette().0[usize::from(frame.view().row(100)[161])], [0, 0, 0]);
//! # Ok::<(), texel13::Error>(())
//! ```
#![forbid(unsafe_code)]

mod animation;
pub mod art;
mod cube;
mod demo;
mod motion;
mod options;
mod planes;
mod scene;
mod tunnel;
mod walls;

pub use animation::Animation;
pub use options::Options;
pub use scene::Scene;
pub use walls::{Pose, Step};
