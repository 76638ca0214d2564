//! A best-first search over macro-actions, in which the engine itself says what each leads to.
//!
//! Costs are in seconds. A state is ranked by its cost and the length of the way that is left, as in
//! weighted A*. An action is queued by a guess at its rank, and played only when its turn comes. A
//! cell ranks worse each time that an action is tried there, which drives the search out of a dead end.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, HashMap, HashSet};
use std::hash::{Hash, Hasher};

use glam::Vec2;
use mode13::internals::{self, AiState, Fnv, senses};
use mode13::{Engine, Input, Pack, Pose, Status, TICS_PER_SECOND};

use super::actions::{Action, Gait, Player};
use super::choices::{self, NEAR, Tricks, cell_of, guards_within};
use crate::geometry::{CELL, vector};
use crate::graph::Act;
use crate::pilot::{BEAT_TICS, Pilot};
use crate::planner::Planner;

/// What each cell of the way that is left adds to a rank. It takes half a second to sneak one.
const GREED: f32 = 1.0;
/// What each action that has been tried in a cell adds.
const CROWDING: f32 = 0.02;
/// The costs of a guard who sees enough to hunt, of one who is made to wonder, and of a found body.
const AWARENESS_COST: f32 = 12.0;
const SUSPICION_COST: f32 = 5.0;
const BODY_COST: f32 = 30.0;
/// How far ahead it looks for somebody to find a body.
const BODY_TICS: u32 = 45 * TICS_PER_SECOND;
/// The cost of a change of gait, or of a stop.
const CHANGE_COST: f32 = 0.25;
/// Restoring a state takes about as long as this many tics.
const RESTORE_TICS: u64 = 30;

/// A state of the game that has been reached with no alarm.
#[derive(Clone)]
pub struct State {
    pub snapshot: Vec<u8>,
    pub pilot: Pilot,
    /// The action that led here, and the input of each of its beats.
    pub action: Option<Action>,
    pub beats: Vec<Input>,
    pub position: Vec2,
    pub tics: u32,
    /// The plan's next goal.
    pub goal: usize,
    cost: f32,
    /// The length of the way that is left, in cells.
    left: f32,
    /// The part of its cost that is for a body which will be found, unless it is dragged away now.
    debt: f32,
    tricks: Tricks,
    parent: Option<usize>,
}

impl State {
    pub fn of(engine: &Engine) -> Self {
        Self {
            snapshot: internals::snapshot(engine),
            pilot: Pilot::default(),
            action: None,
            beats: Vec::new(),
            position: vector(engine.player().position),
            tics: engine.tally().tics,
            goal: 0,
            cost: 0.0,
            left: f32::MAX,
            debt: 0.0,
            tricks: Tricks::default(),
            parent: None,
        }
    }
}

/// An action that waits for its turn.
#[derive(Clone, Copy)]
struct Candidate {
    state: usize,
    action: Action,
    price: f32,
    rank: f32,
    /// The cell in which it should end, and a hash of that with the action and the time.
    cell: [i32; 2],
    key: u64,
}

/// How a search has ended.
pub struct Outcome {
    /// The states from the first to the exit or, failing that, to the one that came nearest.
    pub path: Vec<State>,
    pub is_finished: bool,
    /// For each cell, how often an action has failed there.
    pub failures: BTreeMap<[i32; 2], u32>,
    /// For each guard and each cell, how often the guard has raised the alarm with the player there.
    pub sightings: BTreeMap<(usize, [i32; 2]), u32>,
}

pub struct Search<'s> {
    pack: Pack<'s>,
    planner: &'s Planner,
    /// The share of each reward that counts.
    flair: f32,
    states: Vec<State>,
    candidates: Vec<Candidate>,
    queue: BinaryHeap<Reverse<(i32, usize)>>,
    visited: HashSet<u64>,
    /// For each goal and cell, the actions that have been tried there on the way to that goal.
    tries: HashMap<(usize, [i32; 2]), u32>,
    /// The state that is nearest to the exit, and the tics that have been played since it was found.
    best: usize,
    effort: u64,
    outcome: Outcome,
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = Fnv::new();
    value.hash(&mut hasher);
    hasher.finish()
}

fn is_calm(ai_state: AiState) -> bool {
    matches!(ai_state, AiState::POSTED | AiState::PATROLLING | AiState::RETURNING)
}

impl<'s> Search<'s> {
    /// Searches from `start` until it has played `patience` tics without getting any nearer.
    pub fn run(
        pack: Pack<'s>,
        planner: &'s Planner,
        start: &State,
        flair: f32,
        patience: u64,
    ) -> Outcome {
        let mut search = Self {
            pack,
            planner,
            flair,
            states: Vec::new(),
            candidates: Vec::new(),
            queue: BinaryHeap::new(),
            visited: HashSet::new(),
            tries: HashMap::new(),
            best: 0,
            effort: 0,
            outcome: Outcome {
                path: Vec::new(),
                is_finished: false,
                failures: BTreeMap::new(),
                sightings: BTreeMap::new(),
            },
        };
        let mut memory = vec![0; Engine::memory_needed(&pack)];
        search.states.push(State { parent: None, ..start.clone() });
        search.expand(&super::resume(pack, &mut memory, start));
        while !search.outcome.is_finished
            && search.effort < patience
            && let Some(candidate) = search.next()
        {
            search.attempt(candidate, &mut memory);
        }
        let path = std::iter::successors(Some(search.best), |&it| search.states[it].parent);
        search.outcome.path.extend(path.map(|it| search.states[it].clone()));
        search.outcome.path.reverse();
        search.outcome
    }

    fn priority(&self, candidate: &Candidate) -> i32 {
        let tries = self.tries.get(&(self.states[candidate.state].goal, candidate.cell));
        (100.0 * (candidate.rank + CROWDING * tries.copied().unwrap_or(0) as f32)) as i32
    }

    /// The best candidate that is not just like one that has been tried.
    fn next(&mut self) -> Option<Candidate> {
        loop {
            let Reverse((queued, index)) = self.queue.pop()?;
            let candidate = self.candidates[index];
            let priority = self.priority(&candidate);
            if priority > queued + 25 {
                self.queue.push(Reverse((priority, index)));
            } else if self.visited.insert(candidate.key) {
                let goal = self.states[candidate.state].goal;
                *self.tries.entry((goal, candidate.cell)).or_default() += 1;
                return Some(candidate);
            }
        }
    }

    fn attempt(&mut self, Candidate { state, action, price, .. }: Candidate, memory: &mut [u8]) {
        let from = &self.states[state];
        let mut engine = super::resume(self.pack, memory, from);
        let before = Vec::from_iter(senses::guards(&engine));
        let bodies_found = engine.tally().bodies_found;
        let mut player = Player {
            engine: &mut engine,
            planner: self.planner,
            pilot: from.pilot,
            beats: Vec::new(),
        };
        let has_worked = player.play(action).is_some();
        let Player { pilot, beats, .. } = player;
        let tics = beats.len() as u32 * BEAT_TICS;
        self.effort += RESTORE_TICS + u64::from(tics);
        let position = vector(engine.player().position);
        if !has_worked {
            let hunters = senses::guards(&engine).filter(|it| it.ai_state == AiState::HUNTING);
            for guard in hunters {
                *self.outcome.sightings.entry((guard.index, cell_of(position))).or_default() += 1;
            }
            if let Action::Advance(_) = action {
                *self.outcome.failures.entry(cell_of(position)).or_default() += 1;
            }
            return;
        }

        let is_loud = action.gait() == Gait::Walk;
        let mut cost = from.cost + price + tics as f32 / TICS_PER_SECOND as f32;
        cost += BODY_COST * (engine.tally().bodies_found - bodies_found) as f32;
        for guard in senses::guards(&engine) {
            let Some(was) = before.iter().find(|was| was.index == guard.index) else { continue };
            cost +=
                AWARENESS_COST * f32::from(guard.awareness.saturating_sub(was.awareness)) / 255.0;
            if is_calm(was.ai_state) && !is_calm(guard.ai_state) && (is_loud || guard.awareness > 0)
            {
                cost += SUSPICION_COST;
            }
        }
        let is_body_new = matches!(action, Action::KnockOut(_) | Action::Drag(..));
        let debt = if is_body_new && self.will_find_body(&engine) { BODY_COST } else { 0.0 };
        self.effort += u64::from(is_body_new) * u64::from(BODY_TICS);
        let state = State {
            debt,
            tricks: from.tricks.after(action),
            pilot,
            action: Some(action),
            beats,
            cost: cost + debt,
            parent: Some(state),
            snapshot: Vec::new(),
            position,
            tics: engine.tally().tics,
            ..*from
        };
        if let Status::Completed { .. } = engine.status() {
            (self.best, self.outcome.is_finished) = (self.states.len(), true);
            self.states.push(state);
        } else if self.visited.insert(self.situation(&engine)) {
            self.states.push(State { snapshot: internals::snapshot(&engine), ..state });
            self.expand(&engine);
        }
    }

    /// Whether a guard would find a body in a while, were the player back at the level's start.
    fn will_find_body(&self, engine: &Engine) -> bool {
        if senses::guards(engine).all(|guard| guard.ai_state == AiState::POSTED) {
            return false;
        }
        let mut memory = vec![0; Engine::memory_needed(&self.pack)];
        let mut copy = super::resume(self.pack, &mut memory, &State::of(engine));
        let layout = internals::sections(&self.pack).0.layout;
        copy.place_player(Pose { position: layout.start, facing: layout.facing }).ok();
        (0..BODY_TICS).any(|_| {
            copy.tic(Input::default(), &mut ());
            copy.tally().bodies_found > engine.tally().bodies_found
        })
    }

    /// A hash of what the player has done to the level near by.
    fn deeds(&self, engine: &Engine) -> u64 {
        let position = vector(engine.player().position);
        let is_near = |place| vector(place).distance(position) < NEAR;
        let dark = senses::lamps(engine).filter(|&(lamp, is_lit)| !is_lit && is_near(lamp));
        let bodies =
            internals::entities(engine).filter(|it| it.is_asleep).map(|it| it.pose.position);
        let places = dark.map(|lamp| lamp.0).chain(bodies.filter(|&body| is_near(body)));
        let places = Vec::from_iter(places.map(|place| cell_of(vector(place) / 2.0)));
        hash((self.planner.graph.done(engine), places))
    }

    /// A hash of the player's cell and deeds, and of the guards who matter there. Time counts only by
    /// what they do, so a second round of a patrol is nothing new.
    fn situation(&self, engine: &Engine) -> u64 {
        let is_prey = |index| {
            self.planner
                .graph
                .goals
                .iter()
                .any(|it| matches!(it.act, Act::Subdue(prey) if prey == index))
        };
        let position = vector(engine.player().position);
        let guards = senses::guards(engine).filter(|guard| {
            vector(guard.pose.position).distance(position) < NEAR || is_prey(guard.index)
        });
        let guards = Vec::from_iter(guards.map(|guard| {
            let clock = (!is_calm(guard.ai_state)).then_some(engine.tally().tics / TICS_PER_SECOND);
            let facing = guard.pose.facing.to_bits().wrapping_add(1 << 12) >> 13;
            (cell_of(vector(guard.pose.position)), facing, guard.awareness / 48, clock)
        }));
        let storey = (internals::feet(engine) * 2).to_num::<i32>();
        hash((cell_of(position), storey, self.deeds(engine), engine.tally().treasure, guards))
    }

    /// Queues the actions of the last state, which is that of `engine`.
    fn expand(&mut self, engine: &Engine) -> Option<()> {
        let graph = &self.planner.graph;
        let index = self.states.len() - 1;
        let here = graph.locate(engine)?;
        let (goal, route, rest) = self.planner.next(engine)?;
        let left = |node| Some((route.field.length(node)? + rest) / CELL);
        let deeds = self.deeds(engine);
        let state = &mut self.states[index];
        (state.goal, state.left) = (goal, left(here)?);

        let state = &self.states[index];
        let is_unseen = guards_within(engine, NEAR).all(|guard| guard.awareness == 0);
        if is_unseen && state.left < self.states[self.best].left - 0.5 {
            (self.best, self.effort) = (index, 0);
        }
        let unrest =
            guards_within(engine, NEAR).map(|it| (is_calm(it.ai_state), it.awareness / 48));
        let unrest = hash(Vec::from_iter(unrest));
        for choice in choices::of(engine, self.planner, (&route, here), state.action, state.tricks)
        {
            let is_change = state.action.is_some_and(|last| match (last, choice.action) {
                (Action::Wait(_), Action::Wait(_)) => false,
                (last, next) => last != next,
            });
            let price = choice.price - choice.reward * self.flair
                + if is_change { CHANGE_COST } else { 0.0 };
            let price = price - if let Action::Drag(..) = choice.action { state.debt } else { 0.0 };
            let Some(left) = left(choice.end) else { continue };
            let end = graph.nodes[choice.end].point;
            let second = (state.tics as f32 / TICS_PER_SECOND as f32 + choice.seconds) * 1.5;
            let is_advance = matches!(choice.action, Action::Advance(_));
            let candidate = Candidate {
                state: index,
                action: choice.action,
                price,
                rank: state.cost + price + choice.seconds + GREED * left,
                cell: cell_of(end),
                key: hash((
                    choice.action,
                    is_advance.then_some(index),
                    cell_of(end),
                    second as u32,
                    deeds,
                    unrest,
                    engine.tally().treasure,
                )),
            };
            self.queue.push(Reverse((self.priority(&candidate), self.candidates.len())));
            self.candidates.push(candidate);
        }
        Some(())
    }
}
