//! One attempt at a level. When its [`Search`] stalls, it makes the places where that failed dearer,
//! goes back a little, and searches again.

use std::collections::BTreeMap;

use glam::Vec2;
use mode13::{Engine, TICS_PER_SECOND, internals};

use super::choices::cell_of;
use super::exposure;
use super::polish::polish;
use super::search::Search;
use super::state::State;
use super::stuck::{Stuck, witnesses};
use crate::geometry::{CELL, point};
use crate::graph::Graph;
use crate::grid::Cell;
use crate::planner::Planner;

/// The searches that may stall in one place, and the tics that the first of them may play in vain.
const MOST_STALLS: u32 = 9;
const PATIENCE: u64 = 250_000;
/// Stalls that are nearer to each other than this are in one place.
const SAME_PLACE: f32 = 6.0 * CELL;
/// After so many stalls in one place, it no longer cares for loot or for how it looks.
const PLAIN_STALLS: u32 = 4;
/// After a stall it goes back by this many tics, and twice as far after each further one.
const BACKTRACK_TICS: u32 = 20 * TICS_PER_SECOND;
/// What is added to the toll of the place where it has failed most.
const FAILURE_TOLL: f32 = 12.0;

pub struct Attempt {
    /// The states from the start to the exit, or as far as it got.
    pub path: Vec<State>,
    pub stuck: Option<Stuck>,
    /// The state at which each search stalled, with the goal that it was on its way to.
    pub stalls: Vec<(usize, State)>,
    /// The tics that its searches have played.
    pub effort: u64,
}

impl Attempt {
    /// `caution` is how much it minds light and sentries in choosing its route, from 0 to 1. It gives
    /// up at the first stall after `most_effort`.
    pub fn new(engine: &Engine, planner: &mut Planner, caution: f32, most_effort: u64) -> Self {
        let path = vec![State::of(engine)];
        let mut attempt = Self { path, stuck: None, stalls: Vec::new(), effort: 0 };
        attempt.stuck = attempt.run(engine, planner, caution, most_effort).err();
        attempt
    }

    fn run(
        &mut self,
        engine: &Engine,
        planner: &mut Planner,
        caution: f32,
        most_effort: u64,
    ) -> Result<(), Stuck> {
        let pack = internals::pack_of(engine);
        let mut memory = vec![0; Engine::memory_needed(&pack)];
        let path = &mut self.path;
        let mut tolls =
            exposure::tolls(&mut path[0].resume(pack, &mut memory), &planner.graph, caution);
        let mut stalls_here = 0;
        loop {
            planner.set_tolls(tolls.clone());
            while !planner.plan(&path[path.len() - 1].resume(pack, &mut memory)) {
                path.pop_if(|state| state.action.is_some()).ok_or(Stuck::NoRoute)?;
            }
            let first = path.len() - 1;
            let flair = if stalls_here < PLAIN_STALLS { 1.0 } else { 0.0 };
            let patience = PATIENCE * u64::from(2 + stalls_here) / 2;
            let outcome = Search::new(pack, planner, flair).run(path, patience);
            self.effort += outcome.effort;
            path.extend(outcome.path);
            let last = path[path.len() - 1].clone();
            if last.is_finished {
                // Only this search's part of the way can be played again with these distance fields.
                let mut part = path.split_off(first);
                polish(pack, planner, &mut part);
                path.extend(part);
                return Ok(());
            }

            self.stalls.push((outcome.goal, last.clone()));
            let is_here = |(goal, state): &&(usize, State)| {
                *goal == outcome.goal && state.position.distance(last.position) < SAME_PLACE
            };
            stalls_here = self.stalls.iter().filter(is_here).count() as u32;
            if stalls_here == MOST_STALLS
                || self.stalls.len() == 4 * MOST_STALLS as usize
                || self.effort > most_effort
            {
                let goal = &planner.graph.goals[outcome.goal];
                let place =
                    goal.nodes.iter().map(|&node| planner.graph.nodes[node].point).sum::<Vec2>();
                let place = point(place / goal.nodes.len().max(1) as f32);
                let witnesses = witnesses(engine, &outcome.sightings);
                return Err(Stuck::Seen { goal: (goal.name(), place), witnesses });
            }
            raise_tolls(&mut tolls, &planner.graph, &outcome.failures);
            let back_to = last.tics.saturating_sub(BACKTRACK_TICS << (stalls_here - 1));
            path.truncate(path.partition_point(|state| state.tics <= back_to).max(1));
        }
    }
}

fn raise_tolls(tolls: &mut [f32], graph: &Graph, failures: &BTreeMap<Cell, u32>) {
    let most = failures.values().copied().max().unwrap_or(1) as f32;
    for (toll, node) in tolls.iter_mut().zip(&graph.nodes) {
        let (column, row) = cell_of(node.point);
        let near = (0..9).filter_map(|at| failures.get(&(column + at % 3 - 1, row + at / 3 - 1)));
        *toll += FAILURE_TOLL * near.max().map_or(0.0, |&count| count as f32 / most);
    }
}
