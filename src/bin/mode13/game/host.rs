//! The desktop as the shell's [`Host`]: levels through `import`, and saves and settings in the user's
//! folders.

use std::collections::VecDeque;

use mode13::cli::legible;
use mode13::import::PackBuf;
use mode13::shell::{self, Host, Key, Prepared, ReachedLevel, Slot, Start};
use mode13::{Engine, Input, Rank};

use super::{Audience, Campaign, Recording, Saves};
use crate::Failure;
use crate::detail::{has_sectors, is_lit};
use crate::keys::{Command, Keyboard};
use crate::level::Level;
use crate::settings::{Settings, Store};

/// What the shell knows a level by, if it is from a save and the source no longer has it.
const REMOVED: usize = usize::MAX;

pub struct Desktop {
    pub campaign: Campaign,
    title: String,
    pub settings: Settings,
    store: Store,
    pub audience: Audience,
    /// Sector maps ask more than a 286 has, so they begin with turbo on unless this is cleared.
    pub gives_sectors_turbo: bool,
    pub keyboard: Keyboard,
    /// What the key that is being pressed would do, going by its letter.
    pub(super) command: Option<Command>,
    /// The same with Backspace held.
    pub(super) chord: Option<Command>,
    /// Whether the player has chosen the lab in the menu, and it has yet to open.
    pub wants_lab: bool,
    /// There are none while a demo is watched.
    pub saves: Option<Saves>,
    pub recording: Option<Recording>,
    /// The level that takes over once the screen is black. It is made beside the one in play, so that
    /// nothing is lost if that fails.
    prepared: Option<Level>,
    playing: Playing,
}

/// What the host must know of the level in play.
#[derive(Default)]
struct Playing {
    /// Its index in the source, or where it used to be.
    map: usize,
    /// Its pack, if the source no longer has it.
    removed: Option<PackBuf>,
    is_lit: bool,
    /// If it is a demo, the inputs that are yet to be played.
    demo: VecDeque<Input>,
}

impl Desktop {
    pub fn new(campaign: Campaign, settings: Settings, store: Store) -> Self {
        let source = &campaign.source;
        Self {
            title: if source.has_logo() { String::new() } else { legible(source.title()) },
            campaign,
            settings,
            store,
            audience: Audience::Makers,
            gives_sectors_turbo: true,
            keyboard: Keyboard::default(),
            command: None,
            chord: None,
            wants_lab: false,
            saves: None,
            recording: None,
            prepared: None,
            playing: Playing::default(),
        }
    }

    pub(super) fn take_prepared(&mut self) -> Option<Level> {
        self.prepared.take()
    }

    /// Takes note of a level that is now in play, and gives the number that the shell is to know it by.
    pub(super) fn enter(&mut self, level: &mut Level) -> usize {
        let sector_turbo = self.settings.sector_turbo.unwrap_or(true);
        self.settings.sector_turbo =
            (self.gives_sectors_turbo && has_sectors(level.engine())).then_some(sector_turbo);
        self.playing = Playing {
            map: level.map,
            removed: level.is_removed.then(|| level.pack().clone()),
            is_lit: is_lit(level.engine()),
            demo: std::mem::take(&mut level.demo),
        };
        if level.is_removed { REMOVED } else { level.map }
    }

    /// The settings as the shell has them, for the present machine and level.
    pub(super) fn shell_settings(&mut self) -> shell::Settings {
        self.settings.for_the_shell(self.playing.is_lit, &mut self.keyboard)
    }

    pub fn write_settings(&mut self) {
        self.store.keep(&self.settings);
    }

    fn saves(&self) -> Result<&Saves, &'static str> {
        self.saves.as_ref().ok_or("There are no saved games while a demo is shown.")
    }
}

impl Host for Desktop {
    type Error = Failure;

    fn prepare(&mut self, start: Start) -> Result<Prepared, Failure> {
        let campaign = &self.campaign;
        self.prepared = Some(match (start, &self.playing.removed) {
            (Start::Map(REMOVED, setup), Some(pack)) => {
                campaign.begin_removed(pack.clone(), self.playing.map, setup)?
            }
            (Start::Map(map, setup), _) if setup.inventory.is_some() => {
                let level = campaign.begin(map, setup);
                level.map_err(|cause| format!("The next level is faulty. {cause}"))?
            }
            (Start::Map(map, setup), _) => campaign.begin(map, setup)?,
            (Start::Slot(slot), _) => self.saves()?.read(slot, |bytes| campaign.load(bytes))?,
            (Start::Demo(shown), _) => campaign.demo(shown)?,
        });
        Ok(Prepared::Ready)
    }

    fn next_map(&mut self, map: usize, by_secret_exit: bool) -> Option<usize> {
        let source = &self.campaign.source;
        match map {
            // The map that has taken its place is the one that followed it.
            REMOVED => Some(self.playing.map).filter(|&map| map < source.map_count()),
            _ => source.next_map(map, by_secret_exit),
        }
    }

    fn slot(&mut self, slot: usize) -> Slot {
        self.saves.as_ref().map_or(Slot::EMPTY, |saves| saves.describe(slot))
    }

    fn save(&mut self, slot: usize, engine: &Engine, _: usize) -> Result<(), Failure> {
        self.saves()?.write(slot, engine, self.playing.map)
    }

    fn keeps_progress(&self) -> bool {
        self.saves.is_some()
    }

    fn keep_progress(&mut self, map: usize, rank: Option<Rank>) -> bool {
        let source = &self.campaign.source;
        map != REMOVED && self.saves.as_ref().is_some_and(|it| it.keep_progress(source, map, rank))
    }

    fn reached_levels(&mut self, visit: &mut dyn FnMut(ReachedLevel)) {
        let source = &self.campaign.source;
        self.saves.iter().flat_map(|saves| saves.reached_levels(source)).for_each(visit);
    }

    fn demo_input(&mut self) -> Option<Input> {
        self.playing.demo.pop_front()
    }

    fn record(&mut self, engine: &Engine, input: Input) {
        if let Some(recording) = &mut self.recording {
            recording.push(engine, self.playing.map, input);
        }
    }

    fn title(&self) -> &str {
        &self.title
    }

    fn settings(&mut self) -> shell::Settings {
        self.shell_settings()
    }

    /// Each machine has a detail of its own, so a change of machine changes that too.
    fn keep_settings(&mut self, settings: &mut shell::Settings) {
        let before = self.shell_settings();
        self.settings.adopt(&before, settings, &self.keyboard);
        self.settings.has_chosen_machine = true;
        self.write_settings();
        *settings = self.shell_settings();
    }

    fn has_full_screen(&self) -> bool {
        true
    }

    fn menu_line(&self) -> Option<&'static str> {
        (self.audience == Audience::Makers).then_some("The lab")
    }

    fn choose_menu_line(&mut self) {
        self.wants_lab = true;
    }

    fn key_name(&self, key: Key) -> &str {
        self.keyboard.name(key)
    }

    fn command(&self, _: Key) -> Option<shell::Command> {
        self.command.map(Command::for_the_shell)
    }

    fn chord(&self, _: Key) -> Option<shell::Command> {
        self.chord.map(Command::for_the_shell)
    }

    fn command_help(&self) -> &'static [(&'static str, &'static str)] {
        self.audience.help()
    }
}
