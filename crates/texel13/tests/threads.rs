//! Backends shared between threads, and called from inside a user's own rayon pool.
#![forbid(unsafe_code)]

mod common;

use std::collections::HashSet;
use std::sync::{Condvar, Mutex};
use std::thread;
use std::time::Duration;

use rayon::ThreadPoolBuilder;
use rayon::prelude::*;
use texel13::*;

/// Prepared drawers, for many threads to use at once.
struct Studio {
    backend: Box<dyn Backend>,
    mapper: Mapper,
    walls: Walls,
    expander: Expander,
    tunnel: Mutex<Vec<Remap>>,
    light: LightTable,
}

impl Studio {
    fn new(backend: Box<dyn Backend>) -> Self {
        let texture = Texture::from_fn(64, 48, |x, y| (x * y + x) as u8).unwrap();
        let table = Polar::tunnel(150, 90).unwrap().table();
        Self {
            mapper: Mapper::new(&backend, &texture),
            walls: Walls::new(&backend, std::slice::from_ref(&texture)),
            expander: Expander::new(&backend, &Palette::grey(), PixelFormat::Rgb),
            tunnel: Mutex::new(
                (0..FRAMES).map(|_| Remap::new(&backend, &table, &texture)).collect(),
            ),
            light: LightTable::new(&Palette::grey(), 4, [0; 3]).unwrap(),
            backend,
        }
    }

    /// Layers every operation, in a style that needs each thread's scratch buffers.
    fn draw(&self, k: usize) -> Result<Vec<u8>> {
        let (mut frame, style) =
            (Frame::new(150, 90)?, Style::new().transparent(0).fog(&self.light, 300.0));
        let mut tunnel = self.tunnel.lock().unwrap().pop().unwrap();
        tunnel.draw(frame.styled(style), Offset::new(k as i64, 3))?;
        let texture = self.mapper.texture();
        self.mapper
            .draw(frame.styled(style), &Sprite::centred(texture, (99.0, 45.0), k as f64, 1.5)?)?;
        Stretch::to(Rect::new(0, 9, 40, 70)).draw(&self.backend, frame.styled(style), texture)?;
        let column =
            |u| Column { u, top: k as i32, height: 9 + u as u32, depth: 200.0, texture: 0 };
        self.walls.draw(frame.styled(style), 20, &(0..64).map(column).collect::<Vec<_>>())?;
        let mut colours = vec![0; 3 * 150 * 90];
        self.expander.to_bytes(&frame, &mut colours, 3 * 150)?;
        Ok(colours)
    }
}

const FRAMES: usize = 12;

/// Checks that `film` makes the same frames with every backend as `scalar` does on one thread.
fn assert_same_film(film: impl Fn(&Studio) -> Vec<Result<Vec<u8>>>) {
    let reference = Studio::new(Box::new(Scalar));
    let expected: Vec<_> = (0..FRAMES).map(|k| reference.draw(k).unwrap()).map(Ok).collect();
    let in_bands = Rayon::new(&Auto::new()).with_pixels_per_thread(0);
    let own_pool = in_bands.clone().with_threads(3).unwrap();
    for backend in [common::every_backend(), vec![Box::new(in_bands), Box::new(own_pool)]].concat()
    {
        let studio = Studio::new(backend);
        assert!(film(&studio) == expected, "{:?}", studio.backend);
    }
}

#[test]
fn drawers_are_shared_between_threads() {
    assert_same_film(|studio| {
        thread::scope(|scope| {
            let threads: Vec<_> =
                (0..FRAMES).map(|k| scope.spawn(move || studio.draw(k))).collect();
            threads.into_iter().map(|thread| thread.join().unwrap()).collect()
        })
    });
}

#[test]
fn drawers_work_inside_a_users_pool() {
    for threads in [1, 4] {
        let pool = ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        assert_same_film(|studio| {
            pool.install(|| (0..FRAMES).into_par_iter().map(|k| studio.draw(k)).collect())
        });
    }
}

#[test]
fn rayon_takes_the_size_of_a_users_pool() {
    let pool = ThreadPoolBuilder::new().num_threads(5).build().unwrap();
    assert_eq!(pool.install(|| Rayon::new(&Scalar).threads()), 5);
}

#[test]
fn four_rows_stretch_to_40_on_any_number_of_threads() -> Result<()> {
    for threads in [1, 3, 7] {
        let backend = Rayon::new(&Auto::new()).with_pixels_per_thread(0).with_threads(threads)?;
        let mut frame = Frame::new(1, 40)?;
        Stretch::to(frame.bounds()).draw(
            &backend,
            &mut frame,
            &Texture::new(1, 4, [0, 1, 2, 3])?,
        )?;
        assert_eq!(frame.pixels(), Vec::from_iter((0..40).map(|y| y / 10)));
    }
    Ok(())
}

#[test]
fn a_small_frame_stays_whole_on_the_callers_thread() -> Result<()> {
    let calls = Mutex::new(Vec::new());
    Rayon::new(&Scalar).with_threads(3)?.split(
        Kernel::Remap,
        mode13h::frame().band(),
        &|top, band| {
            calls.lock().unwrap().push((thread::current().id(), top, band.height()));
        },
    );
    assert_eq!(calls.into_inner().unwrap(), [(thread::current().id(), 0, 200)]);
    Ok(())
}

#[test]
fn a_frame_is_drawn_by_all_threads_at_once() -> Result<()> {
    let (arrived, signal) = (Mutex::new(HashSet::new()), Condvar::new());
    // More than rayon's global pool could give.
    let count = rayon::current_num_threads() + 3;
    let backend = Rayon::new(&Scalar).with_threads(count)?.with_pixels_per_thread(64);
    backend.split(Kernel::Remap, Frame::new(16, 4 * count)?.band(), &|_, _| {
        let mut threads = arrived.lock().unwrap();
        threads.insert(thread::current().id());
        signal.notify_all();
        let patience = Duration::from_secs(60);
        let waited = signal.wait_timeout_while(threads, patience, |threads| threads.len() < count);
        assert!(!waited.unwrap().1.timed_out());
    });
    Ok(())
}

fn bands(backend: &Rayon, kernel: Kernel, (width, height): (usize, usize)) -> usize {
    let count = Mutex::new(0);
    let mut frame = Frame::new(width, height).unwrap();
    backend.split(kernel, frame.band(), &|_, _| *count.lock().unwrap() += 1);
    count.into_inner().unwrap()
}

#[test]
fn a_frame_gets_as_many_bands_as_repay_a_thread() -> Result<()> {
    let plain = Rayon::new(&Packed).with_threads(4)?;
    let sizes = [(1024, 511), (1024, 512), (1024, 768), (4096, 2048)];
    assert_eq!(sizes.map(|size| bands(&plain, Kernel::Remap, size)), [1, 2, 3, 4]);
    assert_eq!(bands(&plain.clone().with_threads(2)?, Kernel::Remap, (4096, 2048)), 2);
    assert_eq!(bands(&plain.with_pixels_per_thread(0), Kernel::Remap, (1, 16)), 4);

    let vector = Rayon::new(&Shuffle::new()).with_threads(4)?;
    let counts = [Kernel::Remap, Kernel::Affine].map(|kernel| bands(&vector, kernel, (1920, 1080)));
    assert_eq!(counts, if vector.simd() == Simd::None { [4, 4] } else { [1, 2] });
    Ok(())
}
