//! `mode13 play`: the game, in a window.

use std::path::PathBuf;

use mode13::Skill;
use mode13::cli::{MapArgs, ViewArgs, inputs};
use mode13::shell::Start;

use crate::Failure;
use crate::audio::Speaker;
use crate::detail::{DetailChoices, has_sectors};
use crate::game::{Campaign, Desktop, Game, Recording, Reloading, Saves};
use crate::game_and_lab::GameAndLab;
use crate::pc::{Cpu, ask_for_machine};
use crate::session::Session;
use crate::settings::Store;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    map: MapArgs,

    #[command(flatten)]
    view: ViewArgs,

    /// How hard it is, from 1 to 4 [default: the last, and at first 2]
    #[arg(long, value_name = "1-4", value_parser = skill)]
    skill: Option<Skill>,

    /// The machine to model; it is remembered [default: the last, and at first 286-25]
    #[arg(long, value_name = "NAME", ignore_case = true)]
    cpu: Option<Cpu>,

    #[command(flatten)]
    detail: DetailChoices,

    /// Write each run through a level as a demo; earlier ones are numbered, as in run-1.demo
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,

    /// Take up each change as it is saved, and keep the player's place
    #[arg(long, requires = "paths")]
    watch: bool,

    /// Walk through walls
    #[arg(long, alias = "noclip")]
    no_clip: bool,

    /// Take no damage
    #[arg(long, alias = "god")]
    no_damage: bool,

    /// Begin each level with only what a new game has
    #[arg(long)]
    pistol_start: bool,

    /// Show where the eye is, as --at and --angle would have it
    #[arg(long, alias = "coordinates")]
    coords: bool,

    /// Make no sound
    #[arg(long)]
    mute: bool,
}

fn skill(text: &str) -> Result<Skill, &'static str> {
    text.parse().ok().and_then(Skill::new).ok_or("a skill is 1, 2, 3 or 4")
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let Arguments { map, view, record, .. } = arguments;
    let (source, index) = map.find()?;
    let recording =
        record.as_ref().map(|path| Recording::new(path, inputs(&source))).transpose()?;
    let saves = Saves::of_source(&source, &map.source.paths);

    let store = Store::open();
    let mut settings = store.settings();
    if let Some(cpu) = arguments.cpu {
        settings.choose_cpu(cpu);
        settings.has_chosen_machine = true;
    }
    settings.choose_detail(arguments.detail);
    settings.skill = arguments.skill.unwrap_or(settings.skill()).number();

    // A machine that is asked for by name is not overruled.
    settings.sector_turbo = arguments.cpu.map(|cpu| cpu == Cpu::Turbo);
    let has_chosen_machine = settings.has_chosen_machine;

    let title = source.title().to_owned();
    let reloading = arguments.watch.then(|| Reloading::new(&map.source, &source)).transpose()?;
    let mut setup = map.setup();
    setup.no_clip = arguments.no_clip;
    setup.no_damage = arguments.no_damage;
    setup.skill = settings.skill();
    let goes_straight_in =
        map.is_chosen() || view.at.is_some() || view.angle.is_some() || arguments.watch;
    let mut host = Desktop::new(Campaign::new(source, setup, *view, index), settings, store);
    host.campaign.is_pistol_start = arguments.pistol_start;
    recording.iter().try_for_each(Recording::catch_interruptions)?;
    host.recording = recording;
    host.saves = Some(saves);

    let mut game = Game::new(host, goes_straight_in.then_some(Start::Map(index, setup)))?;
    if !goes_straight_in && !has_chosen_machine && !has_sectors(game.level.engine()) {
        ask_for_machine(&mut game.shell);
    }
    game.speaker = if arguments.mute { None } else { Speaker::open() };
    game.reloading = reloading;
    let mut session = Session::new(game);
    session.shows_coordinates = arguments.coords;
    let mut application = GameAndLab::new(session);
    let shown = crate::window::run(&title, &mut application);
    // The run is worth keeping even if the window has failed.
    let recorded = application.session.game.finish_recording();
    shown.and(recorded)
}
