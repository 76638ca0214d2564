//! `mode13 export`: a game for people who have neither Rust nor mode13.

mod cross;
mod desktop;
mod dos;
mod naming;
mod sources;
mod web;

use std::env::consts::EXE_SUFFIX;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use mode13::cli::{SourceArgs, has_foreign_art, write_file};

use self::cross::HostCrate;
use self::sources::Cache;
use crate::pc::Cpu;
use crate::standalone::Payload;
use crate::{Failure, report};

const WEB_HOST: HostCrate = HostCrate {
    folder: "tools/web",
    target: "wasm32-unknown-unknown",
    artifact: "mode13_web.wasm",
    has_small_core: false,
};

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
    /// One index.html, which plays in a browser from a disk or any static host
    Web,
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
    if arguments.name.is_some() && *to == Target::Web {
        eprintln!("warning: --name is not used: a page is always index.html");
    }
    if has_foreign_art(&source, only.unwrap_or(0))? {
        eprintln!(
            "warning: the export will hold another game's art and sound: share it only if their licence allows that"
        );
    }
    let title = arguments.name.as_deref().unwrap_or(source.title());
    let map_count = only.map_or(source.map_count(), |_| 1);
    report(match to {
        Target::Web => {
            let path = folder.join("index.html");
            refuse_to_replace(&path, is_our_page)?;
            let cache = Cache::open("the engine for the web")?;
            cache.cross.find_tools(None)?;
            let page = web::page(&cache.cross.build(&WEB_HOST, "", &[])?, &source, only)?;
            write(&path, page.as_bytes(), map_count)?
        }
        Target::Dos => {
            let cache = Cache::open("the DOS program")?;
            dos::write(&cache.cross, &source, only, folder, &naming::for_dos(title))?.to_string()
        }
        Target::Desktop => {
            let path = folder.join(naming::for_desktop(title) + EXE_SUFFIX);
            refuse_to_replace(&path, Payload::is_in)?;
            let written = write(&path, &desktop::program(&source, only, *cpu)?, map_count)?;
            #[cfg(unix)]
            fs::set_permissions(&path, std::os::unix::fs::PermissionsExt::from_mode(0o755))
                .map_err(|cause| {
                    format!("{}: cannot be made executable: {cause}", path.display())
                })?;
            written
        }
    })
}

/// Fails if there is anything at `path` but an earlier export that may be written.
fn refuse_to_replace(path: &Path, is_export: fn(&Path) -> bool) -> Result<(), Failure> {
    let reason = match path.metadata() {
        Ok(found) if !found.is_file() || !is_export(path) => "this is not an earlier export",
        Ok(found) if found.permissions().readonly() => "this is read-only",
        _ => return Ok(()),
    };
    Err(format!("{}: {reason}, so it will not be overwritten", path.display()).into())
}

fn is_our_page(path: &Path) -> bool {
    const HEAD_BYTES: u64 = 1024;
    let mut head = Vec::new();
    File::open(path).and_then(|file| file.take(HEAD_BYTES).read_to_end(&mut head)).is_ok()
        && String::from_utf8_lossy(&head).contains(r#"<meta name="generator" content="mode13""#)
}

/// Writes an export that is one file, and gives a line to tell the user.
fn write(path: &Path, bytes: &[u8], map_count: usize) -> Result<String, Failure> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)
        .map_err(|cause| format!("{}: cannot be made: {cause}", folder.display()))?;
    write_file(path, bytes)?;
    let maps = if map_count == 1 { "map" } else { "maps" };
    Ok(format!("{}: {map_count} {maps}, {} KiB", path.display(), bytes.len().div_ceil(1024)))
}
