//! What the program, tools and tests of mode13 need beyond the public API. Any release may change it.

#[cfg(feature = "cli")]
pub mod costs;
pub mod senses;

pub use crate::game::Mind;
use crate::game::{Game, Inventory};
use crate::grid::Grid;
pub use crate::hash::Fnv;
#[cfg(feature = "cli")]
pub use crate::import::album::write as album;
#[cfg(feature = "import")]
pub use crate::import::assembly::len_without_sound;
#[cfg(feature = "cli")]
pub use crate::import::files::{
    decode_text, legible, parse_toml, read as read_file, write as write_file,
};
#[cfg(feature = "cli")]
pub use crate::import::output::Format;
#[cfg(feature = "cli")]
pub use crate::import::request::{MapArgs, SourceArgs, ViewArgs, save_png, save_screen, start};
#[cfg(feature = "import")]
pub use crate::import::restoring::Likeness;
#[cfg(feature = "cli")]
pub use crate::import::tiled::tileset::tileset;
#[cfg(feature = "cli")]
pub use crate::import::{
    assembly::stripped, assembly::without_samples, game::built_in_file, wad::find_wad,
};
pub use crate::pack::records::{Cue, Tune};
pub use crate::pack::{Art, Level, Terrain, records};
pub use crate::probe::Note;
pub use crate::render::has_vector_kernels;
use crate::render::{Figure, Renderer};
pub use crate::sectors::{Room, is_in_front};
pub use crate::ui::{Area, Ink, LINE_HEIGHT, Line, Mark, glyph, paint, text_width, wrap};
use crate::world::Who;
use crate::{Cells, Engine, Pack, Point, Pose, Probe, Screen};
pub use mode13_tables::TABLE_BYTES;

/// The menus.
pub mod menu {
    pub use crate::menu::*;
}

/// Saves and demos, read piece by piece.
pub mod stream {
    pub use crate::save::stream::*;
    pub use crate::save::{MAX_INPUT_BYTES, inputs_of};
}

/// What `mode13 check` finds.
#[cfg(feature = "cli")]
pub mod check {
    pub use crate::import::check::{Checkup, MapReport, Problem, Severity, sector_at};
}

/// The node builder.
#[cfg(feature = "import")]
pub mod nodes {
    pub use crate::import::nodes::*;
}

/// A source from the text of a `.udmf` file. Errors call it `name`.
#[cfg(feature = "import")]
pub fn udmf_source(name: &str, text: &str) -> Result<crate::import::Source, crate::import::Error> {
    crate::import::Source::from_udmf_text(name, text)
}

/// The demos that come with a source.
#[cfg(feature = "import")]
pub fn demos(source: &crate::import::Source) -> Vec<&'static [u8]> {
    source.demos().collect()
}

/// Whether a source has a title and an order of its own, even if it has only one map.
#[cfg(feature = "import")]
pub fn is_game(source: &crate::import::Source) -> bool {
    source.is_game()
}

/// Whether a source's packs have a logo that shows its title.
#[cfg(feature = "import")]
pub fn has_logo(source: &crate::import::Source) -> bool {
    source.has_logo()
}

/// The files and folders that a source was read from.
#[cfg(feature = "import")]
pub fn inputs(source: &crate::import::Source) -> &[std::path::PathBuf] {
    &source.inputs
}

/// The index of the map that a save is of, unless the source no longer has it.
#[cfg(feature = "import")]
pub fn map_of(source: &crate::import::Source, saved: &crate::Saved) -> Option<usize> {
    source.map_of(saved)
}

/// How far the source's own version of a saved level is that level.
#[cfg(feature = "import")]
pub fn likeness(source: &crate::import::Source, saved: &crate::Saved) -> Likeness {
    source.map_of(saved).map_or(Likeness::Unlike, |map| source.likeness(map, saved))
}

/// What tells a source from others.
#[cfg(feature = "cli")]
pub use crate::import::identity::Identity;

/// The sections of a pack.
pub fn sections<'a>(pack: &Pack<'a>) -> (Level<'a>, &'a records::Rules, Art<'a>) {
    (pack.level, pack.rules, pack.art)
}

/// The pack that is in play.
pub fn pack_of<'a>(engine: &Engine<'a>) -> Pack<'a> {
    engine.game.pack
}

/// The depth in cells of the wall that each ray met in the last frame.
pub fn depths(engine: &Engine) -> impl Iterator<Item = fixed::types::I10F22> {
    engine.renderer.depths()
}

/// Draws a frame with `overlay` on top.
pub fn draw_with(
    engine: &mut Engine,
    overlay: &[Mark],
    screen: &mut impl Screen,
    probe: &mut impl Probe,
) {
    engine.draw_with(overlay, screen, probe);
}

/// Lets `draw` use another screen, and then has the engine know its own as it did before.
pub fn aside<'a, T>(engine: &mut Engine<'a>, draw: impl FnOnce(&mut Engine<'a>) -> T) -> T {
    let known = (engine.shown_tint, engine.renderer.surround);
    let result = draw(engine);
    (engine.shown_tint, engine.renderer.surround) = known;
    result
}

/// Keeps the engine from using vector kernels.
pub fn keep_portable(engine: &mut Engine, portable: bool) {
    engine.renderer.settings.keep_portable = portable;
}

/// The width of each door's opening, in the order of [`Level::doors`].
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

/// A thing as it is now.
#[derive(Clone, Copy, Debug)]
pub struct Present {
    /// Where it is.
    pub pose: Pose,
    /// In a sector map, the height of its anchor, and its sector.
    pub footing: Option<(Cells, u16)>,
    /// Its look.
    pub look: u16,
    /// How far through its look's steps it is, in 255ths, unless it goes round them by the clock.
    pub phase: Option<u8>,
    /// The look that floats over it.
    pub sign: Option<u16>,
    /// What it gives, if it can be picked up.
    pub item: Option<records::Item>,
    /// What it is about, if it is a monster.
    pub mind: Option<Mind>,
}

/// Each thing that is present, beginning with the monsters.
pub fn figures(engine: &Engine) -> impl Iterator<Item = Present> {
    let (game, pack) = (&engine.game, engine.game.pack);
    let present = game.figures.iter().enumerate().filter(|(_, figure)| **figure != Figure::ABSENT);
    present.map(move |(index, figure)| Present {
        pose: Pose { position: figure.position, facing: figure.facing },
        footing: game
            .world
            .sectors()
            .map(|sectors| sectors.body(Who::Figure(index)))
            .map(|body| (body.feet, body.sector)),
        look: figure.look,
        phase: Some(figure.phase).filter(|&phase| phase != Figure::LOOPING),
        sign: pack.kit.signs.get(usize::from(figure.sign).wrapping_sub(1)).copied(),
        item: (figure.role == records::Role::ITEM).then(|| pack.items[usize::from(figure.kind)]),
        mind: game.actors.get(index).map(|actor| actor.mind),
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
        (Who::Player, game.player.pose.position),
        (Who::Figure(index), game.figures[index].position),
    )
}

/// The sectors of a sector map, as they are now.
pub fn rooms<'e>(engine: &'e Engine) -> &'e [Room] {
    engine.game.world.sectors().map_or(&[], |sectors| sectors.rooms)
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
    engine.game.world.sectors().map_or(Cells::ZERO, |sectors| sectors.body(Who::Player).feet)
}

/// Bytes of working memory that are the renderer's.
pub fn scratch_bytes(pack: &Pack) -> usize {
    Renderer::memory_needed(pack)
}

/// Leaves the sector renderer room for only so many of each thing that it lists.
pub fn shrink_scratch(engine: &mut Engine, count: usize) {
    engine.renderer.shrink_scratch(count);
}

/// Names the keys to fire, use, sneak, run and show the map, for hints.
pub fn set_key_names(engine: &mut Engine, names: [&str; 5]) {
    engine.messages.set_key_names(names);
}

/// Shows `text` at the top of the view for a while.
pub fn notify(engine: &mut Engine, text: &str) {
    engine.messages.show_part(text);
}

/// What is being shown at the top of the view.
pub fn message<'e>(engine: &'e Engine) -> &'e str {
    engine.messages.text()
}

/// Plays one of the game's own sounds.
pub fn cue(engine: &mut Engine, cue: Cue) {
    engine.game.cue(cue);
}

/// Changes the music.
pub fn play_tune(engine: &mut Engine, tune: Tune) {
    engine.game.play_tune(tune);
}

/// For a machine that does not call [`Engine::mix`]: gives `play` each effect that has begun since
/// the last call, with its loudness.
pub fn take_effects(engine: &mut Engine, play: impl FnMut(u16, u16)) {
    engine.game.mixer.take_effects(play);
}

/// The rate in hertz and the samples of each of a pack's effects.
#[cfg(feature = "import")]
pub fn recordings<'a>(pack: &Pack<'a>) -> impl Iterator<Item = (u32, &'a [u8])> {
    (0..).map_while(|index| pack.sounds.recording(index))
}
