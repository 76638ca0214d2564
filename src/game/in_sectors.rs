//! What only happens in a sector map: heights, lines that are crossed and worked, teleports, and
//! floors that hurt.

use super::actor::Actor;
use super::noise::{DOOR, Noise};
use super::{Game, PLAYER_HANDS, Player, Status};
use crate::math::{Cells, Point, Pose};
use crate::pack::Pack;
use crate::pack::records::{Cue, Monster, Power, Role, Sector, Thing, Trigger, UNIT};
use crate::probe::{Probe, Work};
use crate::world::entity::EntityId;
use crate::world::sectors::{Collider, Outcome, Sectors};

const PLAYER_HEIGHT: u8 = 56;
/// The size of what is only seen or picked up, and the height of what stands in the way.
const SMALL: u8 = 16;
const PROP_HEIGHT: u8 = 64;
/// How far from the player's centre a line can be worked.
const REACH: Cells = Cells::lit("1.125");
const FLOOR_HURT_TICS: u32 = 64;
/// With this much health or less, a sector that ends the level does.
const NEARLY_DEAD: u16 = 10;
const CRUSH_TICS: u32 = 8;
const CRUSH_DAMAGE: u16 = 10;
/// What something that flies climbs in a step: three units.
const CLIMB: Cells = Cells::lit("0.047");

/// Stands the player and every thing on the floor. Returns how many sectors are secret.
pub(super) fn populate<'t>(
    sectors: &mut Sectors,
    pack: &Pack,
    player: &Player,
    things: impl Iterator<Item = &'t Thing>,
) -> usize {
    let radius = (player.radius / UNIT).to_num();
    sectors.set_collider(
        EntityId::Player,
        Collider { size: [radius, PLAYER_HEIGHT], flags: Collider::SOLID | Collider::ALIVE },
    );
    sectors.stand_at(EntityId::Player, player.pose.position);
    for (index, thing) in things.enumerate() {
        let hangs = if thing.flags & Thing::HANGS != 0 { Collider::HANGS } else { 0 };
        let (size, flags) = match thing.role {
            Role::MONSTER => {
                let monster = &pack.monsters[usize::from(thing.kind)];
                let flies = if monster.flags & Monster::FLIES != 0 { Collider::FLIES } else { 0 };
                (monster.size, Collider::SOLID | Collider::ALIVE | flies)
            }
            Role::PROP => ([thing.kind, PROP_HEIGHT], Collider::SOLID),
            _ => ([SMALL; 2], 0),
        };
        sectors.set_collider(EntityId::Entity(index), Collider { size, flags: flags | hangs });
        sectors.stand_at(EntityId::Entity(index), thing.position);
    }
    let is_secret = |sector: &&Sector| sector.flags & Sector::SECRET != 0;
    sectors.sector_map.sectors.iter().filter(is_secret).count()
}

impl Game<'_> {
    /// A corpse is in nobody's way and falls, and what it drops falls from it.
    pub(super) fn fell(&mut self, index: usize, drop: Option<usize>) {
        let Some(sectors) = self.world.sectors_mut() else { return };
        let body = *sectors.body(EntityId::Entity(index));
        let collider = Collider { size: [SMALL; 2], flags: 0 };
        sectors.set_collider(
            EntityId::Entity(index),
            Collider { flags: body.collider.flags & Collider::HANGS, ..collider },
        );
        if let Some(slot) = drop {
            // It must not land on a ledge or behind a wall that its monster could not get to.
            if !sectors.is_walkable(EntityId::Entity(index), self.entities[slot].position) {
                self.entities[slot].position = body.position;
            }
            sectors.set_collider(EntityId::Entity(slot), collider);
            sectors.drop_at(
                EntityId::Entity(slot),
                self.entities[slot].position,
                body.eyes(),
                Cells::ZERO,
            );
        }
    }

    pub(super) fn sectors_tic(&mut self, probe: &mut impl Probe) {
        let Some(sectors) = self.world.sectors_mut() else { return };
        sectors.tic(self.tally.tics, probe);
        let (heard, body) = (sectors.heard.take(), *sectors.body(EntityId::Player));
        let sector_state = &mut sectors.sector_states[usize::from(body.sector)];
        let (flags, damage) = if body.feet == sector_state.floor {
            (sector_state.flags, sector_state.damage)
        } else {
            (0, 0)
        };
        sector_state.flags &= !(flags & Sector::SECRET);

        heard.inspect(|&(cue, place)| self.cue_at(place, cue));
        if flags & Sector::SECRET != 0 {
            self.find_secret();
        }
        if damage > 0 && self.tally.tics.is_multiple_of(FLOOR_HURT_TICS) {
            let (damage, health) = (u16::from(damage), self.player.inventory.health);
            if flags & Sector::ENDS_LEVEL != 0 && (1..=NEARLY_DEAD + damage).contains(&health) {
                self.status = Status::Completed { secret: false };
            } else if flags & Sector::ENDS_LEVEL != 0 || !self.player.has(Power::SUIT) {
                self.hurt_player(damage, self.player.ahead());
            }
        }
        if self.tally.tics.is_multiple_of(CRUSH_TICS) {
            for id in (0..=self.actors.len()).map(EntityId::of_slot) {
                if self.world.sectors_mut().is_some_and(|sectors| sectors.take_crushing(id)) {
                    self.harm(id, CRUSH_DAMAGE, self.player.ahead());
                }
            }
        }
    }

    /// Moves the player or a monster as far as it can go, and sets off the lines that it crosses.
    pub(super) fn move_in_sectors(&mut self, id: EntityId, wish: Point, probe: &mut impl Probe) {
        let opens_doors = matches!(id, EntityId::Entity(index) if self.walker(index).opens_doors);
        let Some(sectors) = self.world.sectors_mut() else { return };
        probe.count(Work::Multiply32, 100);
        let (before, slide) = (*sectors.body(id), sectors.slide(id, wish));
        sectors.put(id, slide.to);
        if let Some(line) = slide.stopped_by.filter(|_| opens_doors) {
            sectors.push_door(id, line);
        }
        if before.has(Collider::FLIES) {
            let level = slide.stopped_by.and_then(|line| sectors.flight_level(id, line));
            let (wanted, climb) = level
                .map_or((sectors.body(EntityId::Player).eyes() - UNIT * 16, CLIMB / 4), |level| {
                    (level, CLIMB)
                });
            sectors.hover(id, (wanted - before.feet).clamp(-climb, climb));
        }
        let (crossed, climbed) =
            (sectors.crossed(id, before.position), sectors.body(id).feet - before.feet);
        match id {
            EntityId::Player => {
                self.player.pose.position = slide.to;
                self.player.stoop =
                    (self.player.stoop + climbed).clamp(Cells::ZERO, Cells::ONE / 2);
            }
            EntityId::Entity(index) => self.entities[index].position = slide.to,
        }
        crossed.into_iter().flatten().for_each(|line| self.set_off(id, line));
    }

    pub(super) fn operate_in_sectors(&mut self) {
        let Pose { position, facing } = self.player.pose;
        if self.work_line(position.moved(facing, REACH), Trigger::USE) {
            self.make_noise(Noise::by_hand(position, DOOR, self.player.held.sneak));
        }
    }

    /// Sets off the first line with such a trigger between the player and `to`, if there is one.
    pub(super) fn work_line(&mut self, to: Point, trigger: Trigger) -> bool {
        let from = self.player.pose.position;
        let line = self.world.sectors().and_then(|sectors| sectors.line_to_work(from, to, trigger));
        line.inspect(|&line| self.set_off(EntityId::Player, line)).is_some()
    }

    fn set_off(&mut self, id: EntityId, line: u16) {
        let Some(sectors) = self.world.sectors_mut() else { return };
        let lever = self.pack.config.cues[Cue::Lever as usize];
        match sectors.set_off(
            id,
            line,
            if id == EntityId::Player { self.player.inventory.keys } else { 0 },
        ) {
            Outcome::Done { is_switch: true } => self.sound_here(lever, PLAYER_HANDS),
            Outcome::Locked(missing) if id == EntityId::Player => self.refuse(missing),
            Outcome::Teleport(pose) => self.teleport(id, pose),
            Outcome::Exit { secret } if self.player.is_alive() => {
                self.status = Status::Completed { secret };
                self.sound_here(lever, PLAYER_HANDS);
            }
            _ => {}
        }
    }

    /// The player kills whoever is in the way. A monster stays where it is.
    fn teleport(&mut self, id: EntityId, pose: Pose) {
        let occupant = |game: &Self| {
            let mut others = game.world.sectors()?.solids_at(id, pose.position);
            others.find(|(_, body)| body.has(Collider::ALIVE)).map(|(other, _)| other)
        };
        for _ in 0..=self.actors.len() {
            match occupant(self) {
                Some(other) if id == EntityId::Player => self.harm(other, u16::MAX, pose.position),
                Some(_) => return,
                None => break,
            }
        }
        let Some(sectors) = self.world.sectors_mut() else { return };
        sectors.stand_at(id, pose.position);
        match id {
            EntityId::Player => (self.player.pose, self.player.velocity) = (pose, Point::default()),
            EntityId::Entity(index) => {
                (self.entities[index].position, self.entities[index].facing) =
                    (pose.position, pose.facing);
                self.actors[index].set(Actor::ON_ROUTE | Actor::HAS_NO_WAY, false);
            }
        }
        self.cue_at(pose.position, Cue::Teleport);
    }

    /// Sets off what waits for the last monster of this one's kind.
    pub(super) fn boss_death(&mut self, index: usize) {
        let kind = self.entities[index].kind;
        let is_left =
            |other: usize| self.entities[other].kind == kind && self.actors[other].is_alive();
        if (0..self.actors.len()).any(is_left) || !self.player.is_alive() {
            return;
        }
        let Some(sectors) = self.world.sectors_mut() else { return };
        if let Some(secret) = sectors.happen(&|event| event.monster == u16::from(kind)) {
            self.status = Status::Completed { secret };
        }
    }

    /// The height of the player's eye, or of one that stands at `free`.
    pub fn eye_height(&self, free: Option<Point>) -> Cells {
        let Some(sectors) = self.world.sectors() else { return Cells::ZERO };
        let (body, tall) = (sectors.body(EntityId::Player), sectors.sector_map.header.eye_height);
        let (height, ceiling) =
            match free.map(|point| &sectors.sector_states[sectors.sector_at(point)]) {
                Some(sector_state) => (sector_state.floor + tall, sector_state.ceiling),
                None => {
                    let sunk = self.player.stoop + UNIT * i32::from(self.player.falling);
                    (body.feet + (tall - sunk).max(tall / 5), body.ceiling)
                }
            };
        height.min(ceiling - UNIT * 4)
    }
}
