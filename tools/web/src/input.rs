//! Gives the shell the events of the keyboard, the mouse and the touch screen.

use mode13::shell::{Action, Key};

use crate::keys;
use crate::session::Session;

const TAB: Key = Key(0x0f);

/// A key going down, or repeating.
pub struct Press<'a> {
    /// Its place, as a `KeyboardEvent.code`.
    pub code: &'a str,
    /// What it types.
    pub typed: Option<char>,
    pub is_repeat: bool,
    pub with_ctrl: bool,
    pub with_alt: bool,
}

impl Session {
    /// Says whether the game took the key. If not, it is the browser's.
    pub fn press_key(&mut self, press: &Press) -> bool {
        let key = match press.code {
            "NumpadEnter" if !self.shell.is_in_play() && !self.shell.is_binding() => Key::ENTER,
            code => match keys::of_code(code) {
                Some(key) => key,
                None => return false,
            },
        };
        if self.is_the_browsers(key, press) {
            return false;
        }
        if !press.is_repeat {
            // Its last release may have gone elsewhere.
            self.shell.release(key);
        }
        self.press(key, press.typed);
        true
    }

    pub fn release_key(&mut self, code: &str) {
        if code == "NumpadEnter" {
            self.shell.release(Key::ENTER);
        }
        if let Some(key) = keys::of_code(code) {
            self.shell.release(key);
        }
    }

    /// Shortcuts and function keys stay the browser's unless the player has bound them. Outside play,
    /// Tab leads to the page's buttons.
    fn is_the_browsers(&self, key: Key, press: &Press) -> bool {
        let is_free = |key| self.shell.settings().bindings.action(key).is_none();
        !self.shell.is_binding()
            && (press.with_ctrl && is_free(Key::CTRL)
                || press.with_alt && is_free(Key::ALT)
                || keys::is_function_key(key) && is_free(key) && key.command().is_none()
                || key == TAB && !self.shell.is_in_play())
    }

    /// A mouse button goes down, over a pixel of the picture.
    pub fn press_button(&mut self, button: Key, x: i16, y: i16) {
        if button == Key::LEFT_BUTTON && !self.shell.is_in_play() && !self.shell.is_binding() {
            self.with(|shell, engine, host| shell.click(x, y, engine, host));
        } else {
            self.press(button, None);
        }
    }

    /// Presses a key and lets it go.
    pub fn tap(&mut self, key: Key) {
        self.press(key, None);
        self.shell.release(key);
    }

    /// A control on the touch screen goes down or up. It stands for the first key of its action.
    pub fn touch(&mut self, action: Action, is_down: bool) {
        match self.host.touch_key(action) {
            Some(key) if !is_down => self.shell.release(key),
            Some(key) if self.shell.is_in_play() => self.press(key, None),
            _ => {}
        }
    }

    fn press(&mut self, key: Key, typed: Option<char>) {
        self.host.typed = typed;
        self.with(|shell, engine, host| shell.press(key, engine, host));
    }
}
