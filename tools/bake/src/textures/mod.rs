//! Walls, doors, floors and ceilings.

mod cutouts;
mod doors;
mod fittings;
mod floors;
mod garden;
mod gates;
mod heraldry;
mod machinery;
mod masonry;
mod openings;
mod sky;
mod study;
mod timber;

use crate::canvas::Canvas;
use crate::catalogue::Item;

type Texture = (&'static str, fn() -> Canvas);

const WALLS: [Texture; 33] = [
    ("stone", masonry::stone),
    ("stone_moss", masonry::stone_moss),
    ("stone_banner", heraldry::stone_banner),
    ("stone_window", openings::stone_window),
    ("stone_cell", openings::stone_cell),
    ("blue_stone", masonry::blue_stone),
    ("blue_stone_crest", heraldry::blue_stone_crest),
    ("brick", masonry::brick),
    ("brick_arch", openings::brick_arch),
    ("brick_furnace", openings::brick_furnace),
    ("wood_panel", timber::wood_panel),
    ("wood_portrait", study::wood_portrait),
    ("wood_map", study::wood_map),
    ("bookshelf", study::bookshelf),
    ("plaster", timber::plaster),
    ("iron_plate", machinery::iron_plate),
    ("iron_pipes", machinery::iron_pipes),
    ("iron_gears", machinery::iron_gears),
    ("rock", masonry::rock),
    ("hedge", garden::hedge),
    ("stairs", openings::stairs),
    ("stained_glass", openings::stained_glass),
    ("switch", gates::switch),
    ("switch_used", gates::switch_used),
    ("exit", machinery::exit),
    ("exit_used", machinery::exit_used),
    ("door_wood", doors::wood),
    ("door_iron", doors::iron),
    ("door_gold", doors::gold),
    ("door_silver", doors::silver),
    ("door_exit", doors::exit),
    ("door_gate", gates::portcullis),
    ("jamb", doors::jamb),
];

/// These are for sector maps, where a tile may have any size, and holes.
const TILES: [Texture; 17] = [
    ("arch", cutouts::arch),
    ("banner", cutouts::banner),
    ("bars", cutouts::bars),
    ("battlement", cutouts::battlement),
    ("casement", cutouts::casement),
    ("railing", cutouts::railing),
    ("copper", fittings::copper),
    ("gate", fittings::gate),
    ("lens", fittings::lens),
    ("lens_clear", fittings::lens_clear),
    ("lever", fittings::lever),
    ("lever_used", fittings::lever_used),
    ("lift", fittings::lift),
    ("riser", fittings::riser),
    ("slate", fittings::slate),
    ("sky_dawn", sky::dawn),
    ("sky_night", sky::night),
];

const PLANES: [Texture; 15] = [
    ("floor_flagstone", floors::flagstone),
    ("floor_cobble", floors::cobble),
    ("floor_planks", floors::planks),
    ("floor_checker", floors::checker),
    ("floor_carpet", floors::carpet),
    ("floor_plate", floors::plate),
    ("floor_dirt", floors::dirt),
    ("floor_grate", floors::grate),
    ("floor_gravel", garden::gravel),
    ("floor_grass", garden::grass),
    ("floor_water", garden::water),
    ("ceiling_beams", floors::ceiling_beams),
    ("ceiling_stone", floors::ceiling_stone),
    ("ceiling_coffer", floors::ceiling_coffer),
    ("ceiling_iron", floors::ceiling_iron),
];

/// Floors and ceilings are minified without mipmaps, where strong relief would sparkle.
const PLANE_CONTRAST: f64 = 0.5;

pub fn items() -> Vec<Item> {
    let item =
        |(name, draw): Texture, contrast| Item::new("textures", name, move || draw().lit(contrast));
    let walls = WALLS.into_iter().chain(TILES).map(|wall| item(wall, 1.0));
    walls.chain(PLANES.into_iter().map(|plane| item(plane, PLANE_CONTRAST))).collect()
}
