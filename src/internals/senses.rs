//! What guards see, hear and mean to do, for the X-ray.

use crate::game::AiState;
pub use crate::game::{Danger, Reach, ThreatSide};
use crate::senses::first_obstacle;
use crate::world::World;
use crate::world::entity::EntityId;
use crate::{Angle, Cells, Engine, Point, Pose};

/// A monster that is alive, and has senses.
#[derive(Clone, Copy, Debug)]
pub struct Guard {
    /// Its place among [`entities`](super::entities).
    pub index: usize,
    /// How sure it is that it has seen the player. At 255 it hunts.
    pub awareness: u8,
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
        awareness: actor.awareness,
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

/// The state of the most alert monster.
pub fn danger(engine: &Engine) -> Danger {
    engine.game.danger()
}

/// Where an alarm or a hit has just come from.
pub fn threat_side(engine: &Engine) -> ThreatSide {
    engine.game.threat_side()
}

/// What the use key would do now.
pub fn reach(engine: &Engine) -> Reach {
    engine.game.reach()
}

/// The coins that the player can throw.
pub fn coins(engine: &Engine) -> u8 {
    engine.game.coins()
}

/// The place of each lamp that can be put out, and whether it is lit.
pub fn lamps<'e>(engine: &'e Engine) -> impl Iterator<Item = (Point, bool)> + 'e {
    engine.game.lamps()
}

/// The place of each bell.
pub fn bells<'e>(engine: &'e Engine) -> impl Iterator<Item = Point> + 'e {
    engine.game.bells()
}

/// Whether the player is dragging a body.
pub fn is_dragging(engine: &Engine) -> bool {
    engine.game.is_dragging()
}

/// The light by which guards see what is at a point, from 0 to 255.
pub fn light_at(engine: &Engine, point: Point) -> u8 {
    engine.game.apparent(match &engine.game.world {
        World::Grid(grid) => grid.light_at(point),
        World::Sectors(map) => map.sector_states[map.sector_at(map.clamp(point))].light,
    })
}

/// The cells at which a step at a point is heard when sneaking, walking and running, if the rules
/// have stealth.
pub fn step_loudness(engine: &Engine, point: Point) -> Option<[u8; 3]> {
    let game = &engine.game;
    let floor = match &game.world {
        World::Grid(_) => game.world.floor_under((EntityId::Player, point)),
        World::Sectors(map) => map.sector_states[map.sector_at(map.clamp(point))].floor_tile.into(),
    };
    Some(game.pack.stealth.config?.steps[usize::from(game.footing_of(floor).0)])
}
