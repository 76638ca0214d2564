//! The way through a source's levels.
//!
//! Each next level is made ready beside the one that shows. If that fails, nothing has been lost.

use mode13::cli::ViewArgs;
use mode13::import::Source;
use mode13::internals::menu::Scene;
use mode13::internals::notify;
use mode13::{FieldOfView, Saved, Setup, Skill, Status, Things};

use crate::Failure;
use crate::level::Level;

pub struct Campaign {
    pub source: Source,
    /// Which things are there, as the command line says.
    setup: Setup,
    /// The command line's view, and the map whose start it replaces.
    view: (ViewArgs, usize),
    demos_shown: usize,
}

impl Campaign {
    pub fn new(source: Source, setup: Setup, view: ViewArgs, map: usize) -> Self {
        Self { source, setup, view: (view, map), demos_shown: 0 }
    }

    pub fn new_game(&self, map: usize, skill: Skill) -> Result<Level, Failure> {
        let mut setup = self.setup;
        setup.skill = skill;
        self.begin(map, setup)
    }

    /// The one that was asked for, in place of each level's own.
    pub fn field_of_view(&self) -> Option<FieldOfView> {
        self.view.0.fov
    }

    pub fn again(&self, level: &Level) -> Result<Level, Failure> {
        let setup = level.engine().setup();
        if !level.is_removed {
            return self.begin(level.map, setup);
        }
        let mut again = Level::of_pack(level.pack().clone(), level.map, setup);
        again.is_removed = true;
        self.with_field_of_view(again)
    }

    /// What follows a completed level. The ending has no level of its own.
    pub fn after(&self, level: &Level) -> Result<(Scene, Option<Level>), Failure> {
        let engine = level.engine();
        let by_secret_exit = engine.status() == Status::Completed { secret: true };
        let next = match level.is_removed {
            // The map that has taken its place is the one that followed it.
            true => Some(level.map).filter(|&map| map < self.source.map_count()),
            false => self.source.next_map(level.map, by_secret_exit),
        };
        let Some(map) = next else { return Ok((Scene::Ending, None)) };
        let mut setup = engine.setup();
        setup.inventory = Some(engine.inventory());
        Ok((Scene::Intro, Some(self.begin(map, setup)?)))
    }

    pub fn load(&self, bytes: &[u8]) -> Result<Level, Failure> {
        let mut level = Level::load(&self.source, &Saved::new(bytes)?)?;
        if level.is_removed {
            level.with(|engine| notify(engine, "This level is no longer in the game"));
        }
        self.with_field_of_view(level)
    }

    fn with_field_of_view(&self, mut level: Level) -> Result<Level, Failure> {
        let view = ViewArgs { fov: self.view.0.fov, ..ViewArgs::default() };
        level.with(|engine| view.place_player(engine))?;
        Ok(level)
    }

    /// What shows behind the title: the next demo, or else the first map with nobody in it.
    pub fn backdrop(&mut self) -> Result<Level, Failure> {
        let demo = mode13::internals::demos(&self.source).into_iter().cycle().nth(self.demos_shown);
        self.demos_shown += 1;
        let demo = demo.and_then(|bytes| Level::demo(&self.source, &Saved::new(bytes).ok()?).ok());
        let mut setup = Setup::default();
        setup.things = Things::Decor;
        demo.map_or_else(|| Level::begin(&self.source, 0, setup), |(level, _)| Ok(level))
    }

    fn begin(&self, map: usize, setup: Setup) -> Result<Level, Failure> {
        let mut level = Level::begin(&self.source, map, setup)?;
        let (asked, placed_map) = self.view;
        let anywhere = ViewArgs { fov: asked.fov, ..ViewArgs::default() };
        let view = if map == placed_map { asked } else { anywhere };
        level.with(|engine| view.place_player(engine))?;
        Ok(level)
    }
}
