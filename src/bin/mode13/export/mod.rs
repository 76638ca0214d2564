//! `mode13 export`: a game for people who have neither Rust nor mode13.

mod cross;
mod desktop;
mod dos;
mod naming;
mod sources;

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};

use mode13::cli::{SourceArgs, has_foreign_art};
use mode13::import::Source;

use self::sources::Cache;
use crate::pc::Cpu;
use crate::standalone::Payload;
use crate::{Failure, report};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    source: SourceArgs,

    /// What it is to be played on
    #[arg(long, value_name = "TARGET", ignore_case = true)]
    to: Target,

    /// Only this map, by its name or its number from 1
    #[arg(long, value_name = "M")]
    map: Option<String>,

    /// What to name the program after [default: the game's title]
    #[arg(long, value_name = "NAME")]
    name: Option<String>,

    /// The machine that a desktop program models [default: it asks the player]
    #[arg(long, alias = "machine", value_name = "NAME", ignore_case = true)]
    cpu: Option<Cpu>,

    /// The folder to write. Only an earlier export in it is replaced
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Target {
    /// A folder for a PC with a 386, or for DOSBox
    Dos,
    /// One program, for the system that this one runs on
    Desktop,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let Arguments { to, cpu, output: folder, .. } = arguments;
    let source = arguments.source.open()?;
    let only = arguments.map.as_deref().map(|map| source.find_map(map)).transpose()?;
    if folder.exists() && !folder.is_dir() {
        return Err(format!("{}: this is a file, and -o takes a folder", folder.display()).into());
    }
    if cpu.is_some() && *to != Target::Desktop {
        eprintln!("warning: --cpu is not used: only a desktop program models a machine");
    }
    if has_foreign_art(&source, only.unwrap_or(0))? {
        eprintln!(
            "warning: the export will hold another game's art and sound: share it only if their licence allows that"
        );
    }
    let title = arguments.name.as_deref().unwrap_or(source.title());
    report(match to {
        Target::Dos => {
            let cache = Cache::open("the DOS program")?;
            dos::write(&cache.cross, &source, only, folder, &naming::for_dos(title))?.to_string()
        }
        Target::Desktop => {
            let path = folder.join(naming::for_desktop(title) + EXE_SUFFIX);
            make_way(&path, Payload::is_in)?;
            summary(&path, &source, only, desktop::write(&source, only, *cpu, &path)?)
        }
    })
}

/// Makes the folder for a file, and refuses a `path` that has anything but an earlier export.
fn make_way(path: &Path, is_export: fn(&Path) -> bool) -> Result<(), Failure> {
    let reason = match path.symlink_metadata() {
        Ok(_) if !path.is_file() || !is_export(path) => "this is not an earlier export",
        Ok(found) if found.permissions().readonly() => "this is read-only",
        _ => {
            let folder = path.parent().unwrap_or(path);
            return fs::create_dir_all(folder)
                .map_err(|cause| format!("{}: cannot be made: {cause}", folder.display()).into());
        }
    };
    Err(format!("{}: {reason}, so it will not be overwritten", path.display()).into())
}

fn summary(path: &Path, source: &Source, only: Option<usize>, bytes: usize) -> String {
    let count = only.map_or(source.map_count(), |_| 1);
    let maps = if count == 1 { "map" } else { "maps" };
    format!("{}: {count} {maps}, {} KiB", path.display(), bytes.div_ceil(1024))
}
