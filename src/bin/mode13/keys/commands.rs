//! The keys that cannot be rebound: the program's commands.

use mode13::shell;
use winit::keyboard::KeyCode;

use super::{Control, Press};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Shell(shell::Command),
    Screenshot,
    Turbo,
    NextMachine,
    /// The X-ray takes the keys for the size of the view.
    ZoomIn,
    ZoomOut,
    Budget,
    Xray,
    ScanLines,
    SlowMotion,
    Step,
    Nothing,
}

const LETTERS: [(&str, KeyCode, Command); 17] = [
    ("t", KeyCode::KeyT, Command::Turbo),
    ("u", KeyCode::KeyU, Command::NextMachine),
    ("+", KeyCode::Equal, Command::Shell(shell::Command::LargerView)),
    ("=", KeyCode::Equal, Command::Shell(shell::Command::LargerView)),
    ("-", KeyCode::Minus, Command::Shell(shell::Command::SmallerView)),
    ("x", KeyCode::KeyX, Command::Xray),
    ("o", KeyCode::KeyO, Command::Shell(shell::Command::HalfRays)),
    ("v", KeyCode::KeyV, Command::Shell(shell::Command::FlatFloors)),
    ("y", KeyCode::KeyY, Command::Shell(shell::Command::FastWalls)),
    ("b", KeyCode::KeyB, Command::Budget),
    ("i", KeyCode::KeyI, Command::ScanLines),
    ("m", KeyCode::KeyM, Command::SlowMotion),
    ("n", KeyCode::KeyN, Command::Step),
    ("g", KeyCode::KeyG, Command::Screenshot),
    ("p", KeyCode::KeyP, Command::Shell(shell::Command::Pause)),
    ("h", KeyCode::KeyH, Command::Shell(shell::Command::Help)),
    ("q", KeyCode::KeyQ, Command::Shell(shell::Command::Quit)),
];

/// As the help lists them.
pub const COMMANDS: &[(&str, &str)] = &[
    ("T", "Turbo"),
    ("U", "Another machine"),
    ("-", "Smaller view"),
    ("+", "Larger view"),
    ("O", "Half the rays"),
    ("V", "Flat floors"),
    ("Y", "Fast walls"),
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
        // It begins a chord of the system's, so it is not "any key".
        KeyCode::SuperLeft | KeyCode::SuperRight => Some(Command::Nothing),
        KeyCode::Pause => Some(Command::Shell(shell::Command::Pause)),
        KeyCode::F1 => Some(Command::Shell(shell::Command::Help)),
        KeyCode::F12 => Some(Command::Screenshot),
        _ => LETTERS.iter().find(|(letter, place, _)| matches(letter, *place)).map(|found| found.2),
    }
}

#[cfg(test)]
mod tests {
    use super::super::Keyboard;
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
            let key = Keyboard::default().key(&Control::Key(code).name()).unwrap();
            assert_eq!(shell::Bindings::default().action(key), None, "{letter}");
        }
    }
}
