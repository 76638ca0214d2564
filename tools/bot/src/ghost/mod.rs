//! The ghost, which finishes a level with no alarm and no kill. It makes a few [attempts](attempt),
//! some bolder than others, and keeps the one that is best to watch.

mod actions;
mod attempt;
mod choices;
mod exposure;
mod gaze;
mod polish;
mod search;
mod state;
mod stuck;

use std::collections::BTreeSet;

use glam::Vec2;
use mode13::{Engine, Input, TICS_PER_SECOND, internals};

use self::actions::Action;
use self::attempt::Attempt;
use self::choices::OPENING_TICS;
use self::state::State;
pub use self::stuck::{Stuck, Witness};
use crate::geometry::CELL;
use crate::pilot::BEAT_TICS;
use crate::planner::Planner;

/// The caution of each attempt. A bold one goes by more guards, and so needs more tricks.
const CAUTIONS: [f32; 4] = [1.0, 0.02, 0.15, 0.4];
/// The tics that it may play in all to finish a level, and to find a better way once it has.
const MOST_EFFORT: u64 = 16_000_000;
const SPARE_EFFORT: u64 = 1_500_000;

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
    let mut best = Attempt::new(engine, &mut planner, CAUTIONS[0], MOST_EFFORT / 2);
    let mut effort = best.effort;
    for &caution in &CAUTIONS[1..] {
        let most_effort = if best.stuck.is_some() { MOST_EFFORT } else { SPARE_EFFORT };
        if effort >= most_effort || matches!(best.stuck, Some(Stuck::NoRoute)) {
            break;
        }
        let attempt = Attempt::new(engine, &mut planner, caution, (most_effort - effort) / 2);
        effort += attempt.effort;
        let is_better = || best.stuck.is_some() || merit(engine, &attempt) > merit(engine, &best);
        if attempt.stuck.is_none() && is_better() {
            best = attempt;
        }
    }

    let name = |state: &State| state.action.map(Action::name);
    let stalls = best.stalls.iter().map(|(_, state)| describe(state, "a search stalls"));
    let ends = best.path.chunk_by(|one, next| name(one) == name(next)).filter_map(<[_]>::last);
    let log = stalls.chain(ends.filter_map(|last| Some(describe(last, name(last)?)))).collect();
    let beats = best.path.iter().flat_map(|state| &state.beats);
    let inputs = beats.flat_map(|&input| [input; BEAT_TICS as usize]).collect();
    Solution { inputs, stuck: best.stuck, log }
}

/// How good an attempt is to watch, in seconds that it is worth: for its rank, for each kind of trick
/// in its opening, and for being short of fuss, delay and guards' attention.
fn merit(engine: &Engine, Attempt { path, .. }: &Attempt) -> f32 {
    let pack = internals::pack_of(engine);
    let mut memory = vec![0; Engine::memory_needed(&pack)];
    let tally = path[path.len() - 1].resume(pack, &mut memory).tally();
    let opening = path.iter().take_while(|state| state.tics < OPENING_TICS);
    let tricks = opening.filter_map(|state| state.action).filter(|action| action.is_trick());
    let kinds = BTreeSet::from_iter(tricks.map(Action::name)).len();
    // Half of the time that it takes is no fault.
    let seconds = tally.tics as f32 / TICS_PER_SECOND as f32;
    30.0 * f32::from(tally.rank() as u8) + 20.0 * kinds as f32 + seconds / 2.0 - polish::cost(path)
}

/// A line of the log, with the time and the place at which something has ended.
fn describe(state: &State, what: &str) -> String {
    let Vec2 { x, y } = state.position / CELL;
    format!("{:5.1} s at {x:.1},{y:.1}: {what}", state.tics as f32 / TICS_PER_SECOND as f32)
}
