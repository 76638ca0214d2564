//! `cargo scaling`: processor time and peak memory for sources of a usual size, and of ten times
//! that. It reads them from `/proc`, so it needs Linux.

#[path = "../../tests/common/mod.rs"]
mod common;
mod jobs;

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use mode13::import::Source;
use mode13::{Engine, Saved, Setup, Vga};

type Failure = Box<dyn std::error::Error>;

const RUNS: usize = 3;

fn main() -> Result<(), Failure> {
    if let Some(path) = env::args_os().nth(1) {
        let path = Path::new(&path);
        if path.ends_with(jobs::VIEW) {
            return report(draw(path)?);
        }
        work(path)?;
        return report(processor_nanoseconds()?);
    }
    println!("| Job | Usual size | Time | Ten times | Memory | Ten times |");
    println!("|---|---|---:|---:|---:|---:|");
    for (name, size, write) in jobs::ALL {
        let [usual, large] = [1, 10].map(|scale| {
            let folder = tempfile::tempdir()?;
            measure(&write(folder.path(), scale)?)
        });
        let ([time, memory], [more_time, more_memory]) = (usual?, large?);
        println!(
            "| {name} | {size} | {time} ms | {more_time} ms | {memory} MiB | {more_memory} MiB |"
        );
    }
    Ok(())
}

/// The least milliseconds and MiB of some runs, each in a process of its own.
fn measure(path: &Path) -> Result<[u64; 2], Failure> {
    (0..RUNS).try_fold([u64::MAX; 2], |[time, memory], _| {
        let output = Command::new(env::current_exe()?).arg(path).output()?;
        let text = String::from_utf8(output.stdout)?;
        let figures = text.trim().split_once(' ').ok_or(String::from_utf8(output.stderr)?)?;
        Ok([time.min(figures.0.parse()?), memory.min(figures.1.parse()?)])
    })
}

/// Replays a demo, or else packs every map of a source.
fn work(path: &Path) -> Result<(), Failure> {
    if path.extension().is_none_or(|extension| extension != "demo") {
        let source = Source::open(&[path], &Default::default())?;
        return Ok((0..source.map_count()).try_for_each(|map| source.pack(map).map(drop))?);
    }
    let bytes = fs::read(path)?;
    let demo = Saved::new(&bytes)?;
    let pack = Source::built_in()?.restore(&demo)?;
    let mut memory = vec![0; Engine::memory_needed(&pack.pack())];
    let mut engine = Engine::load(pack.pack(), &mut memory, &demo)?;
    demo.inputs().for_each(|input| engine.tic(input, &mut ()));
    match demo.final_hash() == Some(engine.state_hash()) {
        true => Ok(()),
        false => Err("the demo went another way".into()),
    }
}

/// The processor time that ten frames of a source's first map take, in nanoseconds.
fn draw(path: &Path) -> Result<u64, Failure> {
    let pack = Source::open(&[path], &Default::default())?.pack(0)?;
    let mut memory = vec![0; Engine::memory_needed(&pack.pack())];
    let mut engine = Engine::new(pack.pack(), &mut memory, Setup::default())?;
    let mut vga = Vga::new();
    let before = processor_nanoseconds()?;
    (0..10).for_each(|_| engine.draw(&mut vga, &mut ()));
    Ok(processor_nanoseconds()? - before)
}

fn number_after(file: &str, key: &str) -> Result<u64, Failure> {
    let text = fs::read_to_string(file)?;
    let word = text.split_once(key).and_then(|(_, rest)| rest.split_whitespace().next());
    Ok(word.ok_or_else(|| format!("{file} has no {key}"))?.parse()?)
}

fn processor_nanoseconds() -> Result<u64, Failure> {
    number_after("/proc/self/schedstat", "")
}

fn report(nanoseconds: u64) -> Result<(), Failure> {
    println!("{} {}", nanoseconds / 1_000_000, number_after("/proc/self/status", "VmHWM:")? >> 10);
    Ok(())
}
