//! Finds the gaps that a running player can cross. There is no jump key: the player runs off an
//! edge, falls while crossing, and steps up on to the far side if that is still within a step.
//!
//! ```text
//!  run-up      edge              landing
//!  ──────────────▶ ─ ─ ‐ .
//!  ███████████████         ` ▶███████████
//! ```
//!
//! Speeds are in units a Doom tic, and gravity adds one to the speed of a fall in each.

use glam::Vec2;
use mode13::Angle;

use super::nav_grid::NavNode;
use crate::geometry::{HEIGHT, Heights, STEP, direction};

/// Only a floor that is further down than this is worth jumping over.
pub const SHALLOWEST_GAP: f32 = 16.0;
const DIRECTIONS: i32 = 16;
/// The units from one sample of the ground to the next, and the most samples in a gap and a run-up.
const STRIDE: f32 = 8.0;
const GAP_SAMPLES: u8 = 56;
const RUN_UP_SAMPLES: u8 = 32;
/// How much narrower a gap may be than the nodes on its sides say.
const OVERHANG: f32 = 28.0;
/// How much further than it must it tries to jump.
const SLACK: f32 = 16.0;
/// A little less than the thrust of a diagonal run, and the share of speed that friction leaves.
const THRUST: f32 = 1.9;
const FRICTION: f32 = 0.906;

/// The node at a place, and its heights, if the player fits there.
type Ground<'g> = &'g dyn Fn(Vec2) -> Option<(NavNode, Heights)>;

pub struct Jump {
    pub run_up: NavNode,
    pub landing: NavNode,
    pub speed: u8,
    /// Whether it counts on the [`OVERHANG`].
    pub is_risky: bool,
}

/// A floor beyond a gap, and the Doom tics after which it is too high to step on to.
struct Ledge {
    node: NavNode,
    distance: f32,
    tics: f32,
}

/// The jumps from an edge, where the player's feet are at `feet`.
pub fn from(edge: Vec2, feet: f32, ground: Ground) -> Vec<Jump> {
    let headings =
        (0..DIRECTIONS).map(|it| direction(Angle::from_bits((it * 65_536 / DIRECTIONS) as u16)));
    let mut jumps = Vec::new();
    for heading in headings {
        for Ledge { node, distance, tics } in ledges(edge, feet, heading, ground) {
            let wanted = (distance + SLACK) / tics;
            let Some((run_up, speed)) = run_up(edge, feet, -heading, wanted, ground) else { break };
            if speed * tics >= distance - OVERHANG {
                let is_risky = speed * tics < distance;
                jumps.push(Jump { run_up, landing: node, speed: speed.ceil() as u8, is_risky });
            }
        }
    }
    jumps
}

/// How far the player has fallen, some Doom tics after leaving the edge.
fn fall_after(tics: f32) -> f32 {
    tics * (tics - 1.0) / 2.0
}

/// The ledges along a heading that a player who is fast enough would get to.
fn ledges(edge: Vec2, feet: f32, heading: Vec2, ground: Ground) -> Vec<Ledge> {
    let (mut ledges, mut passed, mut lowest) = (Vec::new(), Vec::new(), feet);
    for sample in 1..=GAP_SAMPLES {
        let distance = STRIDE * f32::from(sample);
        let Some((node, there)) = ground(edge + heading * distance) else { break };
        let fall = feet + STEP - there.low;
        if fall < 0.0 || (sample > 3 && feet - lowest <= SHALLOWEST_GAP) {
            break;
        }
        passed.push((distance, there));
        if there.low - lowest > STEP {
            // The inverse of `fall_after`.
            let tics = (2.0 * fall + 0.25).sqrt() + 0.5;
            let is_passed = |&(at, there): &(f32, Heights)| {
                let height = feet - fall_after(tics * at / (distance + SLACK));
                height + STEP >= there.low && height + HEIGHT <= there.ceiling
            };
            ledges.extend(passed.iter().all(is_passed).then_some(Ledge { node, distance, tics }));
            lowest = there.low;
        }
        lowest = lowest.min(there.low);
    }
    ledges
}

/// Where to begin, so as to have the `wanted` speed at the edge or as much as there is room for.
fn run_up(
    edge: Vec2,
    feet: f32,
    back: Vec2,
    wanted: f32,
    ground: Ground,
) -> Option<(NavNode, f32)> {
    let (mut start, mut floor) = ((ground(edge)?.0, 0.0), feet);
    let (mut speed, mut run) = (0.0, 0.0);
    for sample in 1..=RUN_UP_SAMPLES {
        let distance = STRIDE * f32::from(sample);
        let is_level = |(_, there): &(NavNode, Heights)| (there.high - floor).abs() <= STEP;
        let Some((node, there)) = ground(edge + back * distance).filter(is_level) else { break };
        while run < distance {
            speed = speed * FRICTION + THRUST;
            run += speed;
        }
        (start, floor) = ((node, speed.min(wanted)), there.high);
        if speed >= wanted {
            break;
        }
    }
    Some(start)
}
