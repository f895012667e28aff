//! The bytes of every scene, which must be the same on every backend, SIMD level and CPU.

use sha2::{Digest, Sha256};
use texel13::{BACKENDS, Backend, Frame, Palette, Texture};
use texel13_scenes::{Options, Scene, art};

fn checksum(
    backend: &dyn Backend,
    scene: Scene,
    options: &Options,
    frames: impl IntoIterator<Item = u64>,
) -> String {
    let mut animation = scene.prepare(backend, options).unwrap();
    let mut frame = Frame::new(options.size.0, options.size.1).unwrap();
    let mut hash = Sha256::new();
    for k in frames {
        animation.draw(&mut frame, k).unwrap();
        hash.update(frame.pixels());
    }
    format!("{:x}", hash.finalize())
}

fn backends() -> impl Iterator<Item = Box<dyn Backend>> {
    BACKENDS.iter().flat_map(|listing| listing.at_every_level())
}

/// These come from the 1999 listing itself, compiled with only its DOS calls replaced.
#[test]
fn the_demo_is_the_1999_program() {
    let texel = |column, row| (7 * row + 13 * column + ((row * column) >> 3)) as u8;
    let picture = Some((Texture::from_fn(256, 256, texel).unwrap(), Palette::grey()));
    let options = Options { picture, switch_at: 100, ..Options::default() };
    let originals = [
        (0..1, "a23a7e2b69e4a3d00b8caaf1eef05e3db3ceebce5633214cd35abb3c9175be56"),
        (99..100, "1322ac073e53153f427658669b8c5de8b9f3fb5b9df2343680fbe1ed62b9e6c1"),
        (100..101, "e2508410b4ec5ffac22a04ae94e49a5f18b78a76baf38886a6702aa196f8e0ba"),
        (0..200, "b889d2cf45bead9b6b2312aa404fd8ea05cb42a0d8e8372245b16dfc23503c01"),
    ];
    for backend in backends() {
        for (frames, expected) in originals.clone() {
            assert_eq!(checksum(&backend, Scene::Demo, &options, frames), expected, "{backend:?}");
        }
    }
}

/// These are our own pictures, pinned by the first 64 bits of their SHA-256. A deliberate change
/// to the art or the geometry changes them.
macro_rules! pinned {
    ($($name:ident: $scene:ident { $($option:ident: $value:expr),* } = $expected:literal;)*) => {$(
        #[test]
        fn $name() {
            let options = Options { $($option: $value,)* ..Options::default() };
            for backend in backends() {
                let frames = [0, 97, 311, 640, 1021, 1 << 40];
                let actual = checksum(&backend, Scene::$scene, &options, frames);
                assert_eq!(&actual[..16], $expected, "{backend:?}");
            }
        }
    )*};
}

pinned! {
    demo: Demo {} = "9a36b13a184a0de6";
    feedback: Feedback {} = "cb7d10d4011920ad";
    tunnel: Tunnel {} = "171961ffa4b84d82";
    tunnel_moved: Tunnel { speed: -1.5, spin: 0.3, centre: Some((-9, 40)), tile: (3, 2) } = "9ff6a801cdd4586f";
    tunnel_layered: Tunnel { fog: true, layered: true, look_around: true } = "dc12e77e033a9316";
    stretch: Stretch {} = "c8d40ee698d4f17b";
    rotozoom: Rotozoom {} = "d8504d1c361f3dca";
    floor: Floor {} = "5420ec12be1b1db7";
    floor_in_fog: Floor { fog: true } = "f24c78dd8bcb0f92";
    walls: Walls {} = "160364d2f80d00bb";
    walls_large: Walls { size: (1001, 563), wall_textures: Some(100) } = "ccd9e113aadcbbcb";
    cube: Cube {} = "63e610b13bc14e50";
    cube_affine_in_fog: Cube { affine: true, fog: true } = "b6e58de6552810bb";
}

#[test]
fn palette() {
    let actual = format!("{:x}", Sha256::digest(art::palette().0.as_flattened()));
    assert_eq!(&actual[..16], "27ce2275c04aa862");
}
