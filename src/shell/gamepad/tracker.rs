//! Follows a gamepad from tic to tic: what has just been pressed, what repeats, and what is held.

use fixed::types::{I24F8, U8F8};

use super::button::Button;
use super::settings::GamepadSettings;
use super::state::Gamepad;
use crate::shell::action::Action;

/// A stick counts as pressed from the first tilt until it falls below the second, so that a shaking
/// thumb presses it once.
const PRESSING_TILT: U8F8 = U8F8::lit("0.375");
const RELEASING_TILT: U8F8 = U8F8::lit("0.125");

/// In a menu, tics until a held button first repeats, and then between repeats.
const REPEAT_DELAY: u8 = 28;
const REPEAT_PERIOD: u8 = 7;

/// A bit for each [`Button`].
type Buttons = u32;

fn bit(button: Button) -> Buttons {
    1 << button as u32
}

pub struct Tracker {
    gamepad: Gamepad,
    down: Buttons,
    /// Those that a menu has taken. They do nothing in the game until they are released.
    taken: Buttons,
    /// The button that repeats while it is down, and the tics until it does.
    repeat: Option<(Button, u8)>,
}

impl Default for Tracker {
    /// What is down when a gamepad is first seen has not been pressed.
    fn default() -> Self {
        Self { gamepad: Gamepad::default(), down: Buttons::MAX, taken: 0, repeat: None }
    }
}

impl Tracker {
    /// Takes this tic's state, and gives the buttons that have gone down.
    pub fn update(
        &mut self,
        gamepad: Gamepad,
        settings: &GamepadSettings,
    ) -> impl Iterator<Item = Button> + use<> {
        let dead_zone = settings.within_range().dead_zone;
        let before = self.down;
        let stays_down = |button: Button| match gamepad.deflection(button, dead_zone) {
            Some(it) => before & bit(button) != 0 && it.tilt() >= RELEASING_TILT,
            None => gamepad.is_down(button),
        };
        self.down = Button::ALL.into_iter().filter(|&it| stays_down(it)).map(bit).sum();
        // A stick presses one direction at a time, so a diagonal does not move a cursor two ways.
        for button in Button::ALL {
            let is_taken = |other: Button| other.stick() == button.stick() && self.is_down(other);
            if let Some(deflection) = gamepad.deflection(button, dead_zone)
                && deflection.is_dominant()
                && deflection.tilt() >= PRESSING_TILT
                && !Button::ALL.into_iter().any(is_taken)
            {
                self.down |= bit(button);
            }
        }
        self.gamepad = gamepad;
        self.taken &= self.down;
        self.repeat = self.repeat.filter(|&(button, _)| self.is_down(button));
        let pressed = self.down & !before;
        Button::ALL.into_iter().filter(move |&button| pressed & bit(button) != 0)
    }

    fn is_down(&self, button: Button) -> bool {
        self.down & bit(button) != 0
    }

    pub fn give_to_menu(&mut self, button: Button) {
        self.taken |= bit(button);
        self.repeat = None;
    }

    pub fn begin_repeating(&mut self, button: Button) {
        self.repeat = Some((button, REPEAT_DELAY));
    }

    /// Counts a tic, and gives the button that repeats in it.
    pub fn next_repeat(&mut self) -> Option<Button> {
        let (button, tics) = self.repeat.as_mut()?;
        *tics -= 1;
        (*tics == 0).then(|| {
            *tics = REPEAT_PERIOD;
            *button
        })
    }

    /// Gives `hold` each action that is held, and returns the sticks' turn to the left for one tic,
    /// in steps of an [`Angle`](crate::Angle).
    pub fn play(&self, settings: &GamepadSettings, mut hold: impl FnMut(Action)) -> I24F8 {
        let settings = settings.within_range();
        let deflection = |button| self.gamepad.deflection(button, settings.dead_zone);
        let is_free = |&button: &Button| self.taken & bit(button) == 0;
        let is_held = |button| deflection(button).map_or(self.is_down(button), |it| it.is_held());
        let strafes = settings.buttons(Action::Strafe).filter(is_free).any(is_held);
        let mut tilt = I24F8::ZERO;
        for button in Button::ALL.into_iter().filter(is_free) {
            match (settings.action(button), deflection(button).filter(|_| !strafes)) {
                (Some(Action::TurnLeft), Some(stick)) => tilt += I24F8::from(stick.tilt()),
                (Some(Action::TurnRight), Some(stick)) => tilt -= I24F8::from(stick.tilt()),
                (Some(action), _) if is_held(button) => hold(action),
                _ => {}
            }
        }
        let full_rate = 64 * (3 + i32::from(settings.stick_speed));
        tilt.clamp(-I24F8::ONE, I24F8::ONE) * full_rate
    }
}
