//! `mode13 budget`: whether a level fits a PC of 1992.

mod chart;
pub mod measure;
mod occupancy;
mod sample;

use std::fmt::Write;
use std::path::PathBuf;

use mode13::cli::{MapArgs, start};
use mode13::internals::TABLE_BYTES;
use mode13::{Detail, Pose};
use serde_json::json;

use self::measure::{
    CONVENTIONAL_LIMIT, LevelProfile, MOST_WORK, Memory, STATE_LIMIT, TABLE_LIMIT,
};
use crate::Failure;
use crate::detail::{DetailChoices, describe, has_sectors, is_lit};
use crate::pc::Cpu;
use crate::pc::costs::PARTS;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    map: MapArgs,

    /// The machine to model, with its own default detail
    #[arg(long, value_name = "NAME", default_value = "286-25", ignore_case = true)]
    cpu: Cpu,

    #[command(flatten)]
    detail: DetailChoices,

    /// Print JSON
    #[arg(long)]
    json: bool,

    /// Also draw the map, coloured by the slowest frame from each cell
    #[arg(short, long, value_name = "FILE.png")]
    output: Option<PathBuf>,
}

struct Report {
    map: String,
    cpu: Cpu,
    detail: Detail,
    memory: Memory,
    most_writes: u8,
    views: usize,
    cells_sampled: usize,
    open_cells: usize,
    /// Frames a second. With turbo, they are only the monitor's limit.
    typical: f64,
    uncalibrated: f64,
    worst: f64,
    worst_eye: Pose,
    /// From cells to the source's own units and axes.
    scale: [f64; 2],
    /// Of the typical frame.
    cycles: f64,
    milliseconds: [f64; PARTS.len()],
    tic_share: f64,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let (source, index) = arguments.map.find()?;
    if let Some(output) = &arguments.output {
        mode13::cli::Format::Png.check_output(output, mode13::cli::inputs(&source))?;
    }
    let (pack, mut memory) = (source.pack(index)?, Vec::new());
    let mut engine = start(pack.pack(), &mut memory, arguments.map.setup());
    let detail = arguments.detail.over(arguments.cpu.default_detail(is_lit(&engine)));
    engine.set_detail(detail);

    let profile = LevelProfile::of(&mut engine, MOST_WORK);
    let speed = arguments.cpu.speed_or_limitless();
    let [typical, worst] = profile.typical_and_worst(speed);
    let all = || profile.frames.iter().chain([&profile.first]);
    let deepest = all().max_by_key(|frame| frame.stack).unwrap_or(typical);
    let report = Report {
        map: source.info(index)?.name,
        cpu: arguments.cpu,
        detail,
        memory: deepest.memory(&engine, mode13::internals::len_without_sound(&pack)),
        most_writes: all().map(|frame| frame.most_writes).max().unwrap_or(0),
        views: profile.frames.len(),
        cells_sampled: profile.cells_sampled(),
        open_cells: profile.open_cells,
        typical: profile.frames_a_second(typical, speed),
        uncalibrated: profile.frames_a_second(typical, speed.uncalibrated()),
        worst: profile.frames_a_second(worst, speed),
        worst_eye: worst.eye,
        scale: if has_sectors(&engine) { [64.0, -64.0] } else { [1.0; 2] },
        cycles: typical.meter.cycles(),
        milliseconds: typical.meter.parts(speed).map(|seconds| seconds * 1e3),
        tic_share: profile.tic_share(speed),
    };
    if let Some(output) = &arguments.output {
        chart::save(&profile, arguments.cpu, output)?;
    }
    crate::report(if arguments.json { report.to_json() } else { report.to_text()? })
}

impl Report {
    fn worst_pose(&self) -> (f64, f64, f64) {
        let Pose { position, facing } = self.worst_eye;
        (
            position.x.to_num::<f64>() * self.scale[0],
            position.y.to_num::<f64>() * self.scale[1],
            crate::info::degrees(facing),
        )
    }

    fn to_json(&self) -> String {
        let (x, y, angle) = self.worst_pose();
        let tenths = |number: f64| (number * 10.0).round() / 10.0;
        let parts = serde_json::Map::from_iter(
            PARTS
                .into_iter()
                .zip(self.milliseconds)
                .map(|(part, ms)| (part.into(), tenths(ms).into())),
        );
        let report = json!({
            "map": self.map,
            "cpu": self.cpu.name(),
            "view": [self.detail.view.width(), self.detail.view.height()],
            "half_rays": self.detail.half_rays,
            "fast_walls": self.detail.fast_walls,
            "flat_floors": self.detail.flat_floors,
            "state_bytes": self.memory.state(),
            "stack_bytes": self.memory.stack,
            "table_bytes": TABLE_BYTES,
            "pack_bytes": self.memory.pack,
            "sector_state_bytes": self.memory.sectors,
            "total_bytes": self.memory.total(),
            "fits": self.sizes().iter().all(|&(_, size, limit)| size <= limit) && self.most_writes <= 1,
            "max_writes_per_pixel": self.most_writes,
            "cells_sampled": self.cells_sampled,
            "open_cells": self.open_cells,
            "modelled_fps": tenths(self.typical),
            "uncalibrated_fps": tenths(self.uncalibrated),
            "worst_fps": tenths(self.worst),
            "worst_pose": { "x": x, "y": y, "angle": angle },
            "frame_cycles": self.cycles.round(),
            "frame_ms": parts,
        });
        format!("{report:#}")
    }

    fn sizes(&self) -> [(&'static str, usize, usize); 3] {
        [
            ("Working memory and stack", self.memory.state(), STATE_LIMIT),
            ("Trigonometric tables", TABLE_BYTES, TABLE_LIMIT),
            ("Those and the pack", self.memory.total(), CONVENTIONAL_LIMIT),
        ]
    }

    fn to_text(&self) -> Result<String, std::fmt::Error> {
        let verdict = |fits| if fits { "fits" } else { "OVER" };
        let kib = |bytes: usize| bytes as f64 / 1024.0;
        let mut text =
            format!("{}, on the {}: {}\n\n", self.map, self.cpu.name(), describe(self.detail));
        for (what, size, limit) in self.sizes() {
            let verdict = verdict(size <= limit);
            writeln!(text, "{what:26}{:7.1} KiB of {:3}  {verdict}", kib(size), kib(limit))?;
        }
        let (writes, verdict) = (self.most_writes, verdict(self.most_writes <= 1));
        writeln!(text, "{:26}{writes:7}     of   1  {verdict}", "Most writes to a pixel")?;
        let [stack, pack] = [self.memory.stack, self.memory.pack].map(kib);
        writeln!(
            text,
            "The stack is {stack:.1} KiB, and the pack {pack:.1} KiB without its sampled sound."
        )?;
        if self.memory.sectors > 0 {
            let state = kib(self.memory.sectors);
            writeln!(
                text,
                "The state of the sectors and things, {state:.1} KiB, counts with the pack."
            )?;
        }

        let (x, y, angle) = self.worst_pose();
        write!(text, "\nModelled frames a second, over {} views", self.views)?;
        if self.cells_sampled < self.open_cells {
            let Self { cells_sampled, open_cells, .. } = self;
            write!(text, " from {cells_sampled} of {open_cells} cells; others may be slower")?;
        }
        writeln!(text)?;
        writeln!(text, "  typical {:5.1}  ({:.1} uncalibrated)", self.typical, self.uncalibrated)?;
        writeln!(text, "  worst   {:5.1}  with --at {x},{y} --angle {angle}\n", self.worst)?;
        writeln!(text, "The typical frame has {:.0} best-case cycles, and takes", self.cycles)?;
        for (part, milliseconds) in PARTS.into_iter().zip(self.milliseconds) {
            writeln!(text, "  {milliseconds:5.1} ms  {part}")?;
        }
        write!(text, "The game's tics take {:.1}% of the machine.", 100.0 * self.tic_share)?;
        Ok(text)
    }
}
