//! A window of a fixed size, with winit and softbuffer. Nothing here knows the game or texel13.

use std::collections::HashSet;
use std::error::Error;
use std::rc::Rc;
use std::time::{Duration, Instant};

use softbuffer::{Context, Surface};
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::{KeyEvent, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::{KeyCode, PhysicalKey};
use winit::window::{Window, WindowId};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const TICK: Duration = Duration::from_nanos(1_000_000_000 / 70);

#[derive(Default)]
pub struct Keys {
    /// Those that went down since the last tick.
    pub pressed: HashSet<KeyCode>,
    held: HashSet<KeyCode>,
}

impl Keys {
    /// -1 while `less` is held, 1 while `more` is, and otherwise 0.
    pub fn axis(&self, less: KeyCode, more: KeyCode) -> f64 {
        f64::from(self.held.contains(&more)) - f64::from(self.held.contains(&less))
    }
}

/// Has `tick` fill the window's pixels 70 times a second, until it returns false or Esc is pressed.
pub fn run(
    title: &str,
    (width, height): (usize, usize),
    tick: impl FnMut(&Keys, &mut [u32]) -> Result<bool>,
) -> Result<()> {
    let size = PhysicalSize::new(width as u32, height as u32);
    let (keys, due) = (Keys::default(), Instant::now());
    let mut app = App { title, size, tick, keys, due, surface: None, running: Ok(true) };
    EventLoop::new()?.run_app(&mut app)?;
    app.running.map(drop)
}

struct App<'a, Tick> {
    title: &'a str,
    size: PhysicalSize<u32>,
    tick: Tick,
    keys: Keys,
    due: Instant,
    surface: Option<Surface<Rc<Window>, Rc<Window>>>,
    running: Result<bool>,
}

impl<Tick: FnMut(&Keys, &mut [u32]) -> Result<bool>> App<'_, Tick> {
    fn open(&mut self, events: &ActiveEventLoop) -> Result<bool> {
        let attributes = Window::default_attributes().with_title(self.title).with_resizable(false);
        let window = Rc::new(events.create_window(attributes.with_inner_size(self.size))?);
        let surface = self.surface.insert(Surface::new(&Context::new(window.clone())?, window)?);
        surface.resize(self.size.width.try_into()?, self.size.height.try_into()?)?;
        Ok(true)
    }

    fn show(&mut self) -> Result<bool> {
        let mut pixels = self.surface.as_mut().ok_or("no window")?.buffer_mut()?;
        let running = (self.tick)(&self.keys, &mut pixels)?;
        self.keys.pressed.clear();
        pixels.present()?;
        Ok(running)
    }
}

impl<Tick: FnMut(&Keys, &mut [u32]) -> Result<bool>> ApplicationHandler for App<'_, Tick> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        self.running = self.open(events);
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::KeyboardInput {
                event: KeyEvent { physical_key: PhysicalKey::Code(key), state, .. },
                ..
            } => {
                if key == KeyCode::Escape {
                    events.exit();
                } else if !state.is_pressed() {
                    self.keys.held.remove(&key);
                } else if self.keys.held.insert(key) {
                    self.keys.pressed.insert(key);
                }
            }
            WindowEvent::CloseRequested => events.exit(),
            _ => {}
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        if !matches!(self.running, Ok(true)) {
            return events.exit();
        }
        if Instant::now() >= self.due {
            self.running = self.show();
            self.due = Instant::now().max(self.due + TICK);
        }
        events.set_control_flow(ControlFlow::WaitUntil(self.due));
    }
}
