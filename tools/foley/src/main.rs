//! Makes the built-in sound effects of mode13 from noise, resonators and a model of the throat.
//!
//! Times are in seconds and frequencies in hertz.

mod beasts;
mod clip;
mod filter;
mod keep;
mod master;
mod materials;
mod men;
mod phones;
mod pickups;
mod stealth;
mod throat;
mod weapons;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;

use crate::clip::Clip;

/// A sound's name, its peak as a share of full scale, and how to make it.
type Recipe = (&'static str, f32, fn() -> Clip);

const RECIPES: [&[Recipe]; 6] = [
    keep::RECIPES,
    stealth::RECIPES,
    weapons::RECIPES,
    pickups::RECIPES,
    men::RECIPES,
    beasts::RECIPES,
];

/// Remakes the sound effects of the built-in game.
#[derive(Parser)]
#[command(name = "cargo foley", bin_name = "cargo foley")]
struct Arguments {
    /// Sounds to make, by how their names begin (`revolver`, `hound`) [default: all]
    names: Vec<String>,
    /// The game folder to write into [default: the repository's assets]
    #[arg(long, value_name = "DIR")]
    into: Option<PathBuf>,
}

fn main() -> ExitCode {
    match record(&Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("foley: {error}");
            ExitCode::FAILURE
        }
    }
}

fn record(arguments: &Arguments) -> Result<(), Box<dyn Error>> {
    let recipes = select(&arguments.names)?;
    let assets = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets");
    let folder = arguments.into.as_ref().unwrap_or(&assets).join("sounds");
    std::fs::create_dir_all(&folder).map_err(|error| format!("{}: {error}", folder.display()))?;
    for (name, peak, make) in &recipes {
        let path = folder.join(name).with_extension("wav");
        master::save(&make(), *peak, &path)
            .map_err(|error| format!("{}: {error}", path.display()))?;
    }
    eprintln!("sounds made: {}", recipes.len());
    Ok(())
}

fn select(names: &[String]) -> Result<Vec<Recipe>, String> {
    let mut recipes = RECIPES.concat();
    let is_named = |recipe: &Recipe, name: &String| recipe.0.starts_with(&name.to_lowercase());
    if let Some(name) = names.iter().find(|name| !recipes.iter().any(|it| is_named(it, name))) {
        let known: Vec<&str> = recipes.iter().map(|recipe| recipe.0).collect();
        return Err(format!("there is no sound `{name}`; the choices are {}", known.join(", ")));
    }
    recipes.retain(|recipe| names.is_empty() || names.iter().any(|name| is_named(recipe, name)));
    Ok(recipes)
}
