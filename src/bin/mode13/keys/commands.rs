//! The keys that cannot be rebound: the program's commands, and those of the menus.

use mode13::internals::menu::{Action, MenuKey};
use winit::event::MouseButton;
use winit::keyboard::KeyCode;

use super::{Control, Press};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Menu(MenuKey),
    Screenshot,
    Turbo,
    NextMachine,
    LargerView,
    SmallerView,
    Rays,
    Floors,
    Budget,
    Xray,
    ScanLines,
    SlowMotion,
    Step,
}

const LETTERS: [(&str, KeyCode, Command); 16] = [
    ("t", KeyCode::KeyT, Command::Turbo),
    ("u", KeyCode::KeyU, Command::NextMachine),
    ("+", KeyCode::Equal, Command::LargerView),
    ("=", KeyCode::Equal, Command::LargerView),
    ("-", KeyCode::Minus, Command::SmallerView),
    ("x", KeyCode::KeyX, Command::Xray),
    ("o", KeyCode::KeyO, Command::Rays),
    ("v", KeyCode::KeyV, Command::Floors),
    ("b", KeyCode::KeyB, Command::Budget),
    ("i", KeyCode::KeyI, Command::ScanLines),
    ("m", KeyCode::KeyM, Command::SlowMotion),
    ("n", KeyCode::KeyN, Command::Step),
    ("g", KeyCode::KeyG, Command::Screenshot),
    ("p", KeyCode::KeyP, Command::Menu(MenuKey::Pause)),
    ("h", KeyCode::KeyH, Command::Menu(MenuKey::Help)),
    ("q", KeyCode::KeyQ, Command::Menu(MenuKey::Quit)),
];

/// As the help lists them.
pub const COMMANDS: &[(&str, &str)] = &[
    ("T", "Turbo"),
    ("U", "Another machine"),
    ("-", "Smaller view"),
    ("+", "Larger view"),
    ("O", "Half the rays"),
    ("V", "Flat floors"),
    ("I", "Scan lines"),
    ("B", "What a frame costs"),
    ("X", "X-ray"),
    ("M", "Slow motion"),
    ("N", "Step the beam"),
    ("Esc", "Menu"),
    ("P", "Pause"),
    ("H, F1", "Help"),
    ("G, F12", "Screenshot"),
    ("Alt+Enter, F11", "Full screen"),
    ("Click", "Turn with the mouse"),
    ("Esc", "Free the mouse"),
];

/// What a key does if it is bound to no action.
pub fn command(press: Press) -> Option<Command> {
    let Control::Key(code) = press.control else { return None };
    // A layout with no Latin letters has them in their American places.
    let matches = |letter: &str, place| {
        if press.text.is_ascii() { press.text.eq_ignore_ascii_case(letter) } else { code == place }
    };
    match code {
        KeyCode::Escape => Some(Command::Menu(MenuKey::Back)),
        KeyCode::Pause => Some(Command::Menu(MenuKey::Pause)),
        KeyCode::F1 => Some(Command::Menu(MenuKey::Help)),
        KeyCode::F12 => Some(Command::Screenshot),
        _ => LETTERS.iter().find(|(letter, place, _)| matches(letter, *place)).map(|found| found.2),
    }
}

/// What a control means in a menu. The keys that walk and use work there too.
pub fn menu_key(control: Control, action: Option<Action>) -> Option<MenuKey> {
    use KeyCode::*;
    let fixed = match control {
        Control::Key(ArrowUp) => Some(MenuKey::Up),
        Control::Key(ArrowDown) => Some(MenuKey::Down),
        Control::Key(ArrowLeft) => Some(MenuKey::Left),
        Control::Key(ArrowRight) => Some(MenuKey::Right),
        Control::Key(Enter | NumpadEnter | Space) => Some(MenuKey::Choose),
        Control::Key(Backspace | Delete) => Some(MenuKey::Clear),
        Control::Key(Escape) | Control::Button(MouseButton::Right) => Some(MenuKey::Back),
        _ => None,
    };
    fixed.or(action.and_then(Action::menu_key))
}

#[cfg(test)]
mod tests {
    use super::super::Bindings;
    use super::*;

    #[test]
    fn commands_go_by_letter_where_there_are_latin_letters() {
        let of = |code, text| command(Press::of(Control::Key(code), text));
        // French, where M is beside L.
        assert_eq!(of(KeyCode::Semicolon, "m"), Some(Command::SlowMotion));
        assert_eq!(of(KeyCode::KeyM, ","), None);
        // Russian.
        assert_eq!(of(KeyCode::KeyG, "п"), Some(Command::Screenshot));
    }

    #[test]
    fn no_usual_key_hides_a_command() {
        for (letter, code, _) in LETTERS {
            assert_eq!(Bindings::default().action(&Control::Key(code).place()), None, "{letter}");
        }
    }
}
