//! The bot's styles, on the built-in levels and on small ones.

mod built_in;
mod command_line;
mod ghost;
mod level_actions;

use std::fs;

use mode13::import::{Options, Source};
use mode13::{Engine, Setup, Skill, Status, Tally};
use mode13_bot::{Played, Style};

const FINISHED: Status = Status::Completed { secret: false };

/// How a level has gone.
struct Game {
    status: Status,
    tally: Tally,
    played: Played,
}

fn play(style: Style, source: &Source, map: usize, no_damage: bool) -> Game {
    let mut setup = Setup::default();
    setup.skill = Skill::new(2).unwrap();
    setup.no_damage = no_damage;
    let pack = source.pack(map).unwrap();
    let mut memory = vec![0; Engine::memory_needed(&pack.pack())];
    let mut engine = Engine::new(pack.pack(), &mut memory, setup).unwrap();
    let played = mode13_bot::play_as(style, &mut engine, map as u16);
    Game { status: engine.status(), tally: engine.tally(), played }
}

/// A game of one level, whose file has this name.
fn game(name: &str, level: &str, rules: &str) -> Source {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("levels")).unwrap();
    fs::write(folder.path().join("levels").join(name), level).unwrap();
    fs::write(folder.path().join("rules.toml"), rules).unwrap();
    fs::write(folder.path().join("game.toml"), "name = \"Test\"\nlevels = [\"test\"]\n").unwrap();
    Source::open(&[folder.path()], &Options::default()).unwrap_or_else(|error| panic!("{error}"))
}
