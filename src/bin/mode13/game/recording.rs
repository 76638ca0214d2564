//! `--record`: each run through a level, as a demo.
//!
//! The file that was named always holds the latest run. What it held before is first renamed, as
//! `run.demo` is to `run-1.demo` and then to `run-2.demo`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use mode13::cli::{Format, write_file};
use mode13::import::Recorder;
use mode13::{Engine, Input};
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::Failure;

pub struct Recording {
    path: PathBuf,
    /// It begins with the first tic, so a level that is never played leaves no file.
    run: Option<Run>,
    is_interrupted: Arc<AtomicBool>,
}

struct Run {
    recorder: Recorder,
    /// Whether the file is this run's, and no longer an earlier one's.
    has_the_file: bool,
    /// Whether it has had tics since it was last written.
    is_ahead_of_the_file: bool,
}

impl Recording {
    /// Refuses a path that cannot or must not be written, before there is a run to lose.
    pub fn new(path: &Path, inputs: &[PathBuf]) -> Result<Self, Failure> {
        Format::Demo.check_output(path, inputs)?;
        Ok(Self { path: path.into(), run: None, is_interrupted: Arc::default() })
    }

    /// From now on Ctrl+C, `kill` and the closing of the terminal only ask for the end, so that the
    /// run is written first. A second Ctrl+C or `kill` does not wait.
    pub fn catch_interruptions(&self) -> std::io::Result<()> {
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register_conditional_default(signal, self.is_interrupted.clone())?;
            signal_hook::flag::register(signal, self.is_interrupted.clone())?;
        }
        // The shell and the system may each send a hang-up.
        #[cfg(unix)]
        for signal in [signal_hook::consts::SIGHUP, signal_hook::consts::SIGQUIT] {
            signal_hook::flag::register(signal, self.is_interrupted.clone())?;
        }
        Ok(())
    }

    pub fn is_interrupted(&self) -> bool {
        self.is_interrupted.load(Ordering::Relaxed)
    }

    /// Notes the input that `engine` is about to be given.
    pub fn push(&mut self, engine: &Engine, map: usize, input: Input) {
        let run = self.run.get_or_insert_with(|| Run {
            recorder: Recorder::begin(engine, map as u16),
            has_the_file: false,
            is_ahead_of_the_file: true,
        });
        run.recorder.push(input);
        run.is_ahead_of_the_file = true;
    }

    /// Writes the run so far if it has moved on, so that not even a crash loses it. A failure is
    /// left for [`Self::finish`] to meet again. A pipe gets only whole runs.
    pub fn checkpoint(&mut self, engine: &Engine) {
        let Some(run) = self.run.as_mut().filter(|run| run.is_ahead_of_the_file) else { return };
        run.is_ahead_of_the_file = false;
        if self.path.is_file() || !self.path.exists() {
            _ = run.write(&self.path, engine);
        }
    }

    pub fn finish(&mut self, engine: &Engine) -> Result<(), Failure> {
        self.run.take().map_or(Ok(()), |mut run| run.write(&self.path, engine))
    }
}

impl Run {
    fn write(&mut self, path: &Path, engine: &Engine) -> Result<(), Failure> {
        if !self.has_the_file && path.metadata().is_ok_and(|it| it.is_file() && it.len() > 0) {
            set_aside(path)?;
        }
        self.has_the_file = true;
        Ok(write_file(path, &self.recorder.finish(engine))?)
    }
}

/// Gives an earlier run the first number that is free.
fn set_aside(path: &Path) -> Result<(), Failure> {
    let numbered = |number: u32| {
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}"));
        path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
    };
    let free = (1..).map(numbered).find(|it| it.symlink_metadata().is_err()).unwrap_or_default();
    std::fs::rename(path, &free)
        .map_err(|cause| format!("{}: cannot be written: {cause}", free.display()))?;
    // After a hang-up there is no terminal, and `eprintln!` would panic.
    _ = writeln!(std::io::stderr(), "The run before is now {}", free.display());
    Ok(())
}
