//! Each guard's cone, state of mind and path.

use glam::{DVec2, dvec2};
use mode13::internals::AiState;
use mode13::internals::senses::{Guard, guards, is_clear, way_ahead};
use mode13::{Angle, Engine};

use crate::board::{Board, Chalk, Plan, heading, holds, place, point};

pub const CALM: Chalk = Chalk::GREEN;

/// Lines of sight on each side of a cone's middle, and halvings to find where each ends.
const LINES: u32 = 24;
const HALVINGS: u32 = 7;

fn state(ai_state: AiState) -> (&'static str, Chalk) {
    match ai_state {
        AiState::PATROLLING => ("patrols", CALM),
        AiState::RETURNING => ("returns", CALM),
        AiState::SUSPICIOUS => ("suspects", Chalk::ORANGE),
        AiState::SEARCHING => ("searches", Chalk::ORANGE),
        AiState::HUNTING => ("hunts", Chalk::RED),
        _ => ("calm", CALM),
    }
}

/// The outline of where a guard would see the player, in the light that the player has now.
pub fn cone(engine: &Engine, guard: &Guard) -> Vec<DVec2> {
    let (eye, half) = (guard.pose.position, guard.half_view);
    let end = |line: u32| {
        let turn = Angle::from_bits((u32::from(half.to_bits()) * line / LINES) as u16) - half;
        let reach = heading(guard.pose.facing + turn) * guard.range.to_num::<f64>();
        let share = (0..=HALVINGS).map(|halvings| 1.0 / f64::from(1 << halvings)).fold(
            0.0,
            |clear, more| {
                let is_further = clear < 1.0
                    && is_clear(engine, eye, point(place(eye) + reach * (clear + more)));
                if is_further { clear + more } else { clear }
            },
        );
        place(eye) + reach * share
    };
    (0..=2 * LINES).map(end).chain([place(eye)]).collect()
}

pub fn draw(engine: &Engine, plan: Plan, board: &mut Board) {
    let pixel = |guard: &Guard| plan.pixel(place(guard.pose.position));
    let is_near = |guard: &Guard| {
        let reach = (guard.range.to_num::<f64>() * plan.scale).min(1000.0) as i16;
        holds(board.clip.grown(reach), (pixel(guard).x as i16, pixel(guard).y as i16))
    };
    let near = Vec::from_iter(guards(engine).filter(is_near));
    for guard in &near {
        board.polygon(&plan.pixels(&cone(engine, guard)), state(guard.ai_state).1.thin(22));
    }
    for guard in &near {
        let (mut from, chalk) = (pixel(guard), state(guard.ai_state).1);
        for to in way_ahead(engine, guard).map(|to| plan.pixel(place(to))) {
            board.dashes(std::mem::replace(&mut from, to), to, chalk);
        }
        board.disc(from, 1.6, chalk);
    }
    let mut named: Vec<DVec2> = Vec::new();
    for guard in &near {
        let (at, (name, chalk)) = (pixel(guard), state(guard.ai_state));
        board.token(at, 1.0 + plan.scale / 5.0, chalk);
        let has_room = named.iter().all(|&other| (at - other).abs().cmpgt(dvec2(36.0, 9.0)).any());
        if plan.scale > 3.0 && has_room {
            board.label(at - dvec2(0.0, 7.0 + plan.scale / 5.0), chalk, name);
            named.push(at);
        }
    }
}
