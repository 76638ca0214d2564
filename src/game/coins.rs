//! Coins, which are thrown to make a noise somewhere else. One is in the air at a time.

use super::noise::Noise;
use super::{Game, PLAYER_WEAPON, WORLD_SOUNDS};
use crate::math::Cells;
use crate::pack::records::{Gesture, StealthCue};
use crate::probe::{Probe, Work};
use crate::world::entity::{Entity, EntityId};

/// Cells a tic.
const SPEED: Cells = Cells::lit("0.1875");

impl Game<'_> {
    /// The coins that the player has.
    pub fn coins(&self) -> u8 {
        self.stealth.coins
    }

    /// Takes the coins of a kind of item, and says whether there was room for any.
    pub(super) fn take_coins(&mut self, kind: u8) -> bool {
        let rules = &self.pack.stealth;
        let (Some(config), Some(&more)) = (rules.config, rules.coins.get(usize::from(kind))) else {
            return false;
        };
        let had = self.stealth.coins;
        self.stealth.coins = had.saturating_add(more).min(config.max_coins).max(had);
        self.stealth.coins > had
    }

    /// The coin's entity comes before what monsters drop.
    fn coin_entity(&self) -> usize {
        self.first_projectile() - self.actors.len() - 1
    }

    pub(super) fn begin_throw(&mut self) {
        let state = &self.stealth;
        if state.coins > 0 && state.coin_tics == 0 && self.gesture().is_none() {
            self.begin_gesture(Gesture::Throw);
        }
    }

    #[inline(never)]
    pub(super) fn release_coin(&mut self) {
        let Some(config) = self.pack.stealth.config else { return };
        let (index, pose) = (self.coin_entity(), self.player.pose);
        let tics = Cells::from_num(config.coin_range) / SPEED;
        self.stealth.coin_tics = tics.saturating_to_num::<u8>().max(1);
        self.stealth.coins = self.stealth.coins.saturating_sub(1);
        self.entities[index] = Entity {
            position: pose.position,
            facing: pose.facing,
            animation: config.coin,
            ..Entity::ABSENT
        };
        let feet = self.world.feet(EntityId::Player);
        self.world.add_projectile((EntityId::Entity(index), pose.position), feet, Cells::ZERO);
        self.sound_here(self.effect(StealthCue::CoinThrow), PLAYER_WEAPON);
    }

    /// The coin flies straight on, and lands at the end of its range or at a wall.
    pub(super) fn coin_tic(&mut self, probe: &mut impl Probe) {
        let Some(config) = self.pack.stealth.config.filter(|_| self.stealth.coin_tics > 0) else {
            return;
        };
        probe.count(Work::Actor, 1);
        self.stealth.coin_tics -= 1;
        let index = self.coin_entity();
        let from = self.world.clamp(self.entities[index].position);
        let to = from.moved(self.entities[index].facing, SPEED);
        if self.stealth.coin_tics > 0
            && self.world.move_coin((EntityId::Entity(index), from), to, probe)
        {
            self.entities[index].position = to;
            return;
        }
        self.stealth.coin_tics = 0;
        self.entities[index] = Entity::ABSENT;
        self.sound_at(from, self.effect(StealthCue::CoinLand), WORLD_SOUNDS);
        self.make_noise(Noise::faint(from, config.coin_loudness));
    }
}
