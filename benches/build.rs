//! Records what really compiles the benchmarks, wherever its flags were set.

use std::env::var;
use std::error::Error;
use std::process::Command;

fn main() -> Result<(), Box<dyn Error>> {
    let compiler = String::from_utf8(Command::new(var("RUSTC")?).arg("-V").output()?.stdout)?;
    let (level, flags) = (var("OPT_LEVEL")?, var("CARGO_ENCODED_RUSTFLAGS")?);
    // Reports get published, and a path can hold a user's name.
    let public = |flag| if str::contains(flag, ['/', '\\']) { "(path)" } else { flag };
    let flags: Vec<_> = flags.split('\x1f').map(public).collect();
    println!("cargo::rustc-env=BUILD_COMPILER={}", compiler.trim());
    println!("cargo::rustc-env=BUILD_TARGET={}", var("TARGET")?);
    println!("cargo::rustc-env=BUILD_FLAGS=-Copt-level={level} {}", flags.join(" "));
    println!("cargo::rerun-if-changed=build.rs");
    Ok(())
}
