//! `mode13 play`: the game, in a window.

use mode13::Skill;
use mode13::internals::{MapArgs, ViewArgs, start};

use crate::Failure;
use crate::session::Session;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    map: MapArgs,

    #[command(flatten)]
    view: ViewArgs,

    /// How hard it is, from 1 to 4
    #[arg(long, value_name = "1-4", default_value = "3", value_parser = skill)]
    skill: Skill,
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
    crate::window::run(&format!("{} - mode13", source.info(index)?.name), Session::new(engine))
}
