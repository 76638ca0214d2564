//! `mode13 check`: every problem of a source, at once.

mod chart;

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use mode13::Setup;
use mode13::cli::inputs;
use mode13::cli::{SourceArgs, start};
use mode13::import::PackBuf;
use mode13::internals::check::{Checkup, MapReport, Problem, Severity};

use crate::Failure;
use crate::budget::measure::{CONVENTIONAL_LIMIT, FrameCost, STATE_LIMIT};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    source: SourceArgs,

    /// A map's name, or its number from 1 [default: every map]
    #[arg(long, value_name = "M")]
    map: Option<String>,

    /// Also draw the map with its problems marked: of several, the first with the worst
    #[arg(short, long, value_name = "FILE.png")]
    output: Option<PathBuf>,
}

/// Numbers problems, and prints them.
#[derive(Default)]
struct ProblemPrinter {
    errors: usize,
    warnings: usize,
}

impl ProblemPrinter {
    fn next_number(&self) -> usize {
        self.errors + self.warnings + 1
    }

    fn print(&mut self, problems: &[Problem]) {
        for problem in problems {
            let number = self.next_number();
            let (count, word) = match problem.severity {
                Severity::Error => (&mut self.errors, "error"),
                Severity::Warning => (&mut self.warnings, "warning"),
            };
            *count += 1;
            // If standard error is closed, the exit status still reports the result.
            _ = writeln!(std::io::stderr(), "{number}. {word}: {}", problem.message);
        }
    }

    fn summary(&self, maps: usize) -> String {
        let counted = |count, noun| match count {
            0 => format!("no {noun}s"),
            1 => format!("1 {noun}"),
            _ => format!("{count} {noun}s"),
        };
        let [errors, warnings] = [counted(self.errors, "error"), counted(self.warnings, "warning")];
        format!("Checked {}: {errors}, {warnings}", counted(maps, "map"))
    }
}

pub fn run(arguments: &Arguments) -> Result<ExitCode, Failure> {
    let (checkup, problems) = Checkup::open(&arguments.source.paths, &arguments.source.options());
    let mut printer = ProblemPrinter::default();
    if let Some(output) = &arguments.output {
        let read = checkup.as_ref().map_or(&*arguments.source.paths, |it| inputs(it.source()));
        mode13::cli::Format::Png.check_output(output, read)?;
    }
    printer.print(&problems);

    // The map to draw, with the number of its first problem.
    let mut shown: Option<(MapReport, usize)> = None;
    let mut maps = 0..0;
    if let Some(checkup) = checkup.filter(|checkup| checkup.source().map_count() > 0) {
        maps = match &arguments.map {
            Some(wanted) => checkup.source().find_map(wanted).map(|index| index..index + 1)?,
            None => 0..checkup.own_maps(),
        };
        let bar = crate::progress::bar(maps.len(), "Checking");
        for index in maps.clone() {
            let (report, first) = (checkup.map(index, budget_overruns), printer.next_number());
            bar.suspend(|| printer.print(&report.problems));
            bar.inc(1);
            if shown
                .as_ref()
                .is_none_or(|(other, _)| chart_priority(&report) > chart_priority(other))
            {
                shown = Some((report, first));
            }
        }
        bar.finish_and_clear();
    }
    crate::report(printer.summary(maps.len()))?;
    match (&arguments.output, &shown) {
        (Some(output), Some((report @ MapReport { pack: Some(pack), .. }, first))) => {
            chart::save(report, pack, *first, output)?;
        }
        (Some(output), _) => {
            return Err(format!("{}: not drawn, as no map could be built", output.display()).into());
        }
        (None, _) => {}
    }
    Ok(if printer.errors == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// The chart shows the first map with the highest priority.
fn chart_priority(report: &MapReport) -> impl Ord + use<> {
    let worst = report.problems.iter().map(|it| (it.severity, it.mark.is_some())).max();
    (report.pack.is_some(), worst)
}

/// The budgets that a map exceeds, measured on its first frame.
fn budget_overruns(pack: &PackBuf) -> Vec<String> {
    let mut memory = Vec::new();
    let mut engine = start(pack.pack(), &mut memory, Setup::default());
    let memory =
        FrameCost::measure(&mut engine).memory(&engine, mode13::internals::len_without_sound(pack));
    let sizes = [
        ("working memory and stack", memory.state(), STATE_LIMIT),
        ("pack, tables and state", memory.total(), CONVENTIONAL_LIMIT),
    ];
    let over = sizes.into_iter().filter(|(_, size, limit)| size > limit);
    Vec::from_iter(over.map(|(what, size, limit)| {
        let [size, limit] = [size, limit].map(|bytes| bytes.div_ceil(1024));
        format!("its {what} take {size} KiB, over the budget of {limit} KiB")
    }))
}
