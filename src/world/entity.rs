//! Entities (Doom's map objects): monsters, items, decor and projectiles, and the ids by which both
//! kinds of world know them.

use bytemuck::{Pod, Zeroable};

use crate::math::{Angle, Cells, Point};
use crate::pack::records::{NOTHING, Role};

/// A monster, an item, decor or a projectile, as it is now.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Entity {
    pub position: Point,
    pub facing: Angle,
    pub animation: u16,
    /// How far through its animation's steps it is, in 255ths, or [`Entity::LOOPING`]. The game
    /// thus need not know how many steps the art has.
    pub phase: u8,
    /// Which of the game configuration's signs floats over it, from 1, or zero.
    pub sign: u8,
    pub role: Role,
    pub kind: u8,
}

impl Entity {
    /// The phase of an animation that loops by the tic count.
    pub const LOOPING: u8 = u8::MAX;

    /// Something that has been taken, or has yet to be dropped. It is far from every map.
    pub const ABSENT: Self = Self {
        position: Point { x: Cells::lit("-1000"), y: Cells::lit("-1000") },
        facing: Angle::ZERO,
        animation: NOTHING,
        phase: Self::LOOPING,
        sign: 0,
        role: Role::DECOR,
        kind: 0,
    };
}

/// The player, or an index into the entity array.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EntityId {
    Player,
    Entity(usize),
}

impl EntityId {
    /// Its index in a list that has the player first.
    #[inline]
    pub fn slot(self) -> usize {
        match self {
            Self::Player => 0,
            Self::Entity(index) => index + 1,
        }
    }

    pub fn of_slot(slot: usize) -> Self {
        slot.checked_sub(1).map_or(Self::Player, Self::Entity)
    }
}

/// The column and row of a place that a route can go through: a grid's cell, or a node of a sector
/// map's navigation grid.
pub(crate) type NavNode = [i16; 2];

/// An id with its position.
pub(crate) type Located = (EntityId, Point);
