//! Core against the pixel contract. Backends share core's set-up and could agree on a wrong answer,
//! so the expected values here come from the formulas alone, one pixel at a time.
#![forbid(unsafe_code)]

mod affine;
mod bad_input;
mod clipping;
mod colours;
mod coverage;
mod extremes;
mod images;
mod perspective;
mod raycaster;
mod remap;
mod stretch;
mod styles;
mod support;
mod walls;
