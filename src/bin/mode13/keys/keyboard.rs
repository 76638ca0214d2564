//! Gives each of the window's controls a [`Key`] of the shell.

use std::collections::HashMap;

use mode13::shell::Key;
use winit::keyboard::KeyCode;

use super::{Control, Layout};

#[derive(Default)]
pub struct Keyboard {
    pub layout: Layout,
    /// The names of the controls that the shell has no key of that name for, by their numbers from
    /// [`Key::FIRST_FREE`].
    others: Vec<String>,
    down: HashMap<Control, Key>,
}

impl Keyboard {
    /// The key of the control with a [`Control::name`], unless all numbers are taken.
    pub fn key(&mut self, name: &str) -> Option<Key> {
        Key::named(if name == "Escape" { "Esc" } else { name }).or_else(|| {
            let known = self.others.iter().position(|other| other == name);
            let index = u8::try_from(known.unwrap_or(self.others.len())).ok()?;
            let key = Key(Key::FIRST_FREE.0.checked_add(index)?);
            if known.is_none() {
                self.others.push(name.into());
            }
            Some(key)
        })
    }

    /// The [`Control::name`] of a key.
    pub fn control_name(&self, key: Key) -> &str {
        let other =
            key.0.checked_sub(Key::FIRST_FREE.0).and_then(|it| self.others.get(usize::from(it)));
        other.map_or(key.name(), String::as_str)
    }

    /// What is printed on a key.
    pub fn name(&self, key: Key) -> &str {
        self.layout.name(self.control_name(key))
    }

    /// The key that a control goes down as. In a menu both Enter keys are one.
    pub fn press(&mut self, control: Control, is_in_a_menu: bool) -> Option<Key> {
        let key = match control {
            _ if self.down.contains_key(&control) => self.down[&control],
            Control::Key(KeyCode::NumpadEnter) if is_in_a_menu => Key::ENTER,
            _ => self.key(&control.name())?,
        };
        self.down.insert(control, key);
        Some(key)
    }

    /// The key that goes up with a control, unless another control still holds it down.
    pub fn release(&mut self, control: Control) -> Option<Key> {
        self.down.remove(&control).filter(|key| self.down.values().all(|other| other != key))
    }

    /// A key that is let go in another window sends no event here.
    pub fn release_all(&mut self) {
        self.down.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shift_is_down_while_either_of_its_keys_is() {
        let mut keyboard = Keyboard::default();
        let [left, right] = [KeyCode::ShiftLeft, KeyCode::ShiftRight].map(Control::Key);
        assert_eq!([left, right].map(|it| keyboard.press(it, false)), [Some(Key::SHIFT); 2]);
        assert_eq!([left, right].map(|it| keyboard.release(it)), [None, Some(Key::SHIFT)]);
    }

    #[test]
    fn a_control_that_the_first_pc_lacked_keeps_its_own_name() {
        let mut keyboard = Keyboard::default();
        let [f13, pad, again] = ["F13", "Pad 1", "F13"].map(|name| keyboard.key(name).unwrap());
        assert_eq!((f13, keyboard.name(f13), keyboard.name(pad)), (again, "F13", "Pad 1"));
    }
}
