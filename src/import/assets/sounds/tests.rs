//! WAV files and songs, from their bytes to what the mixer makes of them.

use std::io::Cursor;

use bytemuck::cast_slice;
use hound::{SampleFormat, WavSpec, WavWriter};

use super::*;
use crate::pack::sound::Sounds;
use crate::sound::{EmulatedCard, Mixer};

const SECOND: usize = SAMPLE_RATE as usize;

const SONG: &str = "\
tempo 60 beat 2 bar 4  # a step is half a second
instrument bell
  volume 100 pan -100
  carrier attack 0 decay 500 sustain 0
instrument drum
  noise 100 volume 0
section verse
  bell a4:2 r:1 p f#3 | ~:2 bb2 |
  drum c2:4
section coda like verse
  drum
play verse+2 coda
";

fn score_of(text: &str) -> Result<Score, String> {
    Score::read("x.song", text).map_err(|error| error.to_string())
}

fn bank_of(text: &str) -> Result<SoundBank, String> {
    let mut bank = SoundBank::default();
    bank.add_song(&score_of(text)?.to_commands()?);
    Ok(bank)
}

/// The first so many frames of a song, in mono.
fn heard(text: &str, count: usize) -> Vec<i16> {
    let (section, mut frames) = (aligned(&bank_of(text).unwrap()), vec![[0; 2]; count]);
    Mixer::new(Some(0)).mix(
        &Sounds::new(cast_slice(&section)).unwrap(),
        Some(&mut EmulatedCard::new()),
        &mut frames,
    );
    frames.iter().map(|frame| frame[0]).collect()
}

/// A second of one note, on an instrument that has these settings.
fn note(settings: &str, name: &str) -> Vec<i16> {
    heard(&format!("instrument i\n{settings}\nsection s\ni ff {name}:16\nplay s"), SECOND)
}

fn peak(samples: &[i16]) -> u16 {
    samples.iter().map(|sample| sample.unsigned_abs()).max().unwrap()
}

fn cycles(samples: &[i16]) -> usize {
    samples.array_windows().filter(|&&[before, after]| before < 0 && after >= 0).count()
}

fn aligned(bank: &SoundBank) -> Vec<u32> {
    bank.to_bytes().as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()
}

fn wav(channels: u16, bits_per_sample: u16, samples: &[i32]) -> Vec<u8> {
    let sample_format = SampleFormat::Int;
    let spec = WavSpec { channels, sample_rate: 11_025, bits_per_sample, sample_format };
    let mut bytes = Cursor::new(Vec::new());
    let mut writer = WavWriter::new(&mut bytes, spec).unwrap();
    samples.iter().for_each(|&sample| writer.write_sample(sample).unwrap());
    writer.finalize().unwrap();
    bytes.into_inner()
}

#[test]
fn every_depth_of_wav_gives_the_same_samples() {
    for file in [
        wav(1, 8, &[-128, 0, 64, 127]),
        wav(2, 8, &[-128, -128, 9, -9, 28, 100, 127, 127]),
        wav(1, 16, &[-32_768, -100, 16_384, 32_767]),
        wav(2, 24, &[-1 << 23, -1 << 23, 5, 5, 1 << 22, 1 << 22, 8_388_607, 8_388_607]),
    ] {
        assert_eq!(wav::decode(&file), Ok((11_025, vec![0, 128, 192, 255])));
    }
}

#[test]
fn a_broken_wav_is_refused_by_name_and_adds_nothing() {
    let mut bank = SoundBank::default();
    for file in [wav(1, 8, &[1; 8]), wav(2, 16, &[1; 8])] {
        assert!((0..file.len()).all(|length| bank.add_wav("x.wav", &file[..length]).is_err()));
        let error = bank.add_wav("x.wav", &file[..file.len() - 2]).unwrap_err();
        assert_eq!(error.to_string(), "x.wav: the WAV file is cut short");
    }
    assert_eq!(bank.to_bytes(), SoundBank::default().to_bytes());
}

#[test]
fn sections_repeat_inherit_and_change_key_but_drums_keep_theirs() {
    let score = score_of(SONG).unwrap();
    let notes = |track: usize| -> Vec<_> {
        score.tracks[track].1.iter().map(|note| (note.key, note.steps)).collect()
    };
    assert_eq!(notes(0), [(71, 2), (0, 1), (56, 3), (48, 2), (69, 2), (0, 1), (54, 3), (46, 2)]);
    assert_eq!(notes(1), [(36, 4), (36, 4), (0, 8)]);
    assert_eq!(ticks_of(&score.to_commands().unwrap()), 8 * 5600);
}

#[test]
fn notes_are_at_concert_pitch_whatever_the_ratios() {
    for (name, hertz) in [("a1", 55), ("c4", 262), ("a4", 440), ("e6", 1319), ("b8", 7902)] {
        for (settings, times) in [("", 1), ("modulator ratio 3.5", 1), ("carrier ratio 0.25", 4)] {
            let counted = times * cycles(&note(settings, name));
            // The chip's pitches are up to a fifth of a per cent apart.
            assert!(counted.abs_diff(hertz) <= times + hertz / 1000, "{name} is at {counted} Hz");
        }
    }
}

#[test]
fn volume_100_is_a_quarter_of_full_scale() {
    for (volume, expected) in [(100, 8192), (50, 4096), (10, 819)] {
        let heard = peak(&note(&format!("volume {volume}"), "a4")[SECOND / 2..]);
        assert!(heard.abs_diff(expected) <= expected / 20, "{volume} peaks at {heard}");
    }
}

#[test]
fn a_decay_leaves_a_hundredth_after_about_its_time() {
    for milliseconds in [100, 170, 300, 500] {
        let samples = note(&format!("volume 100\ncarrier decay {milliseconds} sustain 0"), "a5");
        let taken = 1000 * samples.iter().rposition(|&sample| sample > 82).unwrap() / SECOND;
        // The chip's rates are a factor of two apart.
        assert!((milliseconds * 2 / 3..milliseconds * 3 / 2).contains(&taken), "{taken} ms");
    }
}

#[test]
fn a_sweep_begins_high_and_ends_on_its_note() {
    let samples = note("sweep 100\nmodulator attack 0 decay 800 sustain 0", "a5");
    assert!((1700..1800).contains(&(100 * cycles(&samples[..SECOND / 100 + 1]))));
    assert!((2 * cycles(&samples[SECOND / 2..])).abs_diff(880) <= 2);
}

#[test]
fn noise_has_no_pitch() {
    // White noise rises through zero at about every fourth sample.
    for name in ["c2", "c6"] {
        assert!((4000..7000).contains(&cycles(&note("noise 100", name))), "{name}");
    }
}

#[test]
fn letter_case_and_spacing_do_not_matter() {
    let expected = bank_of(SONG).unwrap().to_bytes();
    for text in [
        SONG.to_uppercase(),
        SONG.replace('\n', " \t\r\n\r\n"),
        SONG.replace(' ', "\u{a0}"),
        format!("\u{feff}{}", SONG.trim_end()),
    ] {
        assert_eq!(bank_of(&text).map(|bank| bank.to_bytes()).as_ref(), Ok(&expected));
    }
}

#[test]
fn an_error_gives_the_line_the_column_and_the_cause() {
    for (right, wrong, expected) in [
        ("tempo 60", "tempo 5", "1:7: tempo must be a whole number from 30 to 400, not `5`"),
        ("volume 100", "volune 100", "3:3: there is no setting `volune`; did you mean `volume`?"),
        ("sustain 0", "sustain", "4:30: `sustain` needs a value after it"),
        ("instrument drum", "instrument Bell", "5:12: the name `Bell` is taken"),
        ("a4:2", "h4:2", "8:8: `h4:2` is not a note"),
        ("a4:2", "~:2", "8:8: a tie needs a note before it"),
        ("a4:2", "a4:0", "8:11: a length must be a whole number from 1 to 1024, not `0`"),
        ("a4:2", "a4:3", "8:23: the bar that ends here has 5 steps, not 4"),
        ("c2:4", "c2:3", "9:3: `drum` has 3 steps, which do not go evenly into the 8 of `verse`"),
        ("a4:2", "b8:2", "12:6: this takes a note off the keyboard"),
        ("+2 coda", "+2 code", "12:14: there is no section `code`; did you mean `coda`?"),
        ("play verse+2 coda", "", " the song needs a `play` line"),
    ] {
        let message = bank_of(&SONG.replace(right, wrong)).err().unwrap();
        assert!(message.starts_with(&format!("x.song:{expected}")), "{message}");
    }
}

#[test]
fn a_mistyped_song_is_refused_or_else_passes_the_engines_check() {
    let mut random = fastrand::Rng::with_seed(13);
    let keys: Vec<char> = "0123456789 \n:|~#+-.abré".chars().collect();
    for _ in 0..5000 {
        let mut text: Vec<char> = SONG.chars().collect();
        text[random.usize(..SONG.len())] = keys[random.usize(..keys.len())];
        let Ok(bank) = bank_of(&String::from_iter(text)) else { continue };
        assert!(Sounds::new(cast_slice(&aligned(&bank))).is_ok());
    }
}

#[test]
fn the_built_in_songs_last_40_to_90_seconds_and_leave_room_for_effects() {
    for name in
        ["title", "gatehouse", "cellars", "garden", "foundry", "chapel", "roofs", "tower", "ending"]
    {
        let path = format!("{}/assets/music/{name}.song", env!("CARGO_MANIFEST_DIR"));
        let text = std::fs::read_to_string(path).unwrap();
        let seconds = ticks_of(&score_of(&text).expect(name).to_commands().unwrap()) / 5600;
        assert!((40..90).contains(&seconds), "{name}");
        let peak = peak(&heard(&text, seconds as usize * SECOND));
        assert!((4000..16_384).contains(&peak), "{name} peaks at {peak}");
    }
}
