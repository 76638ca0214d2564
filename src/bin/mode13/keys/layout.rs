//! What is printed on each key, so that a prompt names the key that the player sees.
//!
//! `winit` tells a key's letter only when it is pressed. So the system is asked at the start where
//! it can be, and each press corrects that.

use std::collections::HashMap;

use super::{Control, Press};

/// The letter or sign at each place that is known.
#[derive(Default)]
pub struct Layout(HashMap<String, String>);

impl Layout {
    #[cfg(any(target_os = "linux", windows))]
    pub fn of_system() -> Self {
        use winit::keyboard::PhysicalKey;
        use winit::platform::scancode::PhysicalKeyExtScancode;

        let mut layout = Self::default();
        for (scancode, symbol) in system::SCANCODES.zip(system::symbols().unwrap_or_default()) {
            if let PhysicalKey::Code(code) = PhysicalKey::from_scancode(scancode.into()) {
                let text = String::from_iter(char::from_u32(symbol));
                layout.learn(Press::of(Control::Key(code), &text));
            }
        }
        layout
    }

    #[cfg(not(any(target_os = "linux", windows)))]
    pub fn of_system() -> Self {
        Self::default()
    }

    /// Says whether the press told anything new.
    pub fn learn(&mut self, press: Press) -> bool {
        let place = press.control.name();
        // Digits are printed on their keys even where they need Shift. A letter that the font
        // lacks keeps its American name, which such keyboards mostly show as well.
        let is_number = place.ends_with(|last: char| last.is_ascii_digit());
        match press.text.as_bytes() {
            [byte] if byte.is_ascii_graphic() && !is_number && !place.starts_with("Pad") => {
                let symbol = match byte {
                    // Names are listed with commas between them.
                    b',' => "Comma".into(),
                    _ => char::from(byte.to_ascii_uppercase()).to_string(),
                };
                self.0.insert(place, symbol.clone()) != Some(symbol)
            }
            _ => false,
        }
    }

    pub fn name<'a>(&'a self, place: &'a str) -> &'a str {
        self.0.get(place).map_or(place, String::as_str)
    }
}

#[cfg(any(target_os = "linux", windows))]
mod system {
    /// The four rows of letters and signs, as a PC's keyboard numbers them.
    pub const SCANCODES: std::ops::RangeInclusive<u8> = 2..=53;

    /// Most Wayland desktops answer too, through their X server.
    #[cfg(target_os = "linux")]
    pub fn symbols() -> Option<Vec<u32>> {
        use x11rb::protocol::xproto::ConnectionExt;

        /// From a scancode to X's number for the key.
        const OFFSET: u8 = 8;
        let (server, _) = x11rb::connect(None).ok()?;
        let asked = server.get_keyboard_mapping(SCANCODES.start() + OFFSET, SCANCODES.len() as u8);
        let mapping = asked.ok()?.reply().ok()?;
        let stride = usize::from(mapping.keysyms_per_keycode).max(1);
        Some(mapping.keysyms.into_iter().step_by(stride).collect())
    }

    #[cfg(windows)]
    #[expect(unsafe_code, reason = "a function of the system is declared")]
    pub fn symbols() -> Option<Vec<u32>> {
        const SCANCODE_TO_KEY: u32 = 1;
        const KEY_TO_CHARACTER: u32 = 2;
        // SAFETY: this is its signature in `winuser.h`, and it takes any two numbers.
        #[link(name = "user32")]
        unsafe extern "system" {
            safe fn MapVirtualKeyW(code: u32, kind: u32) -> u32;
        }
        let keys = SCANCODES.map(|scancode| MapVirtualKeyW(scancode.into(), SCANCODE_TO_KEY));
        Some(keys.map(|key| MapVirtualKeyW(key, KEY_TO_CHARACTER)).collect())
    }
}

#[cfg(test)]
mod tests {
    use winit::keyboard::KeyCode;

    use super::*;

    #[test]
    fn keys_are_named_by_what_is_printed_on_them() {
        let mut layout = Layout::default();
        let presses = [
            (KeyCode::KeyW, "z"),
            (KeyCode::Digit1, "&"),
            (KeyCode::KeyC, "с"),
            (KeyCode::Space, " "),
        ];
        for (code, text) in presses {
            layout.learn(Press::of(Control::Key(code), text));
        }
        let names = presses.map(|(code, _)| layout.name(&Control::Key(code).name()).to_owned());
        assert_eq!(names, ["Z", "1", "C", "Space"]);
    }
}
