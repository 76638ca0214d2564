//! The AdLib card and the Sound Blaster, by what DOSBox makes of them.

use std::f64::consts::TAU;
use std::fs;

use mode13::import::Source;
use mode13::shell::Settings;
use tempfile::TempDir;

use crate::common::engine;
use crate::disk::{Card, Disk, root};
use crate::recording::{Recording, SECOND};

/// Five seconds of short notes, off the beat and over five octaves.
const SONG: &str = "tempo 137 beat 4
instrument pip
  volume 100 hold 100
  carrier attack 0 decay 120 sustain 0
section tune
  pip c4:3 e5:2 g3:5 b6:2 f#4:7 a3:3 d6:2 bb4:4 c#5:9 g7:2 e3:7
play tune";
const KEYS: [usize; 11] = [60, 76, 55, 95, 66, 57, 86, 70, 73, 103, 52];

/// The only effects that make a sound, and the pitch of each.
const EFFECTS: [(&str, f64); 3] = [("door_open", 400.0), ("step", 900.0), ("revolver", 2300.0)];

/// A game of one room, whose [`EFFECTS`] are sine waves of half of full scale that last two seconds.
fn game(music: &str) -> (Disk, Source) {
    let folder = TempDir::new().unwrap();
    let write = |name: &str, bytes: &[u8]| {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    };
    write("game.toml", b"name = \"Pips\"\nlevels = [\"room\"]\n");
    write("levels/room.lvl", format!("{music}\n[map]\n###\n#>#\n###\n").as_bytes());
    write("music/pips.song", SONG.as_bytes());
    for file in fs::read_dir(root().join("assets/sounds")).unwrap() {
        let path = file.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        let hertz = EFFECTS.iter().find(|it| it.0 == name).map(|it| it.1);
        let wave =
            |at: u32| 128.0 + 64.0 * (TAU * hertz.unwrap_or(0.0) * f64::from(at) / 16e3).sin();
        let length = if hertz.is_some() { 32_000 } else { 2 };
        write(&format!("sounds/{name}.wav"), &wav((0..length).map(|at| wave(at).round() as u8)));
    }
    (Disk::of(&[folder.path()]), Source::open(&[folder.path()], &Default::default()).unwrap())
}

/// 8-bit mono at 16 kHz.
fn wav(samples: impl ExactSizeIterator<Item = u8>) -> Vec<u8> {
    let [length, whole] = [0, 36].map(|more| (samples.len() as u32 + more).to_le_bytes());
    let format = b"WAVEfmt \x10\0\0\0\x01\0\x01\0\x80\x3e\0\0\x80\x3e\0\0\x01\0\x08\0data";
    [&b"RIFF"[..], &whole, format, &length, &Vec::from_iter(samples)].concat()
}

/// The first map's music, as the window has it at the usual volume.
fn in_the_window(source: &Source) -> Recording {
    let (mut engine, mut frames) = (engine(source.pack(0).unwrap()), vec![[0; 2]; 12 * SECOND]);
    engine.set_volumes(0, Settings::default().music);
    engine.mix(&mut frames);
    Recording(frames.iter().map(|frame| frame[0].into()).collect()).trimmed()
}

#[test]
#[ignore = "needs DOSBox, NASM, rust-src, Xvfb and xdotool"]
fn an_adlib_plays_the_windows_notes_at_the_windows_times_however_slow_the_frames() {
    let (mut disk, source) = game("music = pips");
    (disk.card, disk.cycles) = (Card::AdLib, 1000);
    let recording = Recording::of(&disk, &["MODE13 /BENCH /SOUND"]);
    let [heard, wanted] = [&recording.trimmed(), &in_the_window(&source)].map(|it| it.notes(10));
    // It is played twice.
    assert!(wanted.iter().map(|note| note.1).eq(KEYS.repeat(2)), "{wanted:?}");
    assert!(heard.iter().map(|note| note.1).eq(KEYS.repeat(2)), "{heard:?}");
    // The first waits for a hundred writes that clear the chip, so the rest are timed from the second.
    let times =
        |notes: &[(usize, usize)]| Vec::from_iter(notes[1..].iter().map(|it| it.0 - notes[1].0));
    let most = times(&heard).into_iter().zip(times(&wanted)).map(|(a, b)| a.abs_diff(b)).max();
    let first = heard[1].0.abs_diff(wanted[1].0);
    println!(
        "The first note is {first} ms late, and the rest are within {most:?} of the window's."
    );
    // The timer comes every 3.6 ms, DOSBox mixes whole milliseconds, and the times here are whole ones.
    assert!(first <= 20 && most <= Some(6), "{heard:?}\n{wanted:?}");
    assert!(recording.ends_in_silence());
}

#[test]
#[ignore = "needs DOSBox, NASM, rust-src, Xvfb and xdotool"]
fn the_built_in_game_has_the_windows_music_in_560_kib_with_no_xms() {
    let mut disk = Disk::of(&[]);
    (disk.card, disk.cycles, disk.mib) = (Card::AdLib, 3000, 1);
    let heard = Recording::of(&disk, &["LOADFIX -71", "MEM", "MODE13 /BENCH /SOUND"]).trimmed();
    let said = fs::read_to_string(disk.path("OUT.TXT")).unwrap();
    assert!(said.contains("560 Kb free conventional") && said.contains(" fps"), "{said}");

    let wanted = in_the_window(&Source::built_in().unwrap());
    let dot = |one: &[f64], other: &[f64]| one.iter().zip(other).map(|(a, b)| a * b).sum::<f64>();
    let spectrogram = |recording: &Recording, delay: usize| {
        Vec::from_iter((0..90).flat_map(|tenth| recording.spectrum(delay + tenth * SECOND / 10)))
    };
    // The cosine between nine seconds of each, with the window's from so many samples later.
    let one = spectrogram(&heard, 0);
    let similarity = |delay: usize| {
        let other = spectrogram(&wanted, delay);
        dot(&one, &other) / (dot(&one, &one) * dot(&other, &other)).sqrt()
    };
    // The recordings are lined up by the first note, which waits while the chip is cleared and set up.
    let best = |delay| (0..6).map(|it| similarity(delay + it * SECOND / 200)).fold(0.0, f64::max);
    let [in_time, a_beat_late] = [0, SECOND * 60 / 96].map(best);
    let [one, other] = [&heard, &wanted].map(|it| &it.0[..9 * SECOND]);
    let decibels = 10.0 * (dot(one, one) / dot(other, other)).log10();
    println!(
        "Similarity {in_time:.3}, or {a_beat_late:.3} a beat late, and {decibels:.1} dB louder."
    );
    assert!(in_time > 0.95 && a_beat_late < 0.7 && decibels.abs() < 2.0);
}

#[test]
#[ignore = "needs DOSBox, NASM, rust-src, Xvfb and xdotool"]
fn a_sound_blaster_mixes_three_effects_with_xms_or_without_and_is_given_back() {
    let (mut disk, _) = game("");
    disk.assemble("cards");
    (disk.card, disk.cycles) = (Card::SoundBlaster, 3000);
    for mib in [16, 1] {
        disk.mib = mib;
        let recording = Recording::of(&disk, &["CARDS", "MODE13 /BENCH /SOUND", "CARDS"]);
        let heard = recording.trimmed();
        for (name, hertz) in EFFECTS {
            // The benchmark plays each at half of its loudest, which is half of its own height.
            let amplitude = heard.amplitude(hertz, SECOND / 2, SECOND / 10);
            assert!((3000.0..4500.0).contains(&amplitude), "{name} is at {amplitude}");
        }
        // A block that was late or lost would spread over other pitches.
        let between = (5..30).map(|part| heard.amplitude(650.0, part * SECOND / 20, SECOND / 10));
        assert!(between.fold(0.0, f64::max) < 30.0 && recording.ends_in_silence());

        let said = fs::read_to_string(disk.path("OUT.TXT")).unwrap();
        let [before, _, after] = Vec::from_iter(said.lines())[..] else { panic!("{said}") };
        // DOSBox starts a Sound Blaster Pro with its speaker off.
        assert!(before == after && after.trim().ends_with("0000 0000"), "{said}");
        fs::remove_file(disk.path("OUT.TXT")).unwrap();
    }
}

#[test]
#[ignore = "needs DOSBox, NASM and rust-src"]
fn the_cards_are_given_back_after_a_fault_in_play_and_after_a_failure() {
    let (mut disk, _) = game("music = pips");
    disk.assemble("cards");
    disk.card = Card::SoundBlaster;
    let last_words = || {
        let said = disk.run(&["CARDS", "MODE13 /BENCH /SOUND", "CARDS"]);
        assert!(said[0].trim().ends_with("0000 0000") && said.last() == said.first(), "{said:?}");
        said[1].clone()
    };
    disk.make_play_fault("MODE13.EXE");
    assert!(last_words().starts_with("MODE13 has a bug: fault 6"));
    fs::write(disk.path("1.SND"), [0xff; 8]).unwrap();
    assert!(last_words().contains("1.SND"));
}
