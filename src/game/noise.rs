//! Noises, and which monsters hear them. Loudness is a range: the cells of open path along which
//! the world propagates the noise.

use super::Game;
use super::actor::Actor;
use crate::math::Point;
use crate::probe::{Note, Probe, Work};

/// A step when sneaking, walking and running, in rules that have no stealth.
pub(super) const STEPS: [u8; 3] = [0, 3, 7];
pub(super) const DOOR: u8 = 5;
pub(super) const PUSHWALL: u8 = 6;

/// One monster's call is heard in this many tics, which bounds the cost of a crowd.
const CALL_TICS: u32 = 8;

#[derive(Clone, Copy)]
pub(super) struct Noise {
    source: Point,
    loudness: u8,
    /// Where it says that the player is, if it leaves no doubt.
    alarm: Option<Point>,
    /// It goes as far as the map is open, as a shot does in Doom.
    carries: bool,
}

impl Noise {
    pub fn faint(source: Point, loudness: u8) -> Self {
        Self { source, loudness, alarm: None, carries: false }
    }

    /// Someone who is sneaking eases a door open.
    pub fn by_hand(source: Point, loudness: u8, is_sneaking: bool) -> Self {
        Self::faint(source, if is_sneaking { loudness / 2 } else { loudness })
    }

    pub fn alarm(source: Point, loudness: u8, player: Point) -> Self {
        Self { alarm: Some(player), ..Self::faint(source, loudness) }
    }

    pub fn carrying(player: Point) -> Self {
        Self { carries: true, ..Self::alarm(player, u8::MAX, player) }
    }
}

impl Game<'_> {
    /// Of the noises in one tic, only the loudest is heard.
    #[inline(never)]
    pub(super) fn make_noise(&mut self, noise: Noise) {
        self.noise = self.noise.filter(|other| other.loudness > noise.loudness).or(Some(noise));
    }

    pub(super) fn propagate_noise(&mut self, transient: &mut [u8], probe: &mut impl Probe) {
        let Some(noise) = self.noise.take().or_else(|| self.next_call(probe)) else { return };
        probe.count(Work::Scan, self.actors.len());
        probe.note(|| Note::Noise { source: noise.source, loudness: noise.loudness });

        let carries = noise.carries && self.world.is_doom();
        let earshot = |game: &Self, index: usize| {
            let actor = &game.actors[index];
            let position = game.entities[index].position;
            let range = noise.loudness.saturating_add(game.kind(index).hearing);
            let is_near = carries
                || position.x.dist(noise.source.x).max(position.y.dist(noise.source.y))
                    <= u16::from(range) + 1;
            // One that has the player in sight has nothing to learn.
            let is_listening = actor.is_alive()
                && !actor.has(if carries { Actor::INERT } else { Actor::DEAF })
                && !(actor.has(Actor::SEES) && actor.awareness == u8::MAX);
            (is_near && is_listening && game.entities[index].position != noise.source)
                .then_some(range)
        };
        let Some(range) = (0..self.actors.len()).filter_map(|index| earshot(self, index)).max()
        else {
            return;
        };

        let spread =
            self.world.spread_noise(&self.pack, transient, noise.source, (range, carries), probe);
        probe.count(Work::Scan, self.actors.len());
        for index in 0..self.actors.len() {
            let is_heard = |range| {
                self.world
                    .noise_distance(&spread, self.entities[index].position, probe)
                    .is_some_and(|cells| cells <= range)
            };
            if earshot(self, index).is_some_and(is_heard) {
                match noise.alarm {
                    _ if carries && self.actors[index].has(Actor::DEAF) => {
                        self.actors[index].set(Actor::WARY, true);
                    }
                    Some(player) => self.hear_alarm(index, player),
                    None => self.suspect(index, noise.source),
                }
            }
        }
    }

    fn next_call(&mut self, probe: &mut impl Probe) -> Option<Noise> {
        self.tally.tics.is_multiple_of(CALL_TICS).then_some(())?;
        probe.count(Work::Scan, self.actors.len());
        let index = self.actors.iter().position(|actor| actor.has(Actor::CALLING))?;
        self.actors[index].set(Actor::CALLING, false);
        let actor = &self.actors[index];
        let player = if actor.runs_for_bell() { self.stealth.alarm } else { actor.goal };
        Some(Noise::alarm(self.entities[index].position, self.kind(index).call, player))
    }
}
