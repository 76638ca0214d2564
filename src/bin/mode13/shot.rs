//! `mode13 shot`: one frame, as a file.

use std::path::PathBuf;

use mode13::Vga;
use mode13::cli::inputs;
use mode13::cli::{Format, MapArgs, ViewArgs, save_screen, start};

use crate::Failure;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    map: MapArgs,

    #[command(flatten)]
    view: ViewArgs,

    /// Give the whole screen to the view
    #[arg(long)]
    bare: bool,

    /// The picture to write
    #[arg(short, long, value_name = "FILE.png")]
    output: PathBuf,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let (source, index) = arguments.map.find()?;
    Format::Png.check_output(&arguments.output, inputs(&source))?;
    let (pack, mut memory, mut vga) = (source.pack(index)?, Vec::new(), Vga::new());
    let mut engine = start(pack.pack(), &mut memory, arguments.map.setup());
    engine.set_bare(arguments.bare);
    arguments.view.place_eye(&mut engine)?;
    engine.draw(&mut vga, &mut ());
    Ok(save_screen(&vga, &arguments.output)?)
}

/// Saves a screen as the next of `mode13-001.png` and so on, and gives a line to tell the user.
pub fn save_next(vga: &Vga) -> String {
    let mut names = (1..).map(|number| PathBuf::from(format!("mode13-{number:03}.png")));
    let path = names.find(|path| path.symlink_metadata().is_err()).unwrap_or_default();
    let saved = save_screen(vga, &path).inspect_err(|error| eprintln!("error: {error}"));
    saved.map_or("The picture was not saved".into(), |()| format!("Saved {}", path.display()))
}
