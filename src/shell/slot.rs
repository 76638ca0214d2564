//! The places for saved games, and what their list says of each.

use core::fmt;

use crate::Skill;
use crate::draw::TextBuffer;

/// Places for saved games, the quick one and the automatic one among them.
pub const SLOTS: usize = 9;

/// The slot of the quick save.
pub const QUICK_SLOT: usize = 0;

/// The slot of the save with which each level begins. The player cannot save there.
pub const AUTO_SLOT: usize = 8;

/// The most of a level's name that a list of saved games or of levels keeps.
pub(crate) const SLOT_NAME_BYTES: usize = 28;

/// Where a save's state has the number of its skill, in every version.
pub(crate) const SKILL_IN_STATE: usize = 1;

/// A minute of local time. A later one is greater.
///
/// ```
/// let date = mode13::shell::Date { year: 1992, month: 5, day: 5, hour: 16, minute: 0 };
/// assert_eq!(date.to_string(), "1992-05-05 16:00");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Date {
    /// With its century.
    pub year: u16,
    /// From 1.
    pub month: u8,
    /// From 1.
    pub day: u8,
    /// From 0 to 23.
    pub hour: u8,
    /// From 0 to 59.
    pub minute: u8,
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // One type of number needs one formatter in a small program.
        let [month, day, hour, minute] =
            [self.month, self.day, self.hour, self.minute].map(u32::from);
        write!(f, "{}-{month:02}-{day:02} {hour:02}:{minute:02}", u32::from(self.year))
    }
}

/// What the list of saved games says of one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Slot(pub(super) SlotContents);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum SlotContents {
    #[default]
    Empty,
    Damaged,
    Game(SavedGame),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct SavedGame {
    pub name: TextBuffer<SLOT_NAME_BYTES>,
    pub tics: u32,
    pub skill: Option<Skill>,
    pub date: Option<Date>,
}

impl Slot {
    /// Nothing has been saved there.
    pub const EMPTY: Self = Self(SlotContents::Empty);

    /// What is there cannot be loaded.
    pub const DAMAGED: Self = Self(SlotContents::Damaged);

    /// A game in the level called `name`, which had been played for so many `tics`.
    pub fn game(name: &str, tics: u32) -> Self {
        Self::dated_game(name, tics, None, None)
    }

    /// The same with its skill and the time of saving, as far as those are known.
    pub fn dated_game(name: &str, tics: u32, skill: Option<Skill>, date: Option<Date>) -> Self {
        let mut kept = TextBuffer::new();
        kept.push(name);
        Self(SlotContents::Game(SavedGame { name: kept, tics, skill, date }))
    }

    pub(super) fn saved_game(&self) -> Option<&SavedGame> {
        if let SlotContents::Game(game) = &self.0 { Some(game) } else { None }
    }
}
