//! `mode13 play`: the game, in a window.

use mode13::Skill;
use mode13::internals::{MapArgs, ViewArgs, start};

use crate::Failure;
use crate::detail::DetailChoices;
use crate::pc::Cpu;
use crate::session::Session;
use crate::settings::Store;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    map: MapArgs,

    #[command(flatten)]
    view: ViewArgs,

    /// How hard it is, from 1 to 4
    #[arg(long, value_name = "1-4", default_value = "3", value_parser = skill)]
    skill: Skill,

    /// The machine to model; it is remembered [default: the last, and at first 286-25]
    #[arg(long, value_name = "NAME", ignore_case = true)]
    cpu: Option<Cpu>,

    #[command(flatten)]
    detail: DetailChoices,
}

fn skill(text: &str) -> Result<Skill, &'static str> {
    text.parse().ok().and_then(Skill::new).ok_or("a skill is 1, 2, 3 or 4")
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let (source, index) = arguments.map.find()?;
    let (pack, mut memory) = (source.pack(index)?, Vec::new());
    let mut setup = arguments.map.setup();
    setup.skill = arguments.skill;
    let mut engine = start(pack.pack(), &mut memory, setup);
    arguments.view.place_player(&mut engine)?;
    let store = Store::open();
    let mut settings = store.settings();
    arguments.cpu.inspect(|&cpu| settings.choose_cpu(cpu));
    let chosen = settings.detail.entry(settings.cpu()).or_default();
    *chosen = arguments.detail.or(*chosen);
    let title = format!("{} - mode13", source.info(index)?.name);
    crate::window::run(&title, Session::new(engine, pack.len_without_sound(), settings, store))
}
