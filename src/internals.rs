//! What the program, tools and tests of mode13 need beyond the public API. Any release may change it.

#[cfg(feature = "cli")]
pub use crate::import::files::{decode_text, parse_toml, read as read_file, write as write_file};
#[cfg(feature = "cli")]
pub use crate::import::request::{MapArgs, SourceArgs, ViewArgs, save_png, save_screen, start};
pub use crate::pack::{Art, Level, records};
pub use crate::render::has_vector_kernels;
pub use crate::ui::{Area, Ink, LINE_HEIGHT, Mark, paint, text_width};
use crate::{Angle, Cells, Engine, Pack, Point, Probe, Screen};
pub use mode13_tables::TABLE_BYTES;

/// The sections of a pack.
pub fn sections<'a>(pack: &Pack<'a>) -> (Level<'a>, &'a records::Rules, Art<'a>) {
    (pack.level, pack.rules, pack.art)
}

/// The pack that is in play.
pub fn pack_of<'a>(engine: &Engine<'a>) -> Pack<'a> {
    engine.pack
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
    let known = (engine.is_dac_set, engine.renderer.surround);
    let result = draw(engine);
    (engine.is_dac_set, engine.renderer.surround) = known;
    result
}

/// Keeps the engine from using vector kernels.
pub fn keep_portable(engine: &mut Engine, portable: bool) {
    engine.renderer.keep_portable = portable;
}

/// The width of each door's opening, in the order of [`Level::doors`].
pub fn door_gaps(engine: &Engine) -> impl Iterator<Item = Cells> {
    engine.grid.door_gaps()
}

/// The north-west corner and the kind of wall of each pushwall that is on the move.
pub fn sliding_walls(engine: &Engine) -> impl Iterator<Item = (Point, u16)> {
    engine.grid.sliding_walls()
}

/// What is in a cell now. Beyond the map there is wall.
pub fn content(engine: &Engine, column: i32, row: i32) -> records::Content {
    engine.grid.content(column, row)
}

/// The place, facing and look of each thing that is present.
pub fn figures(engine: &Engine) -> impl Iterator<Item = (Point, Angle, u16)> {
    engine.figures.iter().map(|figure| (figure.position, figure.facing, figure.look))
}

/// Tics since the level began.
pub fn tics(engine: &Engine) -> u32 {
    engine.tic
}
