//! Where the ghost looks while it waits: at a guard who moves, or else at the most open view.

use glam::Vec2;
use mode13::internals::{self, AiState, senses};
use mode13::{Angle, Engine};

use crate::geometry::{CELL, bearing, direction, point, vector};

/// The distances, in cells, at which it tells one view from another.
const DEPTHS: [f32; 4] = [1.5, 2.5, 4.0, 6.0];
const WATCH_RANGE: f32 = 10.0 * CELL;

/// The place of the nearest guard who is in sight and not at a post.
pub fn guard_to_watch(engine: &Engine) -> Option<Vec2> {
    let position = vector(engine.player().position);
    let moving = senses::guards(engine).filter(|guard| {
        guard.ai_state != AiState::POSTED
            && vector(guard.pose.position).distance(position) < WATCH_RANGE
            && internals::is_in_sight(engine, guard.index)
    });
    moving.map(|guard| vector(guard.pose.position)).min_by_key(|it| it.distance(position) as u32)
}

/// How many of the [`DEPTHS`] can be seen along a bearing.
fn depth(engine: &Engine, bearing: Angle) -> usize {
    let position = engine.player().position;
    let is_clear = |cells: &&f32| {
        let end = vector(position) + direction(bearing) * **cells * CELL;
        senses::is_clear(engine, position, point(end))
    };
    DEPTHS.iter().take_while(is_clear).count()
}

/// A bearing with a view, as near as may be to the way that the player faces and to `onward`.
pub fn open_view(engine: &Engine, onward: Vec2) -> Angle {
    let facing = engine.player().facing;
    if depth(engine, facing) >= 3 {
        return facing;
    }
    let onward = bearing(onward - vector(engine.player().position));
    let merit = |&angle: &Angle| {
        let turn = |from: Angle| (angle - from).degrees().abs().to_num::<i32>();
        90 * depth(engine, angle) as i32 - turn(facing) / 2 - turn(onward) / 2
    };
    (0..16).map(|step| Angle::from_bits(step << 12)).max_by_key(merit).unwrap_or(facing)
}
