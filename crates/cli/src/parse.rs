//! The values of options.

use std::str::FromStr;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use texel13::MAX_SIDE;

/// One of `names`, which `--help` lists.
pub fn one_of<T>(names: impl IntoIterator<Item = &'static str>) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err: std::error::Error + Send + Sync> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|name| name.parse::<T>())
}

/// A name, which may be written with capitals, as `AVX2` usually is.
pub fn any_case<T: FromStr>(name: &str) -> Result<T, T::Err> {
    name.to_lowercase().parse()
}

pub fn size(text: &str) -> Result<(usize, usize), String> {
    let valid = |side| (1..=MAX_SIDE).contains(&side);
    pair(text, &['x', 'X', '×'])
        .filter(|&(width, height)| valid(width) && valid(height))
        .ok_or(format!("a size is WIDTHxHEIGHT, such as 320x200, with sides from 1 to {MAX_SIDE}"))
}

pub fn point(text: &str) -> Result<(i32, i32), &'static str> {
    pair(text, &[',']).ok_or("a point is X,Y in whole pixels, such as 100,80")
}

pub fn repeats(text: &str) -> Result<(u8, u8), &'static str> {
    pair(text, &['x', 'X', '×'])
        .or_else(|| text.parse().ok().map(|both| (both, both)))
        .filter(|&(around, along)| around > 0 && along > 0)
        .ok_or("give AROUNDxALONG, such as 4x2, or one number for both, from 1 to 255")
}

pub fn number(text: &str) -> Result<f64, &'static str> {
    let finite = text.parse().ok().filter(|number: &f64| number.is_finite());
    finite.ok_or("it is not a finite number, such as 2 or -0.5")
}

fn pair<T: FromStr>(text: &str, separators: &[char]) -> Option<(T, T)> {
    let (first, second) = text.split_once(separators)?;
    first.trim().parse().ok().zip(second.trim().parse().ok())
}
