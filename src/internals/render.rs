//! Drawing, and the renderers' scratch memory and kernels.

pub use crate::draw::{
    Area, DrawCommand, Ink, LINE_HEIGHT, TextBuffer, glyph, paint, text_width, wrap,
};
pub use crate::probe::Note;
use crate::render::Renderer;
pub use crate::render::has_vector_kernels;
use crate::{Engine, Pack, Probe, Screen};
pub use mode13_tables::TABLE_BYTES;

/// The depth in cells of the wall that each ray met in the last frame.
pub fn depths(engine: &Engine) -> impl Iterator<Item = fixed::types::I10F22> {
    engine.renderer.depths()
}

/// Draws a frame with `overlay` on top.
pub fn draw_with(
    engine: &mut Engine,
    overlay: &[DrawCommand],
    screen: &mut impl Screen,
    probe: &mut impl Probe,
) {
    engine.draw_with(overlay, screen, probe);
}

/// Lets `draw` use another screen, and then has the engine know its own as it did before.
pub fn aside<'a, T>(engine: &mut Engine<'a>, draw: impl FnOnce(&mut Engine<'a>) -> T) -> T {
    let known = (engine.shown_tint, engine.shown_readings, engine.renderer.border);
    let result = draw(engine);
    (engine.shown_tint, engine.shown_readings, engine.renderer.border) = known;
    result
}

/// Keeps the engine from using vector kernels.
pub fn keep_portable(engine: &mut Engine, portable: bool) {
    engine.renderer.settings.keep_portable = portable;
}

/// Bytes of working memory that are the renderer's.
pub fn scratch_bytes(pack: &Pack) -> usize {
    Renderer::memory_needed(pack)
}

/// Leaves the sector renderer room for only so many of each thing that it lists.
pub fn shrink_scratch(engine: &mut Engine, count: usize) {
    engine.renderer.shrink_scratch(count);
}
