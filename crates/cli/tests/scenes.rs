//! The scene options, `backends` and `play`, through the program itself.

mod common;

use std::process::Command;

use common::{fails, succeeds, texel13};
use texel13::{BACKENDS, Frame, Palette, Scalar, Texture, files};
use texel13_scenes::{Options, Scene};

fn render(arguments: &str) -> Command {
    texel13(&format!("render --format raw -o - {arguments}"))
}

fn drawn(scene: Scene, options: &Options, k: u64) -> Vec<u8> {
    let mut frame = Frame::new(options.size.0, options.size.1).unwrap();
    scene.prepare(&Scalar, options).unwrap().draw(&mut frame, k).unwrap();
    frame.pixels().to_vec()
}

#[test]
fn every_option_reaches_its_scene() {
    let base = Options::default;
    let cases = [
        (Scene::Demo, "--switch-at 4", Options { switch_at: 4, ..base() }),
        (
            Scene::Feedback,
            "--speed -1.5 --spin 0.25",
            Options { speed: -1.5, spin: 0.25, ..base() },
        ),
        (Scene::Feedback, "--centre -5,20", Options { centre: Some((-5, 20)), ..base() }),
        (
            Scene::Tunnel,
            "--tile 4x2 --distance 900",
            Options { tile: (4, 2), distance: 900, ..base() },
        ),
        (
            Scene::Tunnel,
            "--look-around --layered",
            Options { look_around: true, layered: true, ..base() },
        ),
        (Scene::Floor, "--fog --size 50x30", Options { fog: true, size: (50, 30), ..base() }),
        (
            Scene::Rotozoom,
            "--angle -30 --zoom 0.5",
            Options { angle: Some(-30.0), zoom: Some(0.5), ..base() },
        ),
        (Scene::Cube, "--affine", Options { affine: true, ..base() }),
    ];
    for (scene, arguments, options) in cases {
        let frame = succeeds(&mut render(&format!("{scene} --start 9 {arguments}")));
        assert!(frame == drawn(scene, &options, 9), "{scene} {arguments}");
    }
}

#[test]
fn the_demo_is_the_same_on_every_backend() {
    let demo = |name: &str| {
        succeeds(&mut render(&format!("demo --frames 20 --switch-at 10 --backend {name}")))
    };
    let reference = demo("Scalar");
    assert_eq!(reference.len(), 20 * 320 * 200);
    BACKENDS.iter().for_each(|listing| assert!(demo(listing.name) == reference, "{listing:?}"));
}

#[test]
fn a_loop_is_exactly_one_cycle() {
    let frames = succeeds(&mut render("tunnel --size 8x8 --speed 0.5 --spin -2 --loop"));
    assert_eq!(frames.len(), 512 * 8 * 8);
}

#[test]
fn a_texture_keeps_its_indices_and_colours() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("art.pcx");
    let texture = Texture::from_fn(300, 7, |x, y| (x * y) as u8).unwrap();
    let palette = Palette::from_fn(|index| [index, !index, 3]);
    files::save(&path, &texture, &palette).unwrap();
    let options = Options { picture: Some((texture, palette.clone())), ..Options::default() };
    for (scene, dac) in [(Scene::Tunnel, ""), (Scene::Walls, ""), (Scene::Cube, "--dac")] {
        let mut command = texel13(&format!("render {scene} {dac} --format rgb -o - --texture"));
        let palette = if dac.is_empty() { palette.clone() } else { palette.through_dac() };
        let colours =
            drawn(scene, &options, 0).into_iter().flat_map(|index| palette.0[usize::from(index)]);
        assert!(succeeds(command.arg(&path)).into_iter().eq(colours), "{scene}");
    }
}

#[test]
fn a_large_true_colour_texture_is_filtered_for_the_tunnel() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("stripes.png");
    let stripes = Texture::from_fn(1024, 1024, |x, _| 255 * (x % 2) as u8).unwrap();
    let mut png = files::Recording::new(1).true_colour(true).to_file(&path).unwrap();
    png.push(&stripes, &Palette::grey()).and_then(|()| png.finish()).unwrap();
    let grey = succeeds(texel13("render tunnel --format rgb -o - --texture").arg(&path));
    assert!(!grey.is_empty() && grey.iter().all(|level| (112..144).contains(level)));
}

#[test]
fn bad_arguments_name_the_cause() {
    let cases = [
        ("tunel", 2, "tunnel"),
        ("tunnel --size 0x200", 2, "from 1 to 16384"),
        ("tunnel --size 16385x1", 2, "from 1 to 16384"),
        ("tunnel --speed fast", 2, "not a finite number"),
        ("tunnel --spin NaN", 2, "not a finite number"),
        ("tunnel --centre 5", 2, "X,Y"),
        ("tunnel --tile 0x2", 2, "from 1 to 255"),
        ("tunnel --distance 0", 2, "65535"),
        ("tunnel --zoom 2", 2, "it is for: rotozoom"),
        ("floor --loop", 2, "no seamless cycle"),
        ("tunnel --loop --speed 0.123456", 1, "longer than"),
        ("rotozoom --zoom 0", 1, "the zoom is 0"),
        ("tunnel --backend quick", 1, "choose from: scalar"),
        ("tunnel --simd sse9", 2, "choose from: none"),
        ("tunnel --texture no-such-file.pcx", 1, "no-such-file.pcx"),
    ];
    for (arguments, code, words) in cases {
        fails(&mut render(arguments), code, words);
    }
}

#[test]
fn backends_lists_one_line_each_name_first() {
    let text = String::from_utf8(succeeds(&mut texel13("backends --simd NONE"))).unwrap();
    let names = text.lines().map(|line| line.split(' ').next().unwrap());
    assert!(names.eq(BACKENDS.iter().map(|listing| listing.name)), "{text}");
    assert!(text.lines().all(|line| line.contains("no SIMD")), "{text}");
}

#[cfg(target_os = "linux")]
#[test]
fn play_without_a_display_points_to_render() {
    fails(texel13("play").env_remove("DISPLAY"), 1, "texel13 render");
}
