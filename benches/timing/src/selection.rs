//! What a command line picks from the catalogue.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};
use wildmatch::WildMatch;

/// A frame's width and height.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Size(pub usize, pub usize);

impl Size {
    /// Pairs of an awkward size and the round one nearest to it.
    pub const ODD_AND_ROUND: [[Self; 2]; 3] = [
        [Self(333, 217), Self(320, 200)],
        [Self(1366, 768), Self(1280, 720)],
        [Self(1080, 1920), Self(1920, 1080)],
    ];

    /// The number of pixels.
    pub fn pixels(self) -> usize {
        self.0 * self.1
    }
}

impl FromStr for Size {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let side = |text: &str| text.parse().ok().filter(|side| (1..=16_384).contains(side));
        let size = text.split_once(['x', 'X', '×']).and_then(|(w, h)| side(w).zip(side(h)));
        size.map(|(w, h)| Self(w, h)).ok_or("a size is like 320x200, with sides from 1 to 16384")
    }
}

impl fmt::Display for Size {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}x{}", self.0, self.1)
    }
}

/// How much a run covers. Each level includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Effort {
    /// The main cases, in few rounds.
    Quick,
    /// The default.
    Full,
    /// Also the cases that take minutes.
    Long,
}

/// The filters of a run.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct Selection {
    /// Only these operations; `*` matches anything, as in 'affine-*'
    #[arg(short = 'w', long = "operation", value_name = "NAME", value_delimiter = ',')]
    pub operations: Vec<String>,
    /// Only these backends, beside scalar
    #[arg(short, long = "backend", value_name = "NAME", value_delimiter = ',')]
    pub backends: Vec<String>,
    /// These frame sizes, in place of each operation's own
    #[arg(short, long = "size", value_name = "WxH", value_delimiter = ',')]
    pub sizes: Vec<Size>,
    /// Use no SIMD level above this: none, avx2, avx512 or neon
    #[arg(long, value_name = "LEVEL")]
    pub simd: Option<String>,
    /// Draw your own picture in place of noise
    #[arg(long, value_name = "FILE")]
    pub texture: Option<PathBuf>,
    /// Fewer cases and rounds
    #[arg(long)]
    pub quick: bool,
    /// Add odd sizes and textures, the sweep of angles and zooms, and encoding at 1280x720
    #[arg(long, conflicts_with = "quick")]
    pub long: bool,
}

impl Selection {
    /// The effort that the flags ask for.
    pub fn effort(&self) -> Effort {
        match (self.quick, self.long) {
            (true, _) => Effort::Quick,
            (_, true) => Effort::Long,
            _ => Effort::Full,
        }
    }

    /// Whether nothing is left out or replaced.
    pub fn is_standard(&self) -> bool {
        let filters = self.operations.len() + self.backends.len() + self.sizes.len();
        filters == 0 && self.simd.is_none() && self.texture.is_none()
    }

    /// The operations asked for, among those that exist.
    pub fn pick_operations<'a>(&self, names: &[&'a str]) -> Result<Vec<&'a str>> {
        pick("operation", &self.operations, names)
    }

    /// The backends asked for, among those that exist.
    pub fn pick_backends<'a>(&self, names: &[&'a str]) -> Result<Vec<&'a str>> {
        pick("backend", &self.backends, names)
    }

    /// The arguments that give another program this selection.
    pub fn to_args(&self) -> Vec<std::ffi::OsString> {
        let mut args: Vec<String> = Vec::new();
        args.extend(self.operations.iter().map(|name| format!("--operation={name}")));
        args.extend(self.backends.iter().map(|name| format!("--backend={name}")));
        args.extend(self.sizes.iter().map(|size| format!("--size={size}")));
        args.extend(self.simd.iter().map(|level| format!("--simd={level}")));
        args.extend(self.quick.then(|| "--quick".into()));
        args.extend(self.long.then(|| "--long".into()));
        let texture = self.texture.iter().flat_map(|path| ["--texture".into(), path.into()]);
        args.into_iter().map(Into::into).chain(texture).collect()
    }
}

/// The `names` that match a pattern, or all if there are no patterns.
fn pick<'a>(what: &str, patterns: &[String], names: &[&'a str]) -> Result<Vec<&'a str>> {
    let matches = |pattern: &String, name: &str| WildMatch::new(pattern).matches(name);
    for pattern in patterns {
        if !names.iter().any(|name| matches(pattern, name)) {
            bail!("no {what} matches `{pattern}`; choose from: {}", names.join(", "));
        }
    }
    let wanted = |name: &&str| patterns.is_empty() || patterns.iter().any(|p| matches(p, name));
    Ok(names.iter().copied().filter(wanted).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_that_matches_nothing_names_the_choices() {
        let names = ["tunnel", "tunnel-fog", "walls"];
        let picked = |pattern: &str| pick("operation", &[pattern.into()], &names);
        assert_eq!(picked("tunnel").unwrap(), ["tunnel"]);
        assert_eq!(picked("tunnel*").unwrap(), ["tunnel", "tunnel-fog"]);
        assert!(picked("wall").unwrap_err().to_string().ends_with("tunnel, tunnel-fog, walls"));
    }

    #[test]
    fn sizes_are_checked() {
        assert_eq!("333x77".parse(), Ok(Size(333, 77)));
        for text in ["0x5", "16385x1", "320", "-1x4", "axb"] {
            assert!(text.parse::<Size>().is_err(), "{text}");
        }
    }
}
