//! The vector trait.
