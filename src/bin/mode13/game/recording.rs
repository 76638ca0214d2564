//! `--record`: the run through the present level, as a demo.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use mode13::Input;
use mode13::import::Recorder;
use mode13::internals::write_file;
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::Failure;
use crate::level::Level;

pub struct Recording {
    path: PathBuf,
    /// It begins with the first tic, so a level that is never played replaces no earlier run.
    recorder: Option<Recorder>,
    is_interrupted: Arc<AtomicBool>,
}

impl Recording {
    /// Refuses a path that is sure to fail, before there is a run to lose.
    pub fn new(path: &Path) -> Result<Self, Failure> {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        let cause = if path.is_dir() {
            "it is a folder"
        } else if folder.is_some_and(|folder| !folder.is_dir()) {
            "there is no such folder"
        } else {
            return Ok(Self { path: path.into(), recorder: None, is_interrupted: Arc::default() });
        };
        Err(format!("{}: cannot be written: {cause}", path.display()).into())
    }

    /// From now on Ctrl+C and `kill` only ask for the end, so that the run is written first. A
    /// second one does not wait.
    pub fn catch_interruptions(&self) -> std::io::Result<()> {
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register_conditional_default(signal, self.is_interrupted.clone())?;
            signal_hook::flag::register(signal, self.is_interrupted.clone())?;
        }
        Ok(())
    }

    pub fn is_interrupted(&self) -> bool {
        self.is_interrupted.load(Ordering::Relaxed)
    }

    /// Notes the input that `level` is about to be given.
    pub fn push(&mut self, level: &Level, input: Input) {
        let begin = || Recorder::begin(level.engine(), level.map as u16);
        self.recorder.get_or_insert_with(begin).push(input);
    }

    pub fn finish(&mut self, level: &Level) -> Result<(), Failure> {
        let Some(recorder) = self.recorder.take() else { return Ok(()) };
        Ok(write_file(&self.path, &recorder.finish(level.engine()))?)
    }
}
