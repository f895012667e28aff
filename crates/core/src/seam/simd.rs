use std::fmt;
use std::str::FromStr;

use crate::{Error, Result};

/// A level of vector instructions.
///
/// ```
/// # use texel13_core::Simd;
/// assert_eq!("none".parse::<Simd>()?.name(), "none");
/// assert_eq!(Simd::available().next(), Some(Simd::None));
/// # Ok::<(), texel13_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Simd {
    /// No hand-written vector code.
    None,
    /// x86-64 with AVX2, BMI and FMA.
    Avx2,
    /// x86-64 with AVX-512 F, BW, DQ and VL. A backend that also needs VBMI uses AVX2 without it.
    Avx512,
    /// 64-bit Arm.
    Neon,
}

impl Simd {
    const ALL: [Self; 4] = [Self::None, Self::Avx2, Self::Avx512, Self::Neon];

    /// The levels that this CPU has, lowest first.
    pub fn available() -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(|level| level.is_available())
    }

    /// The highest level that this CPU has.
    pub fn best() -> Self {
        Self::available().last().unwrap_or(Self::None)
    }

    /// This level, or an error that lists the levels of this CPU.
    pub fn require(self) -> Result<Self> {
        if self.is_available() { Ok(self) } else { Err(unavailable(self.name())) }
    }

    /// The name on the command line and in reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
            Self::Neon => "neon",
        }
    }

    fn is_available(self) -> bool {
        #[cfg(target_arch = "x86_64")]
        macro_rules! has {
            ($($feature:tt),*) => { $(std::arch::is_x86_feature_detected!($feature))&&* };
        }
        match self {
            Self::None => true,
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => has!("avx2", "bmi1", "bmi2", "fma", "lzcnt"),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => {
                Self::Avx2.is_available() && has!("avx512f", "avx512bw", "avx512dq", "avx512vl")
            }
            #[cfg(target_arch = "aarch64")]
            Self::Neon => std::arch::is_aarch64_feature_detected!("neon"),
            _ => false,
        }
    }
}

fn unavailable(name: &str) -> Error {
    let choices = Simd::available().map(Simd::name).collect();
    Error::Choice { what: "on this CPU, SIMD level", name: name.into(), choices }
}

impl FromStr for Simd {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Self::ALL.into_iter().find(|level| level.name() == name).ok_or_else(|| unavailable(name))
    }
}

impl fmt::Display for Simd {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self.name())
    }
}
