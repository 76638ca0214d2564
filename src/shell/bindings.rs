//! Which keys do which action.

use super::action::Action;
use super::key::Key;

/// Up to three keys for each [`Action`]. A key has at most one action.
///
/// ```
/// use mode13::shell::{Action, Bindings, Key};
///
/// let mut bindings = Bindings::default();
/// assert_eq!(bindings.action(Key::SPACE), Some(Action::Use));
/// bindings.clear(Action::Fire);
/// bindings.bind(Action::Fire, Key::SPACE);
/// assert!(bindings.keys(Action::Fire).eq([Key::SPACE]));
/// assert!(bindings.keys(Action::Use).map(Key::name).eq(["E"]));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bindings(pub(super) [[Key; Self::MOST_KEYS]; Action::ALL.len()]);

impl Default for Bindings {
    fn default() -> Self {
        Self(USUAL)
    }
}

/// In the order of [`Action::ALL`]. Prompts name the first, so that is one which is the same in every
/// keyboard layout, if there is any.
const USUAL: [[Key; Bindings::MOST_KEYS]; Action::ALL.len()] = {
    const NO: Key = Key::NONE;
    let [q, w, e, r] = [Key(0x10), Key(0x11), Key(0x12), Key(0x13)];
    let [a, s, d, f] = [Key(0x1e), Key(0x1f), Key(0x20), Key(0x21)];
    let [c, tab, f5, f9] = [Key(0x2e), Key(0x0f), Key(0x3f), Key(0x43)];
    [
        [Key::UP, w, NO],
        [Key::DOWN, s, NO],
        [Key::LEFT, NO, NO],
        [Key::RIGHT, NO, NO],
        [a, NO, NO],
        [d, NO, NO],
        [Key::ALT, NO, NO],
        [Key::SHIFT, NO, NO],
        [c, NO, NO],
        [Key::SPACE, e, NO],
        [Key::CTRL, f, Key::LEFT_BUTTON],
        [r, Key::WHEEL, NO],
        [Key(0x02), NO, NO],
        [Key(0x03), NO, NO],
        [Key(0x04), NO, NO],
        [Key(0x05), NO, NO],
        [tab, NO, NO],
        [f5, NO, NO],
        [f9, NO, NO],
        [q, NO, NO],
    ]
};

impl Bindings {
    /// More would not fit beside an action's name in the menu.
    pub const MOST_KEYS: usize = 3;

    /// The keys of an action. Prompts name the first.
    pub fn keys(&self, action: Action) -> impl Iterator<Item = Key> + use<> {
        self.0[action as usize].into_iter().filter(|&key| key != Key::NONE)
    }

    /// The action of a key. [`Key::ESCAPE`] has none, whatever a file of settings says.
    pub fn action(&self, key: Key) -> Option<Action> {
        let index = self.0.as_flattened().iter().position(|&bound| bound == key)?;
        (key != Key::NONE && key != Key::ESCAPE).then(|| Action::ALL[index / Self::MOST_KEYS])
    }

    /// Makes `key` the first of `action`, and no other action's.
    pub fn bind(&mut self, action: Action, key: Key) {
        self.unbind(key);
        let mut keys = [key].into_iter().chain(self.keys(action));
        self.0[action as usize].fill_with(|| keys.next().unwrap_or(Key::NONE));
    }

    /// Takes a key from its action.
    pub fn unbind(&mut self, key: Key) {
        let places = self.0.as_flattened_mut().iter_mut();
        places.filter(|bound| **bound == key).for_each(|bound| *bound = Key::NONE);
    }

    /// Takes all keys from an action.
    pub fn clear(&mut self, action: Action) {
        self.0[action as usize] = [Key::NONE; Self::MOST_KEYS];
    }

    /// Brings up to date the keys of a file that is older than [`Action::Throw`]. That gets its usual
    /// key unless the player has taken it, and the quick save and load lose the letters which were
    /// usual then.
    pub(super) fn upgrade(&mut self) {
        let [k, l] = [Key(0x25), Key(0x26)];
        for (action, letter) in [(Action::QuickSave, k), (Action::QuickLoad, l)] {
            let usual = USUAL[action as usize];
            if self.0[action as usize] == [usual[0], letter, Key::NONE] {
                self.0[action as usize] = usual;
            }
        }
        if self.action(USUAL[Action::Throw as usize][0]) != Some(Action::Throw) {
            self.clear(Action::Throw);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(bindings: &Bindings, action: Action) -> Vec<&'static str> {
        bindings.keys(action).map(Key::name).collect()
    }

    #[test]
    fn the_usual_keys_are_those_of_the_manual() {
        let all = Action::ALL.map(|action| names(&Bindings::default(), action).join(" "));
        let manual = "Up W|Down S|Left|Right|A|D|Alt|Shift|C|Space E|Ctrl F Mouse 1|R Wheel|\
                      1|2|3|4|Tab|F5|F9|Q";
        assert_eq!(all.join("|"), manual);
    }

    #[test]
    fn no_usual_key_has_two_actions_or_hides_a_chord() {
        let bindings = Bindings::default();
        for action in Action::ALL {
            for key in bindings.keys(action) {
                assert_eq!((bindings.action(key), key.chord()), (Some(action), None));
            }
        }
    }

    #[test]
    fn a_new_key_comes_first_and_leaves_its_old_action() {
        let mut bindings = Bindings::default();
        bindings.bind(Action::Fire, Key::SPACE);
        assert_eq!(names(&bindings, Action::Fire), ["Space", "Ctrl", "F"]);
        assert_eq!(names(&bindings, Action::Use), ["E"]);
        bindings.bind(Action::Sneak, Key::CTRL);
        assert_eq!(names(&bindings, Action::Fire), ["Space", "F"]);
    }
}
