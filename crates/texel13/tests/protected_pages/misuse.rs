//! The kernels are safe functions, so a caller may hand them numbers that do not fit together.
//! They may panic then, but reaching a protected page fails the whole run.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Once;

use fastrand::Rng;
use proptest::prelude::ProptestConfig;
use texel13::seam::{Band, Colours, Dda, Slide, Strip, Walk};
use texel13::{Affine, Backend, Frame, Offset, Polar, Texture, View};

use crate::allocator::{Fence, fence};
use crate::vector_backends;

/// Calls a kernel on bands of random sizes. Some calls must be refused and some must run to the
/// end, or the numbers were not near the limit.
fn survives(call: impl Fn(&dyn Backend, Band, &mut Rng)) {
    let refused = attempts(call);
    assert!(refused.contains(&true) && refused.contains(&false));
}

/// Whether each call panicked.
fn attempts(call: impl Fn(&dyn Backend, Band, &mut Rng)) -> Vec<bool> {
    silence_kernel_panics();
    let mut refused = Vec::new();
    for backend in vector_backends() {
        for seed in 0..2 * ProptestConfig::default().cases.max(64) {
            fence(if seed % 2 == 0 { Fence::After } else { Fence::Before });
            let mut random = Rng::with_seed(seed.into());
            let (width, height) = size(&mut random);
            let mut pixels = vec![0; width * height];
            let mut frame = Frame::over(&mut pixels, width, height, width).unwrap();
            let call = AssertUnwindSafe(|| call(&*backend, frame.band(), &mut random));
            refused.push(catch_unwind(call).is_err());
        }
    }
    refused
}

/// Thousands of expected panics would bury a real failure, and their backtraces are slow.
fn silence_kernel_panics() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        std::panic::set_hook(Box::new(|panic| {
            if panic.location().is_some_and(|place| place.file().contains("protected_pages")) {
                eprintln!("{panic}");
            }
        }));
    });
}

fn size(random: &mut Rng) -> (usize, usize) {
    (random.usize(1..200), random.usize(1..40))
}

fn with_view(random: &mut Rng, call: impl FnOnce(View, &mut Rng)) {
    let (width, height) = size(random);
    call(View::new(&vec![255; width * height], width, height, width).unwrap(), random);
}

/// A sound walk of any slope, and now and then with one field out of its range.
fn walk(random: &mut Rng) -> Dda {
    let denominator = random.i64(1..300);
    let step = random.i64(-denominator..3 * denominator) >> random.u32(0..6);
    let mut walk = Dda::new(random.i128(-20..3000), step, denominator);
    let Dda { position, remainder, whole, fraction, denominator } = &mut walk;
    if let Some(field) =
        [position, remainder, whole, fraction, denominator].get_mut(random.usize(0..12))
    {
        let wild = [-1, 0, 255, 1 << 15, 1 << 16, 1 << 31, 1 << 32, 1 << 62, i64::MIN, i64::MAX];
        **field = random.choice(wild).unwrap();
    }
    walk
}

#[test]
fn a_window_outside_the_table() {
    let texels = vec![0; 1 << 16];
    survives(|backend, band, random| {
        let (width, height) = size(random);
        let mut kernel = backend.prepare_remap(&Polar::tunnel(width, height).unwrap().table());
        let offset = Offset { row: random.u8(..), column: random.u8(..) };
        let slide = Slide { texels: texels[..].try_into().unwrap(), edition: 0, offset };
        if random.bool() {
            kernel.start(slide);
        }
        let mut place = |side: usize| match random.u8(0..8) {
            0 => usize::MAX - random.usize(0..200),
            _ => random.usize(0..=side / 2),
        };
        kernel.draw(band, slide, place(width), place(height));
    });
}

#[test]
fn a_walk_made_for_another_texture() {
    survives(|backend, band, random| {
        let [prepared, walked] = [(); 2].map(|()| {
            let mut side =
                || if random.bool() { 1 << random.u32(0..8) } else { random.usize(1..99) };
            Texture::from_fn(side(), side(), |_, _| 0).unwrap()
        });
        let map = Affine::rotozoom(360.0 * random.f64(), 0.2 + 4.0 * random.f64()).unwrap();
        let map = Affine { u: random.i64(..), v: random.i64(..), ..map };
        backend.prepare_affine(&prepared).draw(band, &Walk::new(&map, &walked));
    });
}

#[test]
fn a_stretch_that_leaves_its_source() {
    survives(|backend, band, random| {
        with_view(random, |source, random| {
            backend.stretch(band, source, walk(random), walk(random))
        });
    });
}

#[test]
fn strips_that_leave_their_texels_or_the_band() {
    survives(|backend, band, random| {
        let texels = vec![0; random.usize(0..2 * Strip::SPARE)];
        let sound = Strip { rows: 0..band.height(), walk: Dda::new(0, 2, 3), texels: &[0; 999] };
        let mut strips = vec![sound; if random.bool() { band.width() } else { size(random).0 }];
        let rows = random.usize(0..9)..random.usize(0..band.height() + 9);
        let odd = Strip { rows, walk: walk(random), texels: &texels };
        let first = random.usize(..strips.len());
        strips[first..].iter_mut().take(random.usize(1..70)).for_each(|strip| *strip = odd.clone());
        backend.walls(band, &strips);
    });
}

#[test]
fn passes_over_pictures_of_other_sizes() {
    let table = vec![0; 1 << 16];
    let refused = attempts(|backend, band, random| {
        with_view(random, |first, random| {
            with_view(random, |second, random| match random.usize(0..8) {
                6 => backend.stencil(band, first, second, 0),
                7 => backend.blend(band, first, table[..].try_into().unwrap()),
                bytes_per_pixel => {
                    let colours =
                        Colours { entries: [[0; 4]; 256], planes: [[0; 256]; 4], bytes_per_pixel };
                    backend.expand(band, first, &colours);
                }
            });
        });
    });
    // A pass may just as well stop at the end of the shorter picture.
    assert!(refused.contains(&false));
}
