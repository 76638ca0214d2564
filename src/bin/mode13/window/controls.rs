//! Keys and the mouse.
//!
//! Keys that move are known by their place, so that the same four are under the hand in every
//! layout. Keys that give a command are known by their letter, which is what a prompt can name.

use std::collections::HashSet;

use mode13::{Angle, Input};
use winit::event::KeyEvent;
use winit::keyboard::{KeyCode, PhysicalKey};

/// Steps of angle for each count of the mouse: a turn is about 4,000.
const MOUSE_STEPS: f64 = 16.0;

const ALT: [KeyCode; 2] = [KeyCode::AltLeft, KeyCode::AltRight];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Pause,
    Quit,
    FullScreen,
    Screenshot,
    Turbo,
    NextMachine,
    LargerView,
    SmallerView,
    Rays,
    Floors,
    Budget,
    ScanLines,
    SlowMotion,
    Step,
}

const LETTERS: [(&str, KeyCode, Command); 14] = [
    ("t", KeyCode::KeyT, Command::Turbo),
    ("c", KeyCode::KeyC, Command::NextMachine),
    ("+", KeyCode::Equal, Command::LargerView),
    ("=", KeyCode::Equal, Command::LargerView),
    ("-", KeyCode::Minus, Command::SmallerView),
    ("x", KeyCode::KeyX, Command::Rays),
    ("v", KeyCode::KeyV, Command::Floors),
    ("b", KeyCode::KeyB, Command::Budget),
    ("l", KeyCode::KeyL, Command::ScanLines),
    ("m", KeyCode::KeyM, Command::SlowMotion),
    ("n", KeyCode::KeyN, Command::Step),
    ("p", KeyCode::KeyP, Command::Pause),
    ("q", KeyCode::KeyQ, Command::Quit),
    ("g", KeyCode::KeyG, Command::Screenshot),
];

#[derive(Default)]
pub struct Controls {
    held: HashSet<KeyCode>,
    /// Pressed since the last tic. A tap between two tics still counts for one.
    tapped: HashSet<KeyCode>,
    /// Steps of angle to the left that no tic has taken yet.
    turn: f64,
}

impl Controls {
    pub fn key(&mut self, event: &KeyEvent) -> Option<Command> {
        let PhysicalKey::Code(code) = event.physical_key else { return None };
        if !event.state.is_pressed() {
            self.held.remove(&code);
            return None;
        }
        let command = self.press(code, event.logical_key.to_text().unwrap_or_default());
        command.filter(|&command| !event.repeat || command == Command::Step)
    }

    fn press(&mut self, code: KeyCode, text: &str) -> Option<Command> {
        if self.held.insert(code) {
            self.tapped.insert(code);
        }
        let moves = [KeyCode::KeyW, KeyCode::KeyA, KeyCode::KeyS, KeyCode::KeyD, KeyCode::KeyE];
        match code {
            // Quitting is only from the pause, where nothing moves.
            _ if moves.contains(&code) && !text.eq_ignore_ascii_case("q") => None,
            KeyCode::Escape | KeyCode::Pause => Some(Command::Pause),
            KeyCode::F11 => Some(Command::FullScreen),
            KeyCode::Enter if ALT.iter().any(|alt| self.held.contains(alt)) => {
                Some(Command::FullScreen)
            }
            KeyCode::F12 => Some(Command::Screenshot),
            _ => {
                // A layout with no Latin letters has them in their American places.
                let matches = |letter: &str, place| {
                    if text.is_ascii() { text.eq_ignore_ascii_case(letter) } else { code == place }
                };
                LETTERS
                    .iter()
                    .find(|(letter, place, _)| matches(letter, *place))
                    .map(|found| found.2)
            }
        }
    }

    pub fn mouse(&mut self, rightward: f64) {
        self.turn -= rightward * MOUSE_STEPS;
    }

    /// The input for the next tic.
    pub fn take_input(&mut self) -> Input {
        use KeyCode::*;
        let down = |codes: &[KeyCode]| {
            codes.iter().any(|code| self.held.contains(code) || self.tapped.contains(code))
        };
        let (sidles, left, right) = (down(&ALT), down(&[ArrowLeft]), down(&[ArrowRight]));
        let mut input = Input::default();
        input.forward = down(&[KeyW, ArrowUp]);
        input.back = down(&[KeyS, ArrowDown]);
        input.left = down(&[KeyA]) || (sidles && left);
        input.right = down(&[KeyD]) || (sidles && right);
        input.turn_left = left && !sidles;
        input.turn_right = right && !sidles;
        input.run = down(&[ShiftLeft, ShiftRight]);
        input.operate = down(&[Space, KeyE]);
        // What is less than a step waits for the next tic, and what is more than a turn wraps.
        input.turn = Angle::from_bits(self.turn.trunc().rem_euclid(65_536.0) as u16);
        self.turn = self.turn.fract();
        self.tapped.clear();
        input
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fast_mouse_turns_as_far_as_a_slow_one() {
        for tics in [1, 8, 96_000] {
            let mut controls = Controls::default();
            let turned = (0..tics).fold(Angle::ZERO, |turned, _| {
                controls.mouse(3000.0 / f64::from(tics));
                turned + controls.take_input().turn
            });
            assert_eq!(turned, -Angle::from_bits(48_000), "over {tics} tics");
        }
    }

    #[test]
    fn a_tap_between_two_tics_counts_once() {
        let mut controls = Controls::default();
        controls.press(KeyCode::Space, " ");
        controls.held.clear();
        assert!(controls.take_input().operate);
        assert!(!controls.take_input().operate);
    }

    #[test]
    fn moves_go_by_place_and_commands_by_letter() {
        let mut controls = Controls::default();
        // French: Z is where Americans have W, and Q where they have A.
        assert_eq!(controls.press(KeyCode::KeyW, "z"), None);
        assert!(controls.take_input().forward);
        assert_eq!(controls.press(KeyCode::KeyA, "q"), Some(Command::Quit));
        assert_eq!(controls.press(KeyCode::KeyQ, "a"), None);
        // Russian.
        assert_eq!(controls.press(KeyCode::KeyG, "п"), Some(Command::Screenshot));
    }
}
