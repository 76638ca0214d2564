//! The player's weapons: switching, firing, and the hitscan that finds what a bullet hits.

use super::combat::Cause;
use super::noise::Noise;
use super::{Game, Input, PLAYER_WEAPON};
use crate::math::{Angle, Cells, Point, Vector};
use crate::pack::records::{Cue, Power, UNIT, Weapon};
use crate::probe::{Probe, Work};
use crate::world::entity::EntityId;

/// Tics that it takes to raise a weapon.
pub(crate) const RAISE_TICS: u8 = 14;

/// Tics for which a shot lights the player up.
const FLARE_TICS: u8 = 24;

/// How far from a monster's middle a pellet may pass and still hit. It is more than its body, since
/// keys aim coarsely.
const TARGET_RADIUS: Cells = Cells::lit("0.42");

impl Game<'_> {
    pub fn weapon(&self) -> &Weapon {
        &self.pack.weapons[usize::from(self.player.inventory.weapon)]
    }

    pub(super) fn switch_weapon(&mut self, weapon: usize) {
        let player = &mut self.player;
        if weapon < self.pack.weapons.len()
            && player.inventory.has_weapon(weapon)
            && weapon != usize::from(player.inventory.weapon)
        {
            player.inventory.weapon = weapon as u8;
            player.raising = RAISE_TICS;
            player.attack_tic = 0;
        }
    }

    pub(super) fn weapon_tic(&mut self, input: Input, was: Input, probe: &mut impl Probe) {
        let weapons = self.pack.weapons;
        if let Some(weapon) = input.weapon {
            self.switch_weapon(weapon.into());
        } else if input.next_weapon && !was.next_weapon {
            let inventory = &self.player.inventory;
            let mut others = (1..weapons.len())
                .map(|step| (usize::from(inventory.weapon) + step) % weapons.len());
            if let Some(weapon) = others.find(|&weapon| inventory.has_weapon(weapon)) {
                self.switch_weapon(weapon);
            }
        }

        let weapon = &weapons[usize::from(self.player.inventory.weapon)];
        let player = &mut self.player;
        if player.raising > 0 {
            player.raising -= 1;
        } else if (1..weapon.tics).contains(&player.attack_tic) {
            player.attack_tic += 1;
        } else if input.fire && player.inventory.shots(weapon) == Some(0) {
            player.attack_tic = 0;
            self.cue(Cue::Empty);
            let inventory = &self.player.inventory;
            let is_loaded = |&other: &usize| {
                inventory.has_weapon(other) && inventory.shots(&weapons[other]) != Some(0)
            };
            if let Some(other) = (0..weapons.len()).rfind(is_loaded) {
                self.switch_weapon(other);
            }
        } else {
            player.attack_tic = input.fire.into();
        }
        if self.player.attack_tic == weapon.hit_tic.max(1) {
            self.fire(weapon, probe);
        }
    }

    #[inline(never)]
    fn fire(&mut self, weapon: &Weapon, probe: &mut impl Probe) {
        let player = &mut self.player;
        if let Some(shots) = weapon
            .ammo
            .checked_sub(1)
            .and_then(|kind| player.inventory.ammo.get_mut(usize::from(kind)))
        {
            (*shots, player.flare) = (shots.saturating_sub(weapon.cost.max(1)), FLARE_TICS);
        }
        let position = player.pose.position;
        self.sound_here(weapon.sound, PLAYER_WEAPON);
        if self.world.is_doom() && self.pack.config.physics.noise_carries != 0 {
            self.make_noise(Noise::carrying(position));
        } else if weapon.loudness > 0 {
            self.make_noise(Noise::alarm(position, weapon.loudness, position));
        }
        for _ in 0..weapon.pellets {
            let spread = weapon.spread.to_bits();
            let stray = Angle::from_bits(self.random_in(0, spread))
                - Angle::from_bits(self.random_in(0, spread));
            let angle = self.player.pose.facing + stray;
            let range = weapon.range.to_num();
            let target = self.hitscan(angle, range, probe);
            if self.missile(weapon.missile).is_some_and(|missile| missile.speed > 0) {
                self.launch(weapon.missile, EntityId::Player, angle, target.map(EntityId::Entity));
                continue;
            }
            self.follow_bullet(
                weapon.missile,
                angle,
                position.moved(angle, range),
                target.map(EntityId::Entity),
                probe,
            );
            let Some(target) = target else { continue };
            let fury = if weapon.ammo == 0 && self.player.has(Power::FURY) { 10 } else { 1 };
            let is_surprised = self.is_surprised(target);
            let surprise = if is_surprised { weapon.surprise.into() } else { 1 };
            let damage = self.random_in(weapon.damage[0].into(), weapon.damage[1].into());
            self.sound_here(weapon.hit_sound, PLAYER_WEAPON);
            let damage = (damage * surprise).saturating_mul(fury);
            let is_parried = weapon.ammo == 0 && !is_surprised && self.habits(target).parry > 0;
            if is_parried {
                self.parry(target, damage);
            } else {
                self.damage(EntityId::Entity(target), damage, Cause::Attack(position));
            }
        }
    }

    /// Hitscan: the nearest living monster in the line of a pellet. Each monster's offset is split
    /// into its depth along the line and its distance to the side.
    fn hitscan(&self, angle: Angle, range: Cells, probe: &mut impl Probe) -> Option<usize> {
        let from = self.player.pose.position;
        let along = Vector::towards(angle);
        let in_line = (0..self.actors.len())
            .filter(|&index| self.actors[index].is_alive())
            .filter_map(|index| {
                probe.count(Work::Line, 1);
                let Point { x, y } = self.entities[index].position;
                let (east, south) = (x - from.x, y - from.y);
                let depth = Cells::from_num(east.wide_mul(along.x) + south.wide_mul(along.y));
                let aside = Cells::from_num(south.wide_mul(along.x) - east.wide_mul(along.y));
                let radius = self.world.radius(EntityId::Entity(index));
                let is_hit = depth > 0
                    && depth <= range + radius
                    && aside.abs() < TARGET_RADIUS.max(radius + UNIT * 4);
                is_hit.then_some(())?;
                // The nearest part of it may show round a corner when its middle does not.
                let near_side = Point { x, y }.moved(angle + Angle::QUARTER_TURN, aside / 2);
                let mut is_clear = |point| {
                    self.world.sees(
                        (EntityId::Player, from),
                        (EntityId::Entity(index), point),
                        probe,
                    )
                };
                (is_clear(Point { x, y }) || is_clear(near_side)).then_some((depth, index))
            });
        in_line.min().map(|(_, index)| index)
    }
}
