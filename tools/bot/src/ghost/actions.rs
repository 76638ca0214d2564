//! The ghost's macro-actions, and how each is played.

use glam::Vec2;
use mode13::internals::senses::{self, Reach};
use mode13::internals::{self, AiState};
use mode13::{Angle, Engine, Input, Status, TICS_PER_SECOND};

use super::choices::cell_of;
use super::gaze;
use crate::geometry::{CELL, vector};
use crate::graph::{Act, NodeId};
use crate::pilot::{BEAT_TICS, Pilot};
use crate::planner::{Planner, Route};

/// Beats of walking into something, after which an action has failed.
const MOST_STUCK: u8 = 7;
/// Beats for which it stands to watch a flame die, a guard fall and a coin land.
const LAMP_BEATS: u8 = 9;
const FALL_BEATS: u8 = 9;
const COIN_BEATS: u8 = 15;
/// Of a lamp's, those for which it steps back.
const RECOIL_BEATS: u8 = 3;
/// Beats for which it watches lamps go out that are a goal of its plan.
const SIGHT_BEATS: u8 = 28;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Gait {
    Sneak,
    Walk,
}

impl Gait {
    /// About how long it takes to go a length.
    pub fn seconds(self, length: f32) -> f32 {
        length / CELL / if self == Self::Sneak { 1.9 } else { 3.0 }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Action {
    /// Goes on to the next cell of the plan's route, through any door.
    Advance(Gait),
    /// Stands still for some beats.
    Wait(u8),
    /// Sneaks straight to a node off the route.
    Hide(NodeId),
    /// Picks up the loot that is at a node.
    Take(NodeId, Gait),
    /// Puts out the lamp at an index.
    PutOut(usize, Gait),
    /// Reaches a goal that is no part of the plan, but puts lamps out.
    Work(usize, Gait),
    /// Throws a coin along a bearing, given by its bits, and says whether that is at a sentry in the way.
    Throw(u16, bool),
    /// Knocks out the guard at an index.
    KnockOut(usize),
    /// Drags the body at an index to a node.
    Drag(usize, NodeId),
}

impl Action {
    pub fn gait(self) -> Gait {
        match self {
            Self::Advance(gait)
            | Self::Take(_, gait)
            | Self::PutOut(_, gait)
            | Self::Work(_, gait) => gait,
            _ => Gait::Sneak,
        }
    }

    /// Whether it is the use of a lamp, a coin or the cosh.
    pub fn is_trick(self) -> bool {
        !matches!(self, Self::Advance(_) | Self::Wait(_) | Self::Hide(_) | Self::Take(..))
    }

    /// What the ghost does, as a designer is told it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Advance(Gait::Sneak) => "sneaks",
            Self::Advance(Gait::Walk) => "walks",
            Self::Wait(_) => "waits",
            Self::Hide(_) => "steps aside",
            Self::Take(..) => "takes loot",
            Self::PutOut(..) => "puts out a lamp",
            Self::Work(..) => "puts out lamps from afar",
            Self::Throw(..) => "throws a coin",
            Self::KnockOut(_) => "knocks out a guard",
            Self::Drag(..) => "drags the body",
        }
    }

    /// Its route, if it has one of its own.
    pub fn route(self, engine: &Engine, planner: &Planner) -> Option<Route> {
        let graph = &planner.graph;
        let (act, targets) = match self {
            Self::Take(node, _) => {
                let place = graph.nodes[node].point;
                (Act::Touch(place), graph.around(engine, place, 0.4 * CELL))
            }
            Self::PutOut(index, _) => {
                let lamp = vector(senses::lamps(engine).nth(index)?.0);
                (Act::PutOut(lamp), graph.reaching(engine, lamp))
            }
            Self::Work(goal, _) => (graph.goals[goal].act, graph.goals[goal].nodes.clone()),
            Self::KnockOut(index) => return planner.route_to_monster(engine, index, false),
            Self::Drag(_, node) => (Act::Arrive, vec![node]),
            _ => return None,
        };
        Some(planner.route_near(engine, act, targets))
    }
}

/// Plays actions on an engine, and notes the input of each beat.
pub struct Player<'p, 'a> {
    pub engine: &'p mut Engine<'a>,
    pub planner: &'p Planner,
    pub pilot: Pilot,
    pub beats: Vec<Input>,
}

impl Player<'_, '_> {
    /// `None` if the action could not be done, or has led to an alarm, a kill or a wound.
    pub fn play(&mut self, action: Action) -> Option<()> {
        let before = self.engine.tally();
        match action {
            Action::Advance(gait) => self.advance(gait),
            Action::Wait(beats) => self.wait(beats),
            Action::Hide(node) => self.hide(self.planner.graph.nodes[node].point),
            Action::Take(..) => self.pursue(action, |it| it.tally().treasure > before.treasure),
            Action::PutOut(index, _) => {
                self.pursue(action, |it| senses::lamps(it).nth(index).is_some_and(|lamp| !lamp.1))?;
                // It steps back, so that the dying flame is in view.
                let mut back = Input::default();
                back.back = true;
                (0..RECOIL_BEATS).try_for_each(|_| self.beat(back, Gait::Sneak))?;
                self.stand(LAMP_BEATS - RECOIL_BEATS)
            }
            Action::Work(goal, _) => {
                let graph = &self.planner.graph;
                self.pursue(action, |it| graph.done(it).has(goal))?;
                self.stand(LAMP_BEATS)
            }
            Action::Throw(bearing, _) => self.throw(Angle::from_bits(bearing)),
            Action::KnockOut(index) => {
                self.pursue(action, |it| it.tally().knockouts > before.knockouts)?;
                let body = vector(internals::entities(self.engine).nth(index)?.pose.position);
                (0..FALL_BEATS).try_for_each(|_| {
                    let mut input = Input::default();
                    self.pilot.face(self.engine, body, &mut input);
                    self.beat(input, Gait::Sneak)
                })
            }
            Action::Drag(body, node) => {
                let body = vector(internals::entities(self.engine).nth(body)?.pose.position);
                self.press(Reach::Drag, Some(body))?;
                let spot = self.planner.graph.nodes[node].point;
                self.pursue(action, |it| vector(it.player().position).distance(spot) < 0.3 * CELL)?;
                self.press(Reach::Drop, None)
            }
        }
    }

    fn position(&self) -> Vec2 {
        vector(self.engine.player().position)
    }

    fn beat(&mut self, mut input: Input, gait: Gait) -> Option<()> {
        input.sneak = gait == Gait::Sneak;
        let health = self.engine.inventory().health();
        (0..BEAT_TICS).for_each(|_| self.engine.tic(input, &mut ()));
        self.beats.push(input);
        let tally = self.engine.tally();
        let is_clean = tally.alarms == 0 && tally.kills == 0;
        (is_clean && self.engine.inventory().health() >= health).then_some(())
    }

    fn stand(&mut self, beats: u8) -> Option<()> {
        self.pilot = Pilot::default();
        (0..beats).try_for_each(|_| self.beat(Input::default(), Gait::Sneak))
    }

    /// Repeats a step until it says that it is done, or the level is.
    fn until(
        &mut self,
        seconds: u32,
        mut step: impl FnMut(&mut Self) -> Option<bool>,
    ) -> Option<()> {
        for _ in 0..seconds * TICS_PER_SECOND / BEAT_TICS {
            if step(self)? || self.engine.status() != Status::Playing {
                return Some(());
            }
            (self.pilot.stuck < MOST_STUCK).then_some(())?;
        }
        None
    }

    fn follow(&mut self, route: &Route, gait: Gait) -> Option<()> {
        let input = self.pilot.follow(self.engine, self.planner, route)?;
        self.beat(input, gait)
    }

    /// Follows an action's own route until it is done.
    fn pursue(&mut self, action: Action, is_done: impl Fn(&Engine) -> bool) -> Option<()> {
        let mut route = action.route(self.engine, self.planner)?;
        self.until(8, |player| {
            if let Action::KnockOut(_) = action {
                route = action.route(player.engine, player.planner)?;
            }
            player.follow(&route, action.gait())?;
            Some(is_done(player.engine))
        })
    }

    /// Goes on until the use key would do `what`, toward a target if there is one, and presses it.
    fn press(&mut self, what: Reach, target: Option<Vec2>) -> Option<()> {
        self.until(2, |player| {
            let mut input = Input::default();
            player.pilot.press(player.engine, what, &mut input);
            if let Some(target) = target.filter(|_| !input.operate) {
                player.pilot.walk_to(player.engine, target, &mut input);
            }
            player.beat(input, Gait::Sneak).map(|()| input.operate)
        })
    }

    fn advance(&mut self, gait: Gait) -> Option<()> {
        let (index, route, _) = self.planner.next(self.engine)?;
        let goal = &self.planner.graph.goals[index];
        let is_a_sight = goal.douses || matches!(goal.act, Act::PutOut(_));
        let start = self.position();
        let done = self.planner.graph.done(self.engine);
        let knockouts = self.engine.tally().knockouts;
        let mut busy = 0;
        self.until(20, |player| {
            player.follow(&route, gait)?;
            if player.engine.tally().knockouts > knockouts {
                return player.stand(FALL_BEATS).map(|()| true);
            }
            busy += u32::from(!player.pilot.is_held_up());
            (busy < 3 * TICS_PER_SECOND / BEAT_TICS).then_some(())?;
            let now = player.position();
            let has_moved = cell_of(now) != cell_of(start) && now.distance(start) > 0.7 * CELL;
            let done_now = player.planner.graph.done(player.engine);
            if is_a_sight && done_now.has(index) {
                player.stand(SIGHT_BEATS)?;
            }
            Some(has_moved || done_now != done)
        })
    }

    fn hide(&mut self, target: Vec2) -> Option<()> {
        self.until(4, |player| {
            let mut input = Input::default();
            player.pilot.walk_to(player.engine, target, &mut input);
            player.beat(input, Gait::Sneak)?;
            Some(player.position().distance(target) < 0.25 * CELL)
        })
    }

    fn wait(&mut self, beats: u8) -> Option<()> {
        let graph = &self.planner.graph;
        let (_, route, _) = self.planner.next(self.engine)?;
        let ahead = route.field.path(graph.locate(self.engine)?);
        let onward = graph.nodes[ahead.take((4.0 * CELL / graph.spacing) as usize).last()?].point;
        let mut view = None;
        for _ in 0..beats {
            let mut input = Input::default();
            match gaze::guard_to_watch(self.engine) {
                Some(guard) => {
                    self.pilot.face(self.engine, guard, &mut input);
                    view = None;
                }
                None => {
                    let view = view.get_or_insert_with(|| gaze::open_view(self.engine, onward));
                    self.pilot.turn_to(self.engine, *view, &mut input);
                }
            }
            self.beat(input, Gait::Sneak)?;
        }
        Some(())
    }

    /// It fails if nobody hears the coin.
    fn throw(&mut self, bearing: Angle) -> Option<()> {
        self.until(2, |player| {
            let mut input = Input::default();
            input.throw = player.pilot.turn_to(player.engine, bearing, &mut input).abs() < 3.0;
            player.beat(input, Gait::Sneak).map(|()| input.throw)
        })?;
        self.stand(COIN_BEATS)?;
        senses::guards(self.engine).any(|guard| guard.ai_state == AiState::SUSPICIOUS).then_some(())
    }
}
