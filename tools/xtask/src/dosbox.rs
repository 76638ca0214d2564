//! `cargo xtask dosbox`: frame rates in DOSBox, beside those of the cycle model for the same scenes.

use std::path::Path;
use std::process::{Command, Stdio};
use std::{fs, thread};

use crate::{Failure, costs, cross, dos};
use mode13::cli::{SourceArgs, start};
use mode13::import::Source;
use mode13::{Engine, Input, Probe, Setup, Skill, TICS_PER_SECOND, Vga, ViewSize, Work};

/// As `MODE13 /BENCH` has it.
const TICS: u32 = 748;

/// The model is given the clock of the `286-25`, and no bus: DOSBox has none.
const HERTZ: f64 = 25e6;

/// Whether floors are flat, and whether half of the rays are cast.
const DETAILS: [(&str, [bool; 2]); 4] = [
    ("", [false, false]),
    ("/FLAT", [true, false]),
    ("/HALF", [false, true]),
    ("/FLAT /HALF", [true, true]),
];

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    source: SourceArgs,

    /// DOSBox's instructions a millisecond
    #[arg(long, value_name = "N", default_value = "3000")]
    cycles: u32,
}

struct Cycles(f64);

impl Probe for Cycles {
    fn count(&mut self, work: Work, times: usize) {
        self.0 += costs::cycles(work) * times as f64;
    }
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let (source, folder) = (arguments.source.open()?, cross::Cross::folder().join("bench"));
    dos::write(&source, None, &folder)?;
    println!("{:32} {:>7} {:>7} {:>6}", "Frames a second", "DOSBox", "Model", "Ratio");
    let mut rates = Vec::new();
    for map in 0..source.map_count() {
        // The emulated clock does not mind how slow the real one is.
        let measured = thread::scope(|scope| {
            let folder = &folder;
            let runs = [0, 1, 2, 3].map(|detail| {
                scope.spawn(move || {
                    measure(folder, arguments.cycles, map, detail).map_err(|it| it.to_string())
                })
            });
            runs.map(|run| run.join().expect("a run does not panic"))
        });
        for ((switches, detail), measured) in DETAILS.into_iter().zip(measured) {
            let pair @ [measured, modelled] = [measured?, model(&source, map, detail)?];
            // Where floors are always flat, the switch makes no new scene.
            if rates.last() != Some(&pair) {
                let scene = format!("/MAP {} {switches}", map + 1);
                println!("{scene:32} {measured:7.1} {modelled:7.1} {:6.2}", modelled / measured);
                rates.push(pair);
            }
        }
    }
    println!("Rank correlation over {} scenes: {:.3}", rates.len(), rank_correlation(&rates));
    Ok(())
}

fn measure(folder: &Path, cycles: u32, map: usize, detail: usize) -> Result<f64, Failure> {
    let (settings, report) = (format!("{detail}.conf"), format!("{detail}.TXT"));
    let command = format!("MODE13 /BENCH /MAP {} {} > {report}", map + 1, DETAILS[detail].0);
    let text = format!(
        "[cpu]\ncore=normal\ncputype=386\ncycles=fixed {cycles}\n[mixer]\nnosound=true\n\
         [autoexec]\nmount c .\nc:\n{command}\nexit\n"
    );
    fs::write(folder.join(&settings), text)?;
    let mut dosbox = Command::new("dosbox");
    dosbox.current_dir(folder).args(["-conf", &settings]).env("SDL_VIDEODRIVER", "dummy");
    dosbox.stdout(Stdio::null()).stderr(Stdio::null());
    dosbox.status().map_err(|cause| format!("dosbox cannot be run: {cause}"))?;
    let report = fs::read_to_string(folder.join(report))?;
    report.split(' ').next().and_then(|fps| fps.parse().ok()).ok_or(report.into())
}

/// Plays the benchmark on the model's own clock.
fn model(source: &Source, map: usize, [flat_floors, half_rays]: [bool; 2]) -> Result<f64, Failure> {
    let (pack, mut memory, mut setup) = (source.pack(map)?, Vec::new(), Setup::default());
    setup.skill = Skill::new(2).ok_or("no such skill")?;
    let mut engine: Engine = start(pack.pack(), &mut memory, setup);
    let (mut detail, mut turning, mut vga) = (engine.detail(), Input::default(), Vga::new());
    detail.view = ViewSize::new(304, 152).ok_or("no such view")?;
    (detail.flat_floors, detail.half_rays, turning.turn_left) = (flat_floors, half_rays, true);
    engine.set_detail(detail);
    engine.draw(&mut vga, &mut ());
    let (mut spent, mut tics, mut frames) = (Cycles(0.0), 0, 0);
    while tics < TICS {
        let due = (spent.0 / HERTZ * f64::from(TICS_PER_SECOND)) as u32;
        (std::mem::replace(&mut tics, due)..due).for_each(|_| engine.tic(turning, &mut spent));
        engine.draw(&mut vga, &mut spent);
        frames += 1;
    }
    Ok(f64::from(frames) * HERTZ / spent.0)
}

/// Spearman's: 1 if both put the scenes in the same order, and −1 if in opposite orders.
fn rank_correlation(pairs: &[[f64; 2]]) -> f64 {
    let rank = |pair: &[f64; 2], side: usize| {
        let count = |order| {
            pairs.iter().filter(|other| other[side].total_cmp(&pair[side]) == order).count()
        };
        (count(std::cmp::Ordering::Less) as f64 - count(std::cmp::Ordering::Greater) as f64) / 2.0
    };
    let sum =
        |one, other| pairs.iter().map(|pair| rank(pair, one) * rank(pair, other)).sum::<f64>();
    sum(0, 1) / (sum(0, 0) * sum(1, 1)).sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_order_counts_in_a_rank_correlation() {
        assert_eq!(rank_correlation(&[[1.0, 10.0], [2.0, 11.0], [3.0, 500.0]]), 1.0);
        assert_eq!(rank_correlation(&[[1.0, 3.0], [2.0, 2.0], [3.0, 1.0]]), -1.0);
        // One exchange of neighbours among three: 1 − 6 × 2 / (3 × 8).
        assert_eq!(rank_correlation(&[[1.0, 2.0], [2.0, 1.0], [3.0, 3.0]]), 0.5);
    }
}
