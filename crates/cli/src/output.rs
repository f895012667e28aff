//! The output options that `render` and `convert` share.

use std::io::{self, ErrorKind, IsTerminal, StdoutLock};
use std::path::Path;

use texel13::files::{Error, Format};
use texel13::{MAX_SIDE, mode13h};

use crate::{Usage, parse};

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct OutputArguments {
    /// raw (indices), rgb and rgba have no header [default: the file's extension]
    #[arg(long, ignore_case = true, value_parser = parse::one_of::<Format>(Format::ALL.map(Format::name)))]
    format: Option<Format>,
    /// Enlarge each pixel to N by N
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..))]
    scale: u16,
    /// Make pixels a fifth taller, as mode 13h shows them: 320x200 becomes 4:3
    #[arg(long)]
    aspect: bool,
}

impl OutputArguments {
    pub fn format(&self, path: &Path) -> Result<Format, Usage> {
        let format = self.format.map_or_else(|| Format::of_path(path), Ok);
        format.map_err(|error| Usage(format!("{error} (as the extension, or with --format)")))
    }

    /// What `--scale` and `--aspect` make of a size, if they change it.
    pub fn enlarged(&self, size: (usize, usize)) -> Result<Option<(usize, usize)>, Usage> {
        let (across, down) = if self.aspect { mode13h::PIXEL_ASPECT } else { (1, 1) };
        let scale = usize::from(self.scale);
        let (width, height) = (size.0 * scale, (size.1 * scale * down + across / 2) / across);
        if (width, height) == size {
            Ok(None)
        } else if width.max(height) > MAX_SIDE {
            Err(Usage(format!("enlarged, the size is {width}x{height}; a side may be {MAX_SIDE}")))
        } else {
            Ok(Some((width, height)))
        }
    }
}

/// Standard output, if `path` is `-`.
pub fn standard_output(path: &Path) -> Result<Option<StdoutLock<'static>>, Usage> {
    match path.to_str() {
        Some("-") if io::stdout().is_terminal() => {
            Err(Usage("standard output is a terminal: pipe it, or name a file".into()))
        }
        Some("-") => Ok(Some(io::stdout().lock())),
        _ => Ok(None),
    }
}

/// An error of writing to `path`, in the form that gives it the right exit code.
pub fn explain(error: Error, path: &Path) -> anyhow::Error {
    let error =
        error.in_file(if path == Path::new("-") { "standard output".as_ref() } else { path });
    match error.cause() {
        Error::Io(cause) if cause.kind() == ErrorKind::BrokenPipe => {
            io::Error::from(ErrorKind::BrokenPipe).into()
        }
        Error::SeveralInPcx(_) | Error::Rate(_) | Error::GifRate(_) | Error::FrameCount(_) => {
            Usage(error.to_string()).into()
        }
        _ => error.into(),
    }
}
