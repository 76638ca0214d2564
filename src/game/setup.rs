//! How a level is begun, and how it has gone.

use super::Inventory;
use crate::pack::records::{Monster, Role, Thing};

/// How hard the game is. Harder skills have more monsters, who notice sooner and hit harder.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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

    /// The one of four values, from the easiest skill's, that goes with this one.
    pub(crate) fn pick<T: Copy>(self, values: [T; 4]) -> T {
        values[usize::from(self.0 - 1)]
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
    /// What the player brings from the last level. With none, it is what a new game begins with.
    pub inventory: Option<Inventory>,
    /// For trying a level out: the player walks through walls and bodies.
    pub no_clip: bool,
    /// For trying a level out: nothing hurts the player.
    pub no_damage: bool,
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            things: Things::All,
            skill: Skill::HARDEST,
            inventory: None,
            no_clip: false,
            no_damage: false,
        }
    }
}

impl Setup {
    #[inline(never)]
    pub(crate) fn includes(self, thing: &Thing, monsters: &[Monster]) -> bool {
        let wanted = match self.things {
            Things::None => false,
            Things::Decor => {
                thing.role != Role::MONSTER
                    || monsters[usize::from(thing.kind)].flags & Monster::INERT != 0
            }
            Things::All => true,
        };
        wanted && thing.skills >> (self.skill.0 - 1) & 1 != 0
    }
}

/// Whether a level is over. Once it is, tics change nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// It is not.
    Playing,
    /// The player has died.
    Dead,
    /// The player has reached an exit.
    Completed {
        /// Whether that exit leads to a secret level.
        secret: bool,
    },
}

/// What the player has done in a level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// Monsters killed.
    pub kills: u32,
    /// Monsters that there were.
    pub monsters: u32,
    /// Treasures taken.
    pub treasure: u32,
    /// Treasures that there were.
    pub treasures: u32,
    /// Secrets found: pushwalls pushed, or secret sectors entered.
    pub secrets_found: u32,
    /// Secrets that there are.
    pub secrets: u32,
    /// Monsters that have hunted the player.
    pub alarms: u32,
    /// Monsters knocked out. They do not count as kills.
    pub knockouts: u32,
    /// Bodies, dead or asleep, that a guard has noticed.
    pub bodies_found: u32,
    /// Tics since the level began.
    pub tics: u32,
    /// Points, with those of earlier levels.
    pub score: u32,
}
