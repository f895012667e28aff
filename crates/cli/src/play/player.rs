//! What the keys do, apart from any window.

use std::path::Path;
use std::time::{Duration, Instant};

use texel13::files::{self, Picture};
use texel13::{BACKENDS, Frame, Palette, Simd, backend_with};
use texel13_scenes::{Animation, Options, Pose, Scene, Step};
use winit::keyboard::KeyCode as Key;

use crate::scene::art_for;

/// How often the title's time per frame is renewed.
const TITLE_INTERVAL: Duration = Duration::from_millis(500);
/// The most ticks that one step of a walk makes up for. A longer one could cross a wall.
const LONGEST_STEP: u32 = 7;
/// Switching windows is not a key press.
const MODIFIERS: [Key; 8] = {
    use Key::*;
    [ShiftLeft, ShiftRight, ControlLeft, ControlRight, AltLeft, AltRight, SuperLeft, SuperRight]
};

pub struct Player {
    scene: Scene,
    options: Options,
    /// The user's texture as it was read, since scenes need it at different sizes.
    picture: Option<Picture>,
    backend: String,
    simd: Simd,
    animation: Animation,
    frame: Frame<'static>,
    k: u64,
    /// `None` while `walls` follows its own tour.
    pose: Option<Pose>,
    paused: bool,
    ended: bool,
    /// The drawing times since the last title, and when the next is due.
    times: Vec<Duration>,
    title_due: Instant,
}

impl Player {
    pub fn new(
        scene: Scene,
        (options, picture): (Options, Option<Picture>),
        backend: &str,
        simd: Simd,
    ) -> texel13::Result<Self> {
        Ok(Self {
            scene,
            animation: scene.prepare(&backend_with(backend, simd)?, &options)?,
            frame: Frame::new(options.size.0, options.size.1)?,
            options,
            picture,
            backend: backend.into(),
            simd,
            k: 0,
            pose: None,
            paused: false,
            ended: false,
            times: Vec::new(),
            title_due: Instant::now(),
        })
    }

    pub fn frame(&self) -> &Frame<'_> {
        &self.frame
    }

    pub fn palette(&self) -> &Palette {
        self.animation.palette()
    }

    pub fn has_ended(&self) -> bool {
        self.ended
    }

    pub fn draw(&mut self) -> texel13::Result<()> {
        if let Some(pose) = self.pose {
            self.animation.set_pose(pose);
        }
        let start = Instant::now();
        self.animation.draw(&mut self.frame, self.k)?;
        self.times.push(start.elapsed());
        Ok(())
    }

    /// The window's title with the median drawing time, whenever a new one is due.
    pub fn fresh_title(&mut self) -> Option<String> {
        if Instant::now() < self.title_due {
            return None;
        }
        self.times.sort_unstable();
        let milliseconds = self.times.get(self.times.len() / 2)?.as_secs_f64() * 1e3;
        self.times.clear();
        self.title_due = Instant::now() + TITLE_INTERVAL;
        let Self { scene, backend, .. } = self;
        let state = if self.paused { " - paused" } else { "" };
        Some(format!("texel13 {scene} - {backend} - {milliseconds:.3} ms per frame{state}"))
    }

    pub fn press(&mut self, key: Key) -> anyhow::Result<()> {
        match key {
            Key::Escape => self.ended = true,
            _ if MODIFIERS.contains(&key) => return Ok(()),
            _ if self.scene == Scene::Demo && self.k >= self.options.switch_at => self.ended = true,
            _ if self.scene == Scene::Demo => {
                self.k += 1;
                self.options.switch_at = self.k;
                self.prepare()?;
            }
            Key::Tab => {
                // The demo would take every key for itself.
                let scenes = Scene::ALL.into_iter().filter(|&scene| scene != Scene::Demo);
                (self.scene, self.pose) = (after(scenes, &self.scene), None);
                self.options.picture =
                    art_for(self.scene, self.picture.as_ref(), self.options.tile)?;
                self.prepare()?;
            }
            Key::KeyB => {
                let names = BACKENDS.iter().map(|listing| listing.name);
                self.backend = after(names, &self.backend.as_str()).into();
                self.prepare()?;
            }
            Key::Space => self.paused = !self.paused,
            Key::F12 => self.save_screenshot(),
            _ => return Ok(()),
        }
        self.times.clear();
        self.title_due = Instant::now();
        Ok(())
    }

    /// Lets `ticks` frames pass, with some keys held, and says whether the picture needs drawing.
    pub fn advance(&mut self, ticks: u32, is_held: impl Fn(Key) -> bool) -> bool {
        use Key::*;
        let held = |keys: &[Key]| f64::from(keys.iter().any(|&key| is_held(key)));
        let push = |less, more| (held(more) - held(less)) * f64::from(ticks.min(LONGEST_STEP));
        let step = Step {
            ahead: 0.04 * push(&[ArrowDown, KeyS], &[ArrowUp, KeyW]),
            aside: 0.03 * push(&[KeyA], &[KeyD]),
            turn: 1.8 * push(&[ArrowLeft], &[ArrowRight]),
            tilt: 0.01 * push(&[PageDown], &[PageUp]),
        };
        let walks = self.scene == Scene::Walls && step != Step::default();
        if walks {
            self.pose = Some(self.pose.unwrap_or_else(|| Pose::on_tour(self.k)).after(step));
        }
        if !self.paused {
            self.k += u64::from(ticks);
        }
        walks || !self.paused
    }

    fn prepare(&mut self) -> texel13::Result<()> {
        let backend = backend_with(&self.backend, self.simd)?;
        self.animation = self.scene.prepare(&backend, &self.options)?;
        Ok(())
    }

    /// Never replaces a file, and a failure does not end the show.
    fn save_screenshot(&self) {
        let mut names = (1u64..).map(|number| format!("texel13-{}-{number}.png", self.scene));
        let name = names.find(|name| !Path::new(name).exists()).expect("numbers do not run out");
        match files::save(&name, &self.frame, self.palette()) {
            Ok(()) => eprintln!("saved {name}"),
            Err(error) => eprintln!("error: {error}"),
        }
    }
}

/// The item that follows `current`, going round.
fn after<T: PartialEq>(items: impl Iterator<Item = T> + Clone, current: &T) -> T {
    let mut from_current = items.clone().chain(items).skip_while(|item| item != current);
    from_current.nth(1).expect("the current item is in the list")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn start(scene: Scene) -> Player {
        let options = Options { switch_at: u64::MAX, ..Options::default() };
        Player::new(scene, (options, None), "scalar", Simd::None).unwrap()
    }

    fn picture(player: &mut Player) -> Vec<u8> {
        player.draw().unwrap();
        player.frame().pixels().to_vec()
    }

    #[test]
    fn the_demo_is_feedback_a_key_the_tunnel_a_key_the_end() {
        let mut player = start(Scene::Demo);
        player.advance(99, |_| false);
        player.press(Key::AltLeft).unwrap();
        player.press(Key::Tab).unwrap();
        player.advance(20, |_| false);
        assert!(!player.has_ended());

        let options = Options { switch_at: 100, ..Options::default() };
        let mut frame = texel13::mode13h::frame();
        Scene::Demo.prepare(&texel13::Scalar, &options).unwrap().draw(&mut frame, 120).unwrap();
        assert!(picture(&mut player) == frame.pixels());
        player.press(Key::Space).unwrap();
        assert!(player.has_ended());
    }

    #[test]
    fn tab_visits_every_scene_but_the_demo() {
        let mut player = start(Scene::Cube);
        for &scene in &Scene::ALL[1..] {
            player.press(Key::Tab).unwrap();
            player.draw().unwrap();
            assert!(
                player.fresh_title().unwrap().starts_with(&format!("texel13 {scene} - scalar"))
            );
        }
    }

    #[test]
    fn a_pause_holds_the_picture() {
        let mut player = start(Scene::Tunnel);
        let first = picture(&mut player);
        for still in [true, false] {
            player.press(Key::Space).unwrap();
            assert_eq!(player.advance(3, |_| false), !still);
            assert_eq!(picture(&mut player) == first, still);
        }
    }

    #[test]
    fn a_walk_ends_the_tour_and_survives_a_change_of_backend() {
        let mut player = start(Scene::Walls);
        let first = picture(&mut player);
        player.advance(5, |key| key == Key::ArrowUp);
        let walked = picture(&mut player);
        assert!(walked != first);
        for listing in BACKENDS.iter().skip(1) {
            player.press(Key::KeyB).unwrap();
            player.advance(5, |_| false);
            assert!(picture(&mut player) == walked);
            assert!(player.fresh_title().unwrap().contains(listing.name));
        }
    }
}
