//! Entities, doors, sectors and the inventory, as they are now.

pub use crate::game::AiState;
use crate::game::{Game, Inventory};
use crate::pack::records;
use crate::world::entity::{Entity, EntityId};
use crate::world::grid::Grid;
pub use crate::world::sectors::{SectorState, is_in_front};
use crate::{Cells, Engine, Point, Pose};

/// The width of each door's opening, in the order of [`crate::pack::LevelSection::doors`].
pub fn door_gaps(engine: &Engine) -> impl Iterator<Item = Cells> {
    engine.game.world.grid().into_iter().flat_map(Grid::door_gaps)
}

/// The north-west corner and the kind of wall of each pushwall that is on the move.
pub fn sliding_walls(engine: &Engine) -> impl Iterator<Item = (Point, u16)> {
    engine.game.world.grid().into_iter().flat_map(Grid::sliding_walls)
}

/// What is in a cell now. Beyond the map there is wall.
pub fn content(engine: &Engine, column: i32, row: i32) -> records::Content {
    engine.game.world.grid().map_or(records::Content::Open, |grid| grid.content(column, row))
}

/// The patches of light that a grid's surfaces name, as they are now.
pub fn light_patches<'e>(engine: &'e Engine) -> &'e [records::LightPatch] {
    engine.game.world.grid().map_or(&[], Grid::light_patches)
}

/// A thing as it is now.
#[derive(Clone, Copy, Debug)]
pub struct Present {
    /// Where it is.
    pub pose: Pose,
    /// In a sector map, the height of its anchor, and its sector.
    pub footing: Option<(Cells, u16)>,
    /// Its animation.
    pub animation: u16,
    /// How far through its animation's steps it is, in 255ths, unless it goes round them by the clock.
    pub phase: Option<u8>,
    /// The animation that floats over it.
    pub sign: Option<u16>,
    /// What it gives, if it can be picked up.
    pub item: Option<records::Item>,
    /// Its AI state, if it is a monster.
    pub ai_state: Option<AiState>,
    /// Whether it is a monster that has been knocked out. Its AI state is then that of the dead.
    pub is_asleep: bool,
    /// What it drops, if it is a monster.
    pub drops: Option<records::Item>,
    /// Whether it is a voodoo doll, whose wounds are the player's.
    pub is_doll: bool,
    /// Its kind, among the rules' monsters or items.
    pub kind: u8,
}

/// Each thing that is present, beginning with the monsters.
pub fn entities(engine: &Engine) -> impl Iterator<Item = Present> {
    let game = &engine.game;
    let pack = engine.game.pack;
    let present = game.entities.iter().enumerate().filter(|(_, entity)| **entity != Entity::ABSENT);
    present.map(move |(index, entity)| Present {
        pose: Pose { position: entity.position, facing: entity.facing },
        footing: game
            .world
            .sectors()
            .map(|sectors| sectors.body(EntityId::Entity(index)))
            .map(|body| (body.feet, body.sector)),
        animation: entity.animation,
        phase: Some(entity.phase).filter(|&phase| phase != Entity::LOOPING),
        sign: pack.config.signs.get(usize::from(entity.sign).wrapping_sub(1)).copied(),
        item: (entity.role == records::Role::ITEM).then(|| pack.items[usize::from(entity.kind)]),
        ai_state: game.actors.get(index).map(|actor| actor.ai_state),
        is_asleep: game.actors.get(index).is_some_and(|actor| actor.is_asleep()),
        drops: (game.actors.get(index))
            .and_then(|_| pack.items.get(usize::from(game.kind(index).drop)).copied()),
        is_doll: game.world.counts_as_player(EntityId::Entity(index)),
        kind: entity.kind,
    })
}

/// Each weapon that the player has, with its number and the shots that are left if it needs any.
pub fn arms(engine: &Engine) -> impl Iterator<Item = (u8, records::Weapon, Option<u16>)> {
    let inventory = engine.game.player.inventory;
    let weapons = (0..)
        .zip(engine.game.pack.weapons)
        .filter(move |&(number, _)| inventory.has_weapon(usize::from(number)));
    weapons.map(move |(number, weapon)| (number, *weapon, inventory.shots(weapon)))
}

/// Gives the player what they had in another version of the level, keys and all.
pub fn hand_over(engine: &mut Engine, inventory: Inventory) {
    let Game { player, pack, .. } = &mut engine.game;
    let weapons = player.inventory.weapons | inventory.weapons;
    player.inventory = Inventory { keys: inventory.keys, weapons, ..inventory.within(pack) };
}

/// A bit for each key that the player has.
pub fn keys(engine: &Engine) -> u8 {
    engine.game.player.inventory.keys
}

/// Whether nothing hides the monster at an index from the player.
pub fn is_in_sight(engine: &Engine, index: usize) -> bool {
    let game = &engine.game;
    game.world.sees(
        (EntityId::Player, game.player.pose.position),
        (EntityId::Entity(index), game.entities[index].position),
        &mut (),
    )
}

/// The sectors of a sector map, as they are now.
pub fn sector_states<'e>(engine: &'e Engine) -> &'e [SectorState] {
    engine.game.world.sectors().map_or(&[], |sectors| sectors.sector_states)
}

/// The sector that a point is in, unless it is in a wall or the level is a grid.
pub fn sector_at(engine: &Engine, point: Point) -> Option<usize> {
    let sectors = engine.game.world.sectors()?;
    (sectors.clamp(point) == point && sectors.is_open_at(point)).then(|| sectors.sector_at(point))
}

/// The tile that shows on the front of a line in place of `tile`, which may be a switch.
pub fn shown_tile(engine: &Engine, line: u16, tile: u16) -> u16 {
    engine.game.world.sectors().map_or(tile, |sectors| sectors.shown_tile(line, tile))
}

/// The height that a sector map is drawn from.
pub fn eye_height(engine: &Engine) -> Cells {
    engine.game.eye_height(engine.free_eye.map(|eye| eye.position))
}

/// The height of the player's feet in a sector map.
pub fn feet(engine: &Engine) -> Cells {
    engine.game.world.feet(EntityId::Player)
}

/// The cells that the player moves by in a tic, east and south.
pub fn velocity(engine: &Engine) -> Point {
    engine.game.player.velocity
}

/// The sector that a point is in, even if that is shut. Within a wall, it is one that is near.
pub fn nearest_sector(engine: &Engine, point: Point) -> Option<usize> {
    engine.game.world.sectors().map(|sectors| sectors.sector_at(sectors.clamp(point)))
}

/// Whether a line's special has run, and does not repeat.
pub fn is_spent(engine: &Engine, line: u16) -> bool {
    engine.game.world.sectors().is_some_and(|sectors| sectors.is_spent(line))
}

/// Whether the use key would activate a line, for a player at `pose`.
pub fn would_use(engine: &Engine, pose: Pose, line: u16) -> bool {
    let next = |after| engine.game.world.next_used(pose, after, &mut ());
    core::iter::successors(next(None), |&hit| next(Some(hit))).any(|hit| hit.line == line)
}

/// Whether a level shot would activate a line, for a player whose feet are at `feet`.
pub fn would_shoot(engine: &Engine, path: (Point, Point), feet: Cells, line: u16) -> bool {
    let world = &engine.game.world;
    let height = world.bullet_height() - world.feet(EntityId::Player) + feet;
    let next = |after| world.next_shot(path, Some(height), after, &mut ());
    core::iter::successors(next(None), |&hit| next(Some(hit))).any(|hit| hit.line == line)
}

/// Whether a player at a place in a sector map would see the monster at an index.
pub fn would_see(engine: &Engine, position: Point, feet: Cells, index: usize) -> bool {
    engine.game.world.sectors().is_some_and(|sectors| {
        let [player, monster] =
            [EntityId::Player, EntityId::Entity(index)].map(|id| sectors.body(id));
        let eyes = player.eyes() - player.feet + feet;
        sectors.sight(position, eyes, monster.position, monster.span(), &mut ()).is_some()
    })
}
