//! `mode13 replay`: shows a demo, checks it, or films it.

mod film;

use std::path::PathBuf;

use mode13::cli::inputs;
use mode13::cli::{Format, SourceArgs, ViewArgs, read_file, write_file};
use mode13::import::Source;
use mode13::shell::Start;
use mode13::{Mismatch, Saved, Setup, Status, Vga};
use serde_json::json;

use self::film::Film;
use crate::audio::Speaker;
use crate::game::{Campaign, Desktop, Game};
use crate::level::Level;
use crate::session::Session;
use crate::settings::Store;
use crate::{Failure, hash, report};

#[derive(clap::Args)]
pub struct Arguments {
    /// A file that `--record` wrote
    #[arg(value_name = "DEMO")]
    demo: PathBuf,

    #[command(flatten)]
    source: SourceArgs,

    /// Only check it, with no window
    #[arg(long)]
    headless: bool,

    /// Only check it, and print the result as JSON
    #[arg(long)]
    json: bool,

    /// Write it as an animated GIF, with no window
    #[arg(short, long, value_name = "FILE.gif")]
    output: Option<PathBuf>,

    /// Make no sound
    #[arg(long)]
    mute: bool,
}

/// How a demo ends.
struct Outcome {
    tics: usize,
    completed: bool,
    alarms: u32,
    kills: u32,
    state_hash: u64,
    frame_hash: u64,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let Arguments { demo, output, .. } = arguments;
    let in_demo = |cause: &dyn std::fmt::Display| format!("{}: {cause}", demo.display());
    let bytes = read_file(demo)?;
    let saved = Saved::new(&bytes).map_err(|cause| in_demo(&cause))?;
    if !saved.is_demo() {
        return Err(in_demo(&"this is a saved game, not a demo").into());
    }
    let source = arguments.source.open()?;
    if let Some(output) = output {
        Format::Gif
            .check_output(output, &[inputs(&source), std::slice::from_ref(demo)].concat())?;
    }
    let (level, mismatch) = Level::demo(&source, &saved).map_err(|cause| in_demo(&cause))?;
    mismatch.inspect(|mismatch| eprintln!("warning: {}", in_demo(mismatch)));

    let mut film = output.as_ref().map(|_| Film::new()).transpose()?;
    let outcome = play_through(level, film.as_mut())?;
    if let Some((film, output)) = film.zip(output.as_ref()) {
        write_file(output, &film.finish()?)?;
    } else if !arguments.headless && !arguments.json {
        show(source, bytes.clone(), arguments.mute)?;
    }
    report(if arguments.json { outcome.json() } else { outcome.text() })?;
    let must_agree = !matches!(mismatch, Some(Mismatch::Simulation { .. }));
    match saved.final_hash().filter(|&recorded| must_agree && recorded != outcome.state_hash) {
        Some(recorded) => {
            let cause = format!("the replay differs: the recording ended in state {recorded:016x}");
            Err(in_demo(&cause).into())
        }
        None => Ok(()),
    }
}

fn play_through(mut level: Level, mut film: Option<&mut Film>) -> Result<Outcome, Failure> {
    let inputs = std::mem::take(&mut level.demo);
    let bar = film.is_some().then(|| crate::progress::bar(inputs.len(), "Filming"));
    level.with(|engine| {
        for &input in &inputs {
            bar.iter().for_each(|bar| bar.inc(1));
            film.iter_mut().try_for_each(|film| film.tic(engine))?;
            engine.tic(input, &mut ());
        }
        let mut last = Box::new(Vga::new());
        engine.forget_screen();
        engine.draw(&mut *last, &mut ());
        film.iter_mut().try_for_each(|film| film.end_on(&last))?;
        let colours = last.dac().0.map(|colour| colour.channels());
        Ok(Outcome {
            tics: inputs.len(),
            completed: matches!(engine.status(), Status::Completed { .. }),
            alarms: engine.tally().alarms,
            kills: engine.tally().kills,
            state_hash: engine.state_hash(),
            frame_hash: hash(last.memory().as_flattened().iter().chain(colours.as_flattened())),
        })
    })
}

fn show(source: Source, demo: Vec<u8>, is_mute: bool) -> Result<(), Failure> {
    let mut campaign = Campaign::new(source, Setup::default(), ViewArgs::default(), 0);
    campaign.demos = vec![demo.into()];
    let store = Store::open();
    let host = Desktop::new(campaign, store.settings(), store);
    let mut game = Game::new(host, Some(Start::Demo(0)))?;
    let title = format!("{} (demo)", game.level.engine().name());
    game.speaker = if is_mute { None } else { Speaker::open() };
    crate::window::run(&title, &mut Session::new(game))
}

impl Outcome {
    fn json(&self) -> String {
        let [state, frame] = [self.state_hash, self.frame_hash].map(|hash| format!("{hash:016x}"));
        let Self { tics, completed, alarms, kills, .. } = self;
        let outcome = json!({
            "tics": tics,
            "completed": completed,
            "alarms": alarms,
            "kills": kills,
            "state_hash": state,
            "frame_hash": frame,
        });
        outcome.to_string()
    }

    fn text(&self) -> String {
        let Self { tics, completed, state_hash, frame_hash, .. } = self;
        let end = if *completed { "completed" } else { "not completed" };
        format!("{tics} tics, level {end}, state {state_hash:016x}, frame {frame_hash:016x}")
    }
}
