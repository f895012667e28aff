//! Indexed pixels and their colours.

mod band;
mod frame;
mod layout;
pub mod mode13h;
mod palette;
mod texture;
mod view;

pub use band::Band;
pub use frame::Frame;
pub use layout::MAX_SIDE;
pub(crate) use layout::{Layout, check_size};
pub use palette::Palette;
pub(crate) use palette::mix;
pub use texture::Texture;
pub use view::View;
