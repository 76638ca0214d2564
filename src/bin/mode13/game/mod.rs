//! The program that runs on the modelled PC: a level, the menus over it, and all that they ask for.

mod campaign;
mod hands;
mod recording;
mod reloading;
mod requests;
mod save_folder;
mod saves;
#[cfg(test)]
mod tests;

pub use campaign::Campaign;
use mode13::internals::menu::{Menu, Options, Scene, World};
use mode13::{Angle, Input, Probe, SAMPLE_RATE, Screen, TICS_PER_SECOND};
pub use recording::Recording;
pub use reloading::Reloading;
pub use saves::Saves;

use crate::Failure;
use crate::audio::Speaker;
use crate::detail::{has_sectors, is_lit};
use crate::keys::{COMMANDS, Controls, Layout};
use crate::level::Level;
use crate::pc::Program;
use crate::settings::{Settings, Store};
use crate::xray::{Ear, Xray};

const FRAMES_IN_TIC: usize = (SAMPLE_RATE / TICS_PER_SECOND) as usize;

/// Behind a title that has no demo, the view goes round in 39 seconds.
const TITLE_TURN: Angle = Angle::from_bits(24);

pub struct Game {
    campaign: Campaign,
    pub level: Level,
    /// The level that takes over once the screen is black.
    waiting: Option<Level>,
    pub menu: Menu,
    pub settings: Settings,
    store: Store,
    pub controls: Controls,
    layout: Layout,
    /// There are none while a demo is watched.
    pub saves: Option<Saves>,
    pub recording: Option<Recording>,
    pub reloading: Option<Reloading>,
    pub speaker: Option<Speaker>,
    pub xray: Option<Xray>,
    /// While the window lacks the focus, not even the title's demo moves.
    pub is_unattended: bool,
    /// Sound is played only when time runs at its true rate.
    pub is_slowed: bool,
    pub is_over: bool,
}

impl Game {
    pub fn new(
        campaign: Campaign,
        level: Level,
        scene: Scene,
        settings: Settings,
        store: Store,
    ) -> Self {
        let mut menu = Menu::new(scene, Options::default());
        menu.commands = COMMANDS;
        let mut game = Self {
            campaign,
            level,
            waiting: None,
            menu,
            settings,
            store,
            controls: Controls::default(),
            layout: Layout::default(),
            saves: None,
            recording: None,
            reloading: None,
            speaker: None,
            xray: None,
            is_unattended: false,
            is_slowed: false,
            is_over: false,
        };
        game.apply_settings();
        game
    }

    /// The settings, as the menu shows them for this level.
    fn options(&self) -> Options {
        self.settings.options(is_lit(self.level.engine()))
    }

    /// Sector maps ask more than a 286 has, so they begin with turbo on.
    fn apply_settings(&mut self) {
        let sector_turbo = self.settings.sector_turbo.unwrap_or(true);
        self.settings.sector_turbo = has_sectors(self.level.engine()).then_some(sector_turbo);
        let options = self.options();
        if std::mem::replace(&mut self.menu.options, options) != options {
            self.menu.refresh();
        }
        self.name_keys();
    }

    /// Makes the settings follow the menu's options, and keeps them.
    pub fn keep_options(&mut self) {
        self.settings.adopt(self.options(), self.menu.options);
        self.apply_settings();
        self.remember();
    }

    pub fn remember(&mut self) {
        self.store.keep(&self.settings);
    }

    /// Writes the run that is being recorded, if there is one.
    pub fn finish_recording(&mut self) -> Result<(), Failure> {
        self.recording.as_mut().map_or(Ok(()), |recording| recording.finish(&self.level))
    }

    /// Whether the level is a demo that the user asked to see.
    pub fn is_watched(&self) -> bool {
        self.menu.is_in_play() && self.level.demo.is_some()
    }

    /// What the level is given this tic, unless it stands still.
    fn next_input(&mut self) -> Option<Input> {
        // Taken in any case, or what was done in a pause would happen at its end.
        let own = self.controls.take_input();
        match (self.menu.world(), &mut self.level.demo) {
            (World::Still, _) => {
                if let Some(recording) = &mut self.recording {
                    recording.checkpoint(&self.level);
                }
                None
            }
            _ if self.is_unattended => None,
            (World::Play, None) => {
                if let Some(recording) = &mut self.recording {
                    recording.push(&self.level, own);
                }
                Some(own)
            }
            (World::Demo, None) => {
                let mut input = Input::default();
                input.turn = TITLE_TURN;
                Some(input)
            }
            (_, Some(demo)) => demo.pop_front().or_else(|| {
                self.end_demo();
                None
            }),
        }
    }
}

impl Program for Game {
    fn tic(&mut self, probe: &mut impl Probe) -> bool {
        let (input, mut sound) = (self.next_input(), [[0; 2]; FRAMES_IN_TIC]);
        // The last input of a demo may end its level, and no tally follows.
        self.is_over |= self.is_watched() && self.level.demo.iter().all(|demo| demo.is_empty());
        let request = self.level.with(|engine| {
            let is_heard = self.menu.shows_game();
            let noises = self.xray.as_mut().filter(|_| is_heard).map(|xray| &mut xray.noises);
            input.inspect(|&input| engine.tic(input, &mut Ear(noises, probe)));
            let request = self.menu.tic(engine);
            engine.mix(&mut sound);
            request
        });
        if let Some(speaker) = self.speaker.as_mut().filter(|_| !self.is_slowed) {
            speaker.play(&sound);
        }
        self.meet(request);
        input.is_some() || self.menu.is_stale()
    }

    fn draw(&mut self, screen: &mut impl Screen, probe: &mut impl Probe) {
        self.level.with(|engine| self.menu.draw(engine, screen, probe));
    }
}
