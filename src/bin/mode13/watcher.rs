//! `--watch`: tells when a source's files have been saved.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use notify::{Config, Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};

use crate::Failure;

/// An editor saves in several steps, so a change counts once the files have been still this long.
const DEBOUNCE: Duration = Duration::from_millis(150);

pub struct Watcher {
    /// Dropping it stops the events.
    _notifier: RecommendedWatcher,
    events: Receiver<notify::Result<Event>>,
    /// Files and folders, with no links in their paths.
    inputs: Vec<PathBuf>,
    last_change: Option<Instant>,
}

impl Watcher {
    /// Editors replace a file as often as they write to it, so it is its folder that is watched.
    pub fn new(inputs: &[PathBuf]) -> Result<Self, Failure> {
        let failed = |cause| format!("the files cannot be watched: {cause}");
        let (sender, events) = channel();
        let mut notifier =
            RecommendedWatcher::new(sender, Config::default().with_follow_symlinks(false))
                .map_err(failed)?;
        let mut inputs =
            Vec::from_iter(inputs.iter().filter_map(|input| input.canonicalize().ok()));
        inputs.sort();
        inputs.dedup_by(|later, earlier| later.starts_with(earlier));
        for input in &inputs {
            match input.parent().filter(|_| !input.is_dir()) {
                Some(folder) => notifier.watch(folder, RecursiveMode::NonRecursive),
                None => notifier.watch(input, RecursiveMode::Recursive),
            }
            .map_err(failed)?;
        }
        Ok(Self { _notifier: notifier, events, inputs, last_change: None })
    }

    /// Hidden files in a folder, such as an editor's own, are no part of a game.
    fn is_input(&self, path: &Path) -> bool {
        let mut parts = self.inputs.iter().filter_map(|input| path.strip_prefix(input).ok());
        parts.any(|within| within.iter().all(|name| !name.as_encoded_bytes().starts_with(b".")))
    }

    /// Whether the files have changed and then settled, since this last returned true.
    pub fn has_changed(&mut self) -> bool {
        while let Ok(event) = self.events.try_recv() {
            let is_change = event.map_or(true, |event| {
                !matches!(event.kind, EventKind::Access(_))
                    && (event.need_rescan() || event.paths.iter().any(|path| self.is_input(path)))
            });
            self.last_change = is_change.then(Instant::now).or(self.last_change);
        }
        self.last_change.take_if(|change| change.elapsed() >= DEBOUNCE).is_some()
    }
}
