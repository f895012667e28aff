//! The drawing calls: each checks and clips its input once, then hands bands to a backend.

mod expand;
mod light;
mod mapper;
mod passes;
mod remap;
mod scratch;
mod shade;
mod stretch;
mod style;
mod target;
mod walls;

pub use expand::{Expander, PixelFormat};
pub use light::{BlendTable, LightTable};
pub use mapper::Mapper;
pub use remap::Remap;
pub use scratch::with_scratch;
pub use stretch::{Sample, Stretch};
pub use style::Style;
pub use target::Target;
pub use walls::{Column, Walls};
