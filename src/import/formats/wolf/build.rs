//! Builds one map, with the original's projection.

use std::collections::HashMap;

use bytemuck::Zeroable;
use fixed::types::U1F15;
use mode13_palette::{Colour, Palette};

use super::WolfSet;
use super::maps::WolfMap;
use super::tiles::{PlaneObject, PlaneTile, SPEAR};
use crate::import::builder::{LevelBuilder, Placement};
use crate::math::{Angle, Cells};
use crate::pack::records::{Cell, Content, Marker, Rules, Thing};

/// The original's focal length is 218.75 pixels across, and 218 upward.
const FOCAL_LENGTH: Cells = Cells::lit("218.75");
const ASPECT: U1F15 = U1F15::lit("0.99657");

/// The colours of floor and ceiling with the built-in art.
const STAND_IN_FLOOR: Colour = Colour::new(24, 24, 25);
const STAND_IN_CEILING: Colour = Colour::new(12, 12, 14);

/// Far more than `VSWAP` has room for. It bounds the work of finding each one.
const MAX_WALLS: usize = 2000;

const ENDING: &str = "You have come to the end of the episode.";

pub(super) fn build_level(set: &WolfSet, map: &WolfMap) -> Result<LevelBuilder, String> {
    let (tiles, half_screen) = (&set.tiles, Cells::from_num(crate::WIDTH / 2));
    let rules = Rules {
        eye_setback: Cells::from_bits(0x5700),
        radius: Cells::from_bits(0x5800),
        half_view: Angle::of_offset(FOCAL_LENGTH, -half_screen),
        aspect: ASPECT,
        ..Rules::zeroed()
    };
    let mut builder = LevelBuilder::new(map.width, map.height, rules, [&map.name, "", ENDING]);
    let stand_in = &tiles.songs[map.slot % tiles.songs.len()];
    let [song, title, ending] = set.audio_table.songs(map.slot, stand_in);
    set.rules.write_config_with(&mut builder, Some(&song), [&title, &ending]);
    [builder.layout.floor_colour, builder.layout.ceiling_colour] = match set.art {
        Some(_) => tiles.colours(map),
        None => [STAND_IN_FLOOR, STAND_IN_CEILING].map(|colour| Palette::DEFAULT.nearest(colour)),
    };

    let mut walls = HashMap::new();
    let mut wall = |builder: &mut LevelBuilder, page: u32| {
        if walls.len() > MAX_WALLS {
            return Err(format!("a map can have at most {MAX_WALLS} kinds of wall"));
        }
        Ok(*walls.entry(page).or_insert_with(|| {
            let [north_south, east_west] = tiles.wall_textures(page);
            builder.add_wall(&north_south, &east_west)
        }))
    };
    builder.layout.edge_wall = wall(&mut builder, 0)?;
    for (cell, (&tile, &object)) in map.structure.iter().zip(&map.objects).enumerate() {
        let (structure, object) = (tiles.structure(tile), tiles.object(object));
        let mut beside = beside(map, cell).map(|tile| tiles.structure(tile));
        match structure {
            PlaneTile::Door { faces_east, lock, pages } => {
                let jamb = builder.add_wall("door 2|jamb", "door 3|jamb");
                let texture = tiles.door_texture(faces_east, lock, pages);
                builder.add_door(cell, faces_east, lock, &texture, jamb)?;
            }
            PlaneTile::Wall { page, is_lever } => {
                builder.cells[cell] = Cell::new(Content::Wall(wall(&mut builder, page)?));
                // A lift's wall has its switch on its east and west faces, and rails on the others.
                if object == Some(PlaneObject::Pushwall) {
                    builder.add_pushwall(cell)?;
                } else if is_lever && beside.any(|other| !other.is_wall()) {
                    let pulled = wall(&mut builder, page + 2)?;
                    builder.add_marker(cell, Marker::LEVER, pulled);
                }
            }
            PlaneTile::SecretLift => {
                if beside.any(|other| matches!(other, PlaneTile::Wall { is_lever: true, .. })) {
                    builder.add_marker(cell, Marker::SECRET_LIFT, 0);
                }
            }
            PlaneTile::Floor | PlaneTile::Ambush => {}
        }

        match object {
            Some(PlaneObject::Arrow(angle)) => {
                builder.add_marker(cell, Marker::ARROW, angle.to_bits());
            }
            Some(PlaneObject::Goal) => builder.add_marker(cell, Marker::GOAL, 0),
            Some(PlaneObject::Thing { name, patrols, facing, skill }) => {
                if name == SPEAR {
                    builder.add_marker(cell, Marker::GOAL, 0);
                }
                let is_deaf = structure == PlaneTile::Ambush || tiles.ambushers.contains(&name);
                let standing = if is_deaf { Thing::DEAF } else { 0 };
                let flags = if patrols { Thing::PATROLS } else { standing };
                let stands = !patrols && set.is_monster(&name);
                let cell = if stands { set.post(map, cell, facing) } else { cell };
                let placement = Placement::in_cell(builder.place(cell), facing, skill, flags);
                set.rules.place(&mut builder, &name, placement)?;
            }
            _ => {}
        }
    }
    set.mark_holowalls(map, &mut builder);
    builder.set_start(tiles.start(map));
    Ok(builder)
}

/// The tiles to the west and the east of a cell.
fn beside(map: &WolfMap, cell: usize) -> impl Iterator<Item = u16> {
    let row = &map.structure[cell - cell % map.width..][..map.width];
    [(cell % map.width).wrapping_sub(1), cell % map.width + 1]
        .into_iter()
        .filter_map(|column| row.get(column).copied())
}
