//! A monster's AI state, health and route: all that its entity does not hold.

use bytemuck::{Pod, Zeroable};

use super::Skill;
use crate::math::{Angle, Point};
use crate::pack::records::{Monster, Thing};
use crate::world::entity::NavNode;

/// The state of a monster's AI.
///
/// ```text
/// posted ───┐  a glimpse                         a good look, a wound, a shot or a call
/// patrolling├────────────▶ suspicious ─▶ searching ◀──────────▶ hunting
/// returning ┘  or a noise                    │       loses the trail
///     ▲                                      │
///     └──────────────── gives up ────────────┘
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct AiState(pub(crate) u8);

#[expect(missing_docs, reason = "the diagram tells them apart")]
impl AiState {
    pub const POSTED: Self = Self(0);
    pub const PATROLLING: Self = Self(1);
    pub const RETURNING: Self = Self(2);
    pub const SUSPICIOUS: Self = Self(3);
    pub const SEARCHING: Self = Self(4);
    pub const HUNTING: Self = Self(5);
    pub const DEAD: Self = Self(6);

    pub(crate) fn is_calm(self) -> bool {
        self.0 < Self::SUSPICIOUS.0
    }
}

/// A timed action, during which a monster neither moves nor thinks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Activity(pub u8);

impl Activity {
    pub const NONE: Self = Self(0);
    pub const AIMING: Self = Self(1);
    pub const FIRING: Self = Self(2);
    pub const FLINCHING: Self = Self(3);
    pub const DYING: Self = Self(4);
    /// It has been knocked out, and has yet to lie still.
    pub const COLLAPSING: Self = Self(5);
    /// It has come to the end of an errand, and works what is there.
    pub const REACHING: Self = Self(6);
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Actor {
    /// Where it is going: mostly where it last saw or heard the player.
    pub goal: Point,
    /// Its next steps, from the lowest bits: two for each, as an index into `senses::SIDES`.
    pub route: u32,
    pub health: u16,
    /// Tics until its AI state times out.
    pub patience: u16,
    /// The direction of its patrol.
    pub heading: Angle,
    pub home_facing: Angle,
    pub home: NavNode,
    /// The node that it is walking to.
    pub waypoint: NavNode,
    pub route_length: u8,
    pub ai_state: AiState,
    pub activity: Activity,
    /// Tics that are left of that.
    pub activity_tics: u8,
    /// Tics until it may attack again.
    pub rest: u8,
    /// Shots that are left of this attack.
    pub shots: u8,
    /// How sure it is that it has seen the player. At 255 it hunts.
    pub awareness: u8,
    /// For how many turns it has got nowhere.
    pub stuck: u8,
    /// How far through two paces, in 256ths.
    pub stride: u8,
    /// Places that it has yet to look in before it gives up.
    pub searches: u8,
    pub flags: u16,
}

impl Actor {
    pub const PATROLS: u16 = Thing::PATROLS as u16;
    pub const DEAF: u16 = Thing::DEAF as u16;
    /// The player was in view when it last looked.
    pub const SEES: u16 = 1 << 2;
    /// It has something to tell the others.
    pub const CALLING: u16 = 1 << 3;
    pub const HAS_HUNTED: u16 = 1 << 4;
    pub const NEEDS_ROUTE: u16 = 1 << 5;
    pub const ON_ROUTE: u16 = 1 << 6;
    /// It has come to its goal, or there is no way there.
    pub const ARRIVED: u16 = 1 << 7;
    /// It knows no route, and walks straight at its goal. A sector map may have a teleport there.
    pub const HAS_NO_ROUTE: u16 = 1 << 8;
    /// Like a barrel, it notices nothing and does nothing.
    pub const INERT: u16 = 1 << 9;
    /// It lies in wait, but has heard a shot, and so looks all round.
    pub const WARY: u16 = 1 << 10;
    /// It has been knocked out. Its AI state is that of the dead until it is woken.
    pub const ASLEEP: u16 = 1 << 11;
    /// It is a body that a guard has noticed.
    pub const FOUND: u16 = 1 << 12;
    /// Its goal is a body, a lamp or a bell.
    pub const ON_ERRAND: u16 = 1 << 13;
    /// It has set out for a bell.
    pub const HAS_RUN: u16 = 1 << 14;
    /// It has been knocked out before, and so has no more points to give or item to drop.
    pub const LOOTED: u16 = 1 << 15;

    pub fn new(thing: &Thing, monster: &Monster, skill: Skill, home: NavNode) -> Self {
        let inert = if monster.flags & Monster::INERT != 0 { Self::INERT | Self::DEAF } else { 0 };
        let flags = u16::from(thing.flags) & (Self::PATROLS | Self::DEAF) | inert;
        Self {
            goal: thing.position,
            health: skill.pick(monster.health).max(1),
            heading: thing.facing,
            home_facing: thing.facing,
            home,
            waypoint: home,
            ai_state: if flags & Self::PATROLS != 0 {
                AiState::PATROLLING
            } else {
                AiState::POSTED
            },
            flags,
            ..Self::zeroed()
        }
    }

    pub fn is_alive(&self) -> bool {
        self.ai_state != AiState::DEAD
    }

    /// Whether it sees and hears.
    pub fn is_alert(&self) -> bool {
        self.is_alive() && !self.has(Self::INERT)
    }

    /// Whether it is a guard who is dead or asleep.
    pub fn is_body(&self) -> bool {
        !self.is_alive() && !self.has(Self::INERT)
    }

    pub fn is_asleep(&self) -> bool {
        self.has(Self::ASLEEP)
    }

    pub fn runs_for_bell(&self) -> bool {
        self.has(Self::ON_ERRAND) && self.ai_state == AiState::HUNTING
    }

    pub fn has(&self, flag: u16) -> bool {
        self.flags & flag != 0
    }

    pub fn set(&mut self, flags: u16, on: bool) {
        self.flags = if on { self.flags | flags } else { self.flags & !flags };
    }

    /// A route is kept while the goal stays in its cell. It ends any errand, but one who runs for a
    /// bell keeps to that.
    pub fn head_for(&mut self, goal: Point) {
        if self.runs_for_bell() {
            return;
        }
        if goal.cell() != self.goal.cell() {
            self.set(Self::ON_ROUTE | Self::NEEDS_ROUTE | Self::HAS_NO_ROUTE, false);
        }
        self.set(Self::ARRIVED | Self::ON_ERRAND, false);
        self.goal = goal;
    }
}
