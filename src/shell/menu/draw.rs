//! Draws as little as each change needs, which is what keeps the menus quick on a 286.
//!
//! The world stands still behind a menu, so it is drawn once, when the page opens. A move of the
//! cursor then paints only the page's opaque panel, and a fade only sets the DAC.

use super::Menu;
use super::brightness::Brightened;
use super::layout::{PageLayout, TEXT_BYTES};
use super::pages::Page;
use crate::draw::strip::STRIP_WIDTH;
use crate::draw::{Area, Canvas, DrawCommand, Paints};
use crate::pack::records::Group;
use crate::{Detail, Engine, Pose, Probe, Screen, ViewSize};

/// A panel is painted in pieces of so many rows, which keeps the stack small.
const BAND_ROWS: usize = 32;

/// What on the screen is out of date. Each includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stale {
    Nothing,
    Colours,
    Panel,
    All,
}

impl Menu {
    /// Whether the menu needs a frame, even if the game has not moved.
    pub fn is_stale(&self) -> bool {
        self.stale != Stale::Nothing
    }

    /// Makes the next frame write the whole screen.
    pub fn refresh(&mut self) {
        self.invalidate(Stale::All);
    }

    pub(super) fn invalidate(&mut self, stale: Stale) {
        self.stale = self.stale.max(stale);
    }

    /// Draws a frame in place of [`Engine::draw`]. No pixel is written twice.
    pub fn draw(&mut self, engine: &mut Engine, screen: &mut impl Screen, probe: &mut impl Probe) {
        self.follow_pack(engine);
        let stale = core::mem::replace(&mut self.stale, Stale::Nothing);
        if stale == Stale::All {
            let shows_the_game = matches!(self.page, Page::Play | Page::Paused)
                || (self.page == Page::Options && self.has_game);
            engine.set_bare(!shows_the_game);
            let view = if shows_the_game { self.settings.detail.view } else { ViewSize::FULL };
            engine.set_detail(Detail { view, ..self.settings.detail });
            // A level ends with the nose at its exit, and its start makes a better picture.
            if matches!(self.page, Page::Tally | Page::Ending) {
                let layout = engine.game.pack.level.layout;
                engine.set_eye(Some(Pose { position: layout.start, facing: layout.facing })).ok();
            }
            engine.forget_screen();
        }
        engine.set_fade(self.fade);
        engine.set_dac(&mut Brightened(screen, self.settings.brightness), probe);
        match (stale, self.page) {
            (Stale::Colours, _) => {}
            (_, Page::Play) => engine.draw(screen, probe),
            _ => self.draw_page(stale, engine, screen, probe),
        }
    }

    /// It is apart so that the game's own frames do not have a sheet on their stack.
    #[inline(never)]
    fn draw_page(
        &self,
        stale: Stale,
        engine: &mut Engine,
        screen: &mut impl Screen,
        probe: &mut impl Probe,
    ) {
        let mut room = [0; TEXT_BYTES];
        let mut layout = PageLayout::new(&mut room);
        let panel = self.panel().filter(|_| stale == Stale::Panel);
        let is_ending = self.shows_ending_picture(engine);
        let has_picture = is_ending || self.shows_title_picture() && !self.page.hides_the_world();
        if has_picture && panel.is_none() {
            let group = if is_ending { Group::ENDING } else { Group::TITLE };
            layout.widgets(&engine.game, group, (0, 0));
        }
        self.lay_out(engine, &mut layout);
        match panel {
            Some(panel) => paint(engine, panel, layout.commands(), screen, probe),
            None if has_picture || self.page.hides_the_world() => {
                paint(engine, Area::SCREEN, layout.commands(), screen, probe);
            }
            None => engine.draw_with(layout.commands(), screen, probe),
        }
    }
}

/// Writes `area` without the world behind it, so `commands` must cover all of it.
#[inline(never)]
fn paint(
    engine: &Engine,
    area: Area,
    commands: &[DrawCommand],
    screen: &mut impl Screen,
    probe: &mut impl Probe,
) {
    let (pack, mut rows) = (&engine.game.pack, [[0; STRIP_WIDTH]; BAND_ROWS]);
    for top in (area.top..area.bottom).step_by(BAND_ROWS) {
        for left in (area.left..area.right).step_by(STRIP_WIDTH) {
            let piece = Area::sized(left, top, STRIP_WIDTH as i16, BAND_ROWS as i16);
            let Some(piece) = piece.within(area) else { continue };
            let mut canvas = Canvas { rows: &mut rows, area: piece, paints: Paints::of(pack) };
            commands.iter().for_each(|command| command.paint(&mut canvas, probe));
            canvas.show(screen, probe);
        }
    }
}
