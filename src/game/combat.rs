//! How monsters fight, are hurt and die.

use super::actor::{Action, Actor, AiState};
use super::ai::TURN_TICS;
use super::navigation::QUICK_TURN;
use super::{Game, Status};
use crate::math::{Angle, Cells, Point};
use crate::pack::records::{Cue, Monster, NOTHING, Posture, Power, Role, Voice};
use crate::probe::{Probe, Work};
use crate::world::entity::{Entity, EntityId};

const SHOT_TICS: u8 = 12;
const FLINCH_TICS: u8 = 16;
const DYING_TICS: u8 = 44;

/// The phase of an attack's look at which the shot is fired: it is the last third.
const FIRING_PHASE: u8 = 170;
/// A barrel bursts with this much of its dying left, so that a row of them goes off in turn.
const FUSE_TICS: u8 = 28;
const LAST_PHASE: u8 = Entity::LOOPING - 1;

/// By skill, the per cent of a hit's damage that the player takes.
const DAMAGE_TAKEN: [u32; 4] = [30, 60, 90, 120];

const MOST_HURT_TICS: u8 = 48;

/// How far `left` of `whole` tics is through the phases up to `last`.
fn phase(left: u8, whole: u8, last: u8) -> u8 {
    (u16::from(whole.saturating_sub(left)) * u16::from(last) / u16::from(whole.max(1))) as u8
}

impl Game<'_> {
    /// What a hunter does while it sees the player.
    pub(super) fn fight(&mut self, index: usize, probe: &mut impl Probe) {
        let (monster, position, target) =
            (self.kind(index), self.entities[index].position, self.player.pose.position);
        let (distance, bearing, range) =
            (position.spacing(target), position.bearing(target), Cells::from_num(monster.range));
        let actor = &mut self.actors[index];
        if actor.rest == 0 && distance < range {
            (actor.action, actor.action_tics, actor.shots) =
                (Action::AIMING, monster.aim_tics, monster.shots);
            self.pose_as(index, Posture::Attack, 0);
            self.speak(index, Voice::Aim);
        } else if distance < monster.keep_away {
            self.turn(index, bearing, QUICK_TURN);
            self.step(index, bearing + Angle::HALF_TURN, monster.run, probe);
        } else if distance > range / 2 && (monster.keep_away == 0 || distance >= range) {
            self.travel(index, monster.run, probe);
        } else {
            // Between shots it steps aside, one way and then the other.
            let is_leftward = (self.tally.tics / 64 + index as u32).is_multiple_of(2);
            self.turn(index, bearing, QUICK_TURN);
            self.step(
                index,
                bearing + if is_leftward { Angle::QUARTER_TURN } else { -Angle::QUARTER_TURN },
                monster.walk,
                probe,
            );
        }
    }

    /// Goes on with an action.
    pub(super) fn act(&mut self, index: usize, light: u8, probe: &mut impl Probe) {
        probe.count(Work::Actor, 1);
        let (monster, bearing) =
            (self.kind(index), self.entities[index].position.bearing(self.player.pose.position));
        let actor = &mut self.actors[index];
        actor.action_tics = actor.action_tics.saturating_sub(TURN_TICS);
        match (actor.action, actor.action_tics) {
            (Action::AIMING, 0) => {
                (actor.action, actor.action_tics, actor.shots) =
                    (Action::FIRING, SHOT_TICS / 2, actor.shots.saturating_sub(1));
                self.shoot(index, light);
            }
            (Action::AIMING, left) => {
                self.turn(index, bearing, QUICK_TURN);
                self.pose_as(
                    index,
                    Posture::Attack,
                    phase(left, monster.aim_tics, FIRING_PHASE - 1),
                );
            }
            (Action::FIRING, 0) if actor.shots > 0 && actor.has(Actor::SEES) => {
                (actor.action, actor.action_tics) = (Action::AIMING, SHOT_TICS / 2);
            }
            (Action::FIRING, 0) => {
                actor.action = Action::NONE;
                let rest =
                    self.roll(monster.rest_tics.into(), u16::from(monster.rest_tics) * 3 / 2);
                self.actors[index].rest = rest.min(u8::MAX.into()) as u8;
            }
            (Action::DYING, left) => {
                actor.action = if left == 0 { Action::NONE } else { Action::DYING };
                self.pose_as(index, Posture::Death, phase(left, DYING_TICS, LAST_PHASE));
                if monster.flags & Monster::INERT != 0 {
                    if let Some(missile) =
                        self.missile(monster.missile).filter(|_| left == FUSE_TICS)
                    {
                        self.burst(missile, EntityId::Entity(index));
                    }
                    if left == 0 && monster.missile != NOTHING {
                        self.entities[index].animation = NOTHING;
                    }
                }
                if left == 0 {
                    self.boss_death(index);
                }
                if left == 0 && monster.flags & Monster::ENDS_LEVEL != 0 && self.player.is_alive() {
                    self.status = Status::Completed { secret: false };
                }
            }
            (_, 0) => actor.action = Action::NONE,
            _ => {}
        }
    }

    /// Distance, darkness and running each spoil the aim.
    fn shoot(&mut self, index: usize, light: u8) {
        let (monster, position, target) =
            (self.kind(index), self.entities[index].position, self.player.pose.position);
        self.pose_as(index, Posture::Attack, FIRING_PHASE);
        self.speak(index, Voice::Attack);
        self.actors[index].set(Actor::CALLING, true);

        if self.missile(monster.missile).is_some() {
            return self.throw(
                monster.missile,
                EntityId::Entity(index),
                position.bearing(target),
                Some(EntityId::Player),
            );
        }
        let (distance, reach) = (position.spacing(target), Cells::from_num(monster.range) * 5 / 4);
        if distance >= reach
            || !self.player.is_alive()
            || !self.world.sees((EntityId::Entity(index), position), (EntityId::Player, target))
        {
            return;
        }
        let mut chance = Cells::from_num(monster.accuracy) * (Cells::ONE - distance / reach / 2);
        chance = chance / 512 * (i32::from(light) / 2 + 385);
        if self.player.is_running() {
            chance = chance * 2 / 3;
        }
        if !self.chance(chance.to_num()) {
            return;
        }
        let damage = self.roll(monster.damage[0].into(), monster.damage[1].into());
        self.hurt_player(damage, position);
    }

    pub(super) fn harm(&mut self, id: EntityId, damage: u16, source: Point) {
        match id {
            EntityId::Player => self.hurt_player(damage, source),
            EntityId::Entity(index) if self.actors.get(index).is_some_and(Actor::is_alive) => {
                self.wound(index, damage);
            }
            EntityId::Entity(_) => {}
        }
    }

    pub(super) fn hurt_player(&mut self, damage: u16, source: Point) {
        let damage = (u32::from(damage) * self.setup.skill.pick(DAMAGE_TAKEN))
            .div_ceil(100)
            .min(9999) as u16;
        let player = &mut self.player;
        if !player.is_alive() || player.has(Power::SHIELD) || self.setup.no_damage {
            return;
        }
        let absorbed = player.inventory.armour.min(damage / 3);
        player.inventory.armour -= absorbed;
        (player.inventory.health, player.killer) =
            (player.inventory.health.saturating_sub(damage - absorbed), self.world.clamp(source));
        player.hurt = (u16::from(player.hurt) + damage + 12).min(MOST_HURT_TICS.into()) as u8;
        self.cue(if self.player.is_alive() { Cue::PlayerPain } else { Cue::PlayerDeath });
    }

    pub(super) fn wound(&mut self, index: usize, damage: u16) {
        let monster = self.kind(index);
        self.actors[index].health = self.actors[index].health.saturating_sub(damage);
        if self.actors[index].health == 0 {
            return self.kill(index);
        }
        if self.actors[index].has(Actor::INERT) {
            return;
        }
        self.hunt(index, self.player.pose.position);
        self.actors[index].set(Actor::CALLING, true);
        self.entities[index].facing =
            self.entities[index].position.bearing(self.player.pose.position);
        if self.chance(monster.flinch.into()) {
            (self.actors[index].action, self.actors[index].action_tics) =
                (Action::FLINCHING, FLINCH_TICS);
            self.pose_as(index, Posture::Pain, 0);
            self.speak(index, Voice::Pain);
        }
    }

    fn kill(&mut self, index: usize) {
        let (monster, actor) = (self.kind(index), &mut self.actors[index]);
        (actor.ai_state, actor.action, actor.action_tics) =
            (AiState::DEAD, Action::DYING, DYING_TICS);
        actor.set(Actor::CALLING | Actor::SEES, false);
        self.entities[index].sign = 0;
        self.pose_as(index, Posture::Death, 0);
        self.speak(index, Voice::Death);
        self.tally.kills =
            self.tally.kills.saturating_add((monster.flags & Monster::INERT == 0).into());
        self.player.inventory.score =
            self.player.inventory.score.saturating_add(monster.points.into());

        let slot = self.first_missile() - self.actors.len() + index;
        let drop = self.pack.items.get(usize::from(monster.drop));
        if let Some(item) = drop {
            // A little toward the player, so that the corpse does not hide it.
            let from = self.entities[index].position;
            let position = self.world.clamp(
                from.moved(from.bearing(self.player.pose.position), const { Cells::lit("0.25") }),
            );

            self.entities[slot] = Entity {
                position,
                animation: item.animation,
                role: Role::ITEM,
                kind: monster.drop as u8,
                ..Entity::ABSENT
            };
        }
        let dropped = drop.map(|_| (slot, &mut self.entities[slot].position));
        self.world.make_corpse(EntityId::Entity(index), dropped);
    }
}
