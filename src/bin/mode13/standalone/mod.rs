//! This program as an exported game. It plays the game that it holds, and has no commands.

mod payload;

use std::fs::File;
use std::path::{Path, PathBuf};

use clap::{CommandFactory, FromArgMatches};
use mode13::Setup;
use mode13::cli::{ViewArgs, open_pack_file};
use mode13::import::Source;

pub use self::payload::Payload;
use crate::audio::Speaker;
use crate::detail::has_sectors;
use crate::game::{Audience, Campaign, Desktop, Game, Saves};
use crate::pc::{Cpu, ask_for_machine};
use crate::session::Session;
use crate::settings::Store;
use crate::{Failure, hash, window};

/// A game that was made with mode13.
#[derive(clap::Parser)]
#[command(name = "mode13", version)]
struct CommandLine {
    /// Make no sound
    #[arg(long)]
    mute: bool,
}

/// Plays the game that this program holds, if it holds one.
pub fn run() -> Option<Result<(), Failure>> {
    let program = std::env::current_exe().ok()?;
    let payload = Payload::read(&mut File::open(&program).ok()?)?;
    let payload = payload.map_err(|cause| format!("{}: {cause}", program.display()).into());
    Some(payload.and_then(|payload| play(&program, payload)))
}

fn play(program: &Path, Payload { pack_file, cpu }: Payload) -> Result<(), Failure> {
    let (source, paths) = match pack_file.is_empty() {
        true => (Source::built_in()?, Vec::new()),
        false => (open_pack_file(program, pack_file)?, vec![program.to_owned()]),
    };
    let title = source.title().to_owned();
    let command = CommandLine::command().about(format!("{title}, a game made with mode13"));
    let CommandLine { mute } = CommandLine::from_arg_matches(&command.get_matches())?;

    let store = Store::open_at(settings_path(&title, cpu));
    let mut settings = store.settings();
    if let Some(cpu) = cpu.filter(|_| !settings.has_chosen_machine) {
        settings.choose_cpu(cpu);
        settings.has_chosen_machine = true;
    }
    let has_chosen_machine = settings.has_chosen_machine;
    let saves = Saves::of_source(&source, &paths);
    let campaign = Campaign::new(source, Setup::default(), ViewArgs::default(), 0);
    let mut host = Desktop::new(campaign, settings, store);
    host.saves = Some(saves);
    host.audience = Audience::Players;
    host.gives_sectors_turbo = cpu.is_none();

    let mut game = Game::new(host, None)?;
    if !has_chosen_machine && !has_sectors(game.level.engine()) {
        ask_for_machine(&mut game.shell);
    }
    game.speaker = if mute { None } else { Speaker::open() };
    // That advice is of commands which this program lacks.
    window::run(&title, &mut Session::new(game))
        .map_err(|failure| failure.to_string().replace(window::ADVICE_ON_NO_DISPLAY, "").into())
}

/// Each game has settings of its own. They begin afresh when its maker chooses another machine, or the
/// stored one would overrule that.
fn settings_path(title: &str, cpu: Option<Cpu>) -> Option<PathBuf> {
    let name = String::from_iter(title.chars().filter(|letter| letter.is_alphanumeric()).take(24));
    let number = hash([title, cpu.map_or("", Cpu::name)].join("\n").as_bytes());
    Some(
        dirs::config_dir()?.join("mode13").join("games").join(format!("{name}-{number:016x}.toml")),
    )
}
