//! Guards who are knocked out, and bodies, dead or asleep, that are dragged.

use super::actor::{Activity, Actor, AiState};
use super::ai::TURN_TICS;
use super::reach::ACT_TICS;
use super::{Game, WORLD_SOUNDS};
use crate::math::{Angle, Cells, Point};
use crate::pack::records::{NOTHING, Posture, Role, StealthCue, Thing};
use crate::world::Square;
use crate::world::entity::EntityId;

/// The player is behind a monster from this far round from its front: 80°, so that one with its
/// back to a wall can be taken from the side.
const BEHIND: Angle = Angle::from_bits(14_564);

/// Tics from the blow until a guard lies still.
const COLLAPSE_TICS: u8 = 10 * TURN_TICS;

/// How far from the player a body is dragged.
const TOW: Cells = Cells::lit("0.7");
/// Half the side of the square that a guard needs, to get up in.
const STANDING_RADIUS: Cells = Cells::lit("0.3");

impl Game<'_> {
    /// Whether a monster is not hunting and, if the rules have stealth, has the player behind it.
    #[inline(never)]
    pub(super) fn is_surprised(&self, index: usize) -> bool {
        let entity = &self.entities[index];
        let aside = entity.facing.gap(entity.position.bearing(self.player.pose.position));
        self.actors[index].ai_state != AiState::HUNTING
            && (!self.has_stealth() || aside >= BEHIND.to_bits())
    }

    /// It notices nothing from now on, though the blow lands only when the hand shows it.
    pub(super) fn knock_out(&mut self, index: usize) {
        self.fell(index, Activity::COLLAPSING, ACT_TICS + COLLAPSE_TICS);
        self.actors[index].set(Actor::ASLEEP, true);
        self.tally.knockouts = self.tally.knockouts.saturating_add(1);
    }

    /// A turn of one that has been knocked out, with `left` tics until it lies still.
    pub(super) fn collapse(&mut self, index: usize, left: u8) {
        let cue = match left {
            COLLAPSE_TICS => StealthCue::Cosh,
            0 => {
                self.actors[index].activity = Activity::NONE;
                self.entities[index].animation = self.habits(index).asleep;
                self.entities[index].phase = u8::MAX - 1;
                StealthCue::BodyDrop
            }
            _ => return,
        };
        self.sound_at(self.entities[index].position, self.effect(cue), index as u16);
    }

    /// A sleeper gets up, and searches. If it lies where it cannot stand, it gets up at `spare`.
    pub(super) fn wake(&mut self, index: usize, spare: Point) {
        let entity = &mut self.entities[index];
        let square = Square { centre: entity.position, radius: STANDING_RADIUS };
        let position = self.world.standing_room(square).unwrap_or(spare);
        entity.position = position;
        let thing = Thing {
            position,
            role: Role::MONSTER,
            kind: entity.kind,
            ..bytemuck::Zeroable::zeroed()
        };
        self.world.add_thing(index, &thing, self.pack.monsters);
        let actor = &mut self.actors[index];
        actor.set(Actor::ASLEEP | Actor::FOUND | Actor::ON_ROUTE | Actor::NEEDS_ROUTE, false);
        actor.awareness = 0;
        actor.head_for(position);
        self.search(index, 2);
    }

    pub fn is_dragging(&self) -> bool {
        self.stealth.dragged != NOTHING
    }

    /// A body that is dragged has no sprite, since the picture of the hands shows it.
    pub(super) fn seize_body(&mut self, index: usize) {
        self.stealth.dragged = index as u16;
        self.entities[index].animation = NOTHING;
    }

    /// The body follows the player as if on a short rope.
    pub(super) fn drag_body(&mut self) {
        let index = usize::from(self.stealth.dragged);
        let hand = self.player.pose.position;
        if let Some(body) = self.entities.get(index).filter(|it| hand.spacing(it.position) > TOW) {
            self.lay_body(index, hand.bearing(body.position));
        }
    }

    /// Lays it down ahead of the player, where the hands show it.
    pub(super) fn drop_body(&mut self) {
        let index = usize::from(core::mem::replace(&mut self.stealth.dragged, NOTHING));
        self.lay_body(index, self.player.pose.facing);
        self.entities[index].animation = match self.actors[index].is_asleep() {
            true => self.habits(index).asleep,
            false => self.kind(index).animations[Posture::Death as usize],
        };
        self.sound_here(self.effect(StealthCue::BodyDrop), WORLD_SOUNDS);
    }

    /// Puts a body beside the player in a direction or, if a wall is there, at the player's feet.
    #[inline(never)]
    fn lay_body(&mut self, index: usize, direction: Angle) {
        let hand = self.player.pose.position;
        let beside = self.world.clamp(hand.moved(direction, TOW * 7 / 8));
        let is_clear = self.world.is_walkable((EntityId::Player, hand), beside, &mut ());
        let position = if is_clear { beside } else { hand };
        self.entities[index].position = position;
        self.world.stand((EntityId::Entity(index), position));
    }
}
