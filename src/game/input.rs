//! The player's input for one tic (Doom's ticcmd).

use crate::math::Angle;

/// An [`Input`] as a demo holds it. A new control takes the next bit of the last byte, or of one
/// more: each demo says how many bytes its inputs have.
pub(crate) type InputBits = [u8; 5];

/// What the player does during one tic. Each flag says that its control is held down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Input {
    /// Walk forward.
    pub forward: bool,
    /// Walk backward.
    pub back: bool,
    /// Step to the left.
    pub left: bool,
    /// Step to the right.
    pub right: bool,
    /// Turn to the left at the keyboard's rate.
    pub turn_left: bool,
    /// Turn to the right at the keyboard's rate.
    pub turn_right: bool,
    /// Move and turn faster.
    pub run: bool,
    /// Use what is in reach: a door, a wall, a lamp, a guard or a body. It acts once for each press.
    pub operate: bool,
    /// Move slowly, with no sound, and be a little harder to see.
    pub sneak: bool,
    /// Attack.
    pub fire: bool,
    /// Show or hide the automap. It acts once for each press.
    pub map: bool,
    /// Take up the next weapon. It acts once for each press.
    pub next_weapon: bool,
    /// Throw a coin. It acts once for each press.
    pub throw: bool,
    /// Take up this weapon, counted from 0, if the player has it.
    pub weapon: Option<u8>,
    /// A further turn to the left, as from a mouse. It is applied whole, however large.
    pub turn: Angle,
}

impl Input {
    fn flags(&mut self) -> [&mut bool; 12] {
        let Self {
            forward,
            back,
            left,
            right,
            turn_left,
            turn_right,
            run,
            operate,
            sneak,
            fire,
            map,
            next_weapon,
            ..
        } = self;
        [
            forward,
            back,
            left,
            right,
            turn_left,
            turn_right,
            run,
            operate,
            sneak,
            fire,
            map,
            next_weapon,
        ]
    }

    /// The form in which a demo holds it: [`Self::to_word`], and then a bit for `throw`.
    #[cfg(feature = "import")]
    pub(crate) fn to_bits(self) -> InputBits {
        let [first, second, third, fourth] = self.to_word().to_le_bytes();
        [first, second, third, fourth, self.throw.into()]
    }

    pub(crate) fn from_bits([word @ .., last]: InputBits) -> Self {
        Self { throw: last & 1 != 0, ..Self::from_word(u32::from_le_bytes(word)) }
    }

    /// All but `throw`: a bit for each flag, four for the weapon, and the turn.
    pub(super) fn to_word(mut self) -> u32 {
        let weapon = self.weapon.filter(|&weapon| weapon < 15).map_or(0, |weapon| weapon + 1);
        let high = u32::from(self.turn.to_bits()) << 4 | u32::from(weapon);
        self.flags().into_iter().fold(high, |bits, flag| bits << 1 | u32::from(*flag))
    }

    pub(super) fn from_word(mut bits: u32) -> Self {
        let mut input = Self::default();
        for flag in input.flags().into_iter().rev() {
            (*flag, bits) = (bits & 1 != 0, bits >> 1);
        }
        Self {
            weapon: (bits as u8 % 16).checked_sub(1),
            turn: Angle::from_bits((bits >> 4) as u16),
            ..input
        }
    }
}
