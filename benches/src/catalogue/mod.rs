//! The operation × size side of the catalogue. Each file lists one family of workloads.

mod affine;
mod files;
mod input;
mod remap;
mod stretch;
mod walls;
mod workload;

use std::sync::{Arc, LazyLock};

use anyhow::{Context, Result};
use texel13_timing::{Effort, Selection, Size};

pub use input::{Art, Input, Source};
pub use workload::Workload;

/// Mode 13h.
pub const VGA: Size = Size(320, 200);
/// 720p.
pub const HD: Size = Size(1280, 720);
/// 1080p.
pub const FULL_HD: Size = Size(1920, 1080);
/// 4K.
pub const UHD: Size = Size(3840, 2160);

/// Every workload, in the order of the report.
pub static WORKLOADS: LazyLock<Vec<Arc<Workload>>> = LazyLock::new(|| {
    let families = [
        remap::workloads,
        stretch::workloads,
        affine::workloads,
        walls::workloads,
        files::workloads,
    ];
    families.into_iter().flat_map(|family| family()).map(Arc::new).collect()
});

/// The workload with this name.
pub fn find(name: &str) -> Result<Arc<Workload>> {
    let found = WORKLOADS.iter().find(|workload| workload.name == name);
    found.cloned().with_context(|| format!("there is no operation `{name}`"))
}

/// The workloads and sizes that `selection` asks for. An operation that is asked for by name runs
/// even if the effort alone would leave it out.
pub fn select(selection: &Selection) -> Result<Vec<(Arc<Workload>, Size)>> {
    let names: Vec<_> = WORKLOADS.iter().map(|workload| workload.name.as_str()).collect();
    let mut cases = Vec::new();
    for name in selection.pick_operations(&names)? {
        let workload = find(name)?;
        let least = workload.sizes.iter().map(|&(_, effort)| effort).min().unwrap_or(Effort::Long);
        if least > selection.effort() && selection.operations.is_empty() {
            continue;
        }
        let mut sizes = selection.sizes.clone();
        if sizes.is_empty() {
            let within = workload.sizes.iter().filter(|it| it.1 <= selection.effort().max(least));
            sizes.extend(within.map(|&(size, _)| size));
        }
        sizes.sort_by_key(|&size| (size.pixels(), size));
        sizes.dedup();
        cases.extend(sizes.into_iter().map(|size| (workload.clone(), size)));
    }
    Ok(cases)
}
