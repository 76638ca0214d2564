//! Each guard's view cone, AI state and path.

use glam::{DVec2, dvec2};
use mode13::internals::AiState;
use mode13::internals::senses::{Guard, guards, is_clear, way_ahead};
use mode13::{Angle, Engine};

use crate::diagram::{Canvas, MapView, Rgba, contains_pixel, to_point, to_vector, unit_vector};

pub const CALM: Rgba = Rgba::GREEN;

/// Lines of sight on each side of a cone's axis, and bisection steps to find where each ends.
const LINES: u32 = 24;
const HALVINGS: u32 = 7;

fn state(ai_state: AiState) -> (&'static str, Rgba) {
    match ai_state {
        AiState::PATROLLING => ("patrols", CALM),
        AiState::RETURNING => ("returns", CALM),
        AiState::SUSPICIOUS => ("suspects", Rgba::ORANGE),
        AiState::SEARCHING => ("searches", Rgba::ORANGE),
        AiState::HUNTING => ("hunts", Rgba::RED),
        _ => ("calm", CALM),
    }
}

/// The outline of where a guard would see the player, in the light that the player has now.
pub fn cone(engine: &Engine, guard: &Guard) -> Vec<DVec2> {
    let (eye, half) = (guard.pose.position, guard.half_view);
    let end = |line: u32| {
        let turn = Angle::from_bits((u32::from(half.to_bits()) * line / LINES) as u16) - half;
        let reach = unit_vector(guard.pose.facing + turn) * guard.range.to_num::<f64>();
        let mut share = 0.0;
        for halvings in 0..=HALVINGS {
            let further = share + 1.0 / f64::from(1 << halvings);
            if share < 1.0 && is_clear(engine, eye, to_point(to_vector(eye) + reach * further)) {
                share = further;
            }
        }
        to_vector(eye) + reach * share
    };
    (0..=2 * LINES).map(end).chain([to_vector(eye)]).collect()
}

pub fn draw(engine: &Engine, view: MapView, canvas: &mut Canvas) {
    let pixel = |guard: &Guard| view.pixel(to_vector(guard.pose.position));
    let is_near = |guard: &Guard| {
        let reach = (guard.range.to_num::<f64>() * view.scale).min(1000.0) as i16;
        contains_pixel(canvas.clip().grown(reach), (pixel(guard).x as i16, pixel(guard).y as i16))
    };
    let near = Vec::from_iter(guards(engine).filter(is_near));
    for guard in &near {
        canvas
            .polygon(&view.pixels(&cone(engine, guard)), state(guard.ai_state).1.with_opacity(22));
    }
    for guard in &near {
        let (mut from, colour) = (pixel(guard), state(guard.ai_state).1);
        for to in way_ahead(engine, guard).map(|to| view.pixel(to_vector(to))) {
            canvas.dashed_line(std::mem::replace(&mut from, to), to, colour);
        }
        canvas.disc(from, 1.6, colour);
    }
    let mut named: Vec<DVec2> = Vec::new();
    for guard in &near {
        let (at, (name, colour)) = (pixel(guard), state(guard.ai_state));
        canvas.marker(at, 1.0 + view.scale / 5.0, colour);
        let is_free = named.iter().all(|&other| (at - other).abs().cmpgt(dvec2(36.0, 9.0)).any());
        if view.scale > 3.0 && is_free {
            canvas.label(at - dvec2(0.0, 7.0 + view.scale / 5.0), colour, name);
            named.push(at);
        }
    }
}
