//! Takes up a source again when it has been saved, and keeps the player's place.

use mode13::cli::SourceArgs;
use mode13::cli::inputs;
use mode13::import::Source;
use mode13::internals::hand_over;
use mode13::{Cells, Engine, Point, Pose};

use super::Game;
use crate::Failure;
use crate::level::Level;
use crate::watcher::Watcher;

/// A player whose place has become wall is moved by up to so many half cells.
const FURTHEST_MOVE: i32 = 8;

pub struct Reloading {
    arguments: SourceArgs,
    watcher: Watcher,
    /// What is wrong with the files as they are now.
    pub fault: Option<String>,
}

impl Reloading {
    pub fn new(arguments: &SourceArgs, source: &Source) -> Result<Self, Failure> {
        Ok(Self {
            arguments: arguments.clone(),
            watcher: Watcher::new(inputs(source))?,
            fault: None,
        })
    }
}

impl Game {
    /// Reloads if it is time to, and says whether it was.
    pub fn follow_files(&mut self) -> bool {
        let Some(mut reloading) = self.reloading.take() else { return false };
        let has_news = !self.shell.is_fading() && reloading.watcher.has_changed();
        if has_news {
            let reloaded = self.reload(&mut reloading);
            reloading.fault = reloaded
                .inspect_err(|cause| eprintln!("error: {cause:#}"))
                .err()
                .map(|cause| cause.to_string());
        }
        self.reloading = Some(reloading);
        has_news
    }

    /// If it fails, nothing has changed.
    fn reload(&mut self, reloading: &mut Reloading) -> Result<(), Failure> {
        let source = reloading.arguments.open()?;
        let old = self.level.engine();
        let name = self
            .host
            .campaign
            .source
            .info(self.level.map)
            .map(|info| info.name)
            .unwrap_or_default();
        let has_the_name = |&map: &usize| source.info(map).is_ok_and(|info| info.name == name);
        let last = source.map_count() - 1;
        let map = [self.level.map]
            .into_iter()
            .chain(0..=last)
            .find(has_the_name)
            .unwrap_or(self.level.map.min(last));
        let mut level = Level::begin(&source, map, old.setup())?;
        // A file that it has come to refer to may be somewhere new.
        if inputs(&source) != inputs(&self.host.campaign.source) {
            reloading.watcher = Watcher::new(inputs(&source))?;
        }
        self.host.campaign.source = source;
        if level.pack() == self.level.pack() {
            (self.level.map, self.level.is_removed) = (map, false);
            self.renumber();
            return Ok(());
        }

        let (player, field_of_view) = (old.player(), self.host.campaign.field_of_view());
        let inventory = Some(old.inventory()).filter(|inventory| inventory.health() > 0);
        level.with(|engine| {
            inventory.inspect(|&inventory| hand_over(engine, inventory));
            field_of_view.inspect(|&chosen| engine.set_field_of_view(chosen));
            let is_placed = place_near(engine, player);
            engine.show_message(if is_placed { "Reloaded" } else { "Reloaded, at the start" });
        });
        self.exchange(level)
    }
}

/// Says whether there was any room near `pose`.
fn place_near(engine: &mut Engine, pose: Pose) -> bool {
    let steps = || -FURTHEST_MOVE..=FURTHEST_MOVE;
    let mut moves =
        Vec::from_iter(steps().flat_map(|east| steps().map(move |south| [east, south])));
    moves.sort_by_key(|[east, south]| east * east + south * south);
    moves.into_iter().any(|halves| {
        let [east, south] = halves.map(|halves| Cells::from_num(halves) / 2);
        let position = Point { x: pose.position.x + east, y: pose.position.y + south };
        engine.place_player(Pose { position, ..pose }).is_ok()
    })
}
