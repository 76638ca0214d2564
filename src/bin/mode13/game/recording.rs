//! `--record`: the run through the present level, as a demo.

use std::path::{Path, PathBuf};

use mode13::Input;
use mode13::import::Recorder;
use mode13::internals::write_file;

use crate::Failure;
use crate::level::Level;

pub struct Recording {
    path: PathBuf,
    /// It begins with the first tic, so a level that is never played replaces no earlier run.
    recorder: Option<Recorder>,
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
            return Ok(Self { path: path.into(), recorder: None });
        };
        Err(format!("{}: cannot be written: {cause}", path.display()).into())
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
