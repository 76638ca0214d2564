//! The page as the shell's [`Host`]: a flat game, with the desktop's settings and a browser's keys.

use core::fmt;

use mode13::shell::{
    Action, Bindings, Command, Host, Key, Library, LibraryError, Prepared, ReachedLevel, Settings,
    Slot, Start,
};
use mode13::{Engine, Input, Rank, SaveError};

use crate::browser::{self, PageFiles};
use crate::edited::Relinker;
use crate::keys::{self, Layout};
use crate::level::Level;
use crate::settings;

/// The actions that hints name, with what their buttons say on a touch screen.
const TOUCH_LABELS: [(Action, &str); 6] = [
    (Action::Fire, "Fire"),
    (Action::Use, "Use"),
    (Action::Sneak, "Sneak"),
    (Action::Run, "full stick"),
    (Action::Map, "Map"),
    (Action::Throw, "Throw"),
];

/// Why a level could not be begun.
pub enum Failure {
    Library(LibraryError),
    Save(SaveError),
}

impl From<LibraryError> for Failure {
    fn from(error: LibraryError) -> Self {
        Self::Library(error)
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Library(error) => error.fmt(f),
            Self::Save(error) => write!(f, "The save cannot be loaded: {error}."),
        }
    }
}

pub struct Page {
    library: Library<PageFiles>,
    relinker: Relinker,
    pub layout: Layout,
    /// What the key that is being pressed types.
    pub typed: Option<char>,
    /// Whether the player is using the touch screen, so that hints must name its buttons.
    pub is_touched: bool,
    /// Those that the shell has.
    bindings: Bindings,
}

impl Page {
    pub fn open() -> Result<Self, LibraryError> {
        Ok(Self {
            library: Library::open(PageFiles)?,
            relinker: Relinker::default(),
            layout: Layout::AMERICAN,
            typed: None,
            is_touched: false,
            bindings: keys::usual_bindings(),
        })
    }

    /// Begins what the shell asks for in place of `level`, and gives the index of its map.
    pub fn begin(&mut self, start: Start, level: &mut Level) -> Result<usize, Failure> {
        let library = &mut self.library;
        if let Start::Slot(slot) = start
            && let Prepared::Outdated(map, _) = library.prepare(start)?
            && let Some(relinked) = self.relinker.relink(slot, map)
        {
            return relinked.begin(level).map(|()| map).map_err(Failure::Save);
        }
        let located = library.locate(start)?;
        level.begin(library.memory_needed(), |memory| library.begin(&located, memory))?;
        Ok(located.map())
    }

    /// The help names a command by its letter, so this is the American key that types what `key` does.
    /// A layout with no Latin letters has them in their American places.
    fn by_letter(&self, key: Key) -> Option<Key> {
        match self.typed.filter(char::is_ascii) {
            Some('+') => Key::named("="),
            Some(typed) => Key::named(typed.encode_utf8(&mut [0; 4])),
            None => Some(key),
        }
    }

    /// The key that an action's button on the touch screen stands for.
    pub fn touch_key(&self, action: Action) -> Option<Key> {
        self.bindings.keys(action).next()
    }
}

impl Host for Page {
    type Error = LibraryError;

    fn prepare(&mut self, start: Start) -> Result<Prepared, LibraryError> {
        Ok(match (start, self.library.prepare(start)?) {
            (Start::Slot(slot), Prepared::Outdated(map, _))
                if self.relinker.relink(slot, map).is_some() =>
            {
                Prepared::Ready
            }
            (_, prepared) => prepared,
        })
    }

    fn next_map(&mut self, map: usize, by_secret_exit: bool) -> Option<usize> {
        self.library.next_map(map, by_secret_exit)
    }

    fn slot(&mut self, slot: usize) -> Slot {
        self.library.slot(slot)
    }

    fn save(&mut self, slot: usize, engine: &Engine, map: usize) -> Result<(), LibraryError> {
        self.library.save(slot, engine, map)
    }

    fn keeps_progress(&self) -> bool {
        self.library.keeps_progress()
    }

    fn keep_progress(&mut self, map: usize, rank: Option<Rank>) -> bool {
        self.library.keep_progress(map, rank)
    }

    fn reached_levels(&mut self, visit: &mut dyn FnMut(ReachedLevel)) {
        self.library.reached_levels(visit);
    }

    fn demo_input(&mut self) -> Option<Input> {
        self.library.demo_input()
    }

    fn title(&self) -> &str {
        self.library.title()
    }

    fn settings(&mut self) -> Settings {
        let mut settings = settings::read(&mut |_| {}).unwrap_or_else(|_| settings::usual());
        settings.full_screen = browser::is_full_screen();
        self.bindings = settings.bindings;
        settings
    }

    fn keep_settings(&mut self, settings: &mut Settings) {
        // "Restore the usual keys" gives the shell's, and not a page's.
        if settings.bindings == Bindings::default() && self.bindings != settings.bindings {
            settings.bindings = keys::usual_bindings();
        }
        self.bindings = settings.bindings;
        // The browser has the last word, and the option follows when it has spoken.
        if settings.full_screen != browser::is_full_screen() {
            settings.full_screen ^= true;
            browser::toggle_full_screen();
        }
        settings::write(settings);
    }

    fn has_full_screen(&self) -> bool {
        browser::has_full_screen()
    }

    fn is_touched(&self) -> bool {
        self.is_touched
    }

    fn key_name(&self, key: Key) -> &str {
        let is_its = |&&(action, _): &&_| self.is_touched && self.touch_key(action) == Some(key);
        TOUCH_LABELS.iter().find(is_its).map_or_else(|| self.layout.name(key), |&(_, label)| label)
    }

    fn command(&self, key: Key) -> Option<Command> {
        self.by_letter(key)?.command()
    }

    fn chord(&self, key: Key) -> Option<Command> {
        self.by_letter(key)?.chord()
    }
}
