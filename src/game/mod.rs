//! What happens in a tic.

mod input;
mod player;

pub use input::Input;
pub(crate) use player::Player;

/// How hard the game is. Harder skills have more monsters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Skill(u8);

impl Skill {
    /// Skill 1.
    pub const EASIEST: Self = Self(1);
    /// Skill 4.
    pub const HARDEST: Self = Self(4);

    /// The skill with a number from 1 to 4.
    pub const fn new(number: u8) -> Option<Self> {
        if number >= Self::EASIEST.0 && number <= Self::HARDEST.0 {
            Some(Self(number))
        } else {
            None
        }
    }

    /// Its number, from 1 to 4.
    pub const fn number(self) -> u8 {
        self.0
    }
}

/// Which of a level's things are there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Things {
    /// None.
    None,
    /// Everything but monsters.
    Decor,
    /// Everything.
    All,
}

/// How a level is begun. The default is everything, on the hardest skill.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setup {
    /// Which things are there.
    pub things: Things,
    /// How hard it is.
    pub skill: Skill,
}

impl Default for Setup {
    fn default() -> Self {
        Self { things: Things::All, skill: Skill::HARDEST }
    }
}

impl Setup {
    pub(crate) fn includes(self, thing: &crate::pack::records::Thing) -> bool {
        let wanted = match self.things {
            Things::None => false,
            Things::Decor => thing.monster == 0,
            Things::All => true,
        };
        wanted && thing.skill <= self.skill.0
    }
}
