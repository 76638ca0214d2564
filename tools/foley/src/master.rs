//! Turns a clip into the file that the game reads: 11,025 Hz, 8 bits, mono.

use std::f32::consts::PI;
use std::path::Path;

use hound::{SampleFormat, WavSpec, WavWriter};

use crate::clip::{Clip, RATE};

/// Samples of a clip for each sample of a file.
const DECIMATION: usize = 4;

/// Half the length of the filter that keeps out what the file's rate cannot carry.
const REACH: usize = 40;
const CUTOFF: f32 = 4900.0;

/// A tail below this share of the peak is not worth its bytes.
const FAINT: f32 = 0.025;

/// Samples of a file over which its ends fade, so that neither clicks.
const FADE_IN: f32 = 4.0;
const FADE_OUT: f32 = 120.0;

/// Writes `clip` with its highest sample at `peak` of full scale.
pub fn save(clip: &Clip, peak: f32, path: &Path) -> hound::Result<()> {
    let mut samples = decimate(&clip.clone().above(35.0)).with_peak(1.0).0;
    let length = samples.iter().rposition(|sample| sample.abs() > FAINT).map_or(0, |last| last + 1);
    samples.truncate(length);
    for (index, sample) in samples.iter_mut().enumerate() {
        *sample *= (index as f32 / FADE_IN).min((length - 1 - index) as f32 / FADE_OUT).min(1.0);
    }
    // A WAV file's chunks must be of even length.
    samples.resize(length.next_multiple_of(2), 0.0);

    let spec = WavSpec {
        channels: 1,
        sample_rate: RATE as u32 / DECIMATION as u32,
        bits_per_sample: 8,
        sample_format: SampleFormat::Int,
    };
    let mut writer = WavWriter::create(path, spec)?;
    for sample in Clip(samples).with_peak(peak * 127.0).0 {
        writer.write_sample(sample.round() as i8)?;
    }
    writer.finalize()
}

/// Every fourth sample, after a windowed-sinc filter.
fn decimate(clip: &Clip) -> Clip {
    let weight = |tap: usize| {
        let offset = tap as f32 + 0.5 - REACH as f32;
        let window = 0.5 + 0.5 * (PI * offset / REACH as f32).cos();
        (2.0 * PI * CUTOFF / RATE * offset).sin() / offset * window
    };
    let weights: Vec<f32> = (0..2 * REACH).map(weight).collect();
    let margin = [0.0; 3 * REACH / 2];
    let padded = [&margin[..], &clip.0, &margin].concat();
    let filter = |window: &[f32]| window.iter().zip(&weights).map(|(it, weight)| it * weight).sum();
    Clip(padded.windows(2 * REACH).step_by(DECIMATION).map(filter).collect())
}
