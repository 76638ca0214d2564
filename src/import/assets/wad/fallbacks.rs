//! The built-in fallback tile for a wall or a flat that no WAD has, guessed from its name.

/// A wall that can be seen through.
pub(super) const BARS: &str = "iron_plate bars";

/// Tiles, each with the parts of names that suggest it. The first that fits is taken. A part that
/// begins with `^` must begin the name.
type Guesses = [(&'static str, &'static [&'static str])];

pub(super) const WALLS: &Guesses = &[
    ("exit", &["^SW1"]),
    ("exit_used", &["^SW2"]),
    (BARS, &["^MID", "^BRNSMAL", "^BRNBIG", "GRATE", "FENCE", "BARS"]),
    ("#5878b0", &["^SKY1"]),
    ("#686878", &["^SKY2"]),
    ("#803828", &["^SKY"]),
    ("jamb", &["^DOORTRAK", "^DOORSTOP", "^SUPPORT"]),
    ("door_gold", &["^DOORYEL"]),
    ("door_silver", &["^DOORBLU"]),
    ("floor_carpet", &["^DOORRED"]),
    ("door_exit", &["^EXITDOOR", "^EXITSIGN"]),
    ("door_wood", &["^BIGDOOR5", "^BIGDOOR6", "^BIGDOOR7"]),
    ("door_iron", &["DOOR"]),
    ("bookshelf", &["BOOK"]),
    ("iron_gears", &["^COMP", "^TEK", "^PLANET"]),
    ("iron_pipes", &["PIP"]),
    ("floor_planks", &["^CRAT"]),
    ("wood_panel", &["WOOD", "^PAN"]),
    ("blue_stone", &["BLU", "^WFALL"]),
    ("stone_moss", &["VINE", "^SLAD", "^NUKE", "^MARB", "^GST", "^SFALL", "GRN"]),
    ("brick", &["BRICK", "BRIK", "RED", "^FIRE", "^SK", "^SP_", "^BLOD", "^BFALL"]),
    ("rock", &["ROCK", "^ASH", "^ZIM", "^BRO", "^BRN", "^BSTONE"]),
    ("iron_plate", &["MET", "^SHAWN", "^SILVER", "^PLAT", "^STEP", "^LITE", "^SPACE"]),
    ("ceiling_stone", &["^GRAY", "^CEM", "^ICK"]),
];

pub(super) const FLATS: &Guesses = &[
    ("#38782c", &["^NUKAGE", "^SLIME0"]),
    ("#284890", &["WATER"]),
    ("#c84810", &["^LAVA"]),
    ("#801414", &["^BLOOD"]),
    ("floor_carpet", &["^GATE"]),
    ("ceiling_coffer", &["LITE"]),
    ("ceiling_iron", &["^CEIL4", "^CEIL5"]),
    ("ceiling_beams", &["^CEIL1"]),
    ("ceiling_stone", &["^CEIL"]),
    ("floor_planks", &["^CRAT", "^FLAT5", "WOOD"]),
    ("floor_dirt", &["ROCK", "^GRASS", "^MFLR", "^FLAT10", "^FLOOR6", "^FLOOR7"]),
    ("floor_plate", &["^STEP", "^CONS", "^COMP", "^FLAT2", "^FLOOR4"]),
    ("floor_cobble", &["^FLAT1", "^FLOOR1", "^DEM"]),
];

fn guess(guesses: &Guesses, name: &str) -> Option<&'static str> {
    let fits = |part: &&str| {
        part.strip_prefix('^').map_or_else(|| name.contains(part), |start| name.starts_with(start))
    };
    guesses.iter().find(|(_, parts)| parts.iter().any(fits)).map(|&(tile, _)| tile)
}

pub(super) fn for_wall(name: &str) -> &'static str {
    guess(WALLS, name).unwrap_or("stone")
}

pub(super) fn for_flat(name: &str) -> &'static str {
    guess(FLATS, name).unwrap_or("floor_flagstone")
}
