//! The lab's keys, and moving a viewer with them.

use std::collections::HashMap;

use glam::{DVec2, dvec2};
use mode13::{Angle, Pose};
use winit::keyboard::KeyCode;

use crate::diagram::{to_point, to_vector, unit_vector};
use crate::keys::{Control, Press};

/// Per tic: cells, and 65,536ths of a turn.
const SPEED: f64 = 0.04;
const TURN: u16 = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Left,
    Right,
    Up,
    Down,
    /// A and D.
    TurnLeft,
    TurnRight,
    More,
    Less,
    Space,
    Enter,
    Digit(u8),
    // The rest are the lab's own.
    Next,
    Previous,
    Picture,
    Quit,
}

impl Key {
    /// Letters and symbols are matched by the key's label, and digits by its physical position.
    pub fn of(press: Press) -> Option<Self> {
        use KeyCode::*;
        let Control::Key(code) = press.control else { return None };
        // On a layout with no Latin letters, keys are matched by their US positions.
        let name = press.control.name().to_lowercase();
        let is_latin = press.text.is_ascii() && !press.text.is_empty();
        Some(match (code, if is_latin { press.text } else { &name }) {
            (ArrowLeft, _) => Self::Left,
            (ArrowRight, _) => Self::Right,
            (ArrowUp, _) => Self::Up,
            (ArrowDown, _) => Self::Down,
            (Space, _) => Self::Space,
            (Enter | NumpadEnter, _) => Self::Enter,
            (Tab | PageDown, _) => Self::Next,
            (PageUp, _) => Self::Previous,
            (F12, _) | (_, "g") => Self::Picture,
            (Escape, _) | (_, "q") => Self::Quit,
            (_, "a") => Self::TurnLeft,
            (_, "d") => Self::TurnRight,
            (_, "+" | "=" | "equal") => Self::More,
            (_, "-" | "minus") => Self::Less,
            _ => Self::Digit(name.trim_start_matches("pad ").parse().ok()?),
        })
    }

    pub fn repeats(self) -> bool {
        matches!(self, Self::Left | Self::Right | Self::Up | Self::Down | Self::More | Self::Less)
    }

    /// The step across the screen that an arrow stands for.
    pub fn step(self) -> DVec2 {
        let part = |more, less| f64::from(i8::from(self == more) - i8::from(self == less));
        dvec2(part(Self::Right, Self::Left), part(Self::Down, Self::Up))
    }
}

/// The keys that are down.
#[derive(Default)]
pub struct Held(HashMap<Control, Key>);

impl Held {
    pub fn press(&mut self, control: Control, key: Key) {
        self.0.insert(control, key);
    }

    pub fn release(&mut self, control: Control) {
        self.0.remove(&control);
    }

    #[cfg(test)]
    pub fn only(key: Key) -> Self {
        Self([(Control::Wheel, key)].into())
    }

    /// The screen direction of the arrow keys that are down.
    pub fn arrows(&self) -> DVec2 {
        self.0.values().map(|key| key.step()).sum()
    }

    /// The turn in one tic, from a pair of keys.
    pub fn turn(&self, left: Key, right: Key) -> Angle {
        let by =
            |key| Angle::from_bits(if self.0.values().any(|&held| held == key) { TURN } else { 0 });
        by(left) - by(right)
    }

    /// Turns and moves `pose` as in the game, with collision. Returns whether it has changed.
    pub fn walk(&self, pose: &mut Pose, is_free: impl Fn(DVec2) -> bool) -> bool {
        let before = *pose;
        pose.facing += self.turn(Key::Left, Key::Right);
        let step = unit_vector(pose.facing) * -self.arrows().y * SPEED;
        pose.position = to_point(slide(to_vector(pose.position), step, is_free));
        *pose != before
    }
}

/// Wall sliding: tries the x and y parts of a step separately, and keeps each that ends in free
/// space.
pub fn slide(from: DVec2, step: DVec2, is_free: impl Fn(DVec2) -> bool) -> DVec2 {
    let parts = [step.with_y(0.0), step.with_x(0.0)];
    parts.into_iter().fold(from, |at, part| if is_free(at + part) { at + part } else { at })
}
