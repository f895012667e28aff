//! The event loop, which joins the player, the screen, the keyboard and the clock.

use std::collections::HashSet;
use std::time::Instant;

use anyhow::anyhow;
use texel13::mode13h;
use winit::application::ApplicationHandler;
use winit::event::{KeyEvent, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, DeviceEvents, EventLoop};
use winit::keyboard::{KeyCode, PhysicalKey};
use winit::window::WindowId;

use super::clock::Clock;
use super::player::Player;
use super::screen::Screen;

/// Plays until the player has ended or the window is closed.
pub fn run(player: Player) -> anyhow::Result<()> {
    let events = EventLoop::new().map_err(|error| {
        // The cause follows a place in winit's source.
        let error = error.to_string();
        let cause = error.split_once(": ").map_or(&*error, |(_, cause)| cause);
        anyhow!(
            "there is no display to play on: {cause}\n\
             To draw into a file instead: texel13 render tunnel -o tunnel.png"
        )
    })?;
    events.listen_device_events(DeviceEvents::Never);
    let mut show = Show { player, open: None, held: HashSet::new(), outcome: Ok(()) };
    events.run_app(&mut show)?;
    show.outcome
}

struct Show {
    player: Player,
    open: Option<(Screen, Clock)>,
    held: HashSet<KeyCode>,
    outcome: anyhow::Result<()>,
}

impl Show {
    fn handle(&mut self, event: WindowEvent) -> anyhow::Result<()> {
        let Self { player, open: Some((screen, _)), held, .. } = self else { return Ok(()) };
        match event {
            WindowEvent::RedrawRequested => {
                player.draw()?;
                screen.show(player.frame(), player.palette())?;
                if let Some(title) = player.fresh_title() {
                    screen.window().set_title(&title);
                }
            }
            // A synthetic press is of a key that went down in another window.
            WindowEvent::KeyboardInput {
                event: KeyEvent { physical_key: PhysicalKey::Code(key), state, repeat: false, .. },
                is_synthetic: false,
                ..
            } => {
                if state.is_pressed() {
                    held.insert(key);
                    player.press(key)?;
                    screen.window().request_redraw();
                } else {
                    held.remove(&key);
                }
            }
            WindowEvent::Focused(false) => held.clear(),
            WindowEvent::CloseRequested | WindowEvent::Destroyed => {
                player.press(KeyCode::Escape)?
            }
            _ => {}
        }
        Ok(())
    }
}

impl ApplicationHandler for Show {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        let frame = self.player.frame();
        match Screen::open(events, (frame.width(), frame.height())) {
            Ok(screen) => {
                self.open = Some((screen, Clock::start(mode13h::REFRESH_RATE, Instant::now())));
            }
            Err(error) => self.outcome = Err(error),
        }
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if self.outcome.is_ok() && !self.player.has_ended() {
            self.outcome = self.handle(event);
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        if self.outcome.is_err() || self.player.has_ended() {
            return events.exit();
        }
        let Some((screen, clock)) = &mut self.open else { return };
        let ticks = clock.take_ticks(Instant::now());
        if ticks > 0 && self.player.advance(ticks, |key| self.held.contains(&key)) {
            screen.window().request_redraw();
        }
        events.set_control_flow(ControlFlow::WaitUntil(clock.due()));
    }
}
