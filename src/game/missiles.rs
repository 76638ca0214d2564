//! What flies and bursts. Missiles are the last of the figures, and take turns with those places.

use super::{Game, SURROUNDINGS};
use crate::math::{Angle, Cells, Point};
use crate::pack::Pack;
use crate::pack::records::{Missile, Role, Trigger, UNIT};
use crate::probe::{Probe, Work};
use crate::senses::first_obstacle;
use crate::world::World;
use crate::world::entity::{Figure, Located, Who};
use crate::world::sectors::Build;

/// In the air at once, in a level that has any.
const PLACES: usize = 64;
const BUILD: Build = Build { size: [6, 8], flags: Build::FLIES };
/// Half the side of the square in which a missile hits somebody on a grid.
const GRID_REACH: Cells = Cells::lit("0.4");
/// A mark stays this far short of what was hit, so that it shows.
const SHORT: Cells = Cells::lit("0.125");

pub(super) fn places(pack: &Pack) -> usize {
    if pack.missiles.is_empty() { 0 } else { PLACES }
}

impl<'a> Game<'a> {
    pub(super) fn missile(&self, kind: u16) -> Option<&'a Missile> {
        self.pack.missiles.get(usize::from(kind))
    }

    pub(super) fn first_missile(&self) -> usize {
        self.figures.len() - places(&self.pack)
    }

    #[inline(never)]
    pub(super) fn locate(&self, who: Who) -> Located {
        match who {
            Who::Player => (who, self.player.pose.position),
            Who::Figure(index) => (who, self.figures[index].position),
        }
    }

    /// The height that somebody shoots from.
    fn muzzle(&self, who: Who) -> Cells {
        self.world.sectors().map_or(Cells::ZERO, |sectors| {
            sectors.body(who).span()[0].mean(sectors.body(who).span()[1]) + UNIT * 4
        })
    }

    /// Takes a free place, or else that of the burst that is nearest its end.
    fn add_missile(&mut self, figure: Figure, height: Cells, rise: Cells) {
        let age = |&index: &usize| match self.figures[index] {
            free if free == Figure::ABSENT => u16::MAX,
            other => other.phase.wrapping_add(1).into(),
        };
        let Some(index) = (self.first_missile()..self.figures.len()).max_by_key(age) else {
            return;
        };
        self.figures[index] = Figure { position: self.world.clamp(figure.position), ..figure };
        if let Some(sectors) = self.world.sectors_mut() {
            sectors.rebuild(Who::Figure(index), BUILD);
            sectors.drop_at(Who::Figure(index), self.figures[index].position, height, rise);
        }
    }

    /// Throws a missile level, or up or down to what shows of `target`.
    pub(super) fn throw(&mut self, kind: u16, thrower: Who, facing: Angle, target: Option<Who>) {
        let (Some(missile), (_, position)) = (self.missile(kind), self.locate(thrower)) else {
            return;
        };
        let height = self.muzzle(thrower);
        let rise = self.world.sectors().zip(target).and_then(|(sectors, target)| {
            let body = sectors.body(target);
            let aim = sectors.sight(position, height, body.position, body.span())?;
            let distance = position.spacing(body.position).max(Cells::ONE / 2);
            Some((aim - height) / distance * Cells::from_num(missile.speed))
        });
        let role = if thrower == Who::Player { Role::SHOT } else { Role::THREAT };
        let figure = Figure {
            position,
            facing,
            look: missile.look,
            role,
            kind: kind as u8,
            ..Figure::ABSENT
        };
        self.add_missile(figure, height, rise.unwrap_or_default());
    }

    /// Shows where one of the player's bullets went: into `target`, or else on toward `to`.
    pub(super) fn mark_bullet(&mut self, kind: u16, angle: Angle, to: Point, target: Option<Who>) {
        let from = self.player.pose.position;
        let (hit, height) = match target {
            Some(who) => (Some(self.locate(who).1.moved(angle, -2 * SHORT)), self.muzzle(who)),
            None => {
                self.work_line(to, Trigger::SHOOT);
                let height = self.muzzle(Who::Player);
                let fraction =
                    self.world.sectors().and_then(|sectors| sectors.impact(from, to, height));
                let at = |part: Cells| Point {
                    x: from.x + (to.x - from.x) * part,
                    y: from.y + (to.y - from.y) * part,
                };
                (fraction.map(at), height)
            }
        };
        if let (Some(missile), Some(hit)) = (self.missile(kind), hit) {
            let look = if target.is_some() { missile.look } else { missile.burst };
            let position = hit.moved(angle, -SHORT);
            let figure = Figure {
                position,
                look,
                phase: 0,
                role: Role::SHOT,
                kind: kind as u8,
                ..Figure::ABSENT
            };
            self.add_missile(figure, height, Cells::ZERO);
        }
    }

    pub(super) fn missiles_tic(&mut self, probe: &mut impl Probe) {
        probe.count(Work::Scan, places(&self.pack));
        for index in self.first_missile()..self.figures.len() {
            let figure = self.figures[index];
            let Some(missile) =
                self.missile(figure.kind.into()).filter(|_| figure != Figure::ABSENT)
            else {
                continue;
            };
            if figure.phase == Figure::LOOPING {
                probe.count(Work::Actor, 1);
                self.fly(index, missile);
                continue;
            }
            let phase = figure.phase.saturating_add(u8::MAX / missile.burst_tics.max(1));
            self.figures[index] =
                if phase == Figure::LOOPING { Figure::ABSENT } else { Figure { phase, ..figure } };
        }
    }

    fn fly(&mut self, index: usize, missile: &Missile) {
        let (who, Figure { position: from, facing, role, .. }) =
            (Who::Figure(index), self.figures[index]);
        let to = from.moved(facing, Cells::from_num(missile.speed));
        let is_flying = from != to
            && self.world.contains(to)
            && match &mut self.world {
                World::Grid(grid) => first_obstacle(grid, from, to).is_none(),
                World::Sectors(sectors) => sectors.fly(who, to),
            };
        if is_flying {
            self.figures[index].position = to;
        }
        let victim = self.victim(who, role);
        if is_flying && victim.is_none() {
            return;
        }
        let position = self.figures[index].position;
        (self.figures[index].look, self.figures[index].phase) = (missile.burst, 0);
        if let Some(victim) = victim {
            let damage = self.roll(missile.damage[0], missile.damage[1]);
            self.harm(victim, damage, self.world.clamp(position.moved(facing, -Cells::ONE)));
        }
        self.burst(missile, who);
    }

    /// The player's missiles hit monsters, and monsters' hit the player.
    fn victim(&self, missile: Who, role: Role) -> Option<Who> {
        let is_foe = |who| match who {
            Who::Player => role == Role::THREAT,
            Who::Figure(index) => {
                role == Role::SHOT && self.actors.get(index).is_some_and(|actor| actor.is_alive())
            }
        };
        let (_, position) = self.locate(missile);
        match self.world.sectors() {
            Some(sectors) => {
                let mut first = None::<usize>;
                for (who, _) in sectors.solids_at(missile, position) {
                    if is_foe(who) && self.world.are_level(missile, who) {
                        first = Some(first.map_or(who.slot(), |first| first.min(who.slot())));
                    }
                }
                first.map(Who::of_slot)
            }
            None => (0..=self.actors.len())
                .map(Who::of_slot)
                .find(|&who| is_foe(who) && self.locate(who).1.spacing(position) < GRID_REACH),
        }
    }

    /// The sound of a burst, and its blast, which spares nobody that it can reach.
    pub(super) fn burst(&mut self, missile: &Missile, at: Who) {
        let centre = self.locate(at);
        self.sound_at(centre.1, missile.sound, SURROUNDINGS - 2);
        for who in (0..=self.actors.len()).map(Who::of_slot).filter(|_| missile.blast > 0) {
            let radius =
                self.world.sectors().map_or(GRID_REACH, |sectors| sectors.body(who).radius());
            let distance = (centre.1.spacing(self.locate(who).1) - radius).max(Cells::ZERO);
            let left = UNIT * i32::from(missile.blast) - distance;
            if left >= UNIT && self.world.sees(centre, self.locate(who)) {
                self.harm(who, (left / UNIT).to_num(), centre.1);
            }
        }
    }
}
