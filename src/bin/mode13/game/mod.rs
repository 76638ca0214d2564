//! The program that runs on the modelled PC: the shell, the level in play, and the desktop as their host.

mod audience;
mod campaign;
mod host;
mod ranks;
mod recording;
mod reloading;
mod save_folder;
mod saves;
#[cfg(test)]
mod tests;

pub use audience::Audience;
pub use campaign::Campaign;
pub use host::Desktop;
use mode13::shell::{self, Shell, Start};
use mode13::{Probe, SAMPLE_RATE, Screen, TICS_PER_SECOND};
pub use recording::Recording;
pub use reloading::Reloading;
pub use saves::Saves;

use crate::Failure;
use crate::audio::Speaker;
use crate::gamepad::Gamepads;
use crate::keys::{Command, Control, Layout, Press, chord, command};
use crate::level::Level;
use crate::pc::Program;
use crate::xray::{NoiseProbe, Xray};

const FRAMES_IN_TIC: usize = (SAMPLE_RATE / TICS_PER_SECOND) as usize;

pub struct Game {
    pub shell: Shell,
    pub level: Level,
    pub host: Desktop,
    pub reloading: Option<Reloading>,
    pub speaker: Option<Speaker>,
    pub gamepads: Gamepads,
    pub xray: Option<Xray>,
    /// Sound is played only when time runs at its true rate.
    pub is_slowed: bool,
}

impl Game {
    /// At `start`, or else at the title.
    pub fn new(mut host: Desktop, start: Option<Start>) -> Result<Self, Failure> {
        let mut shell = match start {
            Some(start) => Shell::at(start, &mut host)?,
            None => Shell::new(&mut host)?,
        };
        crate::pc::offer_machines(&mut shell);
        let level = host.take_prepared().expect("the shell has prepared its first level");
        let mut game = Self {
            shell,
            level,
            host,
            reloading: None,
            speaker: None,
            gamepads: Gamepads::default(),
            xray: None,
            is_slowed: false,
        };
        game.enter();
        Ok(game)
    }

    /// Gives the shell the level, which is new.
    fn enter(&mut self) {
        let map = self.host.enter(&mut self.level);
        self.shell.set_settings(self.host.shell_settings());
        self.level.with(|engine| self.shell.enter(engine, map, &self.host));
    }

    /// The level in play has another index, since its source has been edited.
    fn renumber(&mut self) {
        self.host.enter(&mut self.level);
        self.shell.set_map(self.level.map);
    }

    /// Puts `level` in place of the one in play. It fails only if that one's run cannot be written.
    fn exchange(&mut self, level: Level) -> Result<(), Failure> {
        let recorded = self.finish_recording();
        self.level = level;
        self.enter();
        recorded
    }

    /// Writes the run that is being recorded, if there is one.
    pub fn finish_recording(&mut self) -> Result<(), Failure> {
        let recording = self.host.recording.as_mut();
        recording.map_or(Ok(()), |recording| recording.finish(self.level.engine()))
    }

    /// Changes the settings outside the menus, and keeps them.
    pub fn change_settings(&mut self, change: impl FnOnce(&mut shell::Settings)) {
        let mut settings = self.shell.settings();
        change(&mut settings);
        shell::Host::keep_settings(&mut self.host, &mut settings);
        self.shell.set_settings(settings);
    }

    pub fn set_layout(&mut self, layout: Layout) {
        self.host.keyboard.layout = layout;
        self.name_keys();
    }

    fn name_keys(&mut self) {
        self.level.with(|engine| self.shell.name_keys(engine, &self.host));
    }

    /// Gives a key to the shell, and returns the command that it acted as, if any.
    pub fn press(&mut self, press: Press) -> Option<Command> {
        if self.host.keyboard.layout.learn(press) {
            self.name_keys();
        }
        let is_in_a_menu = !self.shell.is_in_play() && !self.shell.is_binding();
        let key = self.host.keyboard.press(press.control, is_in_a_menu)?;
        if !press.is_repeat {
            // Its last release may have gone to another window.
            self.shell.release(key);
        }
        let chord = chord(press).filter(|&chord| self.host.audience.has(chord));
        let command = match command(press).filter(|&command| self.host.audience.has(command)) {
            Some(Command::Shell(shell::Command::LargerView)) if self.shows_xray() => {
                Some(Command::ZoomIn)
            }
            Some(Command::Shell(shell::Command::SmallerView)) if self.shows_xray() => {
                Some(Command::ZoomOut)
            }
            // The way out of the X-ray needs no modifier.
            None if self.shows_xray() => chord.filter(|&chord| chord == Command::Xray),
            command => command,
        };
        (self.host.command, self.host.chord) = (command, chord);
        self.level.with(|engine| self.shell.press(key, engine, &mut self.host))?;
        // No key has two commands.
        command.or(chord).filter(|&command| !press.is_repeat || command == Command::Step)
    }

    pub fn release(&mut self, control: Control) {
        if let Some(key) = self.host.keyboard.release(control) {
            self.shell.release(key);
        }
    }

    pub fn shows_xray(&self) -> bool {
        self.xray.is_some() && self.shell.shows_game()
    }
}

impl Program for Game {
    fn tic(&mut self, probe: &mut impl Probe) -> bool {
        let mut sound = [[0; 2]; FRAMES_IN_TIC];
        let has_news = self.level.with(|engine| {
            self.shell.poll_gamepad(self.gamepads.take(), engine, &mut self.host);
            let is_heard = self.shell.shows_game();
            let noises = self.xray.as_mut().filter(|_| is_heard).map(|xray| &mut xray.noises);
            let has_news = self.shell.tic(engine, &mut self.host, &mut NoiseProbe(noises, probe));
            engine.mix(&mut sound);
            has_news
        });
        if let Some(speaker) = self.speaker.as_mut().filter(|_| !self.is_slowed) {
            speaker.play(&sound);
        }
        if let Some(recording) = &mut self.host.recording
            && (!self.shell.is_in_play() || self.shell.is_fading())
        {
            recording.checkpoint(self.level.engine());
        }
        if self.shell.start().is_some()
            && let Some(level) = self.host.take_prepared()
            && let Err(cause) = self.exchange(level)
        {
            eprintln!("error: {cause}");
            self.shell.show_error(cause);
        }
        has_news
    }

    fn draw(&mut self, screen: &mut impl Screen, probe: &mut impl Probe) {
        self.level.with(|engine| self.shell.draw(engine, screen, probe));
    }
}
