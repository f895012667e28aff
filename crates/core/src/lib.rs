//! What every texel13 backend shares. Programs depend on `texel13`, which re-exports all of it.
//!
//! Drawing flows one way: geometry → prepared numbers → a kernel of the [`seam`] → a [`Frame`].
//! Clipping, rounding and validation happen here, once. This crate names no backend and opens
//! no file.
#![forbid(unsafe_code)]

mod draw;
mod error;
mod geometry;
mod image;
pub mod pcx;
pub mod seam;
mod table;

pub use draw::{
    BlendTable, Column, Expander, LightTable, Mapper, PixelFormat, Remap, Sample, Stretch, Style,
    Target, Walls,
};
pub use error::{Error, Result};
pub use geometry::{
    Affine, Camera, Grid, Ground, Hit, Lens, Mapping, Polygon, Rect, Shape, Span, Sprite, Vertex,
    Vertex3,
};
pub use image::{Frame, MAX_SIDE, Palette, Texture, View, mode13h};
pub use seam::{Backend, Kernel, Simd};
pub use table::{Angles, Effect, Offset, Polar, Table};
