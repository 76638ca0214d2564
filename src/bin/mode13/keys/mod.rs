//! Keys and the mouse.
//!
//! A key that is bound to an action is known by its place, so that the same keys are under the hand
//! in every layout. A key that gives a command is known by its letter, which a prompt can name.

mod bindings;
mod commands;
mod keyboard;
mod layout;

pub use bindings::{Bindings, Device};
pub use commands::{COMMANDS, Command, chord, command};
pub use keyboard::Keyboard;
pub use layout::Layout;
use winit::event::MouseButton;
use winit::keyboard::{KeyCode, PhysicalKey};
use winit::platform::scancode::PhysicalKeyExtScancode;

/// Something that can be pressed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Control {
    Key(KeyCode),
    Button(MouseButton),
    /// A notch in either direction.
    Wheel,
}

/// A control going down.
#[derive(Clone, Copy)]
pub struct Press<'a> {
    pub control: Control,
    /// What the key would type with no modifier.
    pub text: &'a str,
    pub is_repeat: bool,
}

impl<'a> Press<'a> {
    pub fn of(control: Control, text: &'a str) -> Self {
        Self { control, text, is_repeat: false }
    }
}

impl Control {
    /// The [`Self::name`] that `name` is in any letter case, if there is such a control.
    pub fn spelling_of(name: &str) -> Option<String> {
        use MouseButton::*;
        // Every system numbers its keys in one byte, and Windows has a second set after 0xE0.
        let scancodes = (0..=0xff).chain(0xe000..=0xe0ff);
        let keys = scancodes.filter_map(|scancode| match PhysicalKey::from_scancode(scancode) {
            PhysicalKey::Code(code) => Some(Self::Key(code)),
            PhysicalKey::Unidentified(_) => None,
        });
        let numbered = name.rsplit(' ').next().and_then(|number| number.parse().ok()).map(Other);
        let buttons = [Left, Right, Middle, Back, Forward].into_iter().chain(numbered);
        let all = keys.chain(buttons.map(Self::Button)).chain([Self::Wheel]);
        all.map(Self::name).find(|place| place.eq_ignore_ascii_case(name.trim()))
    }

    /// What the settings call it: the name that its place has on an American keyboard. The two of a
    /// pair, such as the Shift keys, are one.
    pub fn name(self) -> String {
        use KeyCode::*;
        let name = match self {
            Self::Key(ShiftLeft | ShiftRight) => "Shift",
            Self::Key(ControlLeft | ControlRight) => "Ctrl",
            Self::Key(AltLeft | AltRight) => "Alt",
            Self::Key(SuperLeft | SuperRight) => "Super",
            Self::Key(code) => {
                // These are the names of the UI Events standard, such as `KeyW` and `ArrowUp`.
                let name = format!("{code:?}");
                let short =
                    ["Key", "Digit", "Arrow"].iter().find_map(|kind| name.strip_prefix(kind));
                return short.unwrap_or(&name).replace("Numpad", "Pad ");
            }
            Self::Button(MouseButton::Left) => "Mouse 1",
            Self::Button(MouseButton::Right) => "Mouse 2",
            Self::Button(MouseButton::Middle) => "Mouse 3",
            Self::Button(MouseButton::Back) => "Mouse 4",
            Self::Button(MouseButton::Forward) => "Mouse 5",
            Self::Button(MouseButton::Other(number)) => return format!("Button {number}"),
            Self::Wheel => "Wheel",
        };
        name.into()
    }
}
