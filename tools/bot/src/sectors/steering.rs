//! Turns a wish to go somewhere into keys. A player who has momentum holds whichever keys bring
//! the velocity nearest to the wished one, which brakes and corners too.
//!
//! Speeds are in units a Doom tic, which is two tics.

use glam::Vec2;
use mode13::{Angle, Engine, Input, internals};

use crate::aim;
use crate::geometry::{bearing, direction, point, vector};

/// The speed of a straight run.
pub const TOP_SPEED: f32 = 16.0;
/// The angle between a diagonal run and the way that the player faces.
const STRAFE_RUN: Angle = Angle::from_degrees(39);

fn thrusts(engine: &Engine) -> [[u8; 2]; 3] {
    internals::game_rules(&internals::pack_of(engine)).0.physics.thrust
}

pub fn has_momentum(engine: &Engine) -> bool {
    thrusts(engine) != [[0; 2]; 3]
}

pub fn velocity(engine: &Engine) -> Vec2 {
    2.0 * vector(internals::velocity(engine))
}

pub fn is_sliding(engine: &Engine) -> bool {
    has_momentum(engine) && velocity(engine).length() > 3.0
}

/// Holds the keys that come nearest to a velocity, given the turn that is in `input`.
pub fn hold_velocity(engine: &Engine, wished: Vec2, input: &mut Input) {
    if !has_momentum(engine) {
        return;
    }
    let ahead = direction(engine.player().facing + input.turn);
    let lack = wished - velocity(engine);
    let mut least = lack.length_squared();
    for (gait, [forward, sideways]) in thrusts(engine).into_iter().enumerate() {
        for (along, across) in (0..9_i8).map(|keys| (keys / 3 - 1, keys % 3 - 1)) {
            let thrust = ahead * f32::from(forward) * f32::from(along)
                + ahead.perp() * f32::from(sideways) * f32::from(across);
            let error = (lack - thrust / 32.0).length_squared();
            if error < least {
                least = error;
                (input.forward, input.back) = (along > 0, along < 0);
                (input.right, input.left) = (across > 0, across < 0);
                (input.sneak, input.run) = (gait == 0, gait == 2);
            }
        }
    }
}

/// The velocity toward `target` from which the player can slow to `speed` there.
pub fn approach(engine: &Engine, target: Vec2, speed: f32) -> Vec2 {
    let offset = target - vector(engine.player().position);
    let most = (speed * speed + 2.0 * offset.length()).sqrt().min(speed + offset.length() / 3.0);
    offset.normalize_or_zero() * most.min(TOP_SPEED)
}

/// Goes to `target`, to pass it at about `speed`.
pub fn go(engine: &Engine, target: Vec2, speed: f32, is_urgent: bool, input: &mut Input) {
    let gap = target.distance(vector(engine.player().position));
    if has_momentum(engine) {
        if gap > 2.0 && (gap > 8.0 || speed > 0.0) {
            aim(engine, point(target), input);
        }
        hold_velocity(engine, approach(engine, target, speed), input);
    } else {
        let off = aim(engine, point(target), input);
        input.forward = off < 30.0 && gap > 3.0;
        input.run = off < 12.0 && gap > 20.0 && is_urgent;
    }
}

/// Goes slowly to `target` along one axis, which changes with `attempt`, to get round a corner.
pub fn edge_round(engine: &Engine, target: Vec2, attempt: u32, input: &mut Input) {
    let axis = if attempt.is_multiple_of(2) { Vec2::X } else { Vec2::Y };
    let offset = (target - vector(engine.player().position)) * axis;
    hold_velocity(engine, (offset / 2.0).clamp_length_max(3.0), input);
}

/// Turns for a diagonal run along `heading`, and says whether that is done.
pub fn face_for_jump(engine: &Engine, heading: Vec2, input: &mut Input) -> bool {
    let ahead = direction(bearing(heading) + STRAFE_RUN) * 256.0;
    aim(engine, point(vector(engine.player().position) + ahead), input) < 2.0
}
