//! The game as the window sees it: input goes in, and a picture comes out.

use std::path::PathBuf;

use mode13::internals::{draw_with, save_screen};
use mode13::{Engine, Input, TICS_PER_SECOND, Vga};

use crate::overlay::Overlay;
use crate::window::{Command, Picture};

const NOTICE_TICS: u32 = 5 * TICS_PER_SECOND;

pub struct Session<'a> {
    engine: Engine<'a>,
    vga: Box<Vga>,
    picture: Box<Picture>,
    pub is_paused: bool,
    /// A line of text, and the tics for which it stays.
    notice: Option<(String, u32)>,
}

impl<'a> Session<'a> {
    pub fn new(engine: Engine<'a>) -> Self {
        let notice = Some(("Arrows move, Space opens, Esc lists the keys".into(), NOTICE_TICS));
        Self { engine, vga: Box::default(), picture: Picture::black(), is_paused: false, notice }
    }

    pub fn tic(&mut self, input: Input) {
        self.engine.tic(input, &mut ());
        self.notice =
            self.notice.take().and_then(|(text, tics)| Some((text, tics.checked_sub(1)?)));
    }

    pub fn obey(&mut self, command: Command) {
        if command == Command::Screenshot {
            let notice = self.save_screenshot().unwrap_or_else(|failure| {
                eprintln!("error: {failure}");
                "The screenshot could not be saved".into()
            });
            self.notice = Some((notice, NOTICE_TICS));
        }
    }

    fn save_screenshot(&self) -> Result<String, crate::Failure> {
        let mut names = (1..).map(|number| PathBuf::from(format!("mode13-{number:03}.png")));
        let path = names.find(|path| path.symlink_metadata().is_err()).unwrap_or_default();
        save_screen(&self.vga, &path)?;
        Ok(format!("Saved {}", path.display()))
    }

    /// Draws a frame, and says whether it differs from the last.
    pub fn draw(&mut self) -> bool {
        let mut overlay = Overlay::default();
        if self.is_paused {
            overlay.help();
        }
        if let Some((text, _)) = &self.notice {
            overlay.notice(text);
        }
        draw_with(&mut self.engine, &overlay.marks(), &mut *self.vga, &mut ());
        let colours = Picture::colours(self.vga.dac());
        let rows = self.vga.memory().iter().flat_map(|row| [row, row]).enumerate();
        rows.fold(false, |changed, (line, row)| self.picture.scan(line, row, &colours) | changed)
    }

    pub fn picture(&self) -> &Picture {
        &self.picture
    }
}
