//! Times the catalogue and prints a ranked table for each case.
#![forbid(unsafe_code)]

fn main() -> std::process::ExitCode {
    texel13_benches::main_with(&[])
}
