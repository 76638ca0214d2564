//! `mode13 new`: a small game to begin from.

use std::fs;
use std::path::{Path, PathBuf};

use mode13::Palette;
use mode13::import::Source;
use mode13::internals::{built_in_file, tileset};

use crate::{Failure, report};

/// Files of the new game, each with the built-in file that it is a copy of.
const COPIED: [(&str, &str); 3] = [
    ("textures/my_wall.png", "textures/plaster.png"),
    ("sprites/my_statue.png", "sprites/armour.png"),
    ("sounds/door_open.wav", "sounds/door_open.wav"),
];

#[derive(clap::Args)]
pub struct Arguments {
    /// A folder that is new, or empty
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub fn run(Arguments { folder }: &Arguments) -> Result<(), Failure> {
    let (name, existed) = (folder.display(), folder.symlink_metadata().is_ok());
    if existed && !folder.read_dir().is_ok_and(|mut entries| entries.next().is_none()) {
        return Err(format!("{name}: something is there already, so it is left as it is").into());
    }
    if let Err(cause) = write_files(folder) {
        // The folder was empty, so this removes only what was just written.
        for entry in folder.read_dir().into_iter().flatten().flatten() {
            _ = fs::remove_dir_all(entry.path()).or_else(|_| fs::remove_file(entry.path()));
        }
        _ = (!existed).then(|| fs::remove_dir(folder));
        return Err(format!("{name}: cannot be made: {cause}").into());
    }
    let needs_quotes = name
        .to_string()
        .contains(|letter: char| !letter.is_alphanumeric() && !"/\\._-:".contains(letter));
    let typed = if needs_quotes { format!("\"{name}\"") } else { name.to_string() };
    let level = folder.join("levels").join("cellar.lvl");
    report(format_args!(
        "Made a game in {name}. Play it, and see each change to {} as you save it:\n\n    mode13 {typed} --watch",
        level.display()
    ))
}

fn write_files(folder: &Path) -> Result<(), Failure> {
    let write = |file: &str, bytes: &[u8]| {
        let path = folder.join(file);
        path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(path, bytes))
    };
    fs::create_dir_all(folder)?;
    let title =
        folder.canonicalize()?.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let manifest = include_str!("template/game.toml")
        .replace("\"NAME\"", &toml::Value::from(title).to_string());
    write("game.toml", manifest.as_bytes())?;
    write("rules.toml", include_bytes!("template/rules.toml"))?;
    write("palette.gpl", gimp_palette(&Palette::DEFAULT).as_bytes())?;
    write("levels/cellar.lvl", include_bytes!("template/levels/cellar.lvl"))?;
    write("levels/cellar.tmx", include_bytes!("template/levels/cellar.tmx"))?;
    for (file, original) in COPIED {
        write(file, built_in_file(original).ok_or(original)?)?;
    }
    let (tiles, picture) = tileset(&Source::open(&[folder], &Default::default())?);
    write("levels/tiles.tsx", tiles.as_bytes())?;
    Ok(write("levels/tiles.png", &picture)?)
}

fn gimp_palette(palette: &Palette) -> String {
    let lines = palette
        .0
        .iter()
        .map(|colour| colour.to_rgb8())
        .map(|[red, green, blue]| format!("{red:3} {green:3} {blue:3}\n"));
    format!("GIMP Palette\nName: mode13\nColumns: 16\n#\n{}", String::from_iter(lines))
}
