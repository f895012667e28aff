//! A fast 8-bit texture mapper: tunnels, stretching, walls and polygons, on interchangeable
//! backends that all draw the same bytes.
//!
//! ```
//! use texel13::{Auto, Expander, Frame, Offset, Palette, PixelFormat, Polar, Remap, Texture};
//!
//! // Prepare once.
//! let backend = Auto::new();
//! let texture = Texture::from_fn(256, 256, |x, y| (x ^ y) as u8)?;
//! let mut tunnel = Remap::new(&backend, &Polar::tunnel(320, 200)?.table(), &texture);
//! let expander = Expander::new(&backend, &Palette::grey(), PixelFormat::Xrgb);
//!
//! // Draw each frame, and turn it into a window's pixels.
//! let (mut frame, mut window) = (Frame::new(320, 200)?, vec![0; 320 * 200]);
//! for k in 0..70 {
//!     tunnel.draw(&mut frame, Offset::new(k, k))?;
//!     expander.to_words(&frame, &mut window, 320)?;
//! }
//! assert_eq!(window[100 * 320 + 160], 0);
//! # Ok::<(), texel13::Error>(())
//! ```
//!
//! # Drawing
//!
//! A [`Frame`] and a [`Texture`] hold one index of a [`Palette`] for each pixel.
//!
//! | To draw | Use |
//! |---|---|
//! | A tunnel, feedback or any deformation of the plane | [`Remap`], with a [`Table`] or a [`Polar`] |
//! | A picture at another size | [`Stretch`] |
//! | Raycast walls and upright sprites | [`Walls`], with a [`Grid`] and a [`Camera`] or your own [`Column`]s |
//! | A rotozoom, a turned sprite, a floor, a polygon | [`Mapper`], with an [`Affine`], [`Sprite`], [`Ground`], [`Polygon`] or [`Span`]s |
//! | Any of them see-through, lit, blended or clipped | [`Frame::styled`], with a [`Style`] |
//! | True colour | [`Expander`] |
//!
//! Bad input is an [`Error`] that names the cause, and the frame is then left alone.
//!
//! # Backends
//!
//! Name a [`Backend`] by its type, or pick one of the [`BACKENDS`] at run time:
//!
//! ```
//! use texel13::{Frame, Scalar, Stretch, Texture};
//!
//! let (picture, mut frame) = (Texture::new(2, 1, [7, 9])?, Frame::new(4, 1)?);
//! let stretch = Stretch::to(frame.bounds());
//! stretch.draw(&Scalar, &mut frame, &picture)?;
//! stretch.draw(&texel13::backend("auto")?, &mut frame, &picture)?;
//! assert_eq!(frame.pixels(), [7, 7, 9, 9]);
//! # Ok::<(), texel13::Error>(())
//! ```
//!
//! # Features
//!
//! [`Scalar`] is always there, and [`Auto`] picks the fastest of what is compiled in.
//!
//! | Feature | Adds | Default |
//! |---|---|---|
//! | `packed` | `Packed`: several pixels per load and store, in safe code | yes |
//! | `shuffle` | `Shuffle`: byte permutes, with AVX-512 VBMI, AVX2 or NEON | yes |
//! | `gather` | `Gather`: hardware gathers, with AVX-512 or AVX2 | |
//! | `fixed16` | `Fixed16`: 16-bit words, and no floats | |
//! | `rayon` | `Rayon`: threads around any backend | |
//! | `all-backends` | All of the above | |
//! | `files` | The module `files`: loading and saving pictures and animations, and shared palettes | |
#![forbid(unsafe_code)]

mod auto;
mod list;

pub use auto::Auto;
pub use list::{BACKENDS, Listing, backend, backend_with};
#[doc(inline)]
pub use texel13_core::*;
#[cfg(feature = "files")]
#[doc(inline)]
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
