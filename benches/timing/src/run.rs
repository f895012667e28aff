//! What a run measured. `docs/results-format.md` describes the stored form: a new field needs a
//! default, so that older results still open.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{Effort, Estimate, Size, Verdict};

/// One run of the measuring program.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Run {
    /// What built the program.
    pub toolchain: Toolchain,
    /// The highest SIMD level used.
    pub simd: String,
    /// How much was measured.
    pub effort: Effort,
    /// Whether the reader's own picture replaced the noise texture.
    pub own_texture: bool,
    /// The outside implementations that were asked for.
    pub peers: Vec<Peer>,
    /// How each backend draws, in a line.
    pub techniques: BTreeMap<String, String>,
    /// The measurements.
    pub cases: Vec<Case>,
}

/// A compiler and its settings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Toolchain {
    /// The output of `rustc -V`.
    pub compiler: String,
    /// The target triple.
    pub target: String,
    /// The optimisation level and `RUSTFLAGS`, without paths.
    pub flags: String,
}

/// An outside implementation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Peer {
    /// Its name.
    pub name: String,
    /// Its version, or `None` if it is missing.
    pub version: Option<String>,
}

/// One operation at one size: entries that took turns in the same rounds.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Case {
    /// The workload's name.
    pub operation: String,
    /// What it does, in a line.
    pub about: String,
    /// What was timed.
    pub kind: Kind,
    /// The frame's size.
    pub size: Size,
    /// The pixels in one timed call.
    pub pixels: u64,
    /// Everything that was timed.
    pub entries: Vec<Entry>,
}

/// Which part of a workload is timed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// Drawing a frame, on every backend.
    Draw,
    /// Setting up the operation whose name lacks `-setup`. The bytes are checked by drawing.
    SetUp,
    /// Reading or writing a file, in which no backend has a part. It must give back its texture.
    File,
}

/// Why an entry is in its case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// A backend, or our own file code.
    #[default]
    Backend,
    /// An outside implementation.
    Peer,
    /// `memcpy` or `memset` of the output's size.
    Floor,
    /// A second copy of the backend with the same label, whose difference from it is noise.
    Twin,
    /// The backend with the same label, drawing the plain operation that this case adds to.
    Plain,
}

/// One contestant's times.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Entry {
    /// Such as `shuffle-avx2`. With the role, it is unique in the case.
    pub label: String,
    /// Why it is here.
    pub role: Role,
    /// The backend's name.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub backend: String,
    /// The backend's SIMD level.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub simd: String,
    /// The backend whose kernel ran.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub author: String,
    /// The most threads that it may use.
    pub threads: usize,
    /// Nanoseconds per call.
    pub ns: Estimate,
    /// Nanoseconds per call in each round.
    pub samples_ns: Vec<f64>,
    /// For a peer, the share of its pixels that equal ours.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub equal: Option<f64>,
    /// For an encoder, the length of its file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file_bytes: Option<usize>,
    /// For a backend, its use of the heap.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub memory: Option<Memory>,
}

/// Use of the heap, beside the frame itself.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Memory {
    /// The most bytes held at once while setting up and drawing the first frame.
    pub peak: usize,
    /// The most bytes that later frames added.
    pub per_frame: usize,
}

impl Entry {
    /// Its time as a multiple of `other`'s.
    pub fn against(&self, other: &Self) -> Estimate {
        Estimate::ratio(&self.samples_ns, &other.samples_ns)
    }

    /// Whether it is `rayon` around some backend, on however many threads.
    pub fn is_threaded(&self) -> bool {
        self.backend.starts_with("rayon")
    }
}

impl Case {
    /// Such as `tunnel/320x200`.
    pub fn id(&self) -> String {
        format!("{}/{}", self.operation, self.size)
    }

    /// The entries with one role.
    pub fn with_role(&self, role: Role) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(move |entry| entry.role == role)
    }

    /// The entry with this role and label.
    pub fn entry(&self, role: Role, label: &str) -> Option<&Entry> {
        self.with_role(role).find(|entry| entry.label == label)
    }

    /// A backend at the highest SIMD level and thread count that was timed.
    pub fn backend(&self, name: &str) -> Option<&Entry> {
        self.with_role(Role::Backend).filter(|entry| entry.backend == name).last()
    }

    /// The fastest outside implementation.
    pub fn best_peer(&self) -> Option<&Entry> {
        self.with_role(Role::Peer).min_by(|a, b| a.ns.median.total_cmp(&b.ns.median))
    }

    /// The fastest of the backends that `auto` chooses among, at no SIMD level above its own.
    pub fn best_rival(&self, auto: &Entry) -> Option<&Entry> {
        let top = self.backend("auto").is_some_and(|top| top.label == auto.label);
        let rivals = self.with_role(Role::Backend).filter(|entry| {
            let allowed = top || entry.simd == auto.simd || entry.simd == "none";
            allowed && entry.backend != "auto" && !entry.is_threaded()
        });
        rivals.min_by(|a, b| a.ns.median.total_cmp(&b.ns.median))
    }

    /// The single-threaded backend that does a threaded entry's drawing.
    pub fn wrapped_by(&self, threaded: &Entry) -> Option<&Entry> {
        let inner = threaded.backend.strip_prefix("rayon")?.strip_prefix('-').unwrap_or("auto");
        self.with_role(Role::Backend).find(|it| it.backend == inner && it.simd == threaded.simd)
    }

    /// The backends and peers, fastest first.
    pub fn ranked(&self) -> Vec<&Entry> {
        let mut entries: Vec<_> =
            self.with_role(Role::Backend).chain(self.with_role(Role::Peer)).collect();
        entries.sort_by(|a, b| a.ns.median.total_cmp(&b.ns.median));
        entries
    }

    /// How far a backend and its own twin came out apart, as a fraction.
    pub fn noise(&self) -> Option<f64> {
        let twin = self.with_role(Role::Twin).next()?;
        let ratio = twin.against(self.entry(Role::Backend, &twin.label)?).median;
        Some(ratio.max(1.0 / ratio) - 1.0)
    }

    /// Judges `entry` against `other`, given the run's noise floor.
    pub fn verdict(&self, entry: &Entry, other: &Entry, noise_floor: f64) -> Verdict {
        entry.against(other).verdict(noise_floor.max(self.noise().unwrap_or(0.0)))
    }
}

impl Run {
    /// The noise that nine cases in ten stay under.
    pub fn noise_floor(&self) -> f64 {
        let mut noise: Vec<_> = self.cases.iter().filter_map(Case::noise).collect();
        noise.sort_by(f64::total_cmp);
        noise.get(noise.len() * 9 / 10).copied().unwrap_or(0.0)
    }

    /// The case with this operation and size.
    pub fn case(&self, operation: &str, size: Size) -> Option<&Case> {
        self.cases.iter().find(|case| case.operation == operation && case.size == size)
    }
}

/// The instructions that one backend takes for one call of a workload, under valgrind.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Count {
    /// The workload's name.
    pub operation: String,
    /// The frame's size.
    pub size: Size,
    /// The backend, as in [`Entry::label`].
    pub label: String,
    /// The pixels in the call.
    pub pixels: u64,
    /// The instructions, on all threads.
    pub instructions: u64,
}

impl Count {
    /// Such as `tunnel/320x200/packed`.
    pub fn id(&self) -> String {
        format!("{}/{}/{}", self.operation, self.size, self.label)
    }
}
