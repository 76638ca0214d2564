//! The game: senses, guards, weapons, saves and demos.

#[path = "../common/mod.rs"]
mod common;

mod boom_rules;
mod doom_rules;
mod edited_levels;
mod episode;
mod fights;
mod guards;
mod lantern;
mod playtests;
mod saves;
mod sector_fights;
mod sector_moves;
mod senses;
mod spear;
mod stealth;
mod triggers;
mod wolf_play;

use mode13::internals::{AiState, Present, entities};
use mode13::{Engine, Input, Things};

/// `w` faces west and `e` east; `p` and `P` patrol eastward and southward.
const LEGEND: &str = "
fade = 0
[legend]
w = thing watchman, facing west
e = thing watchman, facing east
p = thing watchman, patrol
P = thing watchman, facing south, patrol
h = thing hound, facing east
m = thing marksman, facing west
W = thing warden, facing west
r = thing revolver
s = thing scattergun
b = thing barrel
f = thing bread
k = thing key_gold
$ = thing crown
G = door door_gold, lock gold
N = arrow north
H = say Press {use}, then {fire}.
[map]
";

/// A game on skill 3, with `light` per cent of full light everywhere.
fn game(light: u8, map: &str) -> Engine<'static> {
    common::begin(
        common::level(&format!("light = {light}{LEGEND}{map}")),
        common::setup(Things::All, 3),
    )
}

/// Raises the revolver, which has been picked up.
fn take_revolver(engine: &mut Engine) {
    common::hold(engine, 15, |input| (input.weapon, input.sneak) = (Some(1), true));
}

fn monster(engine: &Engine, index: usize) -> Present {
    entities(engine).nth(index).unwrap()
}

fn ai_state(engine: &Engine) -> AiState {
    monster(engine, 0).ai_state.unwrap()
}

/// The minds that the first monster has in turn, over so many `tics` with nothing pressed.
fn ai_states(engine: &mut Engine, tics: u32) -> Vec<AiState> {
    let mut ai_states = vec![ai_state(engine)];
    for _ in 0..tics {
        engine.tic(Input::default(), &mut ());
        ai_states.push(ai_state(engine));
    }
    ai_states.dedup();
    ai_states
}
