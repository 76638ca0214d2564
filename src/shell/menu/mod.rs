//! The menus, and the screens between levels.
//!
//! A [`Menu`] takes [`MenuKey`]s and tics, and draws each frame in the engine's place. It has no files
//! and knows no keyboard, so what needs those it hands to the shell as a [`Request`].
//!
//! ```text
//! Machine ─▶ Title ─▶ Main ─▶ Episode ─▶ Skill ─▶ Intro ─▶ Play ─▶ Tally ─▶ Ending ─▶ Title
//!                      ▲                            ▲      │  │      │
//!                      └────────────────────────────│──────┘  ▼      │
//!                                                   │        Dead    │
//!                                                   └────────────────┘
//! ```
//!
//! To change the level, the shell first makes sure that it can. It then calls [`Menu::fade_to`],
//! and exchanges the engine when [`Request::ScreenIsBlack`] says that the screen is black.

mod brightness;
mod draw;
mod help;
mod layout;
mod levels;
mod lists;
mod navigate;
mod options;
mod pages;
mod saves;
mod scenes;
mod screens;
mod story;
mod tally;
#[cfg(all(test, feature = "import"))]
mod tests;
pub(crate) mod text_limits;

use core::fmt;

use bytemuck::Zeroable;

pub use self::navigate::MenuKey;
pub use self::options::resized;
pub use self::scenes::Scene;

use self::draw::Stale;
use self::levels::LevelList;
use self::pages::Page;
use self::saves::LatestSave;
use super::action::Action;
use super::settings::Settings;
use super::slot::{SLOTS, Slot};
use crate::draw::TextBuffer;
use crate::pack::records::{InterfaceConfig, Tune};
use crate::{Engine, Skill, Status};

/// Tics for which the name of a level is shown.
const NAME_TICS: u32 = 50;

/// Pages that can lie under the one that shows. The longest way is from play through death, the
/// main menu, the options and the keys.
const DEPTH: usize = 6;

/// What the menu asks of the shell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    /// Begin a game with the map at this index.
    NewGame(u16, Skill),
    /// Begin this level again.
    Restart,
    /// The level has just begun: save it, and note that it has been reached.
    NoteStart,
    /// It has just been completed: note its rank.
    NoteRank,
    /// Go on to the next level, or to the ending.
    NextLevel,
    /// Go back to the title.
    Title,
    /// The screen is black: now is the time to exchange the engine.
    ScreenIsBlack,
    /// Call [`Menu::list_slots`].
    ListSlots,
    /// Call [`Menu::list_level`], for a list that begins with the map at this index.
    ListLevels(u16),
    /// Save in this slot.
    Save(usize),
    /// Load from this slot.
    Load(usize),
    /// Begin the level of the save in this slot, as [`Menu::offer_start`] offered.
    BeginSaved(usize),
    /// [`Menu::options`] have been changed or confirmed.
    KeepSettings,
    /// Take all keys from this action.
    Unbind(Action),
    /// Give every action its first keys again.
    DefaultKeys,
    /// The host's own line of the main menu has been chosen.
    HostsLine,
    /// End the program.
    Quit,
}

/// What moves behind the menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    /// Nothing: the engine gets no tics.
    Still,
    /// The title's demo.
    Title,
    /// The game.
    Play,
}

/// The menus, and which of them shows.
pub struct Menu {
    /// What the player has chosen. After changing them, call [`Menu::refresh`].
    pub settings: Settings,
    slots: [Slot; SLOTS],
    /// What "Try again" goes back to, unless that is the start of the level.
    latest_save: Option<LatestSave>,
    levels: LevelList,
    /// Whether the level has been completed with a better rank than ever before.
    pub(super) is_new_best: bool,
    /// Whether the host keeps the levels that have been reached.
    pub(super) offers_levels: bool,
    pub(super) offers_full_screen: bool,
    /// The label of the host's own line in the main menu.
    pub(super) hosts_line: Option<&'static str>,
    /// Keys of the shell's own, and what they do: the last page of the help.
    pub commands: &'static [(&'static str, &'static str)],
    /// Whether the options have the desktop program's modelled machines, and its scan lines.
    pub offers_machines: bool,
    /// Whether the only sound is a PC speaker's.
    pub has_pc_speaker: bool,
    /// Whether a gamepad was used more lately than the keyboard.
    #[cfg(feature = "gamepad")]
    pub(super) is_gamepad_in_use: bool,
    /// It stands in for the logo, unless it is empty.
    title: TextBuffer<{ text_limits::TITLE_BYTES }>,
    /// That of the pack in play.
    interface: InterfaceConfig,
    /// Whether the main menu leads to credits, which it does only at the title.
    has_credits: bool,
    /// Whether the page is a tally that gives a rank.
    is_ranked: bool,
    /// The index of the chosen level, or of the chosen episode's first.
    first_map: u16,
    key_names: [TextBuffer<40>; Action::ALL.len()],
    /// Why the last request could not be met.
    cause: TextBuffer<240>,
    page: Page,
    /// The index of the chosen item or, in a story, of the page that is being read.
    cursor: usize,
    /// The pages to go back to, each with its cursor.
    trail: [(Page, u8); DEPTH],
    depth: usize,
    /// Tics for which the page has shown.
    age: u32,
    is_at_title: bool,
    has_game: bool,
    can_save: bool,
    fade: u8,
    /// What follows, while the screen fades out.
    next: Option<Scene>,
    /// It waits for a tic, by when the shell has exchanged the engine.
    tune: Option<Tune>,
    stale: Stale,
}

impl Menu {
    /// Starts at `scene`, with no fade.
    #[inline(never)]
    pub fn new(scene: Scene, settings: Settings) -> Self {
        let mut menu = Self {
            settings,
            slots: Default::default(),
            latest_save: None,
            levels: LevelList::default(),
            is_new_best: false,
            offers_levels: false,
            offers_full_screen: false,
            hosts_line: None,
            commands: &[],
            offers_machines: false,
            has_pc_speaker: false,
            #[cfg(feature = "gamepad")]
            is_gamepad_in_use: false,
            title: TextBuffer::default(),
            interface: InterfaceConfig::zeroed(),
            has_credits: false,
            is_ranked: false,
            first_map: 0,
            key_names: Default::default(),
            cause: TextBuffer::default(),
            page: Page::Title,
            cursor: 0,
            trail: [(Page::Title, 0); DEPTH],
            depth: 0,
            age: 0,
            is_at_title: false,
            has_game: false,
            can_save: false,
            fade: 0,
            next: None,
            tune: None,
            stale: Stale::All,
        };
        menu.begin(scene);
        menu
    }

    /// Shows `title` in place of the logo.
    pub fn set_title(&mut self, title: &str) {
        self.title = line(title);
    }

    /// Says what the keys of `action` are called, in one list.
    pub fn name_keys(&mut self, action: Action, names: &str) {
        self.key_names[action as usize] = line(names);
        if matches!(self.page, Page::Keys | Page::Help(_)) {
            self.invalidate(Stale::Panel);
        }
    }

    /// Whether the pages name a gamepad's buttons, and not keys.
    #[inline(always)]
    pub(super) fn uses_gamepad(&self) -> bool {
        cfg_select! {
            feature = "gamepad" => self.is_gamepad_in_use,
            _ => false,
        }
    }

    /// The words for the device in use. Inlined, it leaves those for a gamepad out of a build with none.
    #[inline(always)]
    fn by_device(&self, keyboard: &'static str, gamepad: &'static str) -> &'static str {
        if self.uses_gamepad() { gamepad } else { keyboard }
    }

    /// Whether the page is the list of actions with their keys or buttons.
    #[cfg(feature = "gamepad")]
    pub(super) fn lists_bindings(&self) -> bool {
        self.page == Page::Keys
    }

    /// Whether there is a game that is neither lost nor won.
    pub fn can_save(&self) -> bool {
        self.can_save
    }

    /// Whether the game is meant to move, and by whose hand.
    pub fn motion(&self) -> Motion {
        match self.page {
            _ if self.is_fading() => Motion::Still,
            Page::Play => Motion::Play,
            Page::Title if !self.shows_title_picture() => Motion::Title,
            _ => Motion::Still,
        }
    }

    /// Whether keys are the game's, and not the menu's.
    pub fn is_in_play(&self) -> bool {
        self.page == Page::Play
    }

    /// Whether the game shows with no menu over it, though it may be paused.
    pub fn shows_game(&self) -> bool {
        matches!(self.page, Page::Play | Page::Paused) && !self.is_fading()
    }

    /// The engine has been exchanged for one whose level has just begun, with no fade. A level that
    /// was lost or won is in play again.
    pub fn take_up_engine(&mut self) {
        match self.page {
            Page::Dead | Page::Tally | Page::Ending => self.begin(Scene::Play),
            _ => self.stale = Stale::All,
        }
    }

    /// Goes back to the game, as after a save.
    pub fn resume(&mut self) {
        self.depth = 0;
        self.show(Page::Play);
    }

    /// Pauses a game that is in play, or ends such a pause. Says whether that changed anything.
    pub fn pause(&mut self, paused: bool) -> bool {
        match (self.page, paused) {
            (Page::Play, true) => self.open(Page::Paused),
            (Page::Paused, false) => self.go_back(),
            _ => return false,
        }
        true
    }

    /// Tells the player why a request could not be met.
    pub fn refuse(&mut self, cause: impl fmt::Display) {
        self.cause = line(cause);
        self.open(Page::Refusal);
    }

    /// Says that the save in `slot` is of another version of its level, and offers that level's start.
    pub fn offer_start(&mut self, slot: usize) {
        self.open(Page::Outdated(slot as u8));
    }

    /// Moves on by a tic. Call it after the engine's own, if that has one.
    pub fn tic(&mut self, engine: &mut Engine) -> Option<Request> {
        self.follow_pack(engine);
        engine.set_volumes(self.settings.effects, self.settings.music);
        if let Some(tune) = self.tune.take() {
            engine.game.play_tune(tune);
        }
        self.can_save = self.has_game && engine.status() == Status::Playing;
        if self.is_fading() {
            return self.step_fade();
        }
        self.age = self.age.saturating_add(1);
        match (self.page, engine.status()) {
            (Page::Play, Status::Dead) => self.show(Page::Dead),
            (Page::Play, Status::Completed { .. }) => {
                self.fade_to(Scene::Tally);
                return Some(Request::NoteRank);
            }
            // A name with no story needs no key.
            (Page::Intro, _) if self.age > NAME_TICS && !story::has_intro(engine) => {
                self.show(Page::Play);
            }
            (Page::Tally, _) => self.count_up(engine),
            _ => {}
        }
        None
    }

    /// The shell may have exchanged the engine for one of another game's pack.
    #[inline(never)]
    fn follow_pack(&mut self, engine: &Engine) {
        self.interface = *engine.game.pack.interface.config;
        self.has_credits = self.is_at_title && engine.game.pack.interface.has_credits();
        self.is_ranked = self.page == Page::Tally && tally::is_ranked(engine);
    }

    /// Whether a picture takes the place of the world behind the menus.
    fn shows_title_picture(&self) -> bool {
        self.is_at_title && self.interface.has_title_picture != 0
    }

    fn show(&mut self, page: Page) {
        (self.page, self.age, self.stale) = (page, 0, Stale::All);
        self.cursor = self.first_cursor();
    }

    /// Shows `page` over this one.
    fn open(&mut self, page: Page) {
        if self.page != page && self.depth < DEPTH {
            self.trail[self.depth] = (self.page, self.cursor as u8);
            self.depth += 1;
        }
        self.show(page);
    }

    fn go_back(&mut self) {
        if let Some(depth) = self.depth.checked_sub(1) {
            let (page, cursor) = self.trail[depth];
            self.show(page);
            // The player has seen it before, so it need not count up or hold keys off again.
            (self.depth, self.cursor, self.age) = (depth, cursor.into(), u32::MAX);
        }
    }
}

/// As much of `text` as fits.
fn line<const BYTES: usize>(text: impl fmt::Display) -> TextBuffer<BYTES> {
    TextBuffer::of(format_args!("{text}"))
}
