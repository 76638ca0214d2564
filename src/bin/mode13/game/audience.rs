//! Which of the program's commands are offered.

use std::sync::LazyLock;

use crate::keys::{COMMANDS, Command};

/// The letters of the chords that only makers have.
const MAKERS_LETTERS: [char; 6] = ['T', 'U', 'B', 'X', 'M', 'N'];

/// Whom the game is shown to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    /// Those who run `mode13` itself.
    Makers,
    /// Those who run an exported game. They change the machine only in the options.
    Players,
}

impl Audience {
    pub fn has(self, command: Command) -> bool {
        use Command::*;
        self == Self::Makers
            || !matches!(command, Turbo | NextMachine | Budget | Xray | SlowMotion | Step)
    }

    /// The keys of its commands, and what each does.
    pub fn help(self) -> &'static [(&'static str, &'static str)] {
        static FOR_PLAYERS: LazyLock<Vec<(&str, &str)>> = LazyLock::new(|| {
            COMMANDS.iter().copied().filter(|(key, _)| !key.ends_with(MAKERS_LETTERS)).collect()
        });
        if self == Self::Makers { COMMANDS } else { &FOR_PLAYERS }
    }
}

#[cfg(test)]
mod tests {
    use winit::keyboard::KeyCode;

    use super::*;
    use crate::keys::{Control, Press, chord};

    #[test]
    fn the_help_lists_a_letter_just_if_it_works() {
        for audience in [Audience::Makers, Audience::Players] {
            // The page of the player's keys tells of K and L.
            for letter in ('A'..='J').chain('M'..='Z').map(String::from) {
                let given = chord(Press::of(Control::Key(KeyCode::KeyA), &letter));
                let mut listed = audience.help().iter().flat_map(|(keys, _)| keys.split(", "));
                let works = given.is_some_and(|command| audience.has(command));
                let keys = format!("Backspace+{letter}");
                assert_eq!(listed.any(|key| key == keys), works, "{letter}");
            }
        }
    }
}
