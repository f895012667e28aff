//! The outside implementations: Rust crates in this process, and the rest in `benches/peers`.

#[cfg(feature = "peers")]
mod crates;

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use texel13_timing::worker::{Offer, Request, Worker};
use texel13_timing::{Entry, Peer, Role};

use crate::Heat;
use crate::catalogue::Workload;

/// The versions are those that `Cargo.toml` pins.
const CRATES: [(&str, &str); 2] = [("fast_image_resize", "6.2.0"), ("pcx", "0.2.5")];

pub struct Peers {
    python: Option<Worker>,
    pub listing: Vec<Peer>,
}

impl Peers {
    /// A peer that cannot start is listed as missing.
    pub fn start(python: &Path) -> Self {
        let listed = |(name, version): (&str, &str)| Peer {
            name: name.into(),
            version: cfg!(feature = "peers").then(|| version.into()),
        };
        let mut listing = CRATES.map(listed).to_vec();
        let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("peers");
        let python = Worker::start(Command::new(python).arg("-B").arg(script))
            .and_then(|mut worker| {
                listing.extend(worker.ask::<Vec<Peer>>(&Request::List)?);
                Ok(worker)
            })
            .inspect_err(|error| {
                eprintln!("warning: the Python peers are missing: {error:#}");
                let name = "Python with NumPy (for OpenCV, IPP, Halide, Pillow, C and others)";
                listing.push(Peer { name: name.into(), version: None });
            });
        Self { python: python.ok(), listing }
    }

    /// Enters the crates into `heat`, and returns the entries that [`time`](Self::time) runs.
    pub fn enter(&mut self, workload: &Workload, heat: &mut Heat) -> Result<Vec<Entry>> {
        #[cfg(feature = "peers")]
        crates::enter(workload, heat)?;
        let Some(python) = &mut self.python else { return Ok(Vec::new()) };
        let (folder, input) = (tempfile::tempdir()?, &heat.input);
        let shape = format!("{} {}", input.texture.width(), input.texture.height());
        let files = [
            ("texture", input.texture.texels()),
            ("texture-size", shape.as_bytes()),
            ("palette", input.palette.0.as_flattened()),
            ("data", &input.data[..]),
            ("ours", &heat.expected[0]),
        ];
        for (name, bytes) in files {
            std::fs::write(folder.path().join(name), bytes)?;
        }
        let (operation, folder) = (workload.name.clone(), Some(folder.path().into()));
        let offers: Vec<Offer> =
            python.ask(&Request::Open { operation, size: input.size, folder })?;
        let entry = |Offer { label, equal, threads, file_bytes }| Entry {
            file_bytes,
            label,
            role: Role::Peer,
            threads,
            equal: Some(equal),
            ..Entry::default()
        };
        Ok(offers.into_iter().map(entry).collect())
    }

    pub fn time(&mut self, contestant: usize, frames: u64) -> Result<f64> {
        let python = self.python.as_mut().context("Python is not running")?;
        python.ask(&Request::Time { contestant, frames })
    }
}
