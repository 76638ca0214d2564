//! Makes the draft of one map, with the original's projection.

use std::collections::HashMap;

use bytemuck::Zeroable;
use fixed::types::U1F15;
use mode13_palette::{Colour, Palette};

use super::Set;
use super::maps::Map;
use crate::import::draft::Draft;
use crate::import::rulebook::Placing;
use crate::math::{Angle, Cells};
use crate::pack::records::{Cell, Content, Marker, Rules, Thing};

/// The original's focal length is 218.75 pixels across, and 218 upward.
const FOCAL_LENGTH: Cells = Cells::lit("218.75");
const ASPECT: U1F15 = U1F15::lit("0.99657");

/// The colours of floor and ceiling with the built-in art.
const STAND_IN_FLOOR: Colour = Colour::new(24, 24, 25);
const STAND_IN_CEILING: Colour = Colour::new(12, 12, 14);

const ENDING: &str = "You have come to the end of the episode.";

pub(super) fn draft(set: &Set, map: &Map) -> Result<Draft, String> {
    let (tiles, half_screen) = (&set.tiles, Cells::from_num(crate::WIDTH / 2));
    let rules = Rules {
        eye_setback: Cells::from_bits(0x5700),
        radius: Cells::from_bits(0x5800),
        half_view: Angle::of_offset(FOCAL_LENGTH, -half_screen),
        aspect: ASPECT,
        ..Rules::zeroed()
    };
    let mut draft = Draft::new(map.width, map.height, rules, [&map.name, "", ENDING]);
    set.rules.equip(&mut draft, Some(&tiles.songs[map.slot % tiles.songs.len()]));
    [draft.layout.floor_colour, draft.layout.ceiling_colour] = match set.art {
        Some(_) => [tiles.floor_colour, tiles.ceiling_colour(map.slot)],
        None => [STAND_IN_FLOOR, STAND_IN_CEILING].map(|colour| Palette::DEFAULT.nearest(colour)),
    };

    let mut walls = HashMap::new();
    let mut wall = |draft: &mut Draft, tile: u16| {
        let side = |page: u16| format!("{page}|{}", tiles.wall_stand_in(tile));
        *walls
            .entry(tile)
            .or_insert_with(|| draft.add_wall(&side(2 * tile - 2), &side(2 * tile - 1)))
    };
    draft.layout.edge_wall = wall(&mut draft, 1);
    for (cell, (&tile, &object)) in map.structure.iter().zip(&map.objects).enumerate() {
        if let Some((kind, faces_east)) = tiles.door(tile) {
            let texture = format!("door {}|{}", kind.page + usize::from(faces_east), kind.stand_in);
            let jamb = draft.add_wall("door 2|jamb", "door 3|jamb");
            draft.add_door(cell, faces_east, kind.lock, &texture, jamb)?;
        } else if tiles.is_wall(tile) {
            draft.cells[cell] = Cell::new(Content::Wall(wall(&mut draft, tile)));
            if object == tiles.pushwall {
                draft.add_pushwall(cell)?;
            } else if tile == tiles.lever && is_worked_from_the_side(set, map, cell) {
                let pulled = wall(&mut draft, tile + 1);
                draft.add_marker(cell, Marker::LEVER, pulled);
            }
        } else if tile == tiles.secret_lift && beside(map, cell).any(|tile| tile == tiles.lever) {
            draft.add_marker(cell, Marker::SECRET_LIFT, 0);
        }

        if let Some(eighths @ 0..8) = object.checked_sub(tiles.first_arrow) {
            draft.add_marker(
                cell,
                Marker::ARROW,
                Angle::from_degrees(45 * i32::from(eighths)).to_bits(),
            );
        } else if object == tiles.goal {
            draft.add_marker(cell, Marker::GOAL, 0);
        } else if let Some(object) = tiles.object(object) {
            let standing = if tile == tiles.ambush { Thing::DEAF } else { 0 };
            let flags = if object.patrols { Thing::PATROLS } else { standing };
            let placing = Placing::in_cell(draft.place(cell), object.facing, object.skill, flags);
            set.rules.place(&mut draft, object.name, placing)?;
        }
    }
    draft.set_start(tiles.start(map));
    Ok(draft)
}

/// The tiles to the west and the east of a cell.
fn beside(map: &Map, cell: usize) -> impl Iterator<Item = u16> {
    let row = &map.structure[cell - cell % map.width..][..map.width];
    [(cell % map.width).wrapping_sub(1), cell % map.width + 1]
        .into_iter()
        .filter_map(|column| row.get(column).copied())
}

/// A lift's wall has its switch on its east and west faces, and only rails on the others.
fn is_worked_from_the_side(set: &Set, map: &Map, cell: usize) -> bool {
    beside(map, cell).any(|tile| !set.tiles.is_wall(tile))
}
