//! Which buttons do which action, and how the sticks respond.

use super::button::Button;
use crate::shell::action::Action;

/// What the player has chosen for gamepads. A button has at most one action.
///
/// ```
/// use mode13::shell::{Action, Button, GamepadSettings};
///
/// let mut settings = GamepadSettings::default();
/// assert_eq!(settings.action(Button::A), Some(Action::Use));
/// settings.bind(Action::Fire, Button::A);
/// assert!(settings.buttons(Action::Fire).map(Button::name).eq(["RT", "X", "A"]));
/// assert_eq!(settings.buttons(Action::Use).next(), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GamepadSettings {
    /// From 1 to 10: a stick that is pushed right over turns 98° to 320° a second.
    pub stick_speed: u8,
    /// How far a stick may stray from its centre and do nothing, in percent of its travel, up to
    /// [`Self::MOST_DEAD_ZONE`].
    pub dead_zone: u8,
    actions: [Option<Action>; Button::ALL.len()],
}

const USUAL: [(Button, Action); 19] = [
    (Button::LeftStickUp, Action::Forward),
    (Button::LeftStickDown, Action::Back),
    (Button::LeftStickLeft, Action::StepLeft),
    (Button::LeftStickRight, Action::StepRight),
    (Button::RightStickLeft, Action::TurnLeft),
    (Button::RightStickRight, Action::TurnRight),
    (Button::DpadUp, Action::Forward),
    (Button::DpadDown, Action::Back),
    (Button::DpadLeft, Action::TurnLeft),
    (Button::DpadRight, Action::TurnRight),
    (Button::RightTrigger, Action::Fire),
    (Button::X, Action::Fire),
    (Button::A, Action::Use),
    (Button::LeftTrigger, Action::Run),
    (Button::LeftBumper, Action::Sneak),
    (Button::B, Action::Sneak),
    (Button::RightBumper, Action::NextWeapon),
    (Button::Y, Action::Throw),
    (Button::Back, Action::Map),
];

impl Default for GamepadSettings {
    fn default() -> Self {
        let mut settings = Self { stick_speed: 5, dead_zone: 25, actions: Default::default() };
        settings.restore_buttons();
        settings
    }
}

impl GamepadSettings {
    /// The largest dead zone.
    pub const MOST_DEAD_ZONE: u8 = 75;

    pub(in crate::shell) const BYTES: usize = 2 + Button::ALL.len();

    /// The buttons of an action, sticks first and face buttons last. Prompts name the first.
    pub fn buttons(&self, action: Action) -> impl Iterator<Item = Button> + use<> {
        let settings = *self;
        Button::ALL.into_iter().rev().filter(move |&button| settings.action(button) == Some(action))
    }

    /// The action of a button.
    pub fn action(&self, button: Button) -> Option<Action> {
        self.actions[button as usize]
    }

    /// Gives `button` to `action`, and to no other, unless it is [`Button::Start`].
    pub fn bind(&mut self, action: Action, button: Button) {
        self.actions[button as usize] = Some(action).filter(|_| button != Button::Start);
    }

    /// Takes all buttons from an action.
    pub fn clear(&mut self, action: Action) {
        self.buttons(action).for_each(|button| self.actions[button as usize] = None);
    }

    pub(in crate::shell) fn restore_buttons(&mut self) {
        self.actions = Default::default();
        USUAL.into_iter().for_each(|(button, action)| self.bind(action, button));
    }

    /// The stick speed, the dead zone, and for each button its action's number from 1, or 0.
    pub(in crate::shell) fn to_bytes(self) -> [u8; Self::BYTES] {
        let mut bytes = [0; Self::BYTES];
        bytes[..2].copy_from_slice(&[self.stick_speed, self.dead_zone]);
        bytes[2..].copy_from_slice(&self.actions.map(|it| it.map_or(0, |action| action as u8 + 1)));
        bytes
    }

    pub(in crate::shell) fn from_bytes(
        &[stick_speed, dead_zone, ref numbers @ ..]: &[u8; Self::BYTES],
    ) -> Self {
        let mut settings = Self { stick_speed, dead_zone, actions: Default::default() };
        for (button, &number) in Button::ALL.into_iter().zip(numbers) {
            if let Some(&action) = Action::ALL.get(usize::from(number).wrapping_sub(1)) {
                settings.bind(action, button);
            }
        }
        settings.within_range()
    }

    /// The same, with each number brought within its range.
    pub(super) fn within_range(self) -> Self {
        Self {
            stick_speed: self.stick_speed.clamp(1, 10),
            dead_zone: self.dead_zone.min(Self::MOST_DEAD_ZONE),
            ..self
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_buttons_are_those_of_the_manual() {
        let settings = GamepadSettings::default();
        let names = |action| Vec::from_iter(settings.buttons(action).map(Button::name)).join(",");
        let manual = "LS up,Up|LS down,Down|RS left,Left|RS right,Right|LS left|LS right||LT|LB,B|A|\
                      RT,X|RB|||||Back|||Y";
        assert_eq!(Action::ALL.map(names).join("|"), manual);
    }

    #[test]
    fn no_file_binds_start_or_leaves_a_number_out_of_range() {
        let settings = GamepadSettings::from_bytes(&[11; GamepadSettings::BYTES]);
        assert_eq!(
            [Button::A, Button::Start].map(|it| settings.action(it)),
            [Some(Action::Fire), None]
        );
        let settings = GamepadSettings::from_bytes(&[255; GamepadSettings::BYTES]);
        assert_eq!((settings.stick_speed, settings.dead_zone), (10, 75));
        assert_eq!(settings.action(Button::A), None);
    }
}
