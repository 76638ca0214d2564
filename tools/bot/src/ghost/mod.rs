//! The ghost, which finishes a level with no alarm and no kill. It [searches](search) for a way, and
//! when that stalls it makes the places where it failed dearer, goes back a little, and searches again.

mod actions;
mod choices;
mod exposure;
mod gaze;
mod polish;
mod search;
mod state;

use std::collections::BTreeMap;
use std::fmt;

use glam::Vec2;
use mode13::{Engine, Input, Point, TICS_PER_SECOND, internals};

use self::actions::Action;
use self::choices::cell_of;
use self::search::Search;
use self::state::State;
use crate::geometry::{CELL, point};
use crate::graph::Graph;
use crate::grid::{Cell, middle};
use crate::pilot::BEAT_TICS;
use crate::planner::Planner;

/// The searches that may stall in one place, and the tics that the first of them may play in vain.
const MOST_STALLS: u32 = 9;
const PATIENCE: u64 = 250_000;
/// The most searches in all.
const MOST_SEARCHES: usize = 30;
/// Stalls that are nearer to each other than this are in one place.
const SAME_PLACE: f32 = 6.0 * CELL;
/// After so many stalls in one place, it no longer cares for loot or for how it looks.
const PLAIN_STALLS: u32 = 4;
/// After a stall it goes back by this many tics, and twice as far after each further one.
const BACKTRACK_TICS: u32 = 20 * TICS_PER_SECOND;
/// What is added to the toll of the place where it has failed most.
const FAILURE_TOLL: f32 = 12.0;

/// Why the ghost has not finished.
#[derive(Debug)]
pub enum Stuck {
    /// No route leads to an exit, whatever the guards do.
    NoRoute,
    /// It found no way past the guards.
    Seen {
        /// What it was going for, and where that is.
        goal: (&'static str, Point),
        /// The guards who raised the alarm most often in its last search.
        witnesses: Vec<Witness>,
    },
}

/// A guard who has seen the ghost.
#[derive(Debug)]
pub struct Witness {
    /// Where the guard begins the level.
    pub post: Point,
    /// Where it saw the ghost most often.
    pub place: Point,
}

impl fmt::Display for Stuck {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self::Seen { goal: (name, at), witnesses } = self else {
            return f.write_str("It knows no route to an exit, even with no guards.");
        };
        write!(f, "It was on its way to {name} at {:.1},{:.1}.", at.x, at.y)?;
        witnesses.iter().try_for_each(|Witness { post, place }| {
            write!(
                f,
                "\nThe guard who begins at {:.1},{:.1} saw it at {:.1},{:.1}.",
                post.x, post.y, place.x, place.y
            )
        })
    }
}

/// How the ghost has got through a level, or as far as it could.
pub struct Solution {
    /// The input for each tic.
    pub inputs: Vec<Input>,
    pub stuck: Option<Stuck>,
    /// A line for each search that stalled, and then for each thing that it does.
    pub log: Vec<String>,
}

pub fn solve(engine: &Engine) -> Solution {
    let mut planner = Planner::new(engine);
    let mut path = vec![State::of(engine)];
    let mut log = Vec::new();
    let stuck = find_way(engine, &mut planner, &mut path, &mut log).err();
    let name = |state: &State| state.action.map(Action::name);
    for last in path.chunk_by(|one, next| name(one) == name(next)).filter_map(<[_]>::last) {
        log.extend(name(last).map(|name| describe(last, name)));
    }
    let beats = path.iter().flat_map(|state| &state.beats);
    let inputs = beats.flat_map(|&input| [input; BEAT_TICS as usize]).collect();
    Solution { inputs, stuck, log }
}

/// Extends `path` to the exit, or as far as it can.
fn find_way(
    engine: &Engine,
    planner: &mut Planner,
    path: &mut Vec<State>,
    log: &mut Vec<String>,
) -> Result<(), Stuck> {
    let pack = internals::pack_of(engine);
    let mut memory = vec![0; Engine::memory_needed(&pack)];
    let mut tolls = exposure::tolls(&mut path[0].resume(pack, &mut memory), &planner.graph);
    let mut stalled_at = Vec::new();
    let mut stalls = 0;
    loop {
        planner.set_tolls(tolls.clone());
        while !planner.plan(&path[path.len() - 1].resume(pack, &mut memory)) {
            path.pop_if(|state| state.action.is_some()).ok_or(Stuck::NoRoute)?;
        }
        let first = path.len() - 1;
        let flair = if stalls < PLAIN_STALLS { 1.0 } else { 0.0 };
        let patience = PATIENCE * u64::from(2 + stalls) / 2;
        let outcome = Search::new(pack, planner, flair).run(path, patience);
        path.extend(outcome.path);
        let last = &path[path.len() - 1];
        if last.is_finished {
            // Only this search's part of the way can be played again with these distance fields.
            let mut part = path.split_off(first);
            polish::polish(pack, planner, &mut part);
            path.extend(part);
            return Ok(());
        }

        log.push(describe(last, "a search stalls"));
        stalled_at.push((outcome.goal, last.position));
        let is_here = |&&(goal, place): &&(usize, Vec2)| {
            goal == outcome.goal && last.position.distance(place) < SAME_PLACE
        };
        stalls = stalled_at.iter().filter(is_here).count() as u32;
        if stalls == MOST_STALLS || stalled_at.len() == MOST_SEARCHES {
            let goal = &planner.graph.goals[outcome.goal];
            let place =
                goal.nodes.first().map_or(last.position, |&it| planner.graph.nodes[it].point);
            let witnesses = witnesses(engine, &outcome.sightings);
            return Err(Stuck::Seen { goal: (goal.name(), point(place)), witnesses });
        }
        raise_tolls(&mut tolls, &planner.graph, &outcome.failures);
        let back_to = last.tics.saturating_sub(BACKTRACK_TICS << (stalls - 1));
        path.truncate(path.partition_point(|state| state.tics <= back_to).max(1));
    }
}

/// A line of the log, with the time and the place at which something has ended.
fn describe(state: &State, what: &str) -> String {
    let Vec2 { x, y } = state.position / CELL;
    format!("{:5.1} s at {x:.1},{y:.1}: {what}", state.tics as f32 / TICS_PER_SECOND as f32)
}

fn raise_tolls(tolls: &mut [f32], graph: &Graph, failures: &BTreeMap<Cell, u32>) {
    let most = failures.values().copied().max().unwrap_or(1) as f32;
    for (toll, node) in tolls.iter_mut().zip(&graph.nodes) {
        let (column, row) = cell_of(node.point);
        let near = (0..9).filter_map(|at| failures.get(&(column + at % 3 - 1, row + at / 3 - 1)));
        *toll += FAILURE_TOLL * near.max().map_or(0.0, |&count| count as f32 / most);
    }
}

/// The three guards with the most sightings.
fn witnesses(engine: &Engine, sightings: &BTreeMap<(usize, Cell), u32>) -> Vec<Witness> {
    let mut witnesses = Vec::from_iter(internals::senses::guards(engine).filter_map(|guard| {
        let own = sightings.iter().filter(|((index, _), _)| *index == guard.index);
        let ((_, cell), _) = own.clone().max_by_key(|(_, count)| **count)?;
        let witness = Witness { post: guard.pose.position, place: middle(*cell) };
        Some((own.map(|(_, count)| count).sum::<u32>(), witness))
    }));
    witnesses.sort_by_key(|(count, _)| std::cmp::Reverse(*count));
    witnesses.into_iter().take(3).map(|(_, witness)| witness).collect()
}
