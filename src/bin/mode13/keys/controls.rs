//! Turns what is held down, and the motion of the mouse, into an input for each tic.

use std::collections::HashMap;

use mode13::internals::menu::Action;
use mode13::{Angle, Input};

use super::Control;

/// Steps of angle for each count of the mouse at the middle speed: a turn is about 4,000.
const MOUSE_STEPS: f64 = 16.0;
const MIDDLE_SPEED: f64 = 5.0;

/// So many steps of speed double it.
const DOUBLING: f64 = 2.0;

#[derive(Default)]
pub struct Controls {
    held: HashMap<Control, Action>,
    /// Pressed since the last tic. A tap between two tics still counts for one.
    tapped: Vec<Action>,
    /// A weapon beyond those that have actions, if it has been asked for since the last tic.
    pub weapon: Option<u8>,
    /// Steps of angle to the left that no tic has taken yet.
    turn: f64,
}

impl Controls {
    pub fn press(&mut self, control: Control, action: Action) {
        if self.held.insert(control, action).is_none() {
            self.tapped.push(action);
        }
    }

    pub fn release(&mut self, control: Control) {
        self.held.remove(&control);
    }

    pub fn is_held(&self, control: Control) -> bool {
        self.held.contains_key(&control)
    }

    pub fn mouse(&mut self, rightward: f64, speed: u8) {
        self.turn -=
            rightward * MOUSE_STEPS * ((f64::from(speed) - MIDDLE_SPEED) / DOUBLING).exp2();
    }

    /// The input for the next tic.
    pub fn take_input(&mut self) -> Input {
        let down = |action| self.held.values().chain(&self.tapped).any(|&other| other == action);
        let mut input = Action::input(down);
        input.weapon = self.weapon.take().or(input.weapon);
        // What is less than a step waits for the next tic, and what is more than a turn wraps.
        input.turn = Angle::from_bits(self.turn.trunc().rem_euclid(65_536.0) as u16);
        self.turn = self.turn.fract();
        self.tapped.clear();
        input
    }
}

#[cfg(test)]
mod tests {
    use winit::keyboard::KeyCode;

    use super::*;

    #[test]
    fn a_fast_mouse_turns_as_far_as_a_slow_one() {
        for tics in [1, 8, 96_000] {
            let mut controls = Controls::default();
            let turned = (0..tics).fold(Angle::ZERO, |turned, _| {
                controls.mouse(3000.0 / f64::from(tics), 5);
                turned + controls.take_input().turn
            });
            assert_eq!(turned, -Angle::from_bits(48_000), "over {tics} tics");
        }
    }

    #[test]
    fn two_steps_of_mouse_speed_double_the_turn() {
        let turns = [3, 5, 7].map(|speed| {
            let mut controls = Controls::default();
            controls.mouse(-10.0, speed);
            controls.take_input().turn.to_bits()
        });
        assert_eq!(turns, [80, 160, 320]);
    }

    #[test]
    fn a_tap_between_two_tics_counts_once() {
        let mut controls = Controls::default();
        controls.press(Control::Key(KeyCode::Space), Action::Use);
        controls.release(Control::Key(KeyCode::Space));
        assert!(controls.take_input().operate);
        assert!(!controls.take_input().operate);
    }

    #[test]
    fn an_action_lasts_while_any_of_its_keys_is_down() {
        let mut controls = Controls::default();
        controls.press(Control::Key(KeyCode::ShiftLeft), Action::Run);
        controls.press(Control::Key(KeyCode::ShiftRight), Action::Run);
        controls.take_input();
        controls.release(Control::Key(KeyCode::ShiftLeft));
        assert!(controls.take_input().run);
    }
}
