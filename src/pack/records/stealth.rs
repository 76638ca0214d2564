//! The records of stealth: its rules, and a level's lamps and bells. A pack may have none of them.

use bytemuck::{Pod, Zeroable};
use fixed::types::U8F8;

use super::LIGHT_SQUARES;

/// The rules of stealth. Without them nothing is put out, thrown, knocked out or dragged.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Stealth {
    /// An animation of the player's hand for each [`Gesture`].
    pub hands: [u16; 4],
    /// An effect for each [`StealthCue`].
    pub cues: [u16; 10],
    /// The animation of a coin in flight.
    pub coin: u16,
    /// Cells that a coin flies.
    pub coin_range: U8F8,
    /// Cells at which it is heard to land.
    pub coin_loudness: u8,
    /// Coins at the start of a level.
    pub coins: u8,
    /// The most that can be carried.
    pub max_coins: u8,
    /// For each [`Footing`], the cells at which a step is heard when sneaking, walking and running.
    pub steps: [[u8; 3]; 3],
}

/// What the player's hand does, other than hold a weapon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is the picture of its name")]
pub enum Gesture {
    Cosh,
    Throw,
    Snuff,
    Drag,
}

/// A sound of a game that has stealth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is the sound of its name")]
pub enum StealthCue {
    LampOut,
    LampLight,
    CoinThrow,
    CoinLand,
    Cosh,
    BodyDrop,
    Bell,
    StepLoud,
    StepQuiet,
    Objective,
}

/// How loud a floor's texture is to walk on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Footing(pub u8);

impl Footing {
    /// Like stone.
    pub const USUAL: Self = Self(0);
    /// Like gravel.
    pub const LOUD: Self = Self(1);
    /// Like a carpet.
    pub const QUIET: Self = Self(2);
}

/// What the rules of stealth add to a kind of [`Monster`](super::Monster).
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Habits {
    /// Its animation when it has been knocked out.
    pub asleep: u16,
    /// Its animation as it lights a lamp, rings a bell or wakes a sleeper.
    pub reach: u16,
    /// The effect of its finding a body.
    pub body_voice: u16,
    /// Cells within which it runs for a bell, or zero if it never does.
    pub bell_range: u8,
    /// Per cent of a blow's damage that it turns aside, unless it is surprised. With any, it also
    /// strikes back at once.
    pub parry: u8,
    /// Any of the constants of this type.
    pub flags: u16,
}

impl Habits {
    /// It can be knocked out.
    pub const KNOCK_OUT: u16 = 1;
    /// It lights a lamp that it sees is out.
    pub const LIGHTS_LAMPS: u16 = 2;
    /// It notices bodies.
    pub const FINDS_BODIES: u16 = 4;
}

/// Which weapon is in the player's hand. Without this record it is the last that the player begins
/// with, and then each new one that is picked up.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct WeaponChoice {
    /// The weapon at the start of a game, from 1, or zero for the last that the player has.
    pub first: u8,
    /// Not zero if a pickup does not take the place of a silent weapon.
    pub keeps_silent: u8,
}

/// A thing that the player or a guard can work: a lamp that can be put out, or a bell.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Device {
    /// Its index among the level's things.
    pub thing: u16,
    /// Its animation when it is out, or while it rings.
    pub animation: u16,
    /// One of the constants of this type.
    pub kind: u16,
}

impl Device {
    /// The most in a level.
    pub const MAX: usize = 256;

    /// A lamp that can be lit again.
    pub const LAMP: u16 = 0;
    /// A lamp that nobody lights once it is out.
    pub const BEACON: u16 = 1;
    /// A bell.
    pub const BELL: u16 = 2;
}

/// The light that one lamp gives to one cell of a grid.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct LightShare {
    /// The patch that has the darkness which the lamp takes from each square.
    pub patch: u16,
    /// The lamp's [`Device`].
    pub device: u8,
    /// Any of the constants of this type. A pool of light is symmetric, so one patch serves for
    /// all its reflections.
    pub flags: u8,
}

impl LightShare {
    /// The patch is reflected from west to east.
    pub const FLIP_X: u8 = 0b0011;
    /// The patch is reflected from north to south.
    pub const FLIP_Y: u8 = 0b1100;
    /// The patch's rows are the cell's columns.
    pub const TRANSPOSED: u8 = 16;
    /// It is the last share of its cell.
    pub const LAST: u8 = 32;

    /// The square of the patch that lies on a square of the cell.
    #[inline]
    pub fn source(self, square: usize) -> usize {
        let (row, column) = (square / LIGHT_SQUARES, square % LIGHT_SQUARES);
        let is_transposed = self.flags & Self::TRANSPOSED != 0;
        let square = if is_transposed { column * LIGHT_SQUARES + row } else { square };
        (square ^ usize::from(self.flags)) % LIGHT_SQUARES.pow(2)
    }
}

/// A sector that a lamp lights. With several lamps it has a record for each, one after another, and
/// they give equal parts of its light.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct LitSector {
    /// The sector.
    pub sector: u16,
    /// The lamp's [`Device`].
    pub device: u8,
    /// Its light when all its lamps are out.
    pub unlit: u8,
}
