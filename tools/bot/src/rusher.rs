//! The rusher, which runs the shortest way and attacks what is in front of it.

use mode13::internals::{self, AiState, Present};
use mode13::{Angle, Engine, Input};

use crate::{aim, distance, is_armed, is_at_same_height, kind_of};

/// The longest detour for an item, in cells.
pub const LONGEST_DETOUR: u32 = 4;

/// In cells: how far off it shoots, and how far off it charges with a knife.
const GUN_RANGE: f64 = 12.0;
const CHARGE_RANGE: f64 = 2.5;
/// In cells: a little beyond a guard's blow.
const SAFE_RANGE: f64 = 2.2;
/// Half the width of its view, in degrees.
const HALF_VIEW: f64 = 40.0;

/// The nearest monster that it sees ahead, or a hunter that is close enough to turn and shoot.
pub fn enemy(engine: &Engine) -> Option<Present> {
    let player = engine.player();
    let is_armed = is_armed(engine);
    let range = |thing: &Present| distance(player.position, thing.pose.position);
    let is_target = |(index, thing): &(usize, Present)| {
        let at = thing.pose.position;
        let bearing = Angle::of_offset(at.x - player.position.x, at.y - player.position.y);
        let limit = match is_armed {
            _ if (bearing - player.facing).degrees().abs() > HALF_VIEW => {
                if is_armed && thing.ai_state == Some(AiState::HUNTING) { SAFE_RANGE } else { 0.0 }
            }
            true => GUN_RANGE,
            false if is_at_same_height(engine, thing) => CHARGE_RANGE,
            false => 0.0,
        };
        range(thing) < limit && internals::is_in_sight(engine, *index)
    };
    let awake = internals::senses::guards(engine).map(|guard| guard.index);
    let things = awake.filter_map(|index| Some((index, internals::entities(engine).nth(index)?)));
    things.filter(is_target).map(|(_, thing)| thing).min_by_key(|it| (range(it) * 64.0) as u32)
}

/// Attacks with the best weapon, running in if that does not reach, and strafing if it does.
pub fn fight(engine: &Engine, enemy: Present, input: &mut Input) {
    let range = distance(engine.player().position, enemy.pose.position);
    let off = aim(engine, enemy.pose.position, input);
    let loaded = internals::arms(engine).filter(|(.., shots)| *shots != Some(0));
    let best =
        loaded.max_by_key(|(number, weapon, _)| (weapon.pellets == 1 || range < 5.0, *number));
    let Some((number, weapon, _)) = best else { return };
    let is_in_reach = range < weapon.range.to_num::<f64>() - 0.1;
    input.weapon = Some(number);
    input.fire = is_in_reach && off.to_radians() * range < 0.3;
    input.forward = !is_in_reach;
    input.run = true;
    // It keeps out of reach of a blow if it has a gun, and steps back from one that it sees coming.
    let is_winding_up = enemy.animation == kind_of(engine, &enemy).melee.animation;
    if range < SAFE_RANGE && (weapon.ammo != 0 || is_winding_up) {
        (input.forward, input.back) = (false, true);
    }
    if is_in_reach && range > 2.0 {
        input.left = (engine.tally().tics / 20).is_multiple_of(2);
        input.right = !input.left;
    }
}
