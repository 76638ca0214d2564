//! Reads commands in the order that they are played, following their repeats.

use super::command::{Command, Meaning};

/// Repeats may lie within each other so deep. One that is deeper is skipped.
pub(crate) const MAX_DEPTH: usize = 6;

/// The commands of a song or an effect, with those of each repeat after it.
#[derive(Clone)]
pub(crate) struct Sequence<'a> {
    commands: &'a [Command],
    /// The whole, and then the repeats that are in progress.
    runs: [Run; MAX_DEPTH + 1],
    depth: usize,
}

/// Indices of commands.
#[derive(Clone, Copy)]
struct Run {
    next: u32,
    end: u32,
}

impl<'a> Sequence<'a> {
    pub const fn new(commands: &'a [Command]) -> Self {
        Self { commands, runs: [Run { next: 0, end: commands.len() as u32 }; _], depth: 0 }
    }

    pub fn commands(&self) -> &'a [Command] {
        self.commands
    }
}

impl Iterator for Sequence<'_> {
    type Item = Meaning;

    fn next(&mut self) -> Option<Meaning> {
        while self.runs[self.depth].next >= self.runs[self.depth].end {
            self.depth = self.depth.checked_sub(1)?;
        }
        let run = &mut self.runs[self.depth];
        let here = run.next;
        let meaning = self.commands.get(here as usize)?.meaning();
        run.next += 1;
        if let Meaning::Repeat { length, distance } = meaning {
            let distance = match distance {
                Some(distance) => distance.into(),
                None => {
                    run.next += 1;
                    self.commands.get(here as usize + 1)?.number()
                }
            };
            let next = here.saturating_sub(distance.into());
            if let Some(inner) = self.runs.get_mut(self.depth + 1) {
                *inner = Run { next, end: here.min(next + u32::from(length)) };
                self.depth += 1;
            }
        }
        Some(meaning)
    }
}
