//! `cargo xtask nodes`: `mode13 nodes` and ZDBSP, taking turns on one WAD.

use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs};

use crate::Failure;

const RUNS: usize = 5;
const SEG_BYTES: usize = 12;

#[derive(clap::Args)]
pub struct Arguments {
    /// A WAD whose maps are in Doom's or Hexen's format
    #[arg(default_value = "/usr/share/games/doom/freedoom1.wad")]
    wad: PathBuf,
}

pub fn run(Arguments { wad }: &Arguments) -> Result<(), Failure> {
    let root = crate::workshop::root();
    let target = root.join("target");
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(root).args(["build", "--quiet", "--release", "--bin", "mode13"]);
    time(cargo.arg("--target-dir").arg(&target))?;

    let output = target.join(format!("nodes-{}.wad", std::process::id()));
    let mut ours = Command::new(target.join("release").join("mode13"));
    ours.arg("nodes").arg(wad).arg("-o").arg(&output);
    // Like ours, it is to build nodes alone: no pruning, no reject, no blockmap.
    let mut theirs = Command::new("zdbsp");
    theirs.args(["-q", "-E", "-b", "-t"]).arg(wad).arg("-o").arg(&output).stderr(Stdio::null());

    let (mut best, mut segs) = ([Duration::MAX; 2], [0; 2]);
    for _ in 0..RUNS {
        for (index, builder) in [&mut ours, &mut theirs].into_iter().enumerate() {
            best[index] = best[index].min(time(builder)?);
            segs[index] = segs_in(&fs::read(&output)?).ok_or("a builder wrote a broken WAD")?;
            fs::remove_file(&output)?;
        }
    }
    for (index, name) in ["mode13", "zdbsp"].into_iter().enumerate() {
        println!("{name:6} {:7} segs {:5} ms", segs[index], best[index].as_millis());
    }
    println!("mode13 takes {:.2} times as long", best[0].div_duration_f64(best[1]));
    Ok(())
}

fn time(command: &mut Command) -> Result<Duration, Failure> {
    let (start, name) = (Instant::now(), command.get_program().display().to_string());
    match command.stdout(Stdio::null()).status() {
        Ok(status) if status.success() => Ok(start.elapsed()),
        Ok(status) => Err(format!("{name} failed: {status}").into()),
        Err(error) => Err(format!("{name} cannot be run: {error}").into()),
    }
}

/// The segs of all the maps in a WAD.
fn segs_in(wad: &[u8]) -> Option<usize> {
    let number = |bytes: &[u8]| Some(u32::from_le_bytes(*bytes.first_chunk()?) as usize);
    let entries = wad.get(number(wad.get(8..)?)?..)?.chunks_exact(16).take(number(&wad[4..])?);
    let segs = entries.filter(|entry| entry[8..].starts_with(b"SEGS\0"));
    segs.map(|entry| Some(number(&entry[4..])? / SEG_BYTES)).sum()
}
