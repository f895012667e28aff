use crate::{MAX_SIDE, Rect};

/// The result of a call that checks its input.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call refused its input. A call that fails has drawn nothing.
///
/// ```
/// # use texel13_core::{Error, Frame};
/// let error = Frame::new(0, 200).unwrap_err();
/// assert_eq!(error, Error::Size { width: 0, height: 200 });
/// assert_eq!(error.to_string(), "0x200 is not a valid size: each side must be from 1 to 16384");
/// ```
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message explains its fields")]
pub enum Error {
    /// A frame, texture or table is empty or too large.
    #[error("{width}x{height} is not a valid size: each side must be from 1 to {MAX_SIDE}")]
    Size { width: usize, height: usize },
    /// Rows would overlap.
    #[error("a stride of {stride} is too small: a row needs at least {row}")]
    Stride { stride: usize, row: usize },
    /// A buffer ends before its last row does.
    #[error("a buffer of {length} is too short: {rows} rows at stride {stride} need {needed}")]
    BufferTooShort { length: usize, rows: usize, stride: usize, needed: usize },
    /// A list does not have the length that its size implies.
    #[error("{what} has {length} entries, but needs exactly {needed}")]
    Length { what: &'static str, length: usize, needed: usize },
    /// A table was drawn whole into a frame of another size.
    #[error("the table is {}x{}, but the frame is {}x{}", table.0, table.1, frame.0, frame.1)]
    TableSize { table: (usize, usize), frame: (usize, usize) },
    /// A viewport, source rectangle or window sticks out of what it is cut from.
    #[error("the {what} {rect} does not fit inside its {width}x{height} {parent}")]
    Outside { what: &'static str, rect: Rect, parent: &'static str, width: usize, height: usize },
    /// A number is NaN, infinite or out of range.
    #[error("{what} is {value}, but must be {valid}")]
    Number { what: &'static str, value: f64, valid: &'static str },
    /// A light level, texture or texture column does not exist.
    #[error("{what} {index} does not exist: there are {count}, numbered from 0")]
    Index { what: &'static str, index: usize, count: usize },
    /// A polygon has a dent or crosses itself.
    #[error("the polygon is not convex: split it into triangles")]
    NotConvex,
    /// A backend or SIMD level is unknown, or not available here.
    #[error("{what} `{name}` is not available; choose from: {}", choices.join(", "))]
    Choice { what: &'static str, name: String, choices: Vec<&'static str> },
    /// The operating system refused to start a thread pool.
    #[error("cannot start the thread pool: {0}")]
    Threads(String),
}

/// Checks a number against a condition that `valid` puts in words.
pub(crate) fn require(what: &'static str, value: f64, ok: bool, valid: &'static str) -> Result<()> {
    if ok { Ok(()) } else { Err(Error::Number { what, value, valid }) }
}

pub(crate) fn finite(what: &'static str, values: impl IntoIterator<Item = f64>) -> Result<()> {
    values.into_iter().try_for_each(|value| require(what, value, value.is_finite(), "finite"))
}

pub(crate) fn positive(what: &'static str, value: f64) -> Result<()> {
    require(what, value, value.is_finite() && value > 0.0, "finite and above 0")
}

pub(crate) fn index_below(what: &'static str, index: usize, count: usize) -> Result<()> {
    if index < count { Ok(()) } else { Err(Error::Index { what, index, count }) }
}

pub(crate) fn exact_length(what: &'static str, length: usize, needed: usize) -> Result<()> {
    if length == needed { Ok(()) } else { Err(Error::Length { what, length, needed }) }
}
