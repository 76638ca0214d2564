//! Converts the engine's sample rate to a device's, by linear interpolation.

use mode13::SAMPLE_RATE;

use super::StereoFrame;

/// A conversion in progress. It counts in whole numbers, so it never drifts.
pub struct Resampler {
    device_rate: u32,
    /// The phase of the next output between `last`, at 0, and the next input, at `device_rate`.
    offset: u32,
    last: StereoFrame,
}

impl Resampler {
    /// Begins from silence.
    pub fn new(device_rate: u32) -> Self {
        Self { device_rate, offset: 0, last: [0; 2] }
    }

    /// Gives `output` the frames that lie between the last input and `next`.
    pub fn push(&mut self, next: StereoFrame, mut output: impl FnMut(StereoFrame)) {
        while self.offset < self.device_rate {
            output([0, 1].map(|side| {
                let (from, to) = (i64::from(self.last[side]), i64::from(next[side]));
                (from + (to - from) * i64::from(self.offset) / i64::from(self.device_rate)) as i16
            }));
            self.offset += SAMPLE_RATE;
        }
        self.offset -= self.device_rate;
        self.last = next;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn convert(rate: u32, frames: &[StereoFrame]) -> Vec<StereoFrame> {
        let (mut resampler, mut output) = (Resampler::new(rate), Vec::new());
        frames.iter().for_each(|&frame| resampler.push(frame, |frame| output.push(frame)));
        output
    }

    #[test]
    fn a_second_stays_a_second() {
        for rate in [8000, 22_050, 48_000, 192_000] {
            assert_eq!(convert(rate, &vec![[0; 2]; 22_050]).len(), rate as usize);
        }
    }

    #[test]
    fn doubling_the_rate_adds_the_midpoints() {
        let doubled = convert(44_100, &[[100, -100], [300, 0]]);
        assert_eq!(doubled, [[0, 0], [50, -50], [100, -100], [200, -50]]);
    }
}
