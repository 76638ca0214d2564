//! What only happens in a sector map: heights, lines that are crossed and worked, teleports, and
//! floors that hurt.

use super::actor::Actor;
use super::noise::{DOOR, Noise};
use super::{Game, PLAYER_HANDS, Player, Status};
use crate::math::{Cells, Point, Pose};
use crate::pack::Pack;
use crate::pack::records::{Cue, Monster, Power, Role, Sector, Thing, Trigger, UNIT};
use crate::probe::{Probe, Work};
use crate::world::entity::Who;
use crate::world::sectors::{Build, Outcome, Sectors};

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
    sectors.rebuild(
        Who::Player,
        Build { size: [radius, PLAYER_HEIGHT], flags: Build::SOLID | Build::ALIVE },
    );
    sectors.stand_at(Who::Player, player.pose.position);
    for (index, thing) in things.enumerate() {
        let hangs = if thing.flags & Thing::HANGS != 0 { Build::HANGS } else { 0 };
        let (size, flags) = match thing.role {
            Role::MONSTER => {
                let monster = &pack.monsters[usize::from(thing.kind)];
                let flies = if monster.flags & Monster::FLIES != 0 { Build::FLIES } else { 0 };
                (monster.size, Build::SOLID | Build::ALIVE | flies)
            }
            Role::PROP => ([thing.kind, PROP_HEIGHT], Build::SOLID),
            _ => ([SMALL; 2], 0),
        };
        sectors.rebuild(Who::Figure(index), Build { size, flags: flags | hangs });
        sectors.stand_at(Who::Figure(index), thing.position);
    }
    let is_secret = |sector: &&Sector| sector.flags & Sector::SECRET != 0;
    sectors.terrain.sectors.iter().filter(is_secret).count()
}

impl Game<'_> {
    /// A corpse is in nobody's way and falls, and what it drops falls from it.
    pub(super) fn fell(&mut self, index: usize, drop: Option<usize>) {
        let Some(sectors) = self.world.sectors_mut() else { return };
        let body = *sectors.body(Who::Figure(index));
        let build = Build { size: [SMALL; 2], flags: 0 };
        sectors
            .rebuild(Who::Figure(index), Build { flags: body.build.flags & Build::HANGS, ..build });
        if let Some(slot) = drop {
            // It must not land on a ledge or behind a wall that its monster could not get to.
            if !sectors.is_walkable(Who::Figure(index), self.figures[slot].position) {
                self.figures[slot].position = body.position;
            }
            sectors.rebuild(Who::Figure(slot), build);
            sectors.drop_at(
                Who::Figure(slot),
                self.figures[slot].position,
                body.eyes(),
                Cells::ZERO,
            );
        }
    }

    pub(super) fn sectors_tic(&mut self, probe: &mut impl Probe) {
        let Some(sectors) = self.world.sectors_mut() else { return };
        sectors.tic(self.tally.tics, probe);
        let (heard, body) = (sectors.heard.take(), *sectors.body(Who::Player));
        let room = &mut sectors.rooms[usize::from(body.sector)];
        let (flags, damage) =
            if body.feet == room.floor { (room.flags, room.damage) } else { (0, 0) };
        room.flags &= !(flags & Sector::SECRET);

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
            for who in (0..=self.actors.len()).map(Who::of_slot) {
                if self.world.sectors_mut().is_some_and(|sectors| sectors.take_crushing(who)) {
                    self.harm(who, CRUSH_DAMAGE, self.player.ahead());
                }
            }
        }
    }

    /// Moves the player or a monster as far as it can go, and sets off the lines that it crosses.
    pub(super) fn move_in_sectors(&mut self, who: Who, wish: Point, probe: &mut impl Probe) {
        let opens_doors = matches!(who, Who::Figure(index) if self.walker(index).opens_doors);
        let Some(sectors) = self.world.sectors_mut() else { return };
        probe.count(Work::Multiply32, 100);
        let (before, slide) = (*sectors.body(who), sectors.slide(who, wish));
        sectors.put(who, slide.to);
        if let Some(line) = slide.stopped_by.filter(|_| opens_doors) {
            sectors.push_door(who, line);
        }
        if before.has(Build::FLIES) {
            let level = slide.stopped_by.and_then(|line| sectors.flight_level(who, line));
            let (wanted, climb) = level
                .map_or((sectors.body(Who::Player).eyes() - UNIT * 16, CLIMB / 4), |level| {
                    (level, CLIMB)
                });
            sectors.hover(who, (wanted - before.feet).clamp(-climb, climb));
        }
        let (crossed, climbed) =
            (sectors.crossed(who, before.position), sectors.body(who).feet - before.feet);
        match who {
            Who::Player => {
                self.player.pose.position = slide.to;
                self.player.stoop =
                    (self.player.stoop + climbed).clamp(Cells::ZERO, Cells::ONE / 2);
            }
            Who::Figure(index) => self.figures[index].position = slide.to,
        }
        crossed.into_iter().flatten().for_each(|line| self.set_off(who, line));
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
        line.inspect(|&line| self.set_off(Who::Player, line)).is_some()
    }

    fn set_off(&mut self, who: Who, line: u16) {
        let Some(sectors) = self.world.sectors_mut() else { return };
        let lever = self.pack.kit.cues[Cue::Lever as usize];
        match sectors.set_off(
            who,
            line,
            if who == Who::Player { self.player.inventory.keys } else { 0 },
        ) {
            Outcome::Done { is_switch: true } => self.sound_here(lever, PLAYER_HANDS),
            Outcome::Locked(missing) if who == Who::Player => self.refuse(missing),
            Outcome::Teleport(pose) => self.teleport(who, pose),
            Outcome::Exit { secret } if self.player.is_alive() => {
                self.status = Status::Completed { secret };
                self.sound_here(lever, PLAYER_HANDS);
            }
            _ => {}
        }
    }

    /// The player kills whoever is in the way. A monster stays where it is.
    fn teleport(&mut self, who: Who, pose: Pose) {
        let occupant = |game: &Self| {
            let mut others = game.world.sectors()?.solids_at(who, pose.position);
            others.find(|(_, body)| body.has(Build::ALIVE)).map(|(other, _)| other)
        };
        for _ in 0..=self.actors.len() {
            match occupant(self) {
                Some(other) if who == Who::Player => self.harm(other, u16::MAX, pose.position),
                Some(_) => return,
                None => break,
            }
        }
        let Some(sectors) = self.world.sectors_mut() else { return };
        sectors.stand_at(who, pose.position);
        match who {
            Who::Player => (self.player.pose, self.player.velocity) = (pose, Point::default()),
            Who::Figure(index) => {
                (self.figures[index].position, self.figures[index].facing) =
                    (pose.position, pose.facing);
                self.actors[index].set(Actor::ON_ROUTE | Actor::HAS_NO_WAY, false);
            }
        }
        self.cue_at(pose.position, Cue::Teleport);
    }

    /// Sets off what waits for the last monster of this one's kind.
    pub(super) fn mourn(&mut self, index: usize) {
        let kind = self.figures[index].kind;
        let is_left =
            |other: usize| self.figures[other].kind == kind && self.actors[other].is_alive();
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
        let (body, tall) = (sectors.body(Who::Player), sectors.terrain.survey.eye_height);
        let (height, ceiling) = match free.map(|point| &sectors.rooms[sectors.sector_at(point)]) {
            Some(room) => (room.floor + tall, room.ceiling),
            None => {
                let sunk = self.player.stoop + UNIT * i32::from(self.player.falling);
                (body.feet + (tall - sunk).max(tall / 5), body.ceiling)
            }
        };
        height.min(ceiling - UNIT * 4)
    }
}
