//! The PCX reader and writer, through their public calls.

mod cases;
mod properties;
mod rules;
