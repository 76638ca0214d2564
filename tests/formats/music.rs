//! `mode13 music`.

use std::fs;
use std::path::Path;

use tempfile::TempDir;

use crate::commands::run;

const RATE: usize = 22_050;

/// Two seconds of one note, which then takes about a second to die away.
fn song(note: &str) -> String {
    format!(
        "tempo 120 beat 1 bar 4\ninstrument flute\ncarrier release 1000\n\
         section only\nflute {note}:4 |\nplay only\n"
    )
}

/// A game whose songs are each of one note. Its second map has none.
fn game() -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, text) in [
        ("game.toml", String::new()),
        ("levels/1.lvl", "[level]\nmusic = tune\n[map]\n#####\n#>.*!\n#####\n".into()),
        ("levels/2.lvl", "#####\n#>.*!\n#####\n".into()),
        ("music/tune.song", song("a4")),
        ("music/title.song", song("a3")),
        ("music/ending.song", song("a5")),
    ] {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

/// The samples that the command writes.
fn heard(folder: &Path, arguments: &str) -> Vec<i16> {
    let (status, _, messages) = run(folder, &format!("music {arguments} -o out.wav"));
    assert_eq!(status, 0, "{messages}");
    let reader = hound::WavReader::open(folder.join("out.wav")).unwrap();
    assert_eq!((reader.spec().channels, reader.spec().sample_rate), (1, RATE as u32));
    reader.into_samples().map(Result::unwrap).collect()
}

/// The pitch of a sine wave, from its first second.
pub fn hertz(samples: &[i16]) -> usize {
    samples[..RATE].windows(2).filter(|pair| pair[0] < 0 && pair[1] >= 0).count()
}

fn peak(samples: &[i16]) -> u16 {
    samples.iter().map(|sample| sample.unsigned_abs()).max().unwrap()
}

#[test]
fn a_maps_song_the_title_the_ending_or_a_lone_file_is_written() {
    let folder = game();
    for (arguments, expected) in
        [(".", 440), (". --song title", 220), (". --song Ending", 880), ("music/tune.song", 440)]
    {
        let found = hertz(&heard(folder.path(), arguments));
        assert!(found.abs_diff(expected) <= 2, "{arguments}: {found} Hz");
    }
    assert!(heard(folder.path(), "music/tune.song") == heard(folder.path(), ". --map 1"));
}

#[test]
fn a_song_is_played_once_and_its_last_note_dies_away() {
    let samples = heard(game().path(), ".");
    let (note, tail) = samples.split_at(2 * RATE);
    assert!((RATE / 2..3 * RATE).contains(&tail.len()), "{}", tail.len());
    let peaks = Vec::from_iter(tail.chunks_exact(RATE / 5).map(peak));
    assert!(peaks.is_sorted_by(|one, next| one > next), "{peaks:?}");
    assert!(peaks[1] > peak(note) / 10 && peak(&tail[tail.len() - 100..]) < 16, "{peaks:?}");
}

#[test]
fn what_has_no_music_or_is_faulty_gets_a_message_and_no_file() {
    let folder = game();
    fs::write(folder.path().join("bad.song"), "tempo fast\n").unwrap();
    for (arguments, cause) in [
        (". --map 2", "map 2 has no music"),
        (". --map 3", "there is no map 3"),
        ("bad.song", "bad.song:1"),
        ("absent.song", "absent.song: there is no such file"),
        ("music/tune.song --song title", "takes no --map or --song"),
    ] {
        let (status, _, messages) = run(folder.path(), &format!("music {arguments} -o out.wav"));
        assert!(status == 1 && messages.contains(cause), "{arguments}: {messages}");
        assert!(!folder.path().join("out.wav").exists());
    }
}

#[test]
fn a_games_own_effect_is_not_overwritten() {
    let folder = game();
    heard(folder.path(), ".");
    fs::create_dir(folder.path().join("sounds")).unwrap();
    fs::rename(folder.path().join("out.wav"), folder.path().join("sounds/bell.wav")).unwrap();
    for source in [".", "music/title.song"] {
        let (status, _, messages) =
            run(folder.path(), &format!("music {source} -o sounds/bell.wav"));
        assert!(status == 1 && messages.contains("will not be overwritten"), "{messages}");
    }
}
