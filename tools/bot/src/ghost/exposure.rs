//! What each place costs the ghost before it has tried anything: its light, and the sentries who
//! watch it.

use mode13::internals::senses::{self, Guard};
use mode13::internals::{self, AiState};
use mode13::{Engine, Pose};

use crate::geometry::{CELL, bearing, point, units, vector};
use crate::graph::Graph;

/// What a unit of the way costs on top of its length: in full light, at the limit of a sentry's
/// sight, and where a sentry stands.
const LIGHT_TOLL: f32 = 0.8;
const SIGHT_TOLL: f32 = 5.0;
const BODY_TOLL: f32 = 30.0;

/// The toll of each node. `caution` is the share of it that counts. It moves
/// the player of `engine` about.
pub fn tolls(engine: &mut Engine, graph: &Graph, caution: f32) -> Vec<f32> {
    Vec::from_iter(graph.nodes.iter().map(|node| {
        // There is no standing in a door, which keeps the light of the place before.
        let is_placed =
            engine.place_player(Pose { position: point(node.point), ..engine.player() }).is_ok();
        let toll = |guard: Guard| {
            let offset = node.point - vector(guard.pose.position);
            let nearness = 1.0 - offset.length() / units(guard.range).max(1.0);
            let off = (bearing(offset) - guard.pose.facing).to_bits().cast_signed().unsigned_abs();
            let is_seen = is_placed && nearness > 0.0 && off <= guard.half_view.to_bits();
            match offset.abs().max_element() {
                gap if gap < 0.7 * CELL => caution * BODY_TOLL,
                _ if is_seen && internals::is_in_sight(engine, guard.index) => {
                    caution * SIGHT_TOLL * (1.0 + 5.0 * nearness)
                }
                _ => 0.0,
            }
        };
        let sentries = senses::guards(engine).filter(|guard| guard.ai_state == AiState::POSTED);
        caution * LIGHT_TOLL * f32::from(engine.visibility()) / 255.0
            + sentries.map(toll).sum::<f32>()
    }))
}
