//! The backend × SIMD level × threads side of the catalogue.

use anyhow::{Result, ensure};
use texel13::{BACKENDS, Backend, Simd};
use texel13_timing::Selection;

/// A backend at one SIMD level and thread count.
#[derive(Clone, Debug)]
pub struct Contender {
    /// Such as `shuffle-avx2` or `rayon-packed-t2`.
    pub label: String,
    /// Its name in results: the backend's, or `rayon-packed` for threads around `packed`.
    pub name: String,
    /// The backend.
    pub backend: Box<dyn Backend>,
    /// Whether it is here only to show how threads scale.
    pub for_scaling: bool,
}

impl Contender {
    fn new(name: &str, backend: Box<dyn Backend>, for_scaling: bool) -> Self {
        let mut label = name.to_owned();
        if backend.simd() != Simd::None {
            label += &format!("-{}", backend.simd());
        }
        if backend.name() == "rayon" {
            label += &format!("-t{}", backend.threads());
        }
        Self { label, name: name.into(), backend, for_scaling }
    }
}

/// `scalar`, then each selected backend at each SIMD level that it tells apart, then the `guests`.
pub fn contenders(selection: &Selection, guests: &[&dyn Backend]) -> Result<Vec<Contender>> {
    let top = selection.simd.as_deref().map_or(Ok(Simd::best()), str::parse)?.require()?;
    let ours = BACKENDS.iter().map(|listing| listing.name);
    let names: Vec<_> = ours.chain(guests.iter().map(|guest| guest.name())).collect();
    let picked = selection.pick_backends(&names)?;
    // Without SIMD, a SIMD backend only repeats another's code.
    let mut levels: Vec<_> =
        Simd::available().skip(1).take_while(|&simd| simd != top && top != Simd::None).collect();
    levels.push(top);

    let mut all: Vec<Contender> = Vec::new();
    for listing in BACKENDS.iter().filter(|it| it.name == "scalar" || picked.contains(&it.name)) {
        #[cfg(feature = "rayon")]
        if listing.name == "rayon" {
            all.extend(thread_ladder("rayon", &texel13::Auto::with_simd(top)?)?);
            #[cfg(feature = "packed")]
            all.extend(thread_ladder("rayon-packed", &texel13::Packed)?);
        }
        for &simd in &levels {
            let contender = Contender::new(listing.name, listing.build(simd)?, false);
            all.retain(|other| other.label != contender.label);
            all.push(contender);
        }
    }
    for guest in guests {
        let name = guest.name();
        ensure!(names.iter().filter(|&&it| it == name).count() == 1, "`{name}` names two backends");
        all.push(Contender::new(name, texel13::seam::clone_box(*guest), false));
    }
    Ok(all)
}

/// The [`contenders`] for counting instructions. `rayon` cuts every frame into bands and draws
/// them all on the calling thread, because an idle worker's spinning never counts the same twice.
#[cfg(feature = "rayon")]
pub fn countable_contenders() -> Result<Vec<Contender>> {
    let mut all = contenders(&Selection::default(), &[])?;
    all.retain(|contender| !contender.for_scaling);
    for contender in all.iter_mut().filter(|contender| contender.name == "rayon") {
        let banded = texel13::Rayon::new(contender.backend.base()).with_pixels_per_thread(0);
        *contender = Contender::new("rayon", Box::new(banded.with_threads(1)?), false);
    }
    Ok(all)
}

/// `rayon` around `inner` on 1, 2, 4 … and all threads.
#[cfg(feature = "rayon")]
fn thread_ladder(name: &str, inner: &dyn Backend) -> Result<Vec<Contender>> {
    let all = texel13::Rayon::new(inner);
    let fewer = (0..).map(|power| 1 << power).take_while(|&threads| threads < all.threads());
    let mut ladder = fewer.map(|n| all.clone().with_threads(n)).collect::<Result<Vec<_>, _>>()?;
    ladder.push(all);
    Ok(ladder.into_iter().map(|rayon| Contender::new(name, Box::new(rayon), true)).collect())
}
