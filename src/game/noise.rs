//! Noises, and who hears them. A noise's loudness is the cells of open path that it carries along.

use super::Game;
use super::actor::Actor;
use crate::math::Point;
use crate::probe::{Probe, Work};

pub(super) const WALKING: u8 = 3;
pub(super) const RUNNING: u8 = 7;
pub(super) const DOOR: u8 = 5;
pub(super) const PUSHWALL: u8 = 6;

/// A closed door takes this much off.
const MUFFLING: u8 = 6;

/// One monster's call is heard in this many tics, which bounds the cost of a crowd.
const CALL_TICS: u32 = 8;

#[derive(Clone, Copy)]
pub(super) struct Noise {
    source: Point,
    loudness: u8,
    /// Where it says that the player is, if it leaves no doubt.
    alarm: Option<Point>,
}

impl Noise {
    pub fn faint(source: Point, loudness: u8) -> Self {
        Self { source, loudness, alarm: None }
    }

    pub fn alarm(source: Point, loudness: u8, player: Point) -> Self {
        Self { source, loudness, alarm: Some(player) }
    }
}

impl Game<'_> {
    /// Of the noises in one tic, only the loudest is heard.
    pub(super) fn make_noise(&mut self, noise: Noise) {
        self.noise = self.noise.filter(|other| other.loudness > noise.loudness).or(Some(noise));
    }

    pub(super) fn count_flood(&self, reached: usize, probe: &mut impl Probe) {
        probe.count(Work::StripFill, self.pack.level.cells.len());
        probe.count(Work::FloodCell, reached);
    }

    pub(super) fn carry_noise(&mut self, probe: &mut impl Probe) {
        let Some(noise) = self.noise.take().or_else(|| self.next_call()) else { return };
        probe.count(Work::Scan, 2 * self.actors.len());
        let (column, row) = noise.source.cell();
        let earshot = |game: &Self, index: usize| {
            let (actor, cell) = (&game.actors[index], game.figures[index].position.cell());
            let range = noise.loudness.saturating_add(game.kind(index).hearing);
            let is_near = cell.0.abs_diff(column).saturating_add(cell.1.abs_diff(row)) <= range;
            // One that has the player in sight has nothing to learn.
            let is_listening = actor.is_alive()
                && !actor.has(Actor::DEAF)
                && !(actor.has(Actor::SEES) && actor.awareness == u8::MAX);
            (is_near && is_listening && game.figures[index].position != noise.source)
                .then_some(range)
        };
        let Some(range) = (0..self.actors.len()).filter_map(|index| earshot(self, index)).max()
        else {
            return;
        };

        let reached = self.flood.spread(&self.grid, (column, row), range, MUFFLING);
        self.count_flood(reached, probe);
        for index in 0..self.actors.len() {
            let distance = self.flood.distance(self.figures[index].position.cell());
            if distance.zip(earshot(self, index)).is_some_and(|(distance, range)| distance <= range)
            {
                match noise.alarm {
                    Some(player) => self.hear_alarm(index, player),
                    None => self.suspect(index, noise.source),
                }
            }
        }
    }

    fn next_call(&mut self) -> Option<Noise> {
        self.tally.tics.is_multiple_of(CALL_TICS).then_some(())?;
        let index = self.actors.iter().position(|actor| actor.has(Actor::CALLING))?;
        self.actors[index].set(Actor::CALLING, false);
        Some(Noise::alarm(
            self.figures[index].position,
            self.kind(index).call,
            self.actors[index].goal,
        ))
    }
}
