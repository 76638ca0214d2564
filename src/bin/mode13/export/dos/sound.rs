//! Makes the files that the DOS program plays on sound cards.

use std::collections::HashMap;

use bytemuck::{bytes_of, cast_slice};
use mode13::Pack;
use mode13::adlib::Command;
use mode13::internals::{effects, songs};

use super::names::{Block, SAMPLE_MICROSECONDS, SoundCounts, SoundEntry, Span};

/// Longer effects are cut off, at about three minutes, so that a very low rate cannot fill the disk.
const MOST_SAMPLES: usize = 2 << 20;

/// The samples of all the maps' effects. Each is there once, however many maps have it.
#[derive(Default)]
pub struct Samples {
    pub file: Vec<u8>,
    /// By an effect's rate and its own samples.
    places: HashMap<(u32, Vec<u8>), Span>,
}

impl Samples {
    fn add(&mut self, rate_hz: u32, samples: &[u8]) -> Span {
        *self.places.entry((rate_hz, samples.into())).or_insert_with(|| {
            let start = self.file.len() / size_of::<Block>();
            self.file.extend(resampled(rate_hz, samples));
            self.file.resize(self.file.len().next_multiple_of(size_of::<Block>()), 128);
            span(start, self.file.len() / size_of::<Block>())
        })
    }
}

fn span(start: usize, end: usize) -> Span {
    Span { start: start as u32, length: (end - start) as u32 }
}

/// A map's [`super::names::SOUND`]. Its effects are added to `samples`.
pub fn of(pack: &Pack, samples: &mut Samples) -> Vec<u8> {
    let mut commands = Vec::new();
    let mut entry = |its_commands: &[Command], blocks| {
        let start = commands.len();
        commands.extend_from_slice(its_commands);
        SoundEntry { commands: span(start, commands.len()), blocks }
    };
    let songs = Vec::from_iter(songs(pack).map(|song| entry(song, span(0, 0))));
    let effects = effects(pack).map(|it| entry(it.commands, samples.add(it.rate_hz(), it.samples)));
    let effects = Vec::from_iter(effects);
    let counts = SoundCounts { songs: songs.len() as u16, effects: effects.len() as u16 };
    [bytes_of(&counts), cast_slice(&songs), cast_slice(&effects), cast_slice(&commands)].concat()
}

/// At the Sound Blaster's rate, so that the program has only to add. Each sample is a mean of those
/// around it, weighted by a triangle that reaches the next sample of the lower rate.
fn resampled(rate_hz: u32, samples: &[u8]) -> impl Iterator<Item = u8> {
    let step = f64::from(rate_hz) * f64::from(SAMPLE_MICROSECONDS) / 1e6;
    // A third of a per cent in pitch is less harm than the treble that a mean would lose.
    let step = if (step - 1.0).abs() < 0.005 { 1.0 } else { step };
    let reach = step.max(1.0);
    let count = (samples.len() as f64 / step).ceil() as usize;
    (0..count.min(MOST_SAMPLES)).map(move |index| {
        let centre = index as f64 * step;
        let near =
            (centre - reach).ceil() as usize..samples.len().min((centre + reach) as usize + 1);
        let weight = |at: usize| 1.0 - (at as f64 - centre).abs() / reach;
        let sum: f64 = near.clone().map(|at| weight(at) * f64::from(samples[at])).sum();
        (sum / near.map(weight).sum::<f64>()).round() as u8
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_effect_keeps_its_length_and_its_pitch_at_any_rate() {
        for rate_hz in [7042, 11_025, 22_050, 48_000] {
            let turn = std::f64::consts::TAU * 500.0 / f64::from(rate_hz);
            let second =
                (0..rate_hz).map(|at| (128.0 + 100.0 * (turn * f64::from(at)).sin()) as u8);
            let played = Vec::from_iter(resampled(rate_hz, &Vec::from_iter(second)));
            let rises = played.array_windows().filter(|&&[one, next]| one < 150 && next >= 150);
            // The card plays 10,989 a second.
            assert!(played.len().abs_diff(10_989) < 40 && rises.count() == 500, "{rate_hz}");
            assert!(played.iter().max() >= Some(&225));
        }
    }

    #[test]
    fn an_effect_that_two_maps_have_is_stored_once_and_padded_with_silence() {
        let mut samples = Samples::default();
        let spans = [&[1; 130][..], &[], &[2], &[1; 130]].map(|it| samples.add(11_025, it).range());
        assert_eq!(spans, [0..2, 2..2, 2..3, 0..2]);
        assert_eq!(samples.file[128..258], [&[1; 2][..], &[128; 126], &[2, 128]].concat());
    }
}
