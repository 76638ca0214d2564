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

impl Command {
    /// What the shell is to make of it.
    pub fn for_the_shell(self) -> shell::Command {
        if let Self::Shell(command) = self { command } else { shell::Command::Host }
    }
}

/// What a key types, its place on an American keyboard, and its command.
type Letter = (&'static str, KeyCode, Command);

const PLAIN: [Letter; 4] = [
    ("+", KeyCode::Equal, Command::Shell(shell::Command::LargerView)),
    ("=", KeyCode::Equal, Command::Shell(shell::Command::LargerView)),
    ("-", KeyCode::Minus, Command::Shell(shell::Command::SmallerView)),
    ("q", KeyCode::KeyQ, Command::Shell(shell::Command::Quit)),
];

/// With Backspace held.
const CHORDS: [Letter; 15] = [
    ("t", KeyCode::KeyT, Command::Turbo),
    ("u", KeyCode::KeyU, Command::NextMachine),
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
    ("k", KeyCode::KeyK, Command::Shell(shell::Command::QuickSave)),
    ("l", KeyCode::KeyL, Command::Shell(shell::Command::QuickLoad)),
];

/// As the help lists them.
pub const COMMANDS: &[(&str, &str)] = &[
    ("Backspace+T", "Turbo"),
    ("Backspace+U", "Next machine"),
    ("Backspace+O", "Half the rays"),
    ("Backspace+V", "Flat floors"),
    ("Backspace+Y", "Fast walls"),
    ("Backspace+I", "Scan lines"),
    ("Backspace+B", "A frame's cost"),
    ("Backspace+X", "X-ray"),
    ("Backspace+M", "Slow motion"),
    ("Backspace+N", "Step the beam"),
    ("-", "Smaller view or map"),
    ("+", "Larger view or map"),
    ("Esc", "Menu"),
    ("Backspace+P", "Pause"),
    ("F1, Backspace+H", "Help"),
    ("F12, Backspace+G", "Screenshot"),
    ("Alt+Enter, F11", "Full screen"),
    ("Click", "Turn with the mouse"),
    ("Esc", "Free the mouse"),
];

/// What a key does if it is bound to no action.
pub fn command(press: Press) -> Option<Command> {
    match press.control {
        // It begins a chord of the system's, so it is not "any key".
        Control::Key(KeyCode::SuperLeft | KeyCode::SuperRight) => Some(Command::Nothing),
        Control::Key(KeyCode::Pause) => Some(Command::Shell(shell::Command::Pause)),
        Control::Key(KeyCode::F1) => Some(Command::Shell(shell::Command::Help)),
        Control::Key(KeyCode::F12) => Some(Command::Screenshot),
        _ => among(&PLAIN, press),
    }
}

/// The same while Backspace is held.
pub fn chord(press: Press) -> Option<Command> {
    among(&CHORDS, press)
}

fn among(letters: &[Letter], press: Press) -> Option<Command> {
    // A layout with no Latin letters has them in their American places.
    let matches = |&&(letter, place, _): &&Letter| match press.text.is_ascii() {
        true => press.text.eq_ignore_ascii_case(letter),
        false => press.control == Control::Key(place),
    };
    letters.iter().find(matches).map(|&(.., command)| command)
}

#[cfg(test)]
mod tests {
    use super::super::Keyboard;
    use super::*;

    #[test]
    fn commands_go_by_letter_where_there_are_latin_letters() {
        let of = |code, text| chord(Press::of(Control::Key(code), text));
        // French, where M is beside L.
        assert_eq!(of(KeyCode::Semicolon, "m"), Some(Command::SlowMotion));
        assert_eq!(of(KeyCode::KeyM, ","), None);
        // Russian.
        assert_eq!(of(KeyCode::KeyG, "п"), Some(Command::Screenshot));
    }

    #[test]
    fn no_usual_key_hides_a_chord() {
        for (letter, code, _) in CHORDS {
            let key = Keyboard::default().key(&Control::Key(code).name()).unwrap();
            assert_eq!(shell::Bindings::default().action(key), None, "{letter}");
        }
    }
}
