//! What a level does when the player uses a switch, enters a place or deals with a thing. Both kinds
//! of world have these, and a WAD's map has only its line specials.

use bytemuck::{Pod, Zeroable};

/// The most [`LevelAction`]s in a level.
pub const MAX_LEVEL_ACTIONS: usize = 4096;

/// The most objectives in a level.
pub const MAX_OBJECTIVES: usize = 4;

/// The most letters in the text of one.
pub const MAX_OBJECTIVE_LETTERS: usize = 36;

/// In place of the keys of a door or a line: only a [`LevelAction`] opens it.
pub const REMOTE_LOCK: u8 = 1 << 7;

/// One effect of one trigger. Those that wait for [`When::GONE`] come first in a level's list.
///
/// A grid's cell is given as [`cell_code`] makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct LevelAction {
    /// What it waits for.
    pub when: When,
    /// What it does then. All but a teleport do it once.
    pub does: Does,
    /// As `when` says.
    pub source: u16,
    /// As `does` says.
    pub target: u16,
    /// As `does` says, or zero.
    pub detail: u16,
}

/// What a [`LevelAction`] waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct When(pub u8);

impl When {
    /// The source is a [`Thing`](super::Thing): an item that has been taken, a lamp that is out, or
    /// a monster that is dead or knocked out.
    pub const GONE: Self = Self(0);
    /// The player has come into the source, which is a cell or a sector.
    pub const ENTERED: Self = Self(1);
    /// The player has used the source, which is a wall's cell, or has activated that line.
    pub const USED: Self = Self(2);
}

/// What a [`LevelAction`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Does(pub u8);

impl Does {
    /// Opens the target for good. That is a [`Door`](super::Door), or a sector to which the
    /// [`Action`](super::Action) in the detail is done.
    pub const OPEN: Self = Self(0);
    /// Puts out the lamp that is this [`Thing`](super::Thing).
    pub const DOUSE: Self = Self(1);
    /// Moves the player to a cell, facing the angle in the detail, or to a sector map's
    /// [`TeleportDestination`](super::TeleportDestination).
    pub const TELEPORT: Self = Self(2);
    /// Shows a text.
    pub const SAY: Self = Self(3);
    /// Counts toward the objective that has this text. That is met when all such actions are done.
    /// Until then an exit shows the text in the detail.
    pub const ACHIEVE: Self = Self(4);
    /// Changes the source's wall to this [`WallKind`](super::WallKind).
    pub const FLIP: Self = Self(5);
}

/// A column and a row as one number.
pub const fn cell_code((column, row): (u8, u8)) -> u16 {
    u16::from_le_bytes([column, row])
}

/// The column and the row that [`cell_code`] has joined.
pub const fn cell_of_code(code: u16) -> (u8, u8) {
    let [column, row] = code.to_le_bytes();
    (column, row)
}
