//! Makes the built-in art of mode13: textures from height fields, sprites from solid models.
//!
//! Lengths are in pixels of the finished picture and angles are in degrees.

mod canvas;
mod catalogue;
mod contact_sheet;
mod figures;
mod fire;
mod flat;
mod guns;
mod ink;
mod interface;
mod materials;
mod model;
mod noise;
mod picture;
mod props;
mod render;
mod skull;
mod solid;
mod space;
mod sprite;
mod textures;
mod weapons;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;

use crate::picture::Picture;

/// Remakes the textures, sprites, weapons and interface of the built-in game.
#[derive(Parser)]
#[command(name = "cargo bake", bin_name = "cargo bake")]
struct Arguments {
    /// Pictures to make (`stone`, `hound_walk`), or whole folders (`textures`) [default: all]
    names: Vec<String>,
    /// Write an enlarged contact sheet to this file, and leave the assets as they are
    #[arg(long, value_name = "FILE.png")]
    sheet: Option<PathBuf>,
    /// The game folder to write into [default: the repository's assets]
    #[arg(long, value_name = "DIR", conflicts_with = "sheet")]
    into: Option<PathBuf>,
}

fn main() -> ExitCode {
    match bake(&Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("bake: {error}");
            ExitCode::FAILURE
        }
    }
}

fn bake(arguments: &Arguments) -> Result<(), Box<dyn Error>> {
    let items = catalogue::select(&arguments.names)?;
    if let Some(path) = &arguments.sheet {
        let pictures: Vec<_> = items.iter().map(|item| (item.draw)()).collect();
        return save(&contact_sheet::arrange(&pictures), path);
    }
    let assets = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets");
    let game = arguments.into.as_ref().unwrap_or(&assets);
    for item in &items {
        let folder = game.join(item.folder);
        std::fs::create_dir_all(&folder)
            .map_err(|error| format!("{}: {error}", folder.display()))?;
        save(&(item.draw)(), &folder.join(&item.name).with_extension("png"))?;
    }
    eprintln!("pictures baked: {}", items.len());
    Ok(())
}

fn save(picture: &Picture, path: &Path) -> Result<(), Box<dyn Error>> {
    std::fs::write(path, picture.to_png()?)
        .map_err(|error| format!("{}: {error}", path.display()))?;
    Ok(())
}
