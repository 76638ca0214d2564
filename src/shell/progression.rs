//! The game's outer loop: what each tic does, and the way from the title through the levels.

use super::action::Action;
use super::controls::Controls;
#[cfg(feature = "gamepad")]
use super::gamepad::{Button, Tracker};
use super::host::{Host, Prepared, Start, prepare_backdrop};
use super::menu::{Menu, Motion, Request, Scene};
use super::settings::Settings;
use super::slot::AUTO_SLOT;
use crate::draw::TextBuffer;
use crate::{Angle, Engine, Input, Probe, Screen, Status};

/// Behind a title that has no demo, the view goes round in 39 seconds.
const TITLE_TURN: Angle = Angle::from_bits(24);

/// A whole game, from its title to its ending. See [the module](super) for the loop that runs it.
pub struct Shell {
    pub(crate) menu: Menu,
    pub(super) controls: Controls,
    #[cfg(feature = "gamepad")]
    pub(super) gamepad: Tracker,
    pub(super) phase: Phase,
    /// The level that the host is to begin next, and the scene in which it will show.
    pub(super) next: Option<(Start, Scene)>,
    /// The index of the level in play.
    pub(super) map: usize,
    /// Whether it has only just begun, and awaits its automatic save.
    is_unsaved: bool,
    pub(super) demos_shown: u16,
    /// Whether the host has inputs for the level in play.
    has_demo: bool,
    pub(super) has_focus: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Phase {
    /// It waits for the host to begin the next level.
    Loading,
    Running,
    Over,
}

impl Shell {
    /// A game at its title. It fails only if the first map cannot be begun.
    pub fn new<H: Host>(host: &mut H) -> Result<Self, H::Error> {
        let backdrop = prepare_backdrop(0, host)?;
        Ok(Self::before(backdrop, Scene::Title, host.settings(), host))
    }

    /// A game that goes straight into a level, with no title. A demo is shown as if it were being
    /// played, and the game is over when it ends or Escape is pressed.
    pub fn at<H: Host>(start: Start, host: &mut H) -> Result<Self, H::Error> {
        let start = match host.prepare(start)? {
            Prepared::Ready => start,
            Prepared::Outdated(map, setup) => {
                host.prepare(Start::Map(map, setup)).map(|_| Start::Map(map, setup))?
            }
        };
        Ok(Self::before(start, Scene::Play, host.settings(), host))
    }

    #[inline(never)]
    pub(super) fn before(start: Start, scene: Scene, settings: Settings, host: &impl Host) -> Self {
        let mut shell = Self {
            menu: Menu::new(scene, settings),
            controls: Controls::default(),
            #[cfg(feature = "gamepad")]
            gamepad: Tracker::default(),
            phase: Phase::Loading,
            next: Some((start, scene)),
            map: 0,
            is_unsaved: false,
            demos_shown: 0,
            has_demo: false,
            has_focus: true,
        };
        shell.menu.set_title(host.title());
        shell.menu.commands = host.command_help();
        shell.menu.offers_levels = host.keeps_progress();
        shell.menu.offers_full_screen = host.has_full_screen();
        shell.menu.hosts_line = host.menu_line();
        shell
    }

    /// The level that the host must begin now and [`enter`](Self::enter). There is none while a level
    /// runs, or once the game is over.
    pub fn start(&self) -> Option<Start> {
        self.next.filter(|_| self.phase == Phase::Loading).map(|(start, _)| start)
    }

    /// Takes up the engine that the host has begun, whose level is at index `map`.
    ///
    /// A host may also call it while a level runs, to put an edited version in its place.
    pub fn enter(&mut self, engine: &mut Engine, map: usize, host: &impl Host) {
        // The automatic save is the level's start, which needs no file to go back to.
        let slot = match self.start() {
            Some(Start::Slot(slot)) if slot != AUTO_SLOT => Some(slot),
            _ => None,
        };
        self.menu.note_save(slot, engine);
        if let Some(start) = self.start() {
            self.has_demo = matches!(start, Start::Demo(_));
            self.is_unsaved =
                matches!(self.next, Some((Start::Map(..), Scene::Intro | Scene::Play)));
            self.next = None;
            self.phase = Phase::Running;
            self.menu.refresh();
        } else {
            self.menu.take_up_engine();
        }
        self.map = map;
        self.name_keys(engine, host);
    }

    /// Gives the level in play another index, as when the levels before it have been edited.
    pub fn set_map(&mut self, map: usize) {
        self.map = map;
    }

    /// Tells the player of a fault, over whatever shows.
    pub fn show_error(&mut self, cause: impl core::fmt::Display) {
        self.menu.refuse(cause);
    }

    /// Whether the engine that was last entered is still wanted.
    pub fn is_in_level(&self) -> bool {
        self.phase == Phase::Running
    }

    /// Whether the player has quit.
    pub fn is_over(&self) -> bool {
        self.phase == Phase::Over
    }

    /// Moves on by a tic, in place of [`Engine::tic`]. Says whether the picture needs drawing again.
    pub fn tic(
        &mut self,
        engine: &mut Engine,
        host: &mut impl Host,
        probe: &mut impl Probe,
    ) -> bool {
        if !self.is_in_level() {
            return false;
        }
        if core::mem::take(&mut self.is_unsaved) {
            self.handle(Request::NoteStart, engine, host);
        }
        let input = self.next_input(engine, host);
        if let Some(input) = input {
            engine.tic(input, probe);
        }
        if self.is_showing_a_demo() && engine.status() != Status::Playing {
            self.phase = Phase::Over;
        } else if let Some(request) = self.menu.tic(engine) {
            self.handle(request, engine, host);
        }
        input.is_some() || self.menu.is_stale()
    }

    /// Draws a frame, in place of [`Engine::draw`]. Behind a menu, it writes only what has changed.
    pub fn draw(&mut self, engine: &mut Engine, screen: &mut impl Screen, probe: &mut impl Probe) {
        if self.phase != Phase::Loading {
            self.menu.draw(engine, screen, probe);
        }
    }

    /// Makes the next frame write the whole screen, as when something else has drawn on it.
    pub fn forget_screen(&mut self) {
        self.menu.refresh();
    }

    /// Makes the first level come up from black.
    pub fn fade_in(&mut self) {
        self.menu.fade_in();
    }

    /// The player's choices.
    pub fn settings(&self) -> Settings {
        self.menu.settings
    }

    /// Changes them, without telling the host. After a change of keys, call [`Self::name_keys`].
    pub fn set_settings(&mut self, settings: Settings) {
        if core::mem::replace(&mut self.menu.settings, settings) != settings {
            self.menu.refresh();
        }
    }

    /// Suits the options to a machine with only a PC speaker: they have no volume of music, and that
    /// of effects says how faint one may be and still be played.
    pub fn use_pc_speaker(&mut self) {
        self.menu.has_pc_speaker = true;
    }

    /// Whether keys and the mouse go to the game, and not to a menu.
    pub fn is_in_play(&self) -> bool {
        self.menu.is_in_play()
    }

    /// Whether the level shows with no menu over it, though it may be paused.
    pub fn shows_game(&self) -> bool {
        self.menu.shows_game()
    }

    /// Whether the screen is on its way to black, or back.
    pub fn is_fading(&self) -> bool {
        self.menu.is_fading()
    }

    /// Whether the level in play takes its inputs from a demo that was asked for with [`Self::at`].
    pub fn is_showing_a_demo(&self) -> bool {
        self.has_demo && self.menu.shows_game()
    }

    /// Pauses a game that is in play, or ends such a pause. Says whether that changed anything.
    pub fn pause(&mut self, is_paused: bool) -> bool {
        self.menu.pause(is_paused)
    }

    /// Says that a window has gained or lost the focus. Either way all keys are taken to be up.
    /// Without the focus, the level and the title's demo stand still.
    pub fn set_focus(&mut self, has_focus: bool) {
        self.controls.release_all();
        #[cfg(feature = "gamepad")]
        {
            self.gamepad = Tracker::default();
        }
        self.has_focus = has_focus;
    }

    /// Asks the host again what the keys are called, as after a change of keyboard layout.
    #[inline(never)]
    pub fn name_keys(&mut self, engine: &mut Engine, host: &impl Host) {
        #[cfg(feature = "gamepad")]
        if self.menu.uses_gamepad() {
            return self.name_buttons(engine);
        }
        let bindings = self.menu.settings.bindings;
        for action in Action::ALL {
            let chord = match action {
                Action::QuickSave => Some("Backspace+K"),
                Action::QuickLoad => Some("Backspace+L"),
                _ => None,
            };
            let names = listed(bindings.keys(action).map(|key| host.key_name(key)).chain(chord));
            self.menu.name_keys(action, names.as_str());
        }
        let first =
            |action| bindings.keys(action).next().map_or("no key", |key| host.key_name(key));
        engine.set_key_names(Action::HINTED.map(first));
    }

    #[cfg(feature = "gamepad")]
    fn name_buttons(&mut self, engine: &mut Engine) {
        let settings = self.menu.settings.gamepad;
        for action in Action::ALL {
            self.menu
                .name_keys(action, listed(settings.buttons(action).map(Button::name)).as_str());
        }
        let first = |action| settings.buttons(action).next().map_or("no button", Button::name);
        engine.set_key_names(Action::HINTED.map(first));
    }

    /// Makes menus and hints name buttons, or keys. Says whether that has exchanged the list of
    /// bindings that shows, in which case the press must not go on to change a list that was unseen.
    #[cfg(feature = "gamepad")]
    pub(super) fn use_gamepad(
        &mut self,
        is_used: bool,
        engine: &mut Engine,
        host: &impl Host,
    ) -> bool {
        if self.menu.uses_gamepad() == is_used {
            return false;
        }
        self.menu.is_gamepad_in_use = is_used;
        self.menu.refresh();
        self.name_keys(engine, host);
        self.menu.lists_bindings()
    }

    /// What the level is given this tic, unless it stands still.
    fn next_input(&mut self, engine: &mut Engine, host: &mut impl Host) -> Option<Input> {
        // It is taken in any case, or what was pressed in a pause would happen at its end.
        let heeds_toggles = self.is_in_play() && !host.is_touched();
        let players = self.controls.take_input(&self.menu.settings, heeds_toggles);
        match (self.menu.motion(), self.has_demo) {
            (Motion::Still, _) => None,
            (Motion::Play, true) => {
                let input = host.demo_input();
                if input.is_none() {
                    self.phase = Phase::Over;
                }
                input
            }
            _ if !self.has_focus => None,
            (Motion::Play, false) => {
                host.record(engine, players);
                Some(players)
            }
            (Motion::Title, false) => Some(Input { turn: TITLE_TURN, ..Input::default() }),
            (Motion::Title, true) => {
                let input = host.demo_input();
                if input.is_none() {
                    // Should there be no next demo, the view turns where this one ended.
                    self.has_demo = false;
                    self.handle(Request::Title, engine, host);
                }
                input
            }
        }
    }
}

/// With commas between them.
fn listed<'a>(names: impl Iterator<Item = &'a str>) -> TextBuffer<40> {
    let mut list = TextBuffer::new();
    for (number, name) in names.enumerate() {
        list.push(if number == 0 { "" } else { ", " });
        list.push(name);
    }
    list
}
