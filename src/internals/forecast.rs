//! What a line of a sector map would do, found by activating it in a copy that has nobody in it.

use super::SectorState;
use crate::memory::Arena;
use crate::world::entity::EntityId;
use crate::world::sectors::{Activator, Outcome, Sectors};
use crate::{Engine, Point, TICS_PER_SECOND};

/// Activates a line for a player who is at `position` with every key, in a copy of the map that has
/// `sector_states`. Gives where that teleports the player, if it does. Otherwise `watch` sees the
/// sectors twice a second, until it returns false.
pub fn forecast(
    engine: &Engine,
    sector_states: &[SectorState],
    (line, position): (u16, Point),
    watch: &mut dyn FnMut(&[SectorState]) -> bool,
) -> Option<Point> {
    let sector_map = engine.game.world.sectors()?.sector_map;
    let mut memory = vec![0; Sectors::memory_needed(&sector_map, 0)];
    let mut copy = Sectors::new(sector_map, 0, &mut Arena::new(&mut memory));
    copy.sector_states.copy_from_slice(sector_states);
    copy.stand_at(EntityId::Player, position);
    let skill = 1 << (engine.setup().skill.number() - 1);
    match copy.activate_line(Activator { id: EntityId::Player, keys: u8::MAX, skill }, line) {
        Outcome::Teleport(teleport) => return Some(teleport.position),
        Outcome::Done { .. } => {}
        _ => return None,
    }
    // The clock stays within one second, so that the map's timed events do not run.
    for tic in (1..=TICS_PER_SECOND).cycle() {
        copy.tic(tic, &mut ());
        if tic.is_multiple_of(TICS_PER_SECOND / 2) && !watch(copy.sector_states) {
            break;
        }
    }
    None
}
