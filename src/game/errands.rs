//! Errands: a guard notices a body or a dark lamp, or thinks of a bell, and goes there to see to it.
//!
//! An errand is a flag and the guard's goal. A searcher's ends as soon as it has any other goal. A
//! hunter's is always a bell, and it keeps to that until the player comes close.

use super::Game;
use super::actor::{Activity, Actor, AiState};
use super::ai::TRAVEL_TICS;
use super::navigation::QUICK_TURN;
use crate::kinds;
use crate::math::{Cells, Pose};
use crate::pack::records::{Device, Habits, Posture};
use crate::probe::{Probe, Work};
use crate::senses::{Cone, sight_range};
use crate::world::DeviceState;
use crate::world::entity::EntityId;

/// One guard looks for bodies and lamps in a tic, and none does more often than once in this many.
const NOTICE_TICS: usize = 16;
/// A dark lamp is seen as far off as someone in this much light.
const LAMP_LIGHT: u8 = 128;

/// How near a guard comes to what it works, and how long that takes.
const ARM: Cells = Cells::lit("1.2");
const REACH_TICS: u8 = 56;

/// A hunter who sees the player this near fights, and does not run for a bell.
const TOO_NEAR: Cells = Cells::lit("3");

impl Game<'_> {
    pub(super) fn notice_tic(&mut self, probe: &mut impl Probe) {
        let index = self.tally.tics as usize % self.actors.len().max(NOTICE_TICS);
        let Some(&actor) = self.actors.get(index) else { return };
        if !actor.is_alert() || actor.ai_state == AiState::HUNTING {
            return;
        }
        let flags = self.habits(index).flags;
        if flags & Habits::FINDS_BODIES != 0 && self.tally.kills | self.tally.knockouts != 0 {
            self.notice_body(index, probe);
        }
        if flags & Habits::LIGHTS_LAMPS != 0 && self.actors[index].ai_state.is_calm() {
            self.notice_lamp(index, probe);
        }
    }

    /// Whether a guard sees an entity that has `light`, by the law by which it sees the player.
    #[inline(never)]
    fn notices(&self, index: usize, other: usize, light: u8, probe: &mut impl Probe) -> bool {
        probe.count(Work::Look, 1);
        let (monster, own) = (self.kind(index), &self.entities[index]);
        let eye = Pose { position: own.position, facing: own.facing };
        let target = self.locate(EntityId::Entity(other));
        eye.position.spacing(target.1) < sight_range(monster.sight.into(), light)
            && Cone::new(monster.half_view).contains(eye, target.1)
            && self.world.sees((EntityId::Entity(index), eye.position), target, probe)
    }

    fn notice_body(&mut self, index: usize, probe: &mut impl Probe) {
        probe.count(Work::Scan, self.actors.len());
        for body in 0..self.actors.len() {
            let actor = &self.actors[body];
            if !actor.is_body() || actor.has(Actor::FOUND) || actor.activity != Activity::NONE {
                continue;
            }
            let located = self.locate(EntityId::Entity(body));
            if self.notices(index, body, self.light_on(located), probe) {
                self.actors[body].set(Actor::FOUND, true);
                self.tally.bodies_found = self.tally.bodies_found.saturating_add(1);
                self.actors[index].head_for(located.1);
                self.actors[index].set(Actor::ON_ERRAND, true);
                self.search(index, 2);
                let place = self.entities[index].position;
                return self.sound_at(place, self.habits(index).body_voice, index as u16);
            }
        }
    }

    fn notice_lamp(&mut self, index: usize, probe: &mut impl Probe) {
        probe.count(Work::Scan, self.devices.len());
        for device in 0..self.devices.len() {
            let state = self.devices[device];
            if state.flags == DeviceState::OUT
                && state.stage == DeviceState::DARK
                && let Some((Device::LAMP, place)) = self.device(device)
                && self.notices(index, state.entity.into(), LAMP_LIGHT, probe)
                && !self.actors.iter().any(|it| it.has(Actor::ON_ERRAND) && it.goal == place)
            {
                self.suspect(index, place);
                return self.actors[index].set(Actor::ON_ERRAND, true);
            }
        }
    }

    /// Sends a hunter to the nearest bell, if that is `within` a distance and its own range. Each
    /// tries once, one at a time, until a bell has rung. Says whether it goes.
    #[inline(never)]
    pub(super) fn run_for_bell(&mut self, index: usize, within: Cells) -> bool {
        if !kinds::LIGHT {
            return false;
        }
        let range = within.min(self.habits(index).bell_range.into());
        let position = self.entities[index].position;
        if range == 0
            || self.stealth.is_roused
            || self.actors[index].has(Actor::HAS_RUN)
            || self.actors.iter().any(Actor::runs_for_bell)
        {
            return false;
        }
        let nearest = self.bells().min_by_key(|&bell| position.spacing(bell));
        let Some(bell) = nearest.filter(|&bell| position.spacing(bell) < range) else {
            return false;
        };
        let actor = &mut self.actors[index];
        self.stealth.alarm = actor.goal;
        actor.head_for(bell);
        actor.set(Actor::ON_ERRAND | Actor::HAS_RUN, true);
        actor.patience = TRAVEL_TICS;
        true
    }

    /// A turn of a guard who is on its way.
    #[inline(never)]
    pub(super) fn run_errand(&mut self, index: usize, probe: &mut impl Probe) {
        let (actor, monster) = (self.actors[index], self.kind(index));
        let position = self.entities[index].position;
        let is_cornered = actor.runs_for_bell()
            && actor.has(Actor::SEES)
            && position.spacing(self.player.pose.position) < TOO_NEAR;
        if is_cornered {
            self.end_errand(index);
        } else if position.spacing(actor.goal) < ARM && !self.world.is_muffled(position, actor.goal)
        {
            self.actors[index].activity = Activity::REACHING;
            self.actors[index].activity_tics = REACH_TICS;
        } else if actor.has(Actor::ARRIVED) || actor.patience == 0 {
            if let Some(device) = self.device_at_goal(index) {
                self.devices[device].flags |= DeviceState::UNREACHABLE;
            }
            self.end_errand(index);
        } else {
            let speed = if actor.runs_for_bell() { monster.run } else { monster.search_speed() };
            self.travel(index, speed, probe);
        }
    }

    /// A turn of a guard who has come there, with `left` tics until it has done.
    pub(super) fn work(&mut self, index: usize, left: u8) {
        let actor = self.actors[index];
        let position = self.entities[index].position;
        if left > 0 && actor.has(Actor::ON_ERRAND) {
            self.turn(index, position.bearing(actor.goal), QUICK_TURN);
            self.entities[index].animation = self.habits(index).reach;
            self.entities[index].phase = if left < REACH_TICS / 2 { u8::MAX - 1 } else { 0 };
            return;
        }
        self.actors[index].activity = Activity::NONE;
        self.set_posture(index, Posture::Stand, 0);
        if !actor.has(Actor::ON_ERRAND) {
            return;
        }
        match self.device_at_goal(index).map(|it| (it, self.pack.level.devices.all[it].kind)) {
            Some((device, Device::BELL)) => self.ring(device),
            Some((device, Device::LAMP)) => self.light_lamp(self.devices[device].entity.into()),
            _ => {}
        }
        for body in 0..self.actors.len() {
            let sleeper = &self.actors[body];
            if sleeper.is_asleep()
                && sleeper.has(Actor::FOUND)
                && body != usize::from(self.stealth.dragged)
                && self.entities[body].position.spacing(actor.goal) < ARM
            {
                self.wake(body, position);
            }
        }
        self.end_errand(index);
    }

    fn device_at_goal(&self, index: usize) -> Option<usize> {
        let goal = self.actors[index].goal;
        (0..self.devices.len()).find(|&it| self.device(it).is_some_and(|(_, place)| place == goal))
    }

    /// A hunter goes back to the hunt, and a searcher looks round where it is.
    #[inline(never)]
    fn end_errand(&mut self, index: usize) {
        let actor = &mut self.actors[index];
        let is_hunting = actor.runs_for_bell();
        actor.set(Actor::ON_ERRAND | Actor::ON_ROUTE | Actor::NEEDS_ROUTE, false);
        if is_hunting {
            self.hear_alarm(index, self.stealth.alarm);
        } else {
            actor.set(Actor::ARRIVED, true);
        }
    }

    /// A bell sends every guard who hears noises to search where the player was.
    fn ring(&mut self, device: usize) {
        self.swing_bell(device);
        self.stealth.is_roused = true;
        for index in 0..self.actors.len() {
            let actor = &mut self.actors[index];
            if actor.is_alive() && !actor.has(Actor::DEAF) && actor.ai_state != AiState::HUNTING {
                actor.head_for(self.stealth.alarm);
                self.search(index, 2);
            }
        }
    }
}
