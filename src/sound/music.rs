//! Plays a song on the synthesiser's channels, and fades it out when another is wanted.

use super::channel::Channel;
use super::{Sounds, Sum, UNITY};
use crate::pack::sound::records::{CHANNELS, PULSE_FRAMES};

/// What the gain of a song that is no longer wanted loses each pulse. It is gone in 93 ms.
const FADE_SPEED: u16 = 4;

/// Frames over which the mean of the music is taken. That filters out what is below 14 Hz.
const MEAN_FRAMES: i32 = 256;

/// A song in progress.
#[derive(Clone)]
pub(super) struct Music {
    /// The song that should be playing.
    pub wanted: Option<u16>,
    playing: Option<u16>,
    /// A gain, in 256ths.
    fade: u16,
    frames_to_pulse: usize,
    channels: [Channel; CHANNELS],
    /// The running mean of each side, times [`MEAN_FRAMES`].
    offsets: Sum,
}

impl Music {
    pub fn silent() -> Self {
        let channels = [Channel::default(); CHANNELS];
        Self { wanted: None, playing: None, fade: 0, frames_to_pulse: 0, channels, offsets: [0; 2] }
    }

    /// Adds its next frames to `sums`, which must be silent so far.
    pub fn add_to(&mut self, sounds: &Sounds, mut sums: &mut [Sum]) {
        while !sums.is_empty() {
            if self.frames_to_pulse == 0 {
                self.pulse(sounds);
            }
            let (now, later) = sums.split_at_mut(self.frames_to_pulse.min(sums.len()));
            if let Some(song) = self.playing {
                for (channel, track) in self.channels.iter_mut().zip(sounds.tracks(song)) {
                    channel.add_to(&track.instrument, now);
                }
            }
            self.centre(now);
            self.frames_to_pulse -= now.len();
            sums = later;
        }
    }

    fn pulse(&mut self, sounds: &Sounds) {
        self.frames_to_pulse = PULSE_FRAMES.into();
        if self.playing == self.wanted {
            self.fade = (self.fade + FADE_SPEED).min(UNITY as u16);
        } else if self.playing.is_some() && self.fade > 0 {
            self.fade = self.fade.saturating_sub(FADE_SPEED);
        } else {
            self.playing = self.wanted;
            self.fade = UNITY as u16;
            self.channels.fill(Channel::default());
        }
        let Some(song) = self.playing else { return };
        for (channel, track) in self.channels.iter_mut().zip(sounds.tracks(song)) {
            channel.pulse(track, sounds.notes(track), self.fade);
        }
    }

    /// Feedback makes a wave lopsided, and its offset would thump with every note.
    fn centre(&mut self, sums: &mut [Sum]) {
        for sum in sums {
            for (side, offset) in sum.iter_mut().zip(&mut self.offsets) {
                *side -= *offset / MEAN_FRAMES;
                *offset += *side;
            }
        }
    }
}
