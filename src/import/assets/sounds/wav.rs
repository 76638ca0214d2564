//! Reads WAV files as unsigned 8-bit mono.

use hound::{SampleFormat, WavReader};

const ADVICE: &str = "save it as PCM with 8, 16 or 24 bits";
const CUT_SHORT: &str = "the WAV file is cut short";

/// The rate in hertz and the samples, or else the cause.
pub(super) fn decode(bytes: &[u8]) -> Result<(u32, Vec<u8>), String> {
    if !bytes.starts_with(b"RIFF") {
        return Err(format!("this is not a WAV file; {ADVICE}"));
    }
    let reader = WavReader::new(bytes).map_err(explain)?;
    let spec = reader.spec();
    if spec.sample_format != SampleFormat::Int {
        return Err(format!("its samples are floating-point; {ADVICE}"));
    }
    if spec.sample_rate == 0 {
        return Err("its sample rate is 0".into());
    }
    if !matches!(spec.bits_per_sample, 8 | 16 | 24 | 32) {
        return Err(format!("its samples have {} bits; {ADVICE}", spec.bits_per_sample));
    }

    let samples = if (spec.channels, spec.bits_per_sample) == (1, 8) {
        // These are already as the engine wants them, and a copy keeps the game's start quick.
        let length = reader.len() as usize;
        reader.into_inner().get(..length).ok_or(CUT_SHORT)?.to_vec()
    } else {
        let wide: Vec<i32> = reader.into_samples().collect::<Result<_, _>>().map_err(explain)?;
        let frames = wide.chunks_exact(spec.channels.into());
        frames.map(|frame| narrow(frame, spec.bits_per_sample)).collect()
    };
    Ok((spec.sample_rate, samples))
}

/// The 8-bit sample nearest to the mean of a frame's channels.
fn narrow(frame: &[i32], bits: u16) -> u8 {
    let sum: i64 = frame.iter().copied().map(i64::from).sum();
    let unit = (frame.len() as i64) << (bits - 8);
    ((sum + unit / 2).div_euclid(unit) + 128).clamp(0, 255) as u8
}

fn explain(error: hound::Error) -> String {
    match error {
        hound::Error::IoError(_) => CUT_SHORT.into(),
        hound::Error::FormatError(cause) => format!("the WAV file is damaged: {cause}"),
        _ => format!("its samples are compressed or of an unknown kind; {ADVICE}"),
    }
}
