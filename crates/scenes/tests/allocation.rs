//! Drawing a frame allocates nothing.

use texel13::{BACKENDS, Frame, Simd};
use texel13_scenes::{Options, Scene};

#[test]
fn no_scene_allocates_once_it_has_run_for_a_while() {
    let options = Options { fog: true, layered: true, look_around: true, ..Options::default() };
    let mut frame = Frame::new(320, 200).unwrap();
    for listing in BACKENDS.iter().filter(|listing| listing.name != "rayon") {
        for scene in Scene::ALL {
            let mut animation =
                scene.prepare(&listing.build(Simd::best()).unwrap(), &options).unwrap();
            let mut run =
                || (0..1400).step_by(100).for_each(|k| animation.draw(&mut frame, k).unwrap());
            // Scratch space grows to what the frames need.
            run();
            assert_eq!(
                allocation_counter::measure(run).count_total,
                0,
                "{scene} on {}",
                listing.name
            );
        }
    }
}
