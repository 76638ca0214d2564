//! What the use key does to lamps, guards and bodies.

use super::Game;

/// What the use key would do now, other than work a door or a wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// None of these.
    Nothing,
    /// Put out a lamp.
    PutOut,
    /// Light a lamp.
    Light,
    /// Knock out a guard.
    KnockOut,
    /// Begin to drag a body.
    Drag,
    /// Let go of it.
    Drop,
}

impl Game<'_> {
    pub fn reach(&self) -> Reach {
        Reach::Nothing
    }

    pub fn coins(&self) -> u8 {
        3 * u8::from(self.has_stealth())
    }

    pub fn has_stealth(&self) -> bool {
        self.pack.config.logo != crate::pack::records::NOTHING && !self.world.is_doom()
    }
}
