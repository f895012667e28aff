//! Choosing a backend, and `texel13 backends`.

use std::io::{Write, stdout};

use texel13::{BACKENDS, Backend, Kernel, Simd};

use crate::parse;

/// The backend options of the commands that draw.
#[derive(clap::Args)]
#[command(next_help_heading = "Backend")]
pub struct BackendArguments {
    /// Who draws; `texel13 backends` lists them
    #[arg(long, value_name = "NAME", default_value = "auto", value_parser = parse::any_case::<String>)]
    pub backend: String,
    /// The highest SIMD level to use: none, avx2, avx512 or neon [default: the CPU's best]
    #[arg(long, value_name = "LEVEL", default_value_t = Simd::best(), hide_default_value = true)]
    #[arg(value_parser = parse::any_case::<Simd>)]
    pub simd: Simd,
}

impl BackendArguments {
    pub fn build(&self) -> texel13::Result<Box<dyn Backend>> {
        texel13::backend_with(&self.backend, self.simd)
    }
}

#[derive(clap::Args)]
pub struct Arguments {
    /// List them as they are when held to this SIMD level
    #[arg(long, value_name = "LEVEL", default_value_t = Simd::best(), value_parser = parse::any_case::<Simd>)]
    simd: Simd,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    for listing in BACKENDS {
        let backend = listing.build(arguments.simd)?;
        writeln!(stdout(), "{:8} {}; {}", listing.name, listing.technique, resources(&*backend))?;
    }
    Ok(())
}

/// What a backend uses on this CPU, and whose code runs the kernels that it has none for.
fn resources(backend: &dyn Backend) -> String {
    let mut uses = match backend.simd() {
        Simd::None => "no SIMD".to_owned(),
        level => level.to_string(),
    };
    if backend.threads() > 1 {
        uses += &format!(", {} threads", backend.threads());
    }
    let mut authors = vec![backend.name()];
    for author in Kernel::ALL.map(|kernel| backend.author(kernel)) {
        if !authors.contains(&author) {
            authors.push(author);
            let kernels =
                Kernel::ALL.into_iter().filter(|&kernel| backend.author(kernel) == author);
            uses += &format!(
                "; {} by {author}",
                kernels.map(Kernel::name).collect::<Vec<_>>().join(", ")
            );
        }
    }
    uses
}
