//! Tidies a way that works. A search tries much at a hard place, and what it did there may not all be
//! needed. So each coin, step aside and wait is left out in turn, to see if the rest still works.

use mode13::{Engine, Pack};

use super::actions::{Action, Gait};
use super::state::State;
use crate::pilot::BEAT_TICS;
use crate::planner::Planner;

/// The most tics that it plays.
const MOST_EFFORT: u64 = 600_000;
/// The most actions that it adds to get to the end of a way that has changed.
const MOST_EXTRA_STEPS: usize = 12;
/// What it is worth, in seconds, to be rid of a coin or a step aside.
const FUSS_COST: f32 = 3.0;

/// The cost of a way in seconds, with its fuss.
pub fn cost(path: &[State]) -> f32 {
    let is_fuss =
        |state: &State| matches!(state.action, Some(Action::Hide(_) | Action::Throw(_, false)));
    path.iter().map(|state| state.cost + if is_fuss(state) { FUSS_COST } else { 0.0 }).sum()
}

/// `planner` must have a plan from the start of `path`.
pub fn polish(pack: Pack, planner: &Planner, path: &mut Vec<State>) {
    let mut effort = 0;
    let mut at = 1;
    while at < path.len() && effort < MOST_EFFORT {
        let beats = ((path[at].tics - path[at - 1].tics) / BEAT_TICS).min(u8::MAX.into()) as u8;
        let substitutes: &[&[Action]] = match path[at].action {
            Some(Action::Hide(_)) => {
                &[&[], &[Action::Advance(Gait::Sneak)], &[Action::Wait(beats)]]
            }
            Some(Action::Throw(_, false) | Action::Wait(_)) => &[&[]],
            _ => &[],
        };
        let rest = || path[at + 1..].iter().filter_map(|state| state.action);
        let better = substitutes.iter().find_map(|substitute| {
            let actions = substitute.iter().copied().chain(rest());
            let tail = replay(pack, planner, &path[at - 1], actions, &mut effort)?;
            (cost(&tail) < cost(&path[at..])).then_some(tail)
        });
        match better {
            Some(tail) => drop(path.splice(at.., tail)),
            None => at += 1,
        }
    }
}

/// The states that some actions lead through, if they finish the level.
fn replay(
    pack: Pack,
    planner: &Planner,
    start: &State,
    actions: impl Iterator<Item = Action>,
    effort: &mut u64,
) -> Option<Vec<State>> {
    let mut memory = vec![0; Engine::memory_needed(&pack)];
    let mut engine = start.resume(pack, &mut memory);
    let mut states = Vec::<State>::new();
    for action in actions.chain([Action::Advance(Gait::Sneak); MOST_EXTRA_STEPS]) {
        let state = states.last().unwrap_or(start).after(action, &mut engine, planner, effort)?;
        let is_finished = state.is_finished;
        states.push(state);
        if is_finished {
            return Some(states);
        }
    }
    None
}
