use super::{MAX_PIXELS, MAX_SIDE};

/// Why a PCX file was refused, or cannot be written.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message explains it")]
pub enum Error {
    #[error("the file is empty")]
    Empty,
    #[error("not a PCX file: its first byte is {0:#04x}, not 0x0a")]
    Foreign(u8),
    #[error("the PCX header is cut short: {0} of 128 bytes")]
    HeaderCutShort(usize),
    #[error("unknown PCX encoding {0}: it must be 0 (plain) or 1 (run-length)")]
    Encoding(u8),
    #[error(
        "unsupported PCX layout of {bits} bits per pixel in {planes} planes: \
         bits x planes must be 1x1 to 1x4, 2x1, 4x1, 8x1, 8x3 or 8x4"
    )]
    Layout { bits: u8, planes: u8 },
    #[error("the PCX window is inverted: {axis}max {max} is less than {axis}min {min}")]
    InvertedWindow { axis: char, min: usize, max: usize },
    #[error(
        "a size of {width}x{height} is outside the limits: \
         1 to {MAX_SIDE} a side and {MAX_PIXELS} pixels"
    )]
    Size { width: usize, height: usize },
    #[error("{stored} bytes per line is too small for a width of {width}, which needs {needed}")]
    RowsTooShort { stored: usize, needed: usize, width: usize },
    #[error(
        "the pixel data is cut short: \
         the header promises {width}x{height}, more than {length} bytes can hold"
    )]
    CannotHold { width: usize, height: usize, length: usize },
    #[error("the pixel data is cut short: the file ends before the last row does")]
    PixelsCutShort,
    #[error("the pixel data is cut short: the palette starts before the last row ends")]
    PixelsReachPalette,
    #[error("the palette is cut short: {0} bytes follow the pixels, and it needs 769")]
    PaletteCutShort(usize),
    #[error("no palette marker (0x0c) among the {0} bytes that follow the pixels")]
    NoPaletteMarker(usize),
    #[error("{length} pixels do not make a picture of {width}x{height}")]
    Length { length: usize, width: usize, height: usize },
    #[error("the PCX file is true colour: load it with the `files` feature, which finds a palette")]
    TrueColour,
    #[error(transparent)]
    Texture(#[from] crate::Error),
}
