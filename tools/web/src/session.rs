//! The loop of levels, tics and frames, on the browser's clock.

use mode13::shell::{Gamepad, Host, Shell};
use mode13::{Engine, SAMPLE_RATE, TICS_PER_SECOND, Vga};

use crate::browser;
use crate::host::{Failure, Page};
use crate::level::Level;

/// If a frame takes longer than this, the game slows down rather than leap.
const MOST_MICROSECONDS_IN_FRAME: u32 = 500_000;
const MICROSECONDS_IN_SECOND: u32 = 1_000_000;
const FRAMES_IN_TIC: usize = (SAMPLE_RATE / TICS_PER_SECOND) as usize;

pub struct Session {
    pub shell: Shell,
    pub host: Page,
    /// The gamepads that the page has reported for the next frame, as one.
    pub gamepad: Option<Gamepad>,
    level: Level,
    vga: Vga,
    /// The time that has not been played, in millionths of a tic.
    owed: u32,
}

impl Session {
    /// The game at its title.
    pub fn new() -> Result<Self, Failure> {
        let mut host = Page::open()?;
        let shell = Shell::new(&mut host)?;
        let mut session =
            Self { shell, host, gamepad: None, level: Level::NONE, vga: Vga::new(), owed: 0 };
        session.begin_level()?;
        Ok(session)
    }

    /// Plays the tics that are due after so many more microseconds, and shows what is new. It fails
    /// only if the title cannot be begun.
    pub fn advance(&mut self, microseconds: u32) -> Result<(), Failure> {
        self.owed += microseconds.min(MOST_MICROSECONDS_IN_FRAME) * TICS_PER_SECOND;
        let due = self.owed / MICROSECONDS_IN_SECOND;
        self.owed %= MICROSECONDS_IN_SECOND;
        let gamepad = self.gamepad.take();
        let mut has_news = false;
        for _ in 0..due {
            has_news |= self.tic(gamepad);
            self.follow_shell()?;
            // Each step of a fade waits to be drawn, and must not wait for a slow monitor.
            if self.shell.is_fading() {
                self.draw();
            }
        }
        if has_news {
            self.draw();
            browser::show(&self.vga);
        }
        Ok(())
    }

    /// Lends the shell, the level in play and the host.
    pub fn with<T>(
        &mut self,
        work: impl FnOnce(&mut Shell, &mut Engine, &mut Page) -> T,
    ) -> Option<T> {
        self.level.with(|engine| work(&mut self.shell, engine, &mut self.host))
    }

    pub fn name_keys(&mut self) {
        self.with(|shell, engine, host| shell.name_keys(engine, host));
    }

    /// Takes up the settings that are stored.
    pub fn reload_settings(&mut self) {
        self.shell.set_settings(self.host.settings());
        self.name_keys();
    }

    /// Says whether the picture has changed.
    fn tic(&mut self, gamepad: Option<Gamepad>) -> bool {
        let mut sound = [[0; 2]; FRAMES_IN_TIC];
        let has_news = self.with(|shell, engine, host| {
            shell.poll_gamepad(gamepad, engine, host);
            let has_news = shell.tic(engine, host, &mut ());
            engine.mix(&mut sound);
            has_news
        });
        browser::play(&sound);
        has_news == Some(true)
    }

    fn draw(&mut self) {
        self.level.with(|engine| self.shell.draw(engine, &mut self.vga, &mut ()));
    }

    /// A page cannot close itself, so quitting leads to the title. So does a level that fails to
    /// begin, since it has overwritten the last one.
    fn follow_shell(&mut self) -> Result<(), Failure> {
        let failure = self.begin_level().err();
        if self.shell.is_over() || failure.is_some() {
            self.shell = Shell::new(&mut self.host)?;
            self.shell.fade_in();
            self.begin_level()?;
        }
        if let Some(cause) = failure {
            self.shell.show_error(cause);
        }
        Ok(())
    }

    /// Begins the level that the shell asks for, if it asks for one.
    fn begin_level(&mut self) -> Result<(), Failure> {
        let Some(start) = self.shell.start() else { return Ok(()) };
        let map = self.host.begin(start, &mut self.level)?;
        self.with(|shell, engine, host| shell.enter(engine, map, host));
        Ok(())
    }
}
