//! `convert`, and what `render` writes, through the program itself.

mod common;

use std::fs::{self, File};
use std::io::Read;
use std::process::{Command, Stdio};

use common::{fails, succeeds, texel13};
use tempfile::TempDir;
use texel13::files::{self, Picture, Recording};
use texel13::{Palette, Texture, pcx};

/// A folder to run the program in.
struct Folder(TempDir);

impl Folder {
    /// `art.pcx` is the indices 0 to 4 in reds, `rgb.pcx` the same in true colour, and `sprite.png`
    /// the same with 1 transparent.
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        let (art, reds) = (Texture::new(5, 1, [0, 1, 2, 3, 4]).unwrap(), reds());
        fs::write(folder.path("art.pcx"), pcx::encode(&art, &reds).unwrap()).unwrap();
        fs::write(folder.path("rgb.pcx"), pcx::encode_rgb(5, 1, &reds.0[..5]).unwrap()).unwrap();
        let mut sprite =
            Recording::new(1).transparent(1).to_file(folder.path("sprite.png")).unwrap();
        sprite.push(&art, &reds).and_then(|()| sprite.finish()).unwrap();
        folder
    }

    fn path(&self, name: &str) -> std::path::PathBuf {
        self.0.path().join(name)
    }

    fn run(&self, arguments: &str) -> Command {
        let mut command = texel13(arguments);
        command.current_dir(&self.0);
        command
    }

    fn output(&self, arguments: &str) -> Vec<u8> {
        succeeds(&mut self.run(arguments))
    }

    fn load(&self, name: &str) -> Picture {
        files::load(self.path(name)).unwrap()
    }

    fn count(&self) -> usize {
        fs::read_dir(&self.0).unwrap().count()
    }
}

fn reds() -> Palette {
    Palette::from_fn(|index| [index.wrapping_mul(50), 0, 0])
}

#[test]
fn convert_keeps_indices_true_colour_and_transparency() {
    let folder = Folder::new();
    for (input, output) in
        [("art.pcx", "a.GIF"), ("art.pcx", "a.png"), ("rgb.pcx", "b.png"), ("sprite.png", "c.gif")]
    {
        folder.output(&format!("convert {input} {output}"));
        assert_eq!(folder.load(output), folder.load(input), "{output}");
    }
    fails(&mut folder.run("convert sprite.png d.pcx"), 0, "draw with 1 as the transparent index");
}

#[test]
fn convert_resizes() {
    let folder = Folder::new();
    for (options, expected) in [
        ("--size 3x1", vec![0, 1, 3]),
        ("--size 3x1 --sample centre", vec![0, 2, 4]),
        ("--size 2x1 --scale 2", [0, 0, 2, 2].repeat(2)),
        ("--size 2x5 --aspect", [0, 2].repeat(6)),
    ] {
        assert_eq!(folder.output(&format!("convert art.pcx - --format raw {options}")), expected);
    }
}

#[test]
fn convert_maps_onto_a_palette() {
    let folder = Folder::new();
    let coarse =
        Palette::from_fn(|index| [[200, 0, 0], [90, 0, 0], [0; 3]][usize::from(index % 3)]);
    files::save(folder.path("game.gif"), &Texture::new(1, 1, [0]).unwrap(), &coarse).unwrap();
    for (arguments, expected) in [
        ("art.pcx out.pcx --palette game.gif", [2, 1, 1, 0, 0]),
        ("rgb.pcx out.pcx --palette game.gif --reserve 0,2-4", [5, 1, 1, 6, 6]),
    ] {
        folder.output(&format!("convert {arguments}"));
        let mapped = folder.load("out.pcx").indexed();
        assert_eq!((mapped.indices(), mapped.palette()), (&expected[..], &coarse));
    }
}

#[test]
fn convert_works_in_a_pipe_and_in_place() {
    let folder = Folder::new();
    let (before, input) = (folder.load("art.pcx"), File::open(folder.path("art.pcx")).unwrap());
    let piped = succeeds(folder.run("convert - - --format png").stdin(input));
    assert_eq!(Picture::from_bytes(&piped).unwrap(), before);
    folder.output("convert art.pcx art.pcx");
    assert_eq!((folder.load("art.pcx"), folder.count()), (before, 3));
}

#[test]
fn an_error_names_file_and_cause_and_changes_nothing() {
    let folder = Folder::new();
    folder.output("render tunnel --size 8x8 --frames 2 -o film.gif");
    let before = ["art.pcx", "film.gif"].map(|name| fs::read(folder.path(name)).unwrap());
    fs::write(folder.path("cut.pcx"), &before[0][..200]).unwrap();
    for (arguments, code, words) in [
        ("convert cut.pcx art.pcx", 1, "cut.pcx: the palette is cut short"),
        ("convert absent.png art.pcx", 1, "absent.png: "),
        ("convert - art.pcx", 1, "standard input: the file is empty"),
        ("convert art.pcx absent/out.png", 1, "absent/out.png: "),
        ("convert art.pcx art.pcx --palette rgb.pcx", 1, "rgb.pcx: the picture has no palette"),
        ("convert rgb.pcx a.png --palette art.pcx --reserve 0-255", 1, "every index"),
        ("convert film.gif film.gif", 1, "would lose its other frames"),
        ("convert art.pcx out.jpg", 2, "out.jpg: unknown format `jpg`"),
        ("convert art.pcx -", 2, "--format"),
        ("convert art.pcx a.png --scale 9999", 2, "49995x9999"),
        ("convert art.pcx a.png --palette art.pcx --reserve 9-3", 2, "a rising range"),
        ("render tunnel --frames 2 -o art.pcx", 2, "art.pcx: a PCX file holds one picture"),
        ("render tunnel --frames 2 --fps 70 -o film.gif", 2, "browsers slow it down"),
        ("render tunnel --frames 2 --fps fast -o film.gif", 2, "not a finite number"),
        ("render tunnel --texture cut.pcx -o film.gif", 1, "cut.pcx: "),
    ] {
        fails(&mut folder.run(arguments), code, words);
    }
    assert_eq!(["art.pcx", "film.gif"].map(|name| fs::read(folder.path(name)).unwrap()), before);
    assert_eq!(folder.count(), 5);
}

#[test]
fn every_format_of_render_holds_the_same_frames() {
    let (folder, render) = (Folder::new(), "render tunnel --size 33x17 --start 9 --frames 2");
    let [raw, rgb, rgba] =
        ["raw", "rgb", "rgba"].map(|it| folder.output(&format!("{render} --format {it} -o -")));
    assert!(rgba.chunks(4).map(|pixel| &pixel[..3]).eq(rgb.chunks(3)));
    for (name, written, frame) in
        [("a.gif", "a.gif", 0), ("a.png", "a.png", 0), ("%03d.pcx", "010.pcx", 1)]
    {
        folder.output(&format!("{render} -o {name}"));
        let picture = folder.load(written);
        assert_eq!(picture.indexed().indices(), &raw[frame * 33 * 17..][..33 * 17]);
        assert_eq!(picture.rgba().concat(), &rgba[frame * 4 * 33 * 17..][..4 * 33 * 17]);
    }
}

#[test]
fn aspect_gives_mode_13h_its_shape() {
    let folder = Folder::new();
    folder.output("render demo --aspect --scale 2 -o demo.png");
    assert_eq!((folder.load("demo.png").width(), folder.load("demo.png").height()), (640, 480));
}

#[test]
fn render_keeps_holes_where_every_pixel_is_a_texel() {
    let folder = Folder::new();
    for (scene, expected) in [("stretch", Some(1)), ("tunnel", Some(1)), ("tunnel --fog", None)] {
        folder.output(&format!("render {scene} --texture sprite.png -o out.gif"));
        assert_eq!(folder.load("out.gif").indexed().transparent(), expected, "{scene}");
    }
}

#[test]
fn a_closed_pipe_ends_a_render_quietly() {
    for format in ["raw", "gif"] {
        let mut command =
            texel13(&format!("render tunnel --frames 9999999 --format {format} -o -"));
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), &*output.stderr), (Some(0), &[][..]));
    }
}

#[cfg(unix)]
#[test]
fn an_interrupted_render_leaves_the_folder_as_it_was() {
    use std::os::unix::process::ExitStatusExt;

    for signal in [2, 15] {
        let folder = Folder::new();
        let before = folder.load("sprite.png");
        let mut command = folder.run("render tunnel --size 8x8 --frames 999999999 -o sprite.png");
        let mut child = command.spawn().unwrap();
        while folder.count() == 3 && child.try_wait().unwrap().is_none() {
            std::thread::yield_now();
        }
        succeeds(Command::new("sh").args(["-c", &format!("kill -{signal} {}", child.id())]));
        assert_eq!(child.wait().unwrap().signal(), Some(signal));
        assert_eq!((folder.load("sprite.png"), folder.count()), (before, 3));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    fails(&mut texel13("render tunnel --format gif -o /dev/full"), 1, "/dev/full: No space left");
}

/// `script` gives the program a terminal, and hangs up on it when it is killed.
#[cfg(target_os = "linux")]
#[test]
fn a_long_render_shows_progress_on_a_terminal() {
    let render = "exec \"$PROGRAM\" render tunnel --frames 99999999 --format raw -o /dev/null";
    let mut script = Command::new("script");
    script.args(["-qc", render, "/dev/null"]).env("PROGRAM", env!("CARGO_BIN_EXE_texel13"));
    script.env("TERM", "xterm").stdin(Stdio::piped()).stdout(Stdio::piped());
    let (mut child, mut shown) = (script.spawn().unwrap(), [0; 600]);
    child.stdout.take().unwrap().read_exact(&mut shown).unwrap();
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(String::from_utf8_lossy(&shown).contains("/99999999 frames"));
}
