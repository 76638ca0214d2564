//! Turns the keys that are down, and the motion of the mouse, into an [`Input`] for each tic.

use super::action::Action;
use super::bindings::Bindings;
use super::key::Key;
use super::settings::Settings;
use crate::{Angle, Input};

/// By the mouse speed from 1, the turn for each count of the mouse, in 256ths of a step of an
/// [`Angle`]. Two steps of speed double it, and at the middle speed a full turn is 4,096 counts.
const TURN_PER_COUNT: [u16; 10] = [1024, 1448, 2048, 2896, 4096, 5793, 8192, 11585, 16384, 23170];

/// A bit for each [`Action`].
type Actions = u32;

const SNEAK: Actions = 1 << Action::Sneak as u32;
const RUN: Actions = 1 << Action::Run as u32;

#[derive(Default)]
pub(super) struct Controls {
    /// A bit for each key that is down.
    down: [u8; 32],
    /// The key that a menu took last, while it is down. It does nothing in the game, and no other
    /// key repeats in a menu.
    menu_key: Option<Key>,
    /// The actions of the keys that are down, unless a key has moved since they were worked out.
    held: Option<Actions>,
    /// Pressed since the last tic. A tap between two tics still counts for one.
    tapped: Actions,
    /// Those that were down in the last tic.
    previous: Actions,
    /// Those that have been toggled on.
    latched: Actions,
    /// A weapon beyond those that have actions, if it has been asked for since the last tic.
    pub weapon: Option<u8>,
    /// The turn to the left that no tic has taken yet, in 256ths of a step. It wraps.
    turn: u32,
}

impl Controls {
    pub fn is_down(&self, key: Key) -> bool {
        self.down[usize::from(key.0 / 8)] >> (key.0 % 8) & 1 != 0
    }

    /// Says whether the key was down already, so that this is a repeat.
    pub fn press(&mut self, key: Key) -> bool {
        let is_repeat = self.is_down(key);
        self.down[usize::from(key.0 / 8)] |= 1 << (key.0 % 8);
        self.held = None;
        is_repeat
    }

    pub fn release(&mut self, key: Key) {
        self.down[usize::from(key.0 / 8)] &= !(1 << (key.0 % 8));
        self.menu_key.take_if(|menu_key| *menu_key == key);
        self.held = None;
    }

    /// Takes all keys to be up. What has been toggled on stays so.
    pub fn release_all(&mut self) {
        *self = Self { latched: self.latched, ..Self::default() };
    }

    pub fn give_to_menu(&mut self, key: Key) {
        self.menu_key = Some(key);
    }

    pub fn is_the_menus(&self, key: Key) -> bool {
        self.menu_key == Some(key)
    }

    pub fn tap(&mut self, action: Action) {
        self.tapped |= 1 << action as u32;
    }

    pub fn move_mouse(&mut self, rightward: i32, speed: u8) {
        let per_count = TURN_PER_COUNT[usize::from(speed).clamp(1, TURN_PER_COUNT.len()) - 1];
        self.turn =
            self.turn.wrapping_sub(rightward.cast_unsigned().wrapping_mul(per_count.into()));
    }

    /// By so many steps of an [`Angle`].
    #[cfg(feature = "gamepad")]
    pub fn turn_left(&mut self, steps: fixed::types::I24F8) {
        self.turn = self.turn.wrapping_add_signed(steps.to_bits());
    }

    /// The input for the next tic. Unless it `heeds_toggles`, an action lasts while its key is down,
    /// and no toggle changes.
    pub fn take_input(&mut self, settings: &Settings, heeds_toggles: bool) -> Input {
        let held = self.held.unwrap_or_else(|| self.held_actions(&settings.bindings));
        self.held = Some(held);
        let mut down = held | core::mem::take(&mut self.tapped);
        let pressed = down & !core::mem::replace(&mut self.previous, down);
        if heeds_toggles {
            let toggles = (SNEAK * Actions::from(settings.toggles_sneak))
                | (RUN * Actions::from(settings.toggles_run));
            self.latched = (self.latched ^ pressed) & toggles;
            // Sneaking overrules running, so whoever asks to run must stop sneaking.
            if pressed & RUN != 0 && self.latched & SNEAK != 0 {
                self.latched = toggles & RUN;
            }
            down = down & !toggles | self.latched;
        }
        let mut input = Action::input(|action| down >> action as u32 & 1 != 0);
        input.weapon = self.weapon.take().or(input.weapon);
        // What is less than a step waits for the next tic.
        input.turn = Angle::from_bits((self.turn >> 8) as u16);
        self.turn &= 0xff;
        input
    }

    #[inline(never)]
    fn held_actions(&self, bindings: &Bindings) -> Actions {
        let counts = |key| self.is_down(key) && !self.is_the_menus(key);
        let held = Action::ALL.into_iter().filter(|&action| bindings.keys(action).any(counts));
        held.map(|action| 1 << action as u32).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn next(controls: &mut Controls) -> Input {
        controls.take_input(&Settings::default(), true)
    }

    #[test]
    fn a_fast_mouse_turns_as_far_as_a_slow_one() {
        let turns = [1, 8, 3000].map(|tics| {
            let mut controls = Controls::default();
            (0..tics).fold(Angle::ZERO, |turned, _| {
                controls.move_mouse(3000 / tics, 4);
                turned + next(&mut controls).turn
            })
        });
        // 3,000 counts at 16 / √2 steps each.
        assert_eq!(turns, [-Angle::from_bits(33_938); 3]);
    }

    #[test]
    fn two_steps_of_mouse_speed_double_the_turn() {
        let turns = [3, 5, 7].map(|speed| {
            let mut controls = Controls::default();
            controls.move_mouse(-10, speed);
            next(&mut controls).turn.to_bits()
        });
        assert_eq!(turns, [80, 160, 320]);
    }

    #[test]
    fn a_tap_between_two_tics_counts_once() {
        let mut controls = Controls::default();
        controls.tap(Action::Use);
        assert!(next(&mut controls).operate);
        assert!(!next(&mut controls).operate);
    }

    #[test]
    fn a_toggle_lasts_until_its_next_press_and_running_ends_sneaking() {
        let settings = Settings { toggles_sneak: true, toggles_run: true, ..Settings::default() };
        let (mut controls, c) = (Controls::default(), Key::named("C").unwrap());
        let mut gait_after = |key, is_in_play| {
            controls.press(key);
            (0..3).for_each(|_| _ = controls.take_input(&settings, is_in_play));
            controls.release_all();
            let input = controls.take_input(&settings, true);
            [input.sneak, input.run]
        };
        assert_eq!(gait_after(c, true), [true, false]);
        assert_eq!(gait_after(c, false), [true, false], "a press in a menu changes nothing");
        assert_eq!(gait_after(c, true), [false, false]);
        assert_eq!(gait_after(c, true), [true, false]);
        assert_eq!(gait_after(Key::SHIFT, true), [false, true]);
        assert_eq!(gait_after(Key::SHIFT, true), [false, false]);
    }

    #[test]
    fn an_action_lasts_while_any_of_its_keys_is_down() {
        let (mut controls, w) = (Controls::default(), Key::named("W").unwrap());
        controls.press(Key::UP);
        controls.press(w);
        controls.release(Key::UP);
        assert!(next(&mut controls).forward);
        controls.release(w);
        assert!(!next(&mut controls).forward);
    }
}
