//! What a host reports of a gamepad, and the dead zones of its sticks.
//!
//! Walking has eight directions. A stick that is outside a round dead zone holds each direction that
//! is within 67.5° of where it points. Turning takes one axis alone, and rises evenly from the edge
//! of the dead zone to the end of the stick's travel.

use fixed::types::U8F8;

use super::button::Button;

/// The end of a stick's travel.
const FULL: i32 = i16::MAX as i32;

/// The buttons that are down and the places of the sticks, at one moment.
///
/// ```
/// use mode13::shell::{Button, Gamepad};
///
/// let mut gamepad = Gamepad::default();
/// gamepad.set(Button::A, true);
/// gamepad.sticks[1] = [i16::MAX / 2, 0];
/// assert_eq!(gamepad.buttons, 1);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Gamepad {
    /// A bit for each of the first sixteen of [`Button::ALL`], from the lowest.
    pub buttons: u16,
    /// The left stick and the right. Each has how far it is to the right and how far down, over the
    /// whole range of an `i16` and with no dead zone.
    pub sticks: [[i16; 2]; 2],
}

/// A stick's place, along one of its directions and across it.
#[derive(Clone, Copy)]
pub(super) struct Deflection {
    along: i32,
    /// It is never negative.
    across: i32,
    dead_zone: i32,
}

impl Gamepad {
    /// Puts a button down or up. A stick's direction is no button here: see [`Self::sticks`].
    pub fn set(&mut self, button: Button, is_down: bool) {
        let bit = 1_u16.checked_shl(button as u32).unwrap_or(0);
        self.buttons = if is_down { self.buttons | bit } else { self.buttons & !bit };
    }

    /// Two gamepads as one: the buttons of both, and for each axis whichever is pushed further.
    #[must_use]
    pub fn merged(mut self, other: Self) -> Self {
        self.buttons |= other.buttons;
        let axes = self.sticks.as_flattened_mut().iter_mut().zip(other.sticks.as_flattened());
        for (own, &other) in axes.filter(|(own, other)| other.unsigned_abs() > own.unsigned_abs()) {
            *own = other;
        }
        self
    }

    pub(super) fn is_down(&self, button: Button) -> bool {
        u32::from(self.buttons) >> button as u32 & 1 != 0
    }

    /// That of a stick's direction, with a dead zone in percent of the travel.
    pub(super) fn deflection(&self, button: Button, dead_zone: u8) -> Option<Deflection> {
        let [right, down] = self.sticks[button.stick()?].map(|axis| i32::from(axis).max(-FULL));
        let (along, across) = match button {
            Button::LeftStickUp | Button::RightStickUp => (-down, right),
            Button::LeftStickDown | Button::RightStickDown => (down, right),
            Button::LeftStickLeft | Button::RightStickLeft => (-right, down),
            _ => (right, down),
        };
        let dead_zone = FULL * i32::from(dead_zone) / 100;
        Some(Deflection { along, across: across.abs(), dead_zone })
    }
}

impl Deflection {
    /// From 0 within the dead zone to 1 at the end of the travel.
    pub fn tilt(self) -> U8F8 {
        let beyond = (self.along - self.dead_zone).max(0);
        U8F8::from_bits(((beyond << U8F8::FRAC_NBITS) / (FULL - self.dead_zone)) as u16)
    }

    /// Whether it is held, as one of the one or two that make up a way to walk.
    pub fn is_held(self) -> bool {
        // Each square is under 2³⁰, so their sum fits. 5/12 is the tangent of 22.6°.
        let is_alive = self.along.pow(2) + self.across.pow(2) > self.dead_zone.pow(2);
        is_alive && 12 * self.along > 5 * self.across
    }

    /// Whether the stick points more this way than any other.
    pub fn is_dominant(self) -> bool {
        self.along >= self.across
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn left_stick(right: i16, down: i16) -> Gamepad {
        Gamepad { buttons: 0, sticks: [[right, down], [0, 0]] }
    }

    fn held(gamepad: Gamepad) -> Vec<&'static str> {
        let is_held =
            |&button: &Button| gamepad.deflection(button, 25).is_some_and(|it| it.is_held());
        Button::ALL.into_iter().filter(is_held).map(Button::name).collect()
    }

    #[test]
    fn a_stick_walks_in_eight_equal_directions_outside_a_round_dead_zone() {
        let ways = [
            &["LS right"][..],
            &["LS up", "LS right"],
            &["LS up"],
            &["LS up", "LS left"],
            &["LS left"],
            &["LS down", "LS left"],
            &["LS down"],
            &["LS down", "LS right"],
        ];
        for degrees in 0..360 {
            let (sine, cosine) = f64::from(degrees).to_radians().sin_cos();
            let at = |part: f64| {
                left_stick((cosine * part * 32767.0) as i16, (-sine * part * 32767.0) as i16)
            };
            let nearest = ways[(f64::from(degrees) / 45.0).round() as usize % 8];
            assert_eq!([0.24, 0.26, 1.0].map(at).map(held), [&[], nearest, nearest], "{degrees}°");
        }
        assert_eq!(held(left_stick(i16::MIN, i16::MIN)), ["LS up", "LS left"]);
    }

    #[test]
    fn two_gamepads_act_as_one() {
        let first = Gamepad { buttons: 0b01, sticks: [[100, i16::MIN], [0, 0]] };
        let second = Gamepad { buttons: 0b10, sticks: [[-900, 50], [0, 7]] };
        assert_eq!(
            first.merged(second),
            Gamepad { buttons: 3, sticks: [[-900, i16::MIN], [0, 7]] }
        );
    }
}
