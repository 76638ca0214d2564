//! Makes a recording into what the PC speaker can play: one pitch, or silence, for each tic.

use mode13::TICS_PER_SECOND;

const REST: u16 = 1;

const TIMER_HERTZ: f64 = 1_193_182.0;

/// The speaker gives little below this, and is shrill above that.
const LOWEST_HERTZ: f64 = 70.0;
const HIGHEST_HERTZ: f64 = 2400.0;

/// Hiss above this would hide the pitch of a voice or a thud.
const CUTOFF_HERTZ: f64 = 500.0;

/// What is weaker than this share of the strongest tic is silence: the speaker cannot fade.
const GATE: f64 = 0.25;

/// The effect's strength, and then its divisors.
pub fn of(rate: u32, samples: &[u8]) -> Vec<u16> {
    let wave = Vec::from_iter(samples.iter().map(|&sample| f64::from(sample) - 128.0));
    let share = 1.0 - (-std::f64::consts::TAU * CUTOFF_HERTZ / f64::from(rate)).exp();
    let smooth = Vec::from_iter(wave.iter().scan([0.0; 2], |[once, twice], sample| {
        *once += share * (sample - *once);
        *twice += share * (*once - *twice);
        Some(*twice)
    }));
    let tic = (rate / TICS_PER_SECOND).max(1) as usize;
    let strength = |part: &[f64]| (part.iter().map(|it| it * it).sum::<f64>() / tic as f64).sqrt();
    let strengths = Vec::from_iter(wave.chunks(tic).map(strength));
    let strongest = strengths.iter().copied().fold(1.0, f64::max);

    let mut tones = vec![strongest as u16];
    for (index, &strength) in strengths.iter().enumerate() {
        // A low note needs more than a tic to show its pitch.
        let around = &smooth[index.saturating_sub(1) * tic..smooth.len().min((index + 2) * tic)];
        let hertz = pitch(around, rate).clamp(LOWEST_HERTZ, HIGHEST_HERTZ);
        tones.push(if strength < GATE * strongest { REST } else { (TIMER_HERTZ / hertz) as u16 });
    }
    while tones.len() > 1 && tones.last() == Some(&REST) {
        tones.pop();
    }
    tones
}

/// How often a second the wave rises through zero.
fn pitch(wave: &[f64], rate: u32) -> f64 {
    let rises = Vec::from_iter((1..wave.len()).filter(|&at| wave[at - 1] < 0.0 && wave[at] >= 0.0));
    match rises[..] {
        [first, .., last] => f64::from(rate) * (rises.len() - 1) as f64 / (last - first) as f64,
        _ => 0.0,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_notes_keep_their_pitches_and_the_gap_between_them() {
        // Ten tics each of 220 Hz, silence, 880 Hz and silence, at 100 samples a tic.
        let samples = [220.0, 0.0, 880.0, 0.0].into_iter().flat_map(|hertz: f64| {
            let turn = std::f64::consts::TAU * hertz / 7000.0;
            (0..1000).map(move |at| (128.0 + 100.0 * (turn * f64::from(at)).sin()) as u8)
        });
        let tones = of(7000, &Vec::from_iter(samples));
        // A sine of 100 has a strength of 71, if a tic holds whole waves.
        assert!(tones[0].abs_diff(71) <= 1 && tones.len() == 1 + 30, "{tones:?}");
        assert!(tones[5].abs_diff(5424) < 50 && tones[25].abs_diff(1356) < 15, "{tones:?}");
        assert_eq!(tones[11..21], [REST; 10]);
    }

    #[test]
    fn silence_has_no_tones() {
        assert_eq!(of(11_025, &[]), [1]);
        assert_eq!(of(1, &[128; 500]), [1]);
    }
}
