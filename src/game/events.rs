//! The game's response to what the world reports: sounds, secrets, damage, exits and teleports.

use super::actor::Actor;
use super::noise::{DOOR, Noise, PUSHWALL};
use super::{Game, Notice, PLAYER_WEAPON, Status, occupants};
use crate::math::{Point, Pose};
use crate::pack::records::{Cue, Marker, Power};
use crate::probe::{Probe, Work};
use crate::world::entity::EntityId;
use crate::world::{Outcome, Used};

/// A floor that ends the level does so in place of leaving the player this much health or less.
const NEARLY_DEAD: u16 = 10;
const CRUSH_DAMAGE: u16 = 10;

impl Game<'_> {
    pub(super) fn world_tic(&mut self, probe: &mut impl Probe) {
        let events = self.world.tic(
            self.tally.tics,
            &occupants(&self.player, self.entities, self.actors),
            probe,
        );
        if let Some((cue, place)) = events.sound {
            self.cue_at(place, cue);
        }
        if events.finds_secret {
            self.find_secret();
        }
        if events.floor_damage > 0 {
            let damage = u16::from(events.floor_damage);
            let is_nearly_fatal =
                (1..=NEARLY_DEAD + damage).contains(&self.player.inventory.health);
            if events.floor_ends_level && is_nearly_fatal {
                self.status = Status::Completed { secret: false };
            } else if events.floor_ends_level || !self.player.has(Power::SUIT) {
                self.damage_player(damage, self.player.ahead());
            }
        }
        if events.crushers_hurt {
            probe.count(Work::Scan, self.actors.len());
            for id in (0..1 + self.actors.len()).map(EntityId::of_slot) {
                if self.world.take_crushing(id) {
                    self.damage(id, CRUSH_DAMAGE, self.player.ahead());
                }
            }
        }
    }

    /// The use key: a door, a pushwall, a lever or a switch.
    pub(super) fn use_ahead(&mut self, probe: &mut impl Probe) {
        let pose = self.player.pose;
        let keys = self.player.inventory.keys;
        let used = self.world.use_ahead(
            pose,
            keys,
            &occupants(&self.player, self.entities, self.actors),
            probe,
        );
        let (place, loudness) = match used {
            None => return,
            Some(Used::Locked(missing)) => return self.report_locked(missing),
            Some(Used::Lever { secret }) => {
                self.status = Status::Completed { secret };
                return self.cue(Cue::Lever);
            }
            Some(Used::Door(cue, place)) => {
                self.cue_at(place, cue);
                (place, DOOR)
            }
            Some(Used::Pushwall(place)) => {
                self.find_secret();
                self.cue_at(place, Cue::Pushwall);
                (place, PUSHWALL)
            }
            Some(Used::Line(line)) => {
                self.activate_line(EntityId::Player, line);
                (pose.position, DOOR)
            }
        };
        self.make_noise(Noise::by_hand(place, loudness, self.player.held.sneak));
    }

    /// Acts on the markers of the cell that the player has come into.
    pub(super) fn enter_cell(&mut self, probe: &mut impl Probe) {
        let level = &self.pack.level;
        probe.count(Work::Scan, level.markers.len());
        let cell = self.player.pose.position.cell();
        if level.marker(cell, Marker::GOAL).is_some() {
            self.status = Status::Completed { secret: false };
        }
        if let Some(text) = level.marker(cell, Marker::HINT)
            && !self.hints_shown.get(text.into())
        {
            self.hints_shown.set(text.into(), true);
            self.notice = Some(Notice::Text(text));
        }
    }

    /// Activates the lines that somebody has walked over since being at `from`.
    pub(super) fn cross_lines(&mut self, id: EntityId, from: Point, probe: &mut impl Probe) {
        if let Some(lines) = &self.world.crossed_lines(id, from, probe) {
            lines.iter().map_while(|&line| line).for_each(|line| self.activate_line(id, line));
        }
    }

    pub(super) fn activate_line(&mut self, id: EntityId, line: u16) {
        let lever = self.pack.config.cues[Cue::Lever as usize];
        let keys = if id == EntityId::Player { self.player.inventory.keys } else { 0 };
        match self.world.activate_line(id, line, keys) {
            Outcome::Done { is_switch: true } => self.sound_here(lever, PLAYER_WEAPON),
            Outcome::Locked(missing) if id == EntityId::Player => self.report_locked(missing),
            Outcome::Teleport(pose) => self.teleport(id, pose),
            Outcome::Exit { secret } if self.player.is_alive() => {
                self.status = Status::Completed { secret };
                self.sound_here(lever, PLAYER_WEAPON);
            }
            _ => {}
        }
    }

    /// The player telefrags whoever is at the destination. A monster that is blocked stays put.
    fn teleport(&mut self, id: EntityId, pose: Pose) {
        for _ in 0..=self.actors.len() {
            match self.world.teleport_blocker((id, pose.position)) {
                Some(other) if id == EntityId::Player => {
                    self.damage(other, u16::MAX, pose.position);
                }
                Some(_) => return,
                None => break,
            }
        }
        self.world.stand((id, pose.position));
        match id {
            EntityId::Player => {
                self.player.pose = pose;
                self.player.velocity = Point::default();
            }
            EntityId::Entity(index) => {
                self.entities[index].position = pose.position;
                self.entities[index].facing = pose.facing;
                self.actors[index].set(Actor::ON_ROUTE | Actor::HAS_NO_ROUTE, false);
            }
        }
        self.cue_at(pose.position, Cue::Teleport);
    }

    /// Runs the map's boss action when the last monster of this one's kind has died.
    pub(super) fn boss_death(&mut self, index: usize) {
        let kind = self.entities[index].kind;
        let is_left =
            |other: usize| self.entities[other].kind == kind && self.actors[other].is_alive();
        if self.player.is_alive()
            && !(0..self.actors.len()).any(is_left)
            && let Some(secret) = self.world.boss_death(kind)
        {
            self.status = Status::Completed { secret };
        }
    }
}
