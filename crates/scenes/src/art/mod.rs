//! The built-in pictures, painted by code. They share one [`palette`], and all but the props tile.
//!
//! ```
//! use texel13_scenes::art;
//!
//! let (texture, palette) = (art::embers(), art::palette());
//! assert_eq!((texture.width(), texture.height()), (256, 256));
//! assert_eq!(palette.0[usize::from(art::CLEAR)], [0, 0, 0]);
//! ```

mod brush;
mod effects;
mod masonry;
mod palette;
mod props;

pub use effects::{embers, inlay, lattice};
pub use masonry::{WALL_KINDS, flagstones, rafters, walls};
pub use palette::{CLEAR, light, palette};
pub use props::props;
