//! The kind of computer that a run was on. Nothing here names the computer or its user.

use serde::{Deserialize, Serialize};
use sysinfo::{CpuRefreshKind, RefreshKind, System};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Machine {
    pub cpu: String,
    /// The x86 family and model, since virtual machines give many CPUs one name.
    pub model: String,
    /// The bytes of data cache that one core can use, from level 1 up.
    pub caches: Vec<usize>,
    pub threads: usize,
    pub os: String,
    pub arch: String,
}

impl Machine {
    pub fn this() -> Self {
        let system =
            System::new_with_specifics(RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing()));
        let brand = system.cpus().first().map(|cpu| cpu.brand().trim()).filter(|it| !it.is_empty());
        let (model, caches) = model_and_caches();
        Self {
            cpu: brand.unwrap_or(std::env::consts::ARCH).into(),
            model,
            caches,
            threads: std::thread::available_parallelism().map_or(1, Into::into),
            os: std::env::consts::OS.into(),
            arch: std::env::consts::ARCH.into(),
        }
    }

    pub fn name(&self) -> String {
        format!("{} {}", self.cpu, self.model).trim().into()
    }

    /// Its folder under `reports/`.
    pub fn folder(&self) -> String {
        let name = self.name().replace("(R)", "").replace("(TM)", "");
        super::slug(&format!("{name} {}t {}", self.threads, self.os))
    }
}

#[cfg(target_arch = "x86_64")]
fn model_and_caches() -> (String, Vec<usize>) {
    let cpu = raw_cpuid::CpuId::new();
    let model =
        cpu.get_feature_info().map(|it| format!("{:02X}_{:02X}", it.family_id(), it.model_id()));
    let caches = cpu.get_cache_parameters().into_iter().flatten();
    let data = caches.filter(|cache| cache.cache_type() != raw_cpuid::CacheType::Instruction);
    let bytes = data.map(|it| {
        it.sets() * it.associativity() * it.physical_line_partitions() * it.coherency_line_size()
    });
    (model.unwrap_or_default(), bytes.collect())
}

#[cfg(all(not(target_arch = "x86_64"), target_os = "macos"))]
fn model_and_caches() -> (String, Vec<usize>) {
    let mut sysctl = std::process::Command::new("sysctl");
    sysctl.args(["-n", "hw.perflevel0.l1dcachesize", "hw.perflevel0.l2cachesize"]);
    let sizes = crate::workspace::output(&mut sysctl).unwrap_or_default();
    (String::new(), sizes.lines().flat_map(str::parse).collect())
}

#[cfg(not(any(target_arch = "x86_64", target_os = "macos")))]
fn model_and_caches() -> (String, Vec<usize>) {
    let bytes = |index| {
        let folder = format!("/sys/devices/system/cpu/cpu0/cache/index{index}");
        let read = |name| std::fs::read_to_string(format!("{folder}/{name}")).ok();
        let size = read("size").filter(|_| read("type").is_some_and(|it| it != "Instruction\n"))?;
        Some(size.trim().strip_suffix('K')?.parse::<usize>().ok()? << 10)
    };
    (String::new(), (0..5).filter_map(bytes).collect())
}
