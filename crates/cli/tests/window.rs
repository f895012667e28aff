//! `play` on a virtual display, with real key presses. These need `Xvfb` and `xdotool`:
//!
//!     cargo test -p texel13-cli --test window -- --ignored
#![cfg(target_os = "linux")]

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use tempfile::TempDir;
use texel13::{BACKENDS, files};

type Rows = Vec<Vec<[u8; 3]>>;

/// The program, on a display of its own.
struct Desktop {
    program: Child,
    server: Child,
    display: String,
    /// Holds the display's pixels and the screenshots.
    folder: TempDir,
}

impl Desktop {
    fn play(arguments: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut server = Command::new("Xvfb")
            .args("-displayfd 1 -nolisten tcp -nocursor -screen 0 800x600x24 -fbdir .".split(' '))
            .current_dir(&folder)
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("Xvfb is installed");
        let number = BufReader::new(server.stdout.take().unwrap()).lines().next();
        let display = format!(":{}", number.expect("Xvfb starts").unwrap());
        let mut command = Command::new(env!("CARGO_BIN_EXE_texel13"));
        command.arg("play").args(arguments.split_whitespace()).current_dir(&folder);
        let program = command.env("DISPLAY", &display).spawn().unwrap();
        let desktop = Self { program, server, display, folder };
        desktop.await_title("per frame");
        desktop.on_window("windowfocus --sync");
        desktop
    }

    fn xdotool(&self, arguments: &str) -> String {
        let mut command = Command::new("xdotool");
        let output = command.args(arguments.split(' ')).env("DISPLAY", &self.display).output();
        String::from_utf8(output.expect("xdotool is installed").stdout).unwrap()
    }

    fn on_window(&self, action: &str) -> String {
        self.xdotool(&format!("search --onlyvisible --name texel13 {action}"))
    }

    fn await_title(&self, words: &str) {
        eventually(words, || self.on_window("getwindowname").contains(words));
    }

    /// The display's pixels, which Xvfb keeps in a file in the XWD format.
    fn pixels(&self) -> Rows {
        let file = fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        let field = |index: usize| u32::from_be_bytes(file.as_chunks().0[index]) as usize;
        let (header, row, colours) = (field(0), field(12), field(19));
        let rgb = |row: &[u8]| row.as_chunks().0.iter().map(|&[b, g, r, _]| [r, g, b]).collect();
        file[header + 12 * colours..].chunks(row).map(rgb).collect()
    }

    fn await_motion(&self) {
        let before = self.pixels();
        eventually("motion", || self.pixels() != before);
    }

    fn has_ended(&mut self) -> bool {
        self.program.try_wait().unwrap().inspect(|status| assert!(status.success())).is_some()
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        _ = self.program.kill().and_then(|()| self.program.wait());
        // Unlike `Child::kill`, this lets the server remove its socket.
        _ = Command::new("kill").arg(self.server.id().to_string()).status();
        _ = self.server.wait();
    }
}

fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < Duration::from_secs(60), "still waiting for: {what}");
        sleep(Duration::from_millis(20));
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_demo_ends_with_the_second_key_however_long_the_first_is_held() {
    let mut desktop = Desktop::play("");
    desktop.xdotool("key shift keydown space sleep 1 keyup space");
    desktop.await_motion();
    assert!(!desktop.has_ended());
    desktop.xdotool("key x");
    eventually("the end", || desktop.has_ended());
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn keys_switch_scene_and_backend_and_walk() {
    let mut desktop = Desktop::play("floor --backend scalar");
    desktop.xdotool("key b Tab space");
    desktop.await_title("paused");
    desktop.await_title(&format!("texel13 walls - {} - ", BACKENDS[1].name));
    desktop.xdotool("keydown Left");
    desktop.await_motion();
    desktop.await_motion();
    desktop.xdotool("keyup Left key Escape");
    eventually("the end", || desktop.has_ended());
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_resized_window_shows_the_screenshot_crisply_at_four_by_three() {
    let desktop = Desktop::play("tunnel");
    desktop.await_motion();
    desktop.xdotool("key space F12 F12");
    let path = |number: u32| desktop.folder.path().join(format!("texel13-tunnel-{number}.png"));
    eventually("two screenshots", || path(2).exists());
    let shot = files::load(path(1)).unwrap().rgba().into_owned();

    // Each window, and the picture within it.
    for (window, (width, height)) in [((800, 480), (640, 480)), ((400, 600), (400, 300))] {
        desktop.on_window(&format!("windowmove %1 0 0 windowsize %1 {} {}", window.0, window.1));
        let source = |at: usize, window: usize, picture: usize, frame: usize| {
            let at = at.checked_sub((window - picture) / 2).filter(|&at| at < picture)?;
            Some((2 * at + 1) * frame / (2 * picture))
        };
        let expected = |x, y| {
            let place = source(x, window.0, width, 320).zip(source(y, window.1, height, 200));
            let [colour @ .., _] = place.map_or([0; 4], |(x, y)| shot[320 * y + x]);
            colour
        };
        eventually("the picture", || {
            let rows = desktop.pixels();
            (0..window.1).all(|y| (0..window.0).all(|x| rows[y][x] == expected(x, y)))
        });
    }
}
