//! The game's response to what the world reports: sounds, secrets, damage, exits and teleports.

use super::actor::Actor;
use super::combat::{Cause, FATAL};
use super::noise::{DOOR, Noise, PUSHWALL};
use super::{Game, Inventory, Notice, PLAYER_WEAPON, Status, occupants};
use crate::math::{Cells, Point};
use crate::pack::records::{Cue, Marker, NOTHING, Power, Sector, When, cell_code};
use crate::probe::{Probe, Work};
use crate::world::entity::EntityId;
use crate::world::{Activator, Floor, Outcome, Teleport, Used};

/// A floor that ends the level does so in place of leaving the player this much health or less.
const NEARLY_DEAD: u16 = 10;
const CRUSH_DAMAGE: u16 = 10;
/// The most lines that one step, press or bullet activates. Each takes a search of them all.
const MAX_ACTIVATED: usize = 256;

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
        self.suffer_floor(events.floor);
        if events.crushers_hurt {
            probe.count(Work::Scan, self.actors.len());
            for id in (0..1 + self.actors.len()).map(EntityId::of_slot) {
                if self.world.take_crushing(id) {
                    self.damage(id, CRUSH_DAMAGE, Cause::Hazard(self.player.ahead()));
                }
                if self.world.is_on_deadly_floor(id) {
                    self.damage(id, FATAL, Cause::Hazard(self.player.ahead()));
                }
            }
        }
    }

    #[inline]
    fn suffer_floor(&mut self, Floor { damage, flags }: Floor) {
        let (damage, ends_level) = (u16::from(damage), flags & Sector::ENDS_LEVEL != 0);
        if self.world.has_momentum() && flags & Sector::KILLS_PLAYER != 0 {
            if damage == 0 || !(self.player.has(Power::SUIT) || self.player.has(Power::SHIELD)) {
                self.damage_player(FATAL, Cause::Hazard(self.player.ahead()));
            }
            if ends_level {
                self.complete(flags & Sector::SECRET_EXIT != 0);
            }
        } else if damage > 0 {
            let is_nearly_fatal =
                (1..=NEARLY_DEAD + damage).contains(&self.player.inventory.health);
            if ends_level && (is_nearly_fatal || self.setup.no_damage) {
                self.complete(false);
            } else if ends_level || !self.player.has(Power::SUIT) {
                self.damage_player(damage, Cause::Hazard(self.player.ahead()));
            }
        }
    }

    /// Completes the level, unless the player is dead. A WAD's map can end even then, and the next
    /// begins with nothing carried over.
    #[inline(never)]
    pub(super) fn complete(&mut self, secret: bool) {
        if !self.player.is_alive() && self.world.is_doom() {
            let score = self.player.inventory.score;
            self.player.inventory = Inventory { score, ..Inventory::at_start(&self.pack) };
        }
        if self.player.is_alive() {
            self.status = Status::Completed { secret };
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
            Some(Used::Wall(cell)) => return self.trigger(When::USED, cell_code(cell)),
            Some(Used::Lever { .. }) if !self.may_exit() => return,
            Some(Used::Lever { secret, cell, pulled }) => {
                self.world.flip_wall(cell, pulled);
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
            Some(Used::Line(first)) => {
                let mut next = Some(first);
                for _ in 0..MAX_ACTIVATED {
                    let Some(hit) = next else { break };
                    self.activate_line(EntityId::Player, hit.line);
                    next = self.world.next_used(pose, next, probe);
                }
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
        self.show_hint();
    }

    /// Shows the hint of the player's cell, if it has not been shown.
    pub(super) fn show_hint(&mut self) {
        if let Some(text) = self.pack.level.marker(self.player.pose.position.cell(), Marker::HINT)
            && !self.hints_shown.get(text.into())
        {
            self.hints_shown.set(text.into(), true);
            self.notice = Some(Notice::Text(text));
        }
    }

    /// Activates the lines that somebody has walked over since being at `from`, up to a teleport.
    pub(super) fn cross_lines(&mut self, id: EntityId, from: Point, probe: &mut impl Probe) {
        let mut below = NOTHING;
        for _ in 0..MAX_ACTIVATED {
            let Some(line) = self.world.last_crossed(id, from, below, probe) else { return };
            if let Outcome::Teleport(_) = self.activate_line(id, line) {
                return;
            }
            below = line;
        }
    }

    /// Activates the lines that a bullet crosses. A level shot has a `height`.
    pub(super) fn shoot_lines(
        &mut self,
        shooter: EntityId,
        path: (Point, Point),
        height: Option<Cells>,
        probe: &mut impl Probe,
    ) {
        let mut last = None;
        for _ in 0..MAX_ACTIVATED {
            let Some(hit) = self.world.next_shot(path, height, last, probe) else { return };
            self.activate_line(shooter, hit.line);
            last = Some(hit);
        }
    }

    #[inline(never)]
    pub(super) fn activate_line(&mut self, id: EntityId, line: u16) -> Outcome {
        if id == EntityId::Player && self.world.is_exit(line) && !self.may_exit() {
            return Outcome::Nothing;
        }
        let lever = self.pack.config.cues[Cue::Lever as usize];
        let skill = 1 << (self.setup.skill.number() - 1);
        let outcome = self
            .world
            .activate_line(Activator { id, keys: self.player.inventory.keys, skill }, line);
        match outcome {
            Outcome::Done { is_switch: true } if id == EntityId::Player => {
                self.sound_here(lever, PLAYER_WEAPON);
            }
            Outcome::Locked(missing) if id == EntityId::Player => self.report_locked(missing),
            Outcome::Teleport(teleport) => self.teleport(id, teleport),
            Outcome::Exit { secret } => {
                self.complete(secret);
                self.sound_here(lever, PLAYER_WEAPON);
            }
            _ => {}
        }
        if id == EntityId::Player && matches!(outcome, Outcome::Done { .. } | Outcome::Teleport(_))
        {
            self.trigger(When::USED, line);
        }
        outcome
    }

    /// Whoever is at the destination is telefragged. Only the player and dolls arrive on anybody.
    pub(super) fn teleport(&mut self, id: EntityId, teleport: Teleport) {
        let Teleport { position, angle, is_silent } = teleport;
        let mut first = 0;
        while let Some(victim) = self.world.teleport_victim((id, position), first) {
            self.damage(victim, FATAL, Cause::Hazard(position));
            first = victim.slot() + 1;
        }
        self.world.teleport(id, teleport);
        let (place, facing) = match id {
            EntityId::Player => {
                let velocity = self.player.velocity.turned(angle);
                self.player.velocity = if is_silent { velocity } else { Point::default() };
                if !is_silent {
                    self.world.freeze_player(self.pack.config.physics.teleport_tics);
                }
                (&mut self.player.pose.position, &mut self.player.pose.facing)
            }
            EntityId::Entity(index) => {
                if let Some(actor) = self.actors.get_mut(index) {
                    actor.set(Actor::ON_ROUTE | Actor::HAS_NO_ROUTE, false);
                }
                let entity = &mut self.entities[index];
                (&mut entity.position, &mut entity.facing)
            }
        };
        *place = position;
        *facing = if is_silent { *facing + angle } else { angle };
        if !is_silent {
            self.cue_at(position, Cue::Teleport);
        }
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
            self.complete(secret);
        }
    }
}
