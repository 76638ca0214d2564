//! Replaces runs of commands that have been played before with repeats, as LZ77 does.
//!
//! The player has no buffer to unpack into. So a repeat names a run of the *compressed* commands,
//! which may have repeats of its own.

use std::collections::HashMap;

use crate::adlib::{Command, MAX_DEPTH, Meaning};

/// A repeat takes at least one command, so a run of fewer than this gains nothing.
const SHORTEST_RUN: usize = 2;

/// The most earlier places that are tried for each repeat.
const CANDIDATES: usize = 48;

/// A plain command or a repeat.
struct Token {
    /// Its index in the output, and that in the input of the first command that it stands for.
    output: usize,
    input: usize,
    /// How deep its repeats go: zero for a plain command.
    depth: usize,
    /// The last token before it whose input begins in the same way.
    previous: Option<usize>,
}

/// Tokens that could be repeated.
#[derive(Clone, Copy, Default)]
struct Run {
    first_output: usize,
    outputs: usize,
    inputs: usize,
    depth: usize,
}

impl Run {
    /// Its repeat as one command, if it is short and near enough to the output's index `here`.
    fn short_repeat(&self, here: usize) -> Option<Command> {
        let (length, distance) = (self.outputs as u8, u8::try_from(here - self.first_output).ok()?);
        let repeat = Meaning::Repeat { length, distance: Some(distance) };
        Command::SHORT_LENGTHS.contains(&length).then(|| Command::of(repeat))
    }

    /// How many commands fewer its repeat would take at `here`.
    fn saving(&self, here: usize) -> usize {
        self.inputs.saturating_sub(if self.short_repeat(here).is_some() { 1 } else { 2 })
    }
}

pub(super) fn compress(input: &[Command]) -> Vec<Command> {
    let (mut output, mut tokens) = (Vec::new(), Vec::<Token>::new());
    let mut latest = HashMap::<&[Command], usize>::new();
    let mut done = 0;
    while done < input.len() {
        let start = input.get(done..done + SHORTEST_RUN);
        let previous = start.and_then(|start| latest.get(start).copied());
        tokens.push(Token { output: output.len(), input: done, depth: 0, previous });
        let candidates = std::iter::successors(previous, |&index| tokens[index].previous);
        let here = output.len();
        let best = candidates
            .take(CANDIDATES)
            .take_while(|&index| here - tokens[index].output <= usize::from(u16::MAX))
            .map(|index| longest_run(&tokens[index..], input, done))
            .max_by_key(|run| (run.saving(here), MAX_DEPTH - run.depth));
        let newest = tokens.len() - 1;
        match best.filter(|run| run.saving(here) > 0) {
            Some(run) => {
                match run.short_repeat(here) {
                    Some(repeat) => output.push(repeat),
                    None => output.extend([
                        Command::of(Meaning::Repeat { length: run.outputs as u8, distance: None }),
                        Command::of_number((here - run.first_output) as u16),
                    ]),
                }
                tokens[newest].depth = run.depth + 1;
                done += run.inputs;
            }
            None => {
                output.push(input[done]);
                done += 1;
            }
        }
        // One that is too deep to repeat would only hide those before it.
        latest.extend(start.filter(|_| tokens[newest].depth < MAX_DEPTH).zip(Some(newest)));
    }
    output
}

/// The most of `tokens`, from the first, that stand for the input from `here` on.
fn longest_run(tokens: &[Token], input: &[Command], here: usize) -> Run {
    let mut run = Run { first_output: tokens[0].output, ..Run::default() };
    for [token, next] in tokens.array_windows() {
        let (outputs, its_input) =
            (next.output - run.first_output, &input[token.input..next.input]);
        let fits = token.depth < MAX_DEPTH && outputs <= usize::from(u8::MAX);
        if !(fits && input[here + run.inputs..].starts_with(its_input)) {
            break;
        }
        run.outputs = outputs;
        run.inputs += its_input.len();
        run.depth = run.depth.max(token.depth);
    }
    run
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::adlib::Sequence;

    #[test]
    fn music_that_repeats_shrinks_and_plays_as_it_did() {
        let mut random = fastrand::Rng::with_seed(13);
        for (phrases, most_per_cent) in [(1, 2), (5, 20), (50_000, 100)] {
            let mut write = |_| Meaning::Write { register: 0xa0, value: random.u8(..) };
            let phrases = Vec::from_iter((0..phrases).map(|_| [(); 12].map(&mut write)));
            let song = (0..8000).flat_map(|_| phrases[random.usize(..phrases.len())]);
            let song = Vec::from_iter(song);
            let small = compress(&Vec::from_iter(song.iter().copied().map(Command::of)));
            let played = Sequence::new(&small).filter(|it| !matches!(it, Meaning::Repeat { .. }));
            assert!(played.eq(song.iter().copied()));
            assert!(100 * small.len() <= most_per_cent * song.len(), "{}", small.len());
        }
    }
}
