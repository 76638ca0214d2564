//! Projectiles, bullet puffs and explosions. They reuse a fixed pool of slots at the end of the
//! entity array. The rules describe each kind as a [`Missile`].

use super::combat::Cause;
use super::{Game, WORLD_SOUNDS};
use crate::math::{Angle, Cells, Point};
use crate::pack::Pack;
use crate::pack::records::{Missile, Monster, Role, UNIT};
use crate::probe::{Probe, Work};
use crate::world::entity::{Entity, EntityId, Located};

/// Projectiles and puffs at once, in a level whose rules have any.
const POOL_SIZE: usize = 64;

/// A puff stays this far short of what was hit, so that it shows.
const PUFF_OFFSET: Cells = Cells::lit("0.125");

pub(super) fn pool_size(pack: &Pack) -> usize {
    if pack.missiles.is_empty() { 0 } else { POOL_SIZE }
}

impl<'a> Game<'a> {
    pub(super) fn projectiles_tic(&mut self, probe: &mut impl Probe) {
        for slot in self.projectiles.take() {
            probe.count(Work::Scan, 1);
            let index = self.first_projectile() + slot;
            let entity = self.entities[index];
            let Some(missile) =
                self.missile(entity.kind.into()).filter(|_| entity != Entity::ABSENT)
            else {
                continue;
            };
            probe.count(Work::Turn, 1);
            self.projectiles.include(slot);
            if entity.phase == Entity::LOOPING {
                self.fly(index, missile, probe);
                continue;
            }
            let phase = entity.phase.saturating_add(u8::MAX / missile.burst_tics.max(1));
            self.entities[index] =
                if phase == Entity::LOOPING { Entity::ABSENT } else { Entity { phase, ..entity } };
        }
    }

    fn fly(&mut self, index: usize, missile: &Missile, probe: &mut impl Probe) {
        probe.count(Work::Actor, 1);
        let (id, Entity { position: from, facing, role, .. }) =
            (EntityId::Entity(index), self.entities[index]);
        let to = from.moved(facing, Cells::from_num(missile.speed));
        let is_flying = from != to && self.world.move_projectile((id, from), to, probe);
        if is_flying {
            self.entities[index].position = to;
        }
        let victim = self.victim(id, role, probe);
        if is_flying && victim.is_none() {
            return;
        }
        let position = self.entities[index].position;
        self.entities[index].animation = missile.burst;
        self.entities[index].phase = 0;
        if let Some(victim) = victim {
            let damage = self.random_in(missile.damage[0], missile.damage[1]);
            let source = self.world.clamp(position.moved(facing, -Cells::ONE));
            self.damage(victim, damage, Cause::Attack(source));
        }
        self.explode(missile, id, probe);
    }

    pub(super) fn missile(&self, kind: u16) -> Option<&'a Missile> {
        self.pack.missiles.get(usize::from(kind))
    }

    pub(super) fn first_projectile(&self) -> usize {
        self.entities.len() - pool_size(&self.pack)
    }

    #[inline(never)]
    pub(super) fn locate(&self, id: EntityId) -> Located {
        match id {
            EntityId::Player => (id, self.player.pose.position),
            EntityId::Entity(index) => (id, self.entities[index].position),
        }
    }

    /// Takes a free slot, or else that of the explosion that is nearest its end.
    fn add_projectile(&mut self, entity: Entity, height: Cells, rise: Cells) {
        let age = |&index: &usize| match self.entities[index] {
            free if free == Entity::ABSENT => u16::MAX,
            other => other.phase.wrapping_add(1).into(),
        };
        let Some(index) = (self.first_projectile()..self.entities.len()).max_by_key(age) else {
            return;
        };
        self.projectiles.include(index - self.first_projectile());
        self.entities[index] = Entity { position: self.world.clamp(entity.position), ..entity };
        self.world.add_projectile(self.locate(EntityId::Entity(index)), height, rise);
    }

    /// Launches a projectile: level, or aimed up or down at the visible part of `target`.
    pub(super) fn launch(
        &mut self,
        kind: u16,
        shooter: EntityId,
        facing: Angle,
        target: Option<EntityId>,
    ) {
        let (Some(missile), (_, position)) = (self.missile(kind), self.locate(shooter)) else {
            return;
        };
        let height = self.world.muzzle_height(shooter);
        let slope = target.and_then(|target| self.world.aim_slope(position, height, target));
        let rise = slope.unwrap_or_default() * Cells::from_num(missile.speed);
        let role = if shooter == EntityId::Player { Role::SHOT } else { Role::THREAT };
        let entity = Entity {
            position,
            facing,
            animation: missile.animation,
            role,
            kind: kind as u8,
            ..Entity::ABSENT
        };
        self.add_projectile(entity, height, rise);
    }

    /// Follows one of the player's bullets into `target`, or else on toward `to`. It activates the
    /// lines on its way, and leaves a puff.
    pub(super) fn follow_bullet(
        &mut self,
        kind: u16,
        angle: Angle,
        to: Point,
        target: Option<EntityId>,
        probe: &mut impl Probe,
    ) {
        let from = self.player.pose.position;
        let height = self.world.bullet_height();
        let end = target.map_or(to, |id| from.moved(angle, from.spacing(self.locate(id).1)));
        self.shoot_lines(EntityId::Player, (from, end), target.is_none().then_some(height), probe);
        let (hit, height) = match target {
            Some(id) => (
                Some(self.locate(id).1.moved(angle, -2 * PUFF_OFFSET)),
                self.world.muzzle_height(id),
            ),
            None => (self.world.hitscan_impact(from, to, height, probe), height),
        };
        if let (Some(missile), Some(hit)) = (self.missile(kind), hit) {
            let animation = if target.is_some() { missile.animation } else { missile.burst };
            let position = hit.moved(angle, -PUFF_OFFSET);
            let entity = Entity {
                position,
                animation,
                phase: 0,
                role: Role::SHOT,
                kind: kind as u8,
                ..Entity::ABSENT
            };
            self.add_projectile(entity, height, Cells::ZERO);
        }
    }

    /// The player's projectiles hit monsters, and monsters' hit the player.
    fn victim(&self, missile: EntityId, role: Role, probe: &mut impl Probe) -> Option<EntityId> {
        let is_foe = |id| match id {
            EntityId::Player => role == Role::THREAT,
            EntityId::Entity(index) => {
                role == Role::SHOT && self.actors.get(index).is_some_and(|actor| actor.is_alive())
            }
        };
        let target_at = |id| is_foe(id).then(|| self.locate(id).1);
        self.world.projectile_victim(self.locate(missile), self.actors.len(), target_at, probe)
    }

    /// An explosion's sound, and its splash damage to everybody in its range and line of sight.
    pub(super) fn explode(&mut self, missile: &Missile, at: EntityId, probe: &mut impl Probe) {
        let centre = self.locate(at);
        self.sound_at(centre.1, missile.sound, WORLD_SOUNDS - 2);
        let is_barrel = at.slot() <= self.actors.len();
        let cause = if is_barrel { Cause::Hazard(centre.1) } else { Cause::Attack(centre.1) };
        for id in (0..=self.actors.len()).map(EntityId::of_slot).filter(|_| missile.blast > 0) {
            if let EntityId::Entity(index) = id
                && self.kind(index).flags & Monster::BLAST_PROOF != 0
            {
                continue;
            }
            let distance = self.world.blast_distance(centre.1, self.locate(id));
            let left = UNIT * i32::from(missile.blast) - distance;
            if left >= UNIT && self.world.sees(centre, self.locate(id), probe) {
                let damage: u8 = (left / UNIT).to_num();
                self.world.knock_back(id, centre.1, damage);
                self.damage(id, damage.into(), cause);
            }
        }
    }
}
