//! A state of the game that the ghost has reached with no alarm, and what the step to another costs.
//! Costs are in seconds.

use glam::Vec2;
use mode13::internals::{self, AiState, senses};
use mode13::{Engine, Input, Pack, Pose, Status, TICS_PER_SECOND};

use super::actions::{Action, Gait, Player};
use crate::geometry::vector;
use crate::pilot::Pilot;
use crate::planner::Planner;

/// The costs of a guard who sees enough to hunt, of one who is made to wonder, and of a found body.
const AWARENESS_COST: f32 = 12.0;
const SUSPICION_COST: f32 = 5.0;
const BODY_COST: f32 = 30.0;
/// How far ahead it looks for somebody to find a body.
const BODY_TICS: u32 = 45 * TICS_PER_SECOND;
/// Restoring a state takes about as long as this many tics.
const RESTORE_TICS: u32 = 30;

#[derive(Clone)]
pub struct State {
    snapshot: Vec<u8>,
    pilot: Pilot,
    /// The action that led here, and the input of each of its beats.
    pub action: Option<Action>,
    pub beats: Vec<Input>,
    pub position: Vec2,
    pub tics: u32,
    pub is_finished: bool,
    /// What the action cost in time and in guards' attention.
    pub cost: f32,
    /// The cost of a body that will be found, unless it is dragged away now.
    pub debt: f32,
}

pub fn is_calm(ai_state: AiState) -> bool {
    matches!(ai_state, AiState::POSTED | AiState::PATROLLING | AiState::RETURNING)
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
            is_finished: matches!(engine.status(), Status::Completed { .. }),
            cost: 0.0,
            debt: 0.0,
        }
    }

    pub fn resume<'a>(&self, pack: Pack<'a>, memory: &'a mut [u8]) -> Engine<'a> {
        internals::resume(pack, memory, &self.snapshot).expect("the engine has written that state")
    }

    /// Plays an action on an engine that is in this state, and adds the tics that it takes to `effort`.
    /// `None` if it fails.
    pub fn after(
        &self,
        action: Action,
        engine: &mut Engine,
        planner: &Planner,
        effort: &mut u64,
    ) -> Option<Self> {
        let guards = Vec::from_iter(senses::guards(engine));
        let before = engine.tally();
        let mut player = Player { engine, planner, pilot: self.pilot, beats: Vec::new() };
        let outcome = player.play(action);
        let Player { pilot, beats, .. } = player;
        let tics = engine.tally().tics - before.tics;
        *effort += u64::from(RESTORE_TICS + tics);
        outcome?;

        let mut cost = tics as f32 / TICS_PER_SECOND as f32;
        cost += BODY_COST * (engine.tally().bodies_found - before.bodies_found) as f32;
        for guard in senses::guards(engine) {
            let Some(was) = guards.iter().find(|was| was.index == guard.index) else { continue };
            let gain = guard.awareness.saturating_sub(was.awareness);
            cost += AWARENESS_COST * f32::from(gain) / f32::from(u8::MAX);
            let is_its_doing = action.gait() == Gait::Walk || guard.awareness > 0;
            if is_calm(was.ai_state) && !is_calm(guard.ai_state) && is_its_doing {
                cost += SUSPICION_COST;
            }
        }
        let mut state = Self { pilot, action: Some(action), beats, cost, ..Self::of(engine) };
        if matches!(action, Action::KnockOut(_) | Action::Drag(..)) {
            *effort += u64::from(BODY_TICS);
            let is_found = state.will_body_be_found(internals::pack_of(engine));
            state.debt = if is_found { BODY_COST } else { 0.0 };
        }
        Some(state)
    }

    /// Whether a guard would find a body in a while, were the player back at the level's start.
    fn will_body_be_found(&self, pack: Pack) -> bool {
        let mut memory = vec![0; Engine::memory_needed(&pack)];
        let mut engine = self.resume(pack, &mut memory);
        let layout = internals::sections(&pack).0.layout;
        engine.place_player(Pose { position: layout.start, facing: layout.facing }).ok();
        let found = engine.tally().bodies_found;
        (0..BODY_TICS).any(|_| {
            engine.tic(Input::default(), &mut ());
            engine.tally().bodies_found > found
        })
    }
}
