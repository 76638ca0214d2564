//! What guards see, hear and mean to do, for the X-ray.

use crate::game::AiState;
use crate::senses::first_obstacle;
use crate::world::World;
use crate::{Angle, Cells, Engine, Point, Pose};

/// A monster that is alive, and has senses.
#[derive(Clone, Copy, Debug)]
pub struct Guard {
    index: usize,
    /// Where it is.
    pub pose: Pose,
    /// Its AI state.
    pub ai_state: AiState,
    /// How far to each side it sees.
    pub half_view: Angle,
    /// How far off it would see the player, who is as visible as now.
    pub range: Cells,
}

/// Each of them.
pub fn guards<'e>(engine: &'e Engine) -> impl Iterator<Item = Guard> + 'e {
    let game = &engine.game;
    let light = engine.visibility();
    let alert = game.actors.iter().enumerate().filter(|(_, actor)| actor.is_alert());
    alert.map(move |(index, actor)| Guard {
        index,
        pose: Pose { position: game.entities[index].position, facing: game.entities[index].facing },
        ai_state: actor.ai_state,
        half_view: game.kind(index).half_view,
        range: game.sight_of(index, light),
    })
}

/// The places that a guard means to go through, in order.
pub fn way_ahead<'e>(engine: &'e Engine, guard: &Guard) -> impl Iterator<Item = Point> + use<'e> {
    let actor = engine.game.actors[guard.index];
    let has_goal = !matches!(actor.ai_state, AiState::POSTED | AiState::PATROLLING);
    let waypoints = actor.waypoints().map(|node| engine.game.world.centre_of(node));
    waypoints.chain(has_goal.then_some(actor.goal))
}

/// Whether no wall or shut door is between two points.
pub fn is_clear(engine: &Engine, from: Point, to: Point) -> bool {
    match &engine.game.world {
        World::Grid(grid) => first_obstacle(grid, from, to).is_none(),
        World::Sectors(sectors) => !sectors.is_walled_off(from, sectors.clamp(to)),
    }
}

/// Spreads a noise that nobody hears, which changes only scratch. What it returns gives how many
/// cells the noise travelled to reach a point, if it did.
pub fn spread_noise(
    engine: &mut Engine,
    source: Point,
    loudness: u8,
) -> impl Fn(Point) -> Option<u8> {
    let game = &engine.game;
    let transient = &mut *engine.renderer.transient;
    let spread = game.world.spread_noise(&game.pack, transient, source, (loudness, false), &mut ());
    move |point| {
        let world = &game.world;
        let is_open =
            world.contains(point) && world.sectors().is_none_or(|map| map.is_open_at(point));
        is_open.then(|| world.noise_distance(&spread, point, &mut ()))?
    }
}
