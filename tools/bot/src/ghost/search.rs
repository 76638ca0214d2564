//! A best-first search over macro-actions, in which the engine itself says what each leads to.
//!
//! A state is ranked by its cost in seconds and the length of the way that is left, as in weighted A*.
//! An action is queued by a guess at its rank, and played only when its turn comes. A cell ranks worse
//! each time that an action is tried there, which drives the search out of a dead end.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, HashMap, HashSet};
use std::hash::{Hash, Hasher};

use mode13::internals::{self, AiState, Fnv, senses};
use mode13::{Engine, Pack, TICS_PER_SECOND};

use super::actions::Action;
use super::choices::{self, NEAR, Tricks, cell_of, guards_within};
use super::state::{State, is_calm};
use crate::geometry::{CELL, vector};
use crate::graph::Act;
use crate::grid::Cell;
use crate::planner::Planner;

/// What each cell of the way that is left adds to a rank. It takes half a second to sneak one.
const GREED: f32 = 1.0;
/// What each action that has been tried in a cell adds.
const CROWDING: f32 = 0.02;
/// The cost of a change of gait, or of a stop.
const CHANGE_COST: f32 = 0.25;
/// A rank is queued in hundredths, and queued again once it has grown by this many.
const STALE: i32 = 25;
/// Awareness that differs by less than this counts as the same.
const AWARENESS_STEP: u8 = 48;

/// A state in the tree of the search.
struct Branch {
    state: State,
    parent: Option<usize>,
    /// The cost of the way here, less its rewards.
    cost: f32,
    tricks: Tricks,
    /// The plan's next goal.
    goal: usize,
}

/// An action that waits for its turn.
#[derive(Clone, Copy)]
struct Candidate {
    branch: usize,
    action: Action,
    price: f32,
    rank: f32,
    /// The cell in which it should end, and a hash of that with the action and the time.
    cell: Cell,
    key: u64,
}

/// How a search has ended.
#[derive(Default)]
pub struct Outcome {
    /// The states after the first, to the exit or else to the one that came nearest.
    pub path: Vec<State>,
    /// The plan's next goal at the end of that.
    pub goal: usize,
    /// The tics that it has played in all.
    pub effort: u64,
    /// For each cell, how often it has failed to go on there.
    pub failures: BTreeMap<Cell, u32>,
    /// For each guard and each cell, how often the guard has raised the alarm with the player there.
    pub sightings: BTreeMap<(usize, Cell), u32>,
}

pub struct Search<'s> {
    pack: Pack<'s>,
    planner: &'s Planner,
    /// The share of each reward that counts.
    flair: f32,
    branches: Vec<Branch>,
    candidates: Vec<Candidate>,
    queue: BinaryHeap<Reverse<(i32, usize)>>,
    visited: HashSet<u64>,
    /// For each goal and cell, the actions that have been tried there on the way to that goal.
    tries: HashMap<(usize, Cell), u32>,
    /// The branch that is nearest to the exit, the cells that are left from there, and the effort
    /// that had been spent when it was found.
    best: usize,
    least_left: f32,
    found_at: u64,
    outcome: Outcome,
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = Fnv::new();
    value.hash(&mut hasher);
    hasher.finish()
}

impl<'s> Search<'s> {
    pub fn new(pack: Pack<'s>, planner: &'s Planner, flair: f32) -> Self {
        Self {
            pack,
            planner,
            flair,
            branches: Vec::new(),
            candidates: Vec::new(),
            queue: BinaryHeap::new(),
            visited: HashSet::new(),
            tries: HashMap::new(),
            best: 0,
            least_left: f32::MAX,
            found_at: 0,
            outcome: Outcome::default(),
        }
    }

    /// Goes on from the end of `path`, until it has played `patience` tics without getting any nearer.
    pub fn run(mut self, path: &[State], patience: u64) -> Outcome {
        let mut memory = vec![0; Engine::memory_needed(&self.pack)];
        let state = path[path.len() - 1].clone();
        let tricks = path.iter().filter_map(|it| it.action).fold(Tricks::default(), Tricks::after);
        let engine = state.resume(self.pack, &mut memory);
        self.branches.push(Branch { state, parent: None, cost: 0.0, tricks, goal: 0 });
        self.expand(&engine);
        while !self.branches[self.best].state.is_finished
            && self.outcome.effort < self.found_at + patience
            && let Some(candidate) = self.next()
        {
            self.attempt(candidate, &mut memory);
        }
        let line = std::iter::successors(Some(self.best), |&it| self.branches[it].parent);
        let mut path = Vec::from_iter(line.map(|it| self.branches[it].state.clone()));
        path.pop();
        path.reverse();
        Outcome { path, goal: self.branches[self.best].goal, ..self.outcome }
    }

    fn priority(&self, candidate: &Candidate) -> i32 {
        let tries = self.tries.get(&(self.branches[candidate.branch].goal, candidate.cell));
        (100.0 * (candidate.rank + CROWDING * tries.copied().unwrap_or(0) as f32)) as i32
    }

    /// The best candidate that is not just like one that has been tried.
    fn next(&mut self) -> Option<Candidate> {
        loop {
            let Reverse((queued, index)) = self.queue.pop()?;
            let candidate = self.candidates[index];
            let priority = self.priority(&candidate);
            if priority > queued + STALE {
                self.queue.push(Reverse((priority, index)));
            } else if self.visited.insert(candidate.key) {
                let goal = self.branches[candidate.branch].goal;
                *self.tries.entry((goal, candidate.cell)).or_default() += 1;
                return Some(candidate);
            }
        }
    }

    fn attempt(&mut self, Candidate { branch, action, price, .. }: Candidate, memory: &mut [u8]) {
        let from = &self.branches[branch];
        let mut engine = from.state.resume(self.pack, memory);
        let Some(state) =
            from.state.after(action, &mut engine, self.planner, &mut self.outcome.effort)
        else {
            let cell = cell_of(vector(engine.player().position));
            for guard in senses::guards(&engine).filter(|it| it.ai_state == AiState::HUNTING) {
                *self.outcome.sightings.entry((guard.index, cell)).or_default() += 1;
            }
            if let Action::Advance(_) = action {
                *self.outcome.failures.entry(cell).or_default() += 1;
            }
            return;
        };
        let next = Branch {
            parent: Some(branch),
            cost: from.cost + price + state.cost + state.debt,
            tricks: from.tricks.after(action),
            goal: from.goal,
            state,
        };
        if next.state.is_finished {
            self.best = self.branches.len();
            self.branches.push(next);
        } else if self.visited.insert(self.situation(&engine)) {
            self.branches.push(next);
            self.expand(&engine);
        }
    }

    /// A hash of the player's goals and loot, and of the dark lamps and the bodies near by.
    fn deeds(&self, engine: &Engine) -> u64 {
        let position = vector(engine.player().position);
        let dark = senses::lamps(engine).filter(|(_, is_lit)| !is_lit).map(|(lamp, _)| lamp);
        let bodies =
            internals::entities(engine).filter(|it| it.is_asleep).map(|it| it.pose.position);
        let near = dark.chain(bodies).map(vector).filter(|place| place.distance(position) < NEAR);
        let places = Vec::from_iter(near.map(|place| cell_of(place / 2.0)));
        hash((self.planner.graph.done(engine), engine.tally().treasure, places))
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
            let octant = guard.pose.facing.to_bits().wrapping_add(1 << 12) >> 13;
            (cell_of(vector(guard.pose.position)), octant, guard.awareness / AWARENESS_STEP, clock)
        }));
        let storey = (internals::feet(engine) * 2).to_num::<i32>();
        hash((cell_of(position), storey, self.deeds(engine), guards))
    }

    /// Queues the actions of the last branch, whose state is that of `engine`.
    fn expand(&mut self, engine: &Engine) -> Option<()> {
        let graph = &self.planner.graph;
        let index = self.branches.len() - 1;
        let here = graph.locate(engine)?;
        let (goal, route, rest) = self.planner.next(engine)?;
        self.branches[index].goal = goal;
        let left = |node| Some((route.field.length(node)? + rest) / CELL);
        let is_unseen = guards_within(engine, NEAR).all(|guard| guard.awareness == 0);
        if left(here)? < self.least_left - 0.5 && is_unseen {
            self.best = index;
            self.least_left = left(here)?;
            self.found_at = self.outcome.effort;
        }

        let Branch { ref state, cost, tricks, .. } = self.branches[index];
        let unrest = guards_within(engine, NEAR)
            .map(|it| (is_calm(it.ai_state), it.awareness / AWARENESS_STEP));
        let scene = hash((self.deeds(engine), Vec::from_iter(unrest)));
        for choice in choices::of(engine, self.planner, (&route, here), state.action, tricks) {
            let Some(left) = left(choice.end) else { continue };
            let action = choice.action;
            let mut price = choice.price - choice.reward * self.flair;
            if state.action.is_some_and(|last| last.name() != action.name()) {
                price += CHANGE_COST;
            }
            if let Action::Drag(..) = action {
                price -= state.debt;
            }
            let cell = cell_of(graph.nodes[choice.end].point);
            let moment =
                ((state.tics as f32 / TICS_PER_SECOND as f32 + choice.seconds) * 1.5) as u32;
            // It goes on from every state, but does not try the rest again in much the same one.
            let own = matches!(action, Action::Advance(_)).then_some(index as u32);
            let candidate = Candidate {
                branch: index,
                action,
                price,
                rank: cost + price + choice.seconds + GREED * left,
                cell,
                key: hash((action, own, cell, moment, scene)),
            };
            self.queue.push(Reverse((self.priority(&candidate), self.candidates.len())));
            self.candidates.push(candidate);
        }
        Some(())
    }
}
