//! Makes an effect into what the PC speaker can play: one pitch, or silence, for each tic.

use mode13::TICS_PER_SECOND;
use mode13::adlib::{Command, Player, TICKS_PER_SECOND};
use mode13::internals::EffectData;

const REST: u16 = 1;

const TIMER_HERTZ: f64 = 1_193_182.0;

/// The speaker gives little below this, and is shrill above that.
const LOWEST_HERTZ: f64 = 70.0;
const HIGHEST_HERTZ: f64 = 2400.0;

/// Hiss above this would hide the pitch of a voice or a thud.
const CUTOFF_HERTZ: f64 = 500.0;

/// What is weaker than this share of the strongest tic is silence: the speaker cannot fade.
const GATE: f64 = 0.25;

/// That of an AdLib effect, which is about that of a loud recording.
const ADLIB_STRENGTH: u16 = 40;

/// The speaker plays no more of an effect.
const MOST_TICS: usize = 127;

/// The effect's strength, and then its divisors.
pub fn of_effect(effect: &EffectData) -> Vec<u16> {
    match effect.samples {
        [] if !effect.commands.is_empty() => of_commands(effect.commands),
        samples => of(effect.rate_hz(), samples),
    }
}

/// The pitch of channel 0 at each tic, while its key is down.
fn of_commands(commands: &[Command]) -> Vec<u16> {
    let (mut player, mut registers) = (Player::new(), [0; 256]);
    player.play_effect(commands, 256);
    let mut tones = vec![ADLIB_STRENGTH];
    while !player.is_idle() && tones.len() <= MOST_TICS {
        let write = &mut |register, value| registers[usize::from(register)] = value;
        player.advance((TICKS_PER_SECOND / TICS_PER_SECOND) as u16, write);
        let (low, key) = (registers[0xa0], registers[0xb0]);
        let steps = u32::from(u16::from_le_bytes([low, key & 3])) << (key >> 2 & 7);
        tones.push(if key & 0x20 == 0 {
            REST
        } else {
            divisor(f64::from(steps) * 49_716.0 / 1_048_576.0)
        });
    }
    tones
}

fn divisor(hertz: f64) -> u16 {
    (TIMER_HERTZ / hertz.clamp(LOWEST_HERTZ, HIGHEST_HERTZ)) as u16
}

fn of(rate: u32, samples: &[u8]) -> Vec<u16> {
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
        tones.push(if strength < GATE * strongest { REST } else { divisor(pitch(around, rate)) });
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
    fn an_adlib_effect_keeps_its_pitch_while_its_key_is_down() {
        // 440 Hz for two tics, and nothing for one.
        let commands = [0xa0_u8, 0x44, 0xb0, 0x32, 0, 160, 0xb0, 0x12, 0, 79];
        assert_eq!(of_commands(bytemuck::cast_slice(&commands))[1..], [2711, 2711, REST]);
    }

    #[test]
    fn silence_has_no_tones() {
        assert_eq!(of(11_025, &[]), [1]);
        assert_eq!(of(1, &[128; 500]), [1]);
    }
}
