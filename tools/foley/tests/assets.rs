//! The committed sounds, against the tool and against what the game needs of them.

use std::path::{Path, PathBuf};
use std::process::Command;

const RATE: usize = 11_025;

fn committed() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets/sounds")
}

fn names(folder: &Path) -> Vec<String> {
    let entries = folder.read_dir().unwrap().flatten();
    let mut names: Vec<_> = entries.map(|entry| entry.file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

fn read(folder: &Path, name: &str) -> Vec<i32> {
    let reader = hound::WavReader::open(folder.join(name)).expect(name);
    let spec = reader.spec();
    assert_eq!((spec.channels, spec.bits_per_sample, spec.sample_rate), (1, 8, RATE as u32));
    reader.into_samples().collect::<Result<_, _>>().expect(name)
}

/// The pitch of a man's voice at some time: the least shift at which it is much like itself.
fn pitch(name: &str, milliseconds: usize) -> usize {
    let samples = &read(&committed(), name)[milliseconds * RATE / 1000..];
    let likeness =
        |&shift: &usize| (0..300).map(|at| samples[at] * samples[at + shift]).sum::<i32>();
    let mut shifts = RATE / 330..RATE / 85;
    let best = shifts.clone().map(|shift| likeness(&shift)).max().unwrap();
    RATE / shifts.find(|shift| likeness(shift) * 10 > best * 8).unwrap()
}

#[test]
fn the_tool_makes_the_committed_sounds() {
    let game = Path::new(env!("CARGO_TARGET_TMPDIR")).join("foley");
    drop(std::fs::remove_dir_all(&game));
    let mut foley = Command::new(env!("CARGO_BIN_EXE_mode13-foley"));
    assert!(foley.arg("--into").arg(&game).output().unwrap().status.success());
    let made = game.join("sounds");
    assert_eq!(names(&made), names(&committed()));
    for name in names(&made) {
        // Another platform's maths library may round a sample the other way.
        let (new, old) = (read(&made, &name), read(&committed(), &name));
        assert!(new.len().abs_diff(old.len()) < 100, "{name}");
        assert!(new.iter().zip(&old).all(|(new, old)| new.abs_diff(*old) <= 2), "{name}");
    }
}

#[test]
fn every_sound_is_audible_centred_and_free_of_clicks_at_its_ends() {
    for name in names(&committed()) {
        let samples = read(&committed(), &name);
        assert!(samples.iter().any(|sample| sample.abs() > 32), "{name}");
        assert!(samples.iter().sum::<i32>().abs() < samples.len() as i32, "{name}");
        assert_eq!((samples.first(), samples.last()), (Some(&0), Some(&0)), "{name}");
    }
}

#[test]
fn all_the_sounds_fit_in_450_kilobytes() {
    let size = |name: &String| committed().join(name).metadata().unwrap().len();
    assert!(names(&committed()).iter().map(size).sum::<u64>() < 450_000);
}

#[test]
fn a_loud_floor_is_louder_than_stone_and_a_quiet_one_is_quieter() {
    let energy = |name| read(&committed(), name).iter().map(|sample| sample * sample).sum::<i32>();
    assert!(energy("step_loud.wav") > 4 * energy("step.wav"));
    assert!(3 * energy("step_quiet.wav") < 2 * energy("step.wav"));
}

#[test]
fn a_question_rises_and_a_shout_is_high() {
    for man in ["watchman", "marksman"] {
        let (question, shout) = (format!("{man}_suspicious.wav"), format!("{man}_alert.wav"));
        assert!(pitch(&question, 230) * 5 > pitch(&question, 90) * 6, "{man}");
        assert!(pitch(&shout, 120) * 2 > pitch(&question, 90) * 3, "{man}");
    }
}

#[test]
fn an_unknown_name_is_refused_with_the_choices() {
    let output = Command::new(env!("CARGO_BIN_EXE_mode13-foley")).arg("banjo").output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("`banjo`; the choices are step, "));
}
