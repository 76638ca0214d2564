//! `cargo xtask dosbox`: frame rates in DOSBox, beside those that the probe's counts predict.
//!
//! DOSBox's clock is emulated, so a rate does not depend on the host or on its load.

use std::path::Path;
use std::process::{Command, Stdio};
use std::{fs, thread};

use mode13::cli::{SourceArgs, start};
use mode13::import::Source;
use mode13::{Engine, Input, Probe, Setup, Skill, TICS_PER_SECOND, Vga, ViewSize, Work};

use crate::workshop::{cross, root};
use crate::{Failure, costs, dos_disk};

/// As `MODE13 /BENCH` has it.
const TICS: u32 = 748;

/// The instructions a millisecond at which the manual's figures hold.
const USUAL_CYCLES: u32 = 3000;

/// In the order of the manual's table.
const SWITCHES: [&str; 5] = ["", "/FAST", "/HALF", "/FLAT", "/FAST /HALF /FLAT"];

/// The most by which a prediction may be wrong, and by which a rate may fall below the manual's.
const MOST_ERROR: f64 = 0.2;
const MOST_FALL: f64 = 0.05;

/// The most of the frame rate that music and every voice of effects may take.
const MOST_FOR_SOUND: f64 = 0.1;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    source: SourceArgs,

    /// DOSBox's instructions a millisecond
    #[arg(long, value_name = "N", default_value_t = USUAL_CYCLES)]
    cycles: u32,
}

/// Frames a second.
#[derive(Clone, Copy)]
struct Rates {
    measured: f64,
    predicted: f64,
    /// The manual's, if it has the scene.
    published: Option<f64>,
}

impl Rates {
    fn fault(self) -> Option<String> {
        match self.published {
            Some(published) if self.measured < published * (1.0 - MOST_FALL) => {
                Some(format!("it has fallen from {published} frames a second to {}", self.measured))
            }
            _ if (self.predicted / self.measured - 1.0).abs() > MOST_ERROR => {
                Some("the probe's counts do not predict it".into())
            }
            _ => None,
        }
    }
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let (source, folder) = (arguments.source.open()?, cross().build_folder.join("bench"));
    dos_disk::write(&source, None, &folder)?;
    let manual = fs::read_to_string(root().join("docs").join("figures.md"))?;
    let is_published = arguments.source.paths.is_empty() && arguments.cycles == USUAL_CYCLES;
    println!("{:32} {:>7} {:>9} {:>6}", "Frames a second", "DOSBox", "Predicted", "Ratio");
    let mut faults = Vec::new();
    for map in 0..source.map_count() {
        let scenes = SWITCHES.map(|switches| format!("/MAP {} {switches}", map + 1));
        // The smallest view has the most frames, and so the finest measure of what sound takes.
        let small = ["", "/SOUND"].map(|sound| format!("/MAP {} /VIEW 64 /HALF {sound}", map + 1));
        let mut measured = thread::scope(|scope| {
            let runs =
                Vec::from_iter(scenes.iter().chain(&small).enumerate().map(|(run, scene)| {
                    let folder = &folder;
                    scope.spawn(move || {
                        measure(folder, arguments.cycles, scene, run).map_err(|it| it.to_string())
                    })
                }));
            Vec::from_iter(runs.into_iter().map(|run| run.join().expect("a run does not panic")))
        });
        let [mute, sounding] = [measured.remove(SWITCHES.len())?, measured.remove(SWITCHES.len())?];
        let published = is_published.then(|| published_rates(&manual, map)).transpose()?;
        for (index, (scene, measured)) in scenes.iter().zip(measured).enumerate() {
            let (measured, predicted) =
                (measured?, predict(&source, map, scene, arguments.cycles)?);
            println!("{scene:32} {measured:7.1} {predicted:9.1} {:6.2}", predicted / measured);
            let rates = Rates { measured, predicted, published: published.map(|row| row[index]) };
            faults.extend(rates.fault().map(|fault| format!("{}: {fault}", scene.trim())));
        }
        let (cost, with_sound) = (1.0 - sounding / mute, &small[1]);
        println!("{with_sound:32} {sounding:7.1}, which is {:.1}% fewer", 100.0 * cost);
        if cost > MOST_FOR_SOUND {
            faults.push(format!("{with_sound}: sound takes over a tenth of the frames"));
        }
    }
    if faults.is_empty() { Ok(()) } else { Err(faults.join("\nerror: ").into()) }
}

/// The row of a built-in map in the manual's table.
fn published_rates(manual: &str, map: usize) -> Result<[f64; SWITCHES.len()], Failure> {
    let name = format!("| Built-in level {}", map + 1);
    let row = manual.lines().find(|line| line.starts_with(&name)).unwrap_or_default();
    let rates = Vec::from_iter(row.split('|').filter_map(|cell| cell.trim().parse().ok()));
    rates.try_into().map_err(|_| format!("docs/figures.md has no whole row `{name}`").into())
}

/// Runs that go on at once need different numbers.
fn measure(folder: &Path, cycles: u32, scene: &str, run: usize) -> Result<f64, Failure> {
    let (settings, report) = (format!("{run}.conf"), format!("{run}.TXT"));
    let text = format!(
        "[cpu]\ncore=normal\ncputype=386\ncycles=fixed {cycles}\n[mixer]\nnosound=true\n\
         [autoexec]\nmount c .\nc:\nMODE13 /BENCH {scene} > {report}\nexit\n"
    );
    fs::write(folder.join(&settings), text)?;
    let mut dosbox = Command::new("dosbox");
    dosbox.current_dir(folder).args(["-conf", &settings]).env("SDL_VIDEODRIVER", "dummy");
    dosbox.stdout(Stdio::null()).stderr(Stdio::null());
    dosbox.status().map_err(|cause| format!("dosbox cannot be run: {cause}"))?;
    let report = fs::read_to_string(folder.join(report))?;
    report.split(' ').next().and_then(|fps| fps.parse().ok()).ok_or(report.into())
}

/// The 386's instructions, so far.
struct Instructions(f64);

impl Probe for Instructions {
    fn count(&mut self, work: Work, times: usize) {
        self.0 += costs::instructions(work) * times as f64;
    }
}

/// Plays the benchmark on a clock that the probe's counts drive.
fn predict(source: &Source, map: usize, scene: &str, cycles: u32) -> Result<f64, Failure> {
    let (pack, mut memory, mut setup) = (source.pack(map)?, Vec::new(), Setup::default());
    setup.skill = Skill::new(2).ok_or("no such skill")?;
    let mut engine: Engine = start(pack.pack(), &mut memory, setup);
    let (mut detail, mut turning, mut vga) = (engine.detail(), Input::default(), Vga::new());
    detail.view = ViewSize::new(304, 152).ok_or("no such view")?;
    [detail.fast_walls, detail.half_rays, detail.flat_floors] =
        ["/FAST", "/HALF", "/FLAT"].map(|switch| scene.contains(switch));
    turning.turn_left = true;
    engine.set_detail(detail);
    engine.draw(&mut vga, &mut ());

    let in_a_second = 1000.0 * f64::from(cycles);
    let (mut spent, mut tics, mut frames) = (Instructions(0.0), 0, 0);
    while tics < TICS {
        let due = (spent.0 / in_a_second * f64::from(TICS_PER_SECOND)) as u32;
        (std::mem::replace(&mut tics, due)..due).for_each(|_| engine.tic(turning, &mut spent));
        engine.draw(&mut vga, &mut spent);
        frames += 1;
    }
    Ok(f64::from(frames) * in_a_second / spent.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fall_of_over_a_twentieth_or_an_error_of_over_a_fifth_is_a_fault() {
        let fault =
            |measured, predicted| Rates { measured, predicted, published: Some(10.0) }.fault();
        assert_eq!([fault(9.6, 11.5), fault(12.0, 9.7)], [None, None]);
        assert!(fault(9.4, 9.4).unwrap().contains("fallen from 10"));
        assert!(fault(10.0, 12.1).is_some() && fault(10.0, 7.9).is_some());
    }

    #[test]
    fn a_level_that_the_manual_lacks_is_an_error() {
        let manual = "| Built-in level 2, a grid | 1.5 | 2 | 3 | 4 | 5 |\n| Built-in level 3 | 1 |";
        assert_eq!(published_rates(manual, 1).unwrap(), [1.5, 2.0, 3.0, 4.0, 5.0]);
        assert!(published_rates(manual, 0).is_err() && published_rates(manual, 2).is_err());
    }
}
