//! Plays an effect on the PC speaker.

use mode13::shell::Settings;

use crate::pc::Speaker;

/// The speaker has only one loudness, so the volume says how faint an effect may be and still be played:
/// each step down from the top adds so many 256ths of gain.
const GAIN_PER_STEP: u16 = 24;

/// `tones` is the level's [`crate::names::TONES`].
pub fn play(tones: &[u16], effect: u16, gain: u16, speaker: &mut Speaker, volume: u8) {
    let faintest = GAIN_PER_STEP * u16::from(Settings::MOST - volume);
    let tones = tones.split(|&tone| tone == 0).nth(effect.into());
    if let Some([strength, divisors @ ..]) = tones.filter(|_| volume > 0 && gain > faintest) {
        speaker.play(divisors, u32::from(*strength) * u32::from(gain));
    }
}
