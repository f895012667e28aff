//! `texel13 convert`.

use std::io::Write;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::bail;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use texel13::files::{self, Format, Picture, SharedPalette, Warning};
use texel13::{Auto, Sample};

use crate::output::{self, OutputArguments};
use crate::{Usage, input, parse};

#[derive(clap::Args)]
pub struct Arguments {
    /// A PCX, PNG, GIF, BMP or JPEG file, or - for standard input
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// The file to write, or - for standard output
    #[arg(value_name = "OUT")]
    output: PathBuf,
    /// Stretch the picture to this size
    #[arg(long, value_name = "WxH", value_parser = parse::size)]
    size: Option<(usize, usize)>,
    /// Which point of a new pixel picks the old one
    #[arg(long, default_value = "corner", value_parser = samples())]
    sample: Sample,
    /// Put the picture on the palette of this indexed picture
    #[arg(long, value_name = "FILE")]
    palette: Option<PathBuf>,
    /// Indices of that palette to move no pixel to, such as 0,240-255
    #[arg(long, value_name = "INDICES", requires = "palette", value_delimiter = ',', value_parser = indices)]
    reserve: Vec<RangeInclusive<u8>>,
    #[command(flatten)]
    saving: OutputArguments,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let Arguments { input, output: path, saving, .. } = arguments;
    let (format, stdout) = (saving.format(path)?, output::standard_output(path)?);
    if input == Path::new("-") && arguments.palette.as_ref() == Some(input) {
        bail!(Usage("the picture and the palette cannot both be standard input".into()));
    }
    let mut picture = input::load(input)?;
    if picture.warning() == Some(Warning::FirstFrameOnly) && is_same_file(input, path) {
        bail!("{}: converting it in place would lose its other frames", input.display());
    }

    let size = arguments.size.unwrap_or((picture.width(), picture.height()));
    for size in [arguments.size, saving.enlarged(size)?].into_iter().flatten() {
        picture = picture.stretched(&Auto::new(), size, arguments.sample)?;
    }
    if let Some(path) = &arguments.palette {
        let reserved = arguments.reserve.iter().cloned().flatten();
        let mapped = SharedPalette::of(&input::load(path)?)
            .and_then(|palette| palette.reserve(reserved).map(&picture));
        picture = mapped.map_err(|error| error.in_file(path))?.into();
    }

    write(&picture, format, stdout, path).map_err(|error| output::explain(error, path))?;
    if format == Format::Pcx && picture.has_transparency() {
        let index = picture.is_indexed().then(|| picture.indexed().transparent()).flatten();
        let remedy = index.map(|index| format!("; draw with {index} as the transparent index"));
        eprintln!("warning: PCX is saved without transparency{}", remedy.unwrap_or_default());
    }
    Ok(())
}

fn write(
    picture: &Picture,
    format: Format,
    stream: Option<impl Write>,
    path: &Path,
) -> files::Result<()> {
    let Some(mut stream) = stream else { return picture.save_as(path, format) };
    stream.write_all(&picture.encode(format)?)?;
    Ok(stream.flush()?)
}

fn is_same_file(a: &Path, b: &Path) -> bool {
    matches!((a.canonicalize(), b.canonicalize()), (Ok(a), Ok(b)) if a == b)
}

fn samples() -> impl TypedValueParser<Value = Sample> {
    PossibleValuesParser::new([
        PossibleValue::new("corner"),
        PossibleValue::new("centre").alias("center"),
    ])
    .map(|name| if name == "corner" { Sample::Corner } else { Sample::Centre })
}

fn indices(text: &str) -> Result<RangeInclusive<u8>, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    match (first.trim().parse(), last.trim().parse()) {
        (Ok(first), Ok(last)) if first <= last => Ok(first..=last),
        _ => Err("give an index from 0 to 255, or a rising range such as 240-255"),
    }
}
