use std::cell::RefCell;
use std::mem;
use std::rc::Rc;

use minifb::{InputCallback, Key};

/// Key presses as events. Polling would miss a key that goes down and up within one frame.
#[derive(Clone, Default)]
pub struct Keyboard(Rc<RefCell<Keys>>);

#[derive(Default)]
struct Keys {
    held: Vec<Key>,
    presses: Vec<Key>,
}

impl Keyboard {
    /// The keys that went down since the last call, in order, without auto-repeats.
    pub fn take_presses(&self) -> Vec<Key> {
        mem::take(&mut self.0.borrow_mut().presses)
    }

    pub fn is_held(&self, key: Key) -> bool {
        self.0.borrow().held.contains(&key)
    }

    /// Another window has the keyboard, and will hear of the releases.
    pub fn release_all(&self) {
        self.0.borrow_mut().held.clear();
    }
}

impl InputCallback for Keyboard {
    fn add_char(&mut self, _character: u32) {}

    fn set_key_state(&mut self, key: Key, down: bool) {
        let mut keys = self.0.borrow_mut();
        if !down {
            keys.held.retain(|&held| held != key);
        } else if !keys.held.contains(&key) {
            keys.held.push(key);
            keys.presses.push(key);
        }
    }
}
