//! Combat: monsters' attacks, and damage and death for them and for the player.

use super::Game;
use super::actor::{Activity, Actor, AiState};
use super::ai::TURN_TICS;
use super::navigation::QUICK_TURN;
use super::pickups::EmptyScans;
use crate::kinds;
use crate::math::{Angle, Cells, Point};
use crate::pack::records::{Cue, Monster, NOTHING, Posture, Power, Role, Voice};
use crate::probe::{Probe, Work};
use crate::world::entity::{Entity, EntityId};

const SHOT_TICS: u8 = 12;
const FLINCH_TICS: u8 = 16;
/// From a parry to the blow in return. It is less than any built-in weapon takes.
const RIPOSTE_TICS: u8 = 14;
const DYING_TICS: u8 = 44;

/// The phase of an attack's animation at which the shot is fired: it is the last third.
const FIRING_PHASE: u8 = 170;
/// A barrel explodes with this many tics of its death left, so that a row of them goes off in turn.
const FUSE_TICS: u8 = 28;
const LAST_PHASE: u8 = Entity::LOOPING - 1;

/// By skill, the per cent of a hit's damage that the player takes.
const DAMAGE_TAKEN: [u32; 4] = [30, 60, 90, 120];

const MAX_HURT_TICS: u8 = 48;

/// Damage that kills anybody, even through a shield.
pub(super) const FATAL: u16 = u16::MAX;

/// What does some damage, and where it comes from.
#[derive(Clone, Copy)]
pub(super) enum Cause {
    Attack(Point),
    /// A part of the map: a floor, a crusher, a barrel or a teleport.
    Hazard(Point),
}

/// How far `left` of `whole` tics is through the phases up to `last`.
fn phase(left: u8, whole: u8, last: u8) -> u8 {
    (u16::from(whole.saturating_sub(left)) * u16::from(last) / u16::from(whole.max(1))) as u8
}

impl Game<'_> {
    /// What a hunter does while it sees the player.
    pub(super) fn fight(&mut self, index: usize, probe: &mut impl Probe) {
        let (monster, position, target) =
            (self.kind(index), self.entities[index].position, self.player.pose.position);
        let distance = position.spacing(target);
        let bearing = position.bearing(target);
        let range = Cells::from_num(monster.range);
        let actor = &mut self.actors[index];
        if actor.rest == 0 && distance < range {
            actor.activity = Activity::AIMING;
            actor.activity_tics = monster.aim_tics;
            actor.shots = monster.shots;
            self.set_attack_phase(index, 0);
            self.play_voice(index, Voice::Aim);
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

    /// Advances a monster's [`Activity`] by one turn.
    #[inline(never)]
    pub(super) fn act(&mut self, index: usize, light: u8, probe: &mut impl Probe) {
        probe.count(Work::Think, 1);
        let monster = self.kind(index);
        let bearing = self.entities[index].position.bearing(self.player.pose.position);
        let actor = &mut self.actors[index];
        actor.activity_tics = actor.activity_tics.saturating_sub(TURN_TICS);
        match (actor.activity, actor.activity_tics) {
            (Activity::AIMING, 0) => {
                actor.activity = Activity::FIRING;
                actor.activity_tics = SHOT_TICS / 2;
                actor.shots = actor.shots.saturating_sub(1);
                self.shoot(index, light, probe);
            }
            (Activity::AIMING, left) => {
                self.turn(index, bearing, QUICK_TURN);
                self.set_attack_phase(index, phase(left, monster.aim_tics, FIRING_PHASE - 1));
            }
            (Activity::FIRING, 0) if actor.shots > 0 && actor.has(Actor::SEES) => {
                actor.activity = Activity::AIMING;
                actor.activity_tics = SHOT_TICS / 2;
            }
            (Activity::FIRING, 0) => {
                actor.activity = Activity::NONE;
                let rest =
                    self.random_in(monster.rest_tics.into(), u16::from(monster.rest_tics) * 3 / 2);
                let rest = if self.is_in_melee_range(index) { rest / 4 } else { rest };
                self.actors[index].rest = rest.min(u8::MAX.into()) as u8;
            }
            (Activity::DYING, left) => {
                actor.activity = if left == 0 { Activity::NONE } else { Activity::DYING };
                self.set_posture(index, Posture::Death, phase(left, DYING_TICS, LAST_PHASE));
                if monster.flags & Monster::INERT != 0 {
                    if let Some(missile) =
                        self.missile(monster.missile).filter(|_| left == FUSE_TICS)
                    {
                        self.explode(missile, EntityId::Entity(index), probe);
                    }
                    if left == 0 && monster.missile != NOTHING {
                        self.entities[index].animation = NOTHING;
                    }
                }
                if left == 0 {
                    self.boss_death(index);
                }
                if left == 0 && monster.flags & Monster::ENDS_LEVEL != 0 {
                    self.complete(false);
                }
            }
            (Activity::COLLAPSING, left) if kinds::LIGHT => self.collapse(index, left),
            (Activity::REACHING, left) if kinds::LIGHT => self.work(index, left),
            (_, 0) => actor.activity = Activity::NONE,
            _ => {}
        }
    }

    #[inline(never)]
    fn is_in_melee_range(&self, index: usize) -> bool {
        let distance = self.entities[index].position.spacing(self.player.pose.position);
        distance < Cells::from_num(self.kind(index).melee.range)
            && self.world.are_level(EntityId::Player, EntityId::Entity(index))
    }

    #[inline(never)]
    fn set_attack_phase(&mut self, index: usize, phase: u8) {
        self.set_posture(index, Posture::Attack, phase);
        if self.is_in_melee_range(index) {
            self.entities[index].animation = self.kind(index).melee.animation;
        }
    }

    /// Distance, darkness and running each spoil the aim.
    fn shoot(&mut self, index: usize, light: u8, probe: &mut impl Probe) {
        let monster = self.kind(index);
        let position = self.entities[index].position;
        let target = self.player.pose.position;
        self.set_attack_phase(index, FIRING_PHASE);
        self.actors[index].set(Actor::CALLING, true);
        if self.is_in_melee_range(index) && self.actors[index].has(Actor::SEES) {
            self.sound_at(position, monster.melee.sound, index as u16);
            return self.wound_player(monster.melee.damage, position);
        }
        self.play_voice(index, Voice::Attack);
        if self.missile(monster.missile).is_some() {
            return self.launch(
                monster.missile,
                EntityId::Entity(index),
                position.bearing(target),
                Some(EntityId::Player),
            );
        }
        let distance = position.spacing(target);
        let reach = Cells::from_num(monster.range) * 5 / 4;
        if distance >= reach
            || !self.player.is_alive()
            || !self.world.sees(
                (EntityId::Entity(index), position),
                (EntityId::Player, target),
                probe,
            )
        {
            return;
        }
        if self.world.is_doom() {
            self.shoot_lines(EntityId::Entity(index), (position, target), None, probe);
        }
        let mut chance = Cells::from_num(monster.accuracy) * (Cells::ONE - distance / reach / 2);
        chance = chance / 512 * (i32::from(light) / 2 + 385);
        if self.player.is_running() {
            chance = chance * 2 / 3;
        }
        if !self.chance(chance.to_num()) {
            return;
        }
        self.wound_player(monster.damage, position);
        self.world.toss_player(monster.toss);
    }

    #[inline(never)]
    fn wound_player(&mut self, [least, most]: [u8; 2], source: Point) {
        let damage = self.random_in(least.into(), most.into());
        self.damage_player(damage, Cause::Attack(source));
    }

    /// A doll's wounds are the player's.
    #[inline(never)]
    pub(super) fn damage(&mut self, id: EntityId, damage: u16, cause: Cause) {
        match id {
            _ if self.world.counts_as_player(id) => self.damage_player(damage, cause),
            EntityId::Entity(index) if self.actors.get(index).is_some_and(Actor::is_alive) => {
                self.damage_monster(index, damage);
            }
            _ => {}
        }
    }

    pub(super) fn damage_player(&mut self, damage: u16, cause: Cause) {
        let skill = self.setup.skill;
        let (per_cent, source) = match (cause, skill.pick(self.pack.config.physics.hazard_damage)) {
            (Cause::Hazard(source), per_cent @ 1..) => (per_cent.into(), source),
            (Cause::Hazard(source) | Cause::Attack(source), _) => {
                (skill.pick(DAMAGE_TAKEN), source)
            }
        };
        let player = &mut self.player;
        let is_shielded = player.has(Power::SHIELD) && damage != FATAL;
        if !player.is_alive() || is_shielded || self.setup.no_damage {
            return;
        }
        let damage = (u32::from(damage) * per_cent).div_ceil(100).min(9999) as u16;
        let absorbed = player.inventory.armour.min(damage / 3);
        player.inventory.armour -= absorbed;
        player.inventory.health = player.inventory.health.saturating_sub(damage - absorbed);
        player.killer = self.world.clamp(source);
        player.hurt = (u16::from(player.hurt) + damage + 12).min(MAX_HURT_TICS.into()) as u8;
        if let Cause::Attack(source) = cause {
            self.note_threat(source);
        }
        self.cue(if self.player.is_alive() { Cue::PlayerPain } else { Cue::PlayerDeath });
    }

    fn damage_monster(&mut self, index: usize, damage: u16) {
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
            self.actors[index].activity = Activity::FLINCHING;
            self.actors[index].activity_tics = FLINCH_TICS;
            self.set_posture(index, Posture::Pain, 0);
            self.play_voice(index, Voice::Pain);
        }
    }

    /// A monster turns part of a blow aside, does not flinch, and strikes back at once.
    pub(super) fn parry(&mut self, index: usize, damage: u16) {
        let taken = 100_u32.saturating_sub(self.habits(index).parry.into());
        let before = self.actors[index];
        self.damage_monster(index, (u32::from(damage) * taken / 100) as u16);
        let actor = &mut self.actors[index];
        if actor.is_alert() {
            let aimed =
                if before.activity == Activity::AIMING { before.activity_tics } else { u8::MAX };
            actor.activity = Activity::AIMING;
            actor.activity_tics = aimed.min(RIPOSTE_TICS);
            actor.shots = 1;
        }
    }

    fn kill(&mut self, index: usize) {
        self.fell(index, Activity::DYING, DYING_TICS);
        self.set_posture(index, Posture::Death, 0);
        self.play_voice(index, Voice::Death);
        self.tally.kills = self.tally.kills.saturating_add(self.actors[index].is_body().into());
    }

    /// Makes a body of a monster that is killed or knocked out, which takes `tics` to fall.
    pub(super) fn fell(&mut self, index: usize, activity: Activity, tics: u8) {
        let monster = self.kind(index);
        let actor = &mut self.actors[index];
        actor.ai_state = AiState::DEAD;
        actor.activity = activity;
        actor.activity_tics = tics;
        actor.set(Actor::CALLING | Actor::SEES | Actor::ON_ERRAND, false);
        self.entities[index].sign = 0;
        if actor.has(Actor::LOOTED) {
            return self.world.make_corpse(EntityId::Entity(index), None);
        }
        actor.set(Actor::LOOTED, activity == Activity::COLLAPSING);
        self.player.inventory.score =
            self.player.inventory.score.saturating_add(monster.points.into());

        let slot = self.first_projectile() - self.actors.len() + index;
        let drop = self.pack.items.get(usize::from(monster.drop));
        if let Some(item) = drop {
            // A little toward the player, so that the corpse does not hide it.
            let from = self.entities[index].position;
            let position = self.world.clamp(
                from.moved(from.bearing(self.player.pose.position), const { Cells::lit("0.25") }),
            );

            self.empty_scans = EmptyScans::default();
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
        // One who is knocked out is at arm's length, where a falling item would fill the view.
        if drop.is_some() && activity == Activity::COLLAPSING {
            self.world.stand((EntityId::Entity(slot), self.entities[slot].position));
        }
    }
}
