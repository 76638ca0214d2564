//! Sums voices of unsigned 8-bit samples, four samples at a time.
//!
//! A word's even bytes and its odd ones are each spread over two 16-bit lanes. One multiplication then
//! scales two samples, and one addition sums them.

/// With a fourth, and a busy song, sound would take over a tenth of a slow 386's frames.
pub const VOICES: usize = 3;

/// Gains are in 64ths. As in the window, the loudest effect has half of full scale.
const GAIN_BITS: u32 = 6;
pub const LOUDEST: u32 = 32;

/// Multiplying by this puts a number in both lanes.
const BOTH: u32 = 0x0001_0001;
const LOW_BYTES: u32 = 0xff * BOTH;

/// A lane holds a signed sum of samples, each times its gain. The voices keep that between −4,096 and
/// 20,480, and it has these bits only if it must be clipped.
const OUT_OF_RANGE: u32 = 0xc000 * BOTH;

/// Mixes the first so many of `inputs`. The gains of the rest are zero.
#[inline(never)]
pub fn sum<const COUNT: usize, const WORDS: usize>(
    inputs: &[&[u32; WORDS]; VOICES],
    gains: &[u32; VOICES],
    output: &mut [u32; WORDS],
) {
    // Silence is 128 in each voice and in the sum. Half of a step is added, to round.
    let silence = 128 * gains.iter().sum::<u32>();
    let start =
        ((128 << GAIN_BITS) + (1 << GAIN_BITS) / 2_u32).wrapping_sub(silence).wrapping_mul(BOTH);
    for (index, word) in output.iter_mut().enumerate() {
        // The even lanes are what is left of the whole words' sum without the odd ones, which saves a mask.
        let (mut whole, mut odd) = (start.wrapping_mul(0x101), start);
        // A build for size would not unroll a loop.
        let mut add = |voice: usize| {
            if voice < COUNT {
                let (word, gain) = (inputs[voice][index], gains[voice]);
                whole = whole.wrapping_add(word.wrapping_mul(gain));
                odd = odd.wrapping_add((word >> 8 & LOW_BYTES) * gain);
            }
        };
        add(0);
        add(1);
        add(2);
        let even = whole.wrapping_sub(odd << 8);
        *word = match (even | odd) & OUT_OF_RANGE {
            0 => (even >> GAIN_BITS & LOW_BYTES) | (odd << (8 - GAIN_BITS) & !LOW_BYTES),
            _ => clipped(even) | clipped(odd) << 8,
        };
    }
}

/// Each lane's sample, as near as a byte can hold it.
#[inline(never)]
fn clipped(lanes: u32) -> u32 {
    let sample = |lane: u32| (lane as i16 >> GAIN_BITS).clamp(0, 255) as u32;
    sample(lanes) | sample(lanes >> 16) << 16
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_sample_is_the_rounded_sum_of_its_voices_or_else_is_clipped() {
        let mut random = fastrand::Rng::with_seed(13);
        for _ in 0..20_000 {
            let mut byte = || [0, 255, random.u8(..), random.u8(..)][random.usize(..4)];
            let voices: [[u8; 4]; VOICES] = [[(); 4]; _].map(|samples| samples.map(|()| byte()));
            let gains = [(); _].map(|()| random.u32(..2 * LOUDEST).min(LOUDEST));
            let (inputs, mut output) = (voices.map(|it| [u32::from_le_bytes(it)]), [0]);
            sum::<VOICES, 1>(&inputs.each_ref(), &gains, &mut output);
            for (index, sample) in output[0].to_le_bytes().into_iter().enumerate() {
                let scaled =
                    |it: usize| (f64::from(voices[it][index]) - 128.0) * f64::from(gains[it]);
                let exact = (128.0 + (0..VOICES).map(scaled).sum::<f64>() / 64.0).clamp(0.0, 255.0);
                // A lane that is clipped may borrow a 64th from the next.
                assert!(
                    (f64::from(sample) - exact).abs() <= 0.5 + 1.0 / 64.0,
                    "{voices:?} {gains:?}"
                );
            }
        }
    }
}
