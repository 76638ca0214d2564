//! Begins a source's levels, as the command line asks.

use std::borrow::Cow;

use mode13::cli::ViewArgs;
use mode13::import::{PackBuf, Source};
use mode13::{FieldOfView, Saved, Setup, Things};

use crate::Failure;
use crate::level::Level;

pub struct Campaign {
    pub source: Source,
    /// Those that the title shows, or the one that was asked for.
    pub demos: Vec<Cow<'static, [u8]>>,
    /// Whether the player brings nothing from one level to the next.
    pub is_pistol_start: bool,
    /// Which things are there and which cheats are on, as the command line says.
    asked: Setup,
    view: ViewArgs,
    /// The map whose start that view replaces.
    placed_map: usize,
}

impl Campaign {
    pub fn new(source: Source, asked: Setup, view: ViewArgs, placed_map: usize) -> Self {
        let demos = source.demos().map(Cow::from).collect();
        Self { source, demos, is_pistol_start: false, asked, view, placed_map }
    }

    /// The one that was asked for, in place of each level's own.
    pub fn field_of_view(&self) -> Option<FieldOfView> {
        self.view.fov
    }

    pub fn begin(&self, map: usize, mut setup: Setup) -> Result<Level, Failure> {
        setup.no_clip |= self.asked.no_clip;
        setup.no_damage |= self.asked.no_damage;
        setup.inventory.take_if(|_| self.is_pistol_start);
        if setup.things == Things::All {
            setup.things = self.asked.things;
        }
        let level = Level::begin(&self.source, map, setup)?;
        with_view(level, if map == self.placed_map { self.view } else { self.anywhere() })
    }

    /// Begins again a saved level that the source no longer has.
    pub fn begin_removed(&self, pack: PackBuf, map: usize, setup: Setup) -> Result<Level, Failure> {
        let mut level = Level::of_pack(pack, map, setup);
        level.is_removed = true;
        with_view(level, self.anywhere())
    }

    pub fn load(&self, bytes: &[u8]) -> Result<Level, Failure> {
        let mut level = Level::load(&self.source, &Saved::new(bytes)?)?;
        if level.is_removed {
            level.with(|engine| engine.show_message("This level is no longer in the game"));
        }
        with_view(level, self.anywhere())
    }

    /// The demo that follows so many others.
    pub fn demo(&self, shown: usize) -> Result<Level, Failure> {
        let index = shown.checked_rem(self.demos.len()).ok_or("there is no demo")?;
        Ok(Level::demo(&self.source, &Saved::new(&self.demos[index])?)?.0)
    }

    /// The part of the command line's view that holds in every level.
    fn anywhere(&self) -> ViewArgs {
        ViewArgs { fov: self.view.fov, ..ViewArgs::default() }
    }
}

fn with_view(mut level: Level, view: ViewArgs) -> Result<Level, Failure> {
    level.with(|engine| view.place_player(engine))?;
    Ok(level)
}
