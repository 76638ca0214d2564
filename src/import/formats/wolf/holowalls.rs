//! Finds the walls, doors and solid objects that the original lets one walk through.
//!
//! It draws, sees and shoots by one array of tiles, and collides by another, in which actors also
//! note where they are. An actor's note replaces what was there, and is cleared when it leaves. So a
//! cell stops no body once an actor has begun in it, or a patrol has begun by facing it:
//!
//! ```text
//!   #####        #####
//!   ..x..        .g#..        x is a dead guard in a wall, and g a guard that patrols eastward
//!   #####        #####
//! ```

use super::WolfSet;
use super::maps::WolfMap;
use super::tiles::{CORPSE, PlaneObject, PlaneTile};
use crate::import::builder::{LevelBuilder, Placement};
use crate::math::{Angle, Cells, Point};
use crate::pack::records::Marker;

impl WolfSet {
    pub(super) fn mark_holowalls(&self, map: &WolfMap, builder: &mut LevelBuilder) {
        let mut skills = vec![0; map.objects.len()];
        for (cell, &object) in map.objects.iter().enumerate() {
            if let Some(PlaneObject::Thing { name, patrols, facing, skill }) =
                self.tiles.object(object)
                && (name == CORPSE || self.is_monster(&name))
            {
                let own = Placement::in_cell(builder.place(cell), facing, skill, 0).skills;
                // A door stops bodies again once it has closed, so only a lock is worth passing.
                let is_unlocked = |cell: usize| {
                    let tile = self.tiles.structure(map.structure[cell]);
                    matches!(tile, PlaneTile::Door { lock: 0, .. })
                };
                let ahead = next_cell(map, cell, facing).filter(|&it| patrols && !is_unlocked(it));
                ahead.into_iter().chain([cell]).for_each(|cell| skills[cell] |= own);
            }
        }
        for (cell, skills) in skills.into_iter().enumerate() {
            if skills != 0 && self.is_solid(map, cell) {
                builder.add_marker(cell, Marker::PASSABLE, skills.into());
            }
        }
    }

    /// Where a monster begins that stands in `cell`. In the original one in a wall sees out and can
    /// be shot, and here it could do neither, so it begins beside the wall: ahead if there is room.
    pub(super) fn post(&self, map: &WolfMap, cell: usize, facing: Angle) -> usize {
        let is_free = |&cell: &usize| {
            !self.is_solid(map, cell)
                && match self.tiles.object(map.objects[cell]) {
                    Some(PlaneObject::Start(_)) => false,
                    Some(PlaneObject::Thing { name, .. }) => !self.is_monster(&name),
                    _ => true,
                }
        };
        if !self.is_solid(map, cell) {
            return cell;
        }
        let ways = [0, 90, -90, 180].map(|degrees| facing + Angle::from_degrees(degrees));
        ways.into_iter().filter_map(|way| next_cell(map, cell, way)).find(is_free).unwrap_or(cell)
    }

    fn is_solid(&self, map: &WolfMap, cell: usize) -> bool {
        !self.tiles.structure(map.structure[cell]).is_floor()
            || matches!(self.tiles.object(map.objects[cell]), Some(PlaneObject::Thing { name, .. })
                if self.rules.thing(&name).is_some_and(|thing| thing.solid))
    }
}

/// The cell one step from `cell`, if it is on the map.
fn next_cell(map: &WolfMap, cell: usize, way: Angle) -> Option<usize> {
    let centre = Point::centre_of((cell % map.width) as u8, (cell / map.width) as u8);
    let Point { x, y } = centre.moved(way, Cells::ONE);
    let [column, row] = [x, y].map(|part| usize::try_from(part.to_num::<i32>()).ok());
    Some(row.filter(|&it| it < map.height)? * map.width + column.filter(|&it| it < map.width)?)
}
