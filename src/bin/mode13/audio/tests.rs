//! The speaker with devices that fail, stall, come late or never come.

use std::sync::Mutex;
use std::time::Instant;

use super::feeder::{Device, Lost};
use super::*;

/// How a mock device behaves.
#[derive(Clone, Copy)]
enum Behaviour {
    Absent,
    /// It takes 100 frames a write.
    Works,
    FailsAfter(usize),
    StallsAfter(usize),
}

/// One attempt to open a device, and what came of it.
struct Attempt {
    time: Instant,
    /// The last tic that the game had played by then.
    tic: i16,
    /// The tic of each frame that it took.
    taken: Vec<i16>,
    writes: usize,
    is_open: bool,
}

#[derive(Default)]
struct Log {
    tic: i16,
    attempts: Vec<Attempt>,
}

struct Mock(Behaviour, Arc<Mutex<Log>>);

impl Device for Mock {
    fn write(&mut self, frames: &[StereoFrame]) -> Result<usize, Lost> {
        let mut log = self.1.lock().unwrap();
        let attempt = log.attempts.last_mut().unwrap();
        attempt.writes += 1;
        let count = match self.0 {
            Behaviour::FailsAfter(count) if attempt.taken.len() >= count => return Err(Lost),
            Behaviour::StallsAfter(count) if attempt.taken.len() >= count => 0,
            _ => frames.len().min(100),
        };
        attempt.taken.extend(frames[..count].iter().map(|frame| frame[0]));
        Ok(count)
    }

    fn drain(&mut self) {}
}

impl Drop for Mock {
    fn drop(&mut self) {
        self.1.lock().unwrap().attempts.last_mut().unwrap().is_open = false;
    }
}

/// Plays numbered tics to devices that behave in turn as `script` says, until `is_done`.
fn play(script: &'static [Behaviour], is_done: impl Fn(&[Attempt]) -> bool) -> Vec<Attempt> {
    let log = Arc::new(Mutex::new(Log::default()));
    let shared = Arc::clone(&log);
    let speaker = Speaker::with(move || {
        let Log { tic, attempts } = &mut *shared.lock().unwrap();
        assert!(attempts.iter().all(|attempt| !attempt.is_open));
        let behaviour = script[attempts.len().min(script.len() - 1)];
        let is_open = !matches!(behaviour, Behaviour::Absent);
        attempts.push(Attempt {
            time: Instant::now(),
            tic: *tic,
            taken: vec![],
            writes: 0,
            is_open,
        });
        is_open.then(|| Mock(behaviour, Arc::clone(&shared)))
    });
    let mut speaker = speaker.unwrap();
    for tic in 1.. {
        assert!(tic < 2000, "it never happened");
        speaker.play(&[[tic; 2]; 315]);
        thread::sleep(Duration::from_millis(14));
        let mut log = log.lock().unwrap();
        log.tic = tic;
        if is_done(&log.attempts) {
            break;
        }
    }
    drop(speaker);
    std::mem::take(&mut log.lock().unwrap().attempts)
}

/// Plays until the last device of `script` has sound, all of which must be newer than it is.
fn recover(script: &'static [Behaviour]) -> Vec<Attempt> {
    let is_heard = |attempt: &Attempt| attempt.taken.len() > 1000;
    let attempts = play(script, |attempts| attempts.get(script.len() - 1).is_some_and(is_heard));
    let last = attempts.last().unwrap();
    assert_eq!(attempts.len(), script.len());
    assert!(last.tic > 0 && last.taken[0] > last.tic, "{} at {}", last.taken[0], last.tic);
    assert!(last.taken.is_sorted());
    attempts
}

#[test]
fn sound_comes_back_after_a_stream_fails() {
    let attempts = recover(&[Behaviour::FailsAfter(1000), Behaviour::Absent, Behaviour::Works]);
    assert!(attempts[0].taken.len() >= 1000);
}

#[test]
fn a_stream_that_takes_nothing_is_given_up_without_spinning() {
    let attempts = recover(&[Behaviour::StallsAfter(1000), Behaviour::Works]);
    assert!(attempts[1].time - attempts[0].time > Duration::from_secs(2));
    assert!(attempts[0].writes < 500);
}

#[test]
fn a_device_that_appears_later_is_used() {
    recover(&[Behaviour::Absent, Behaviour::Absent, Behaviour::Works]);
}

#[test]
fn attempts_that_do_not_help_come_ever_more_seldom() {
    for script in [&[Behaviour::Absent], &[Behaviour::FailsAfter(0)]] {
        let attempts = play(script, |attempts| attempts.len() > 3);
        for (pair, milliseconds) in attempts.windows(2).zip([100, 200, 400]) {
            assert!(pair[1].time - pair[0].time >= Duration::from_millis(milliseconds));
        }
    }
}

#[test]
fn a_driver_that_hangs_holds_up_neither_the_game_nor_its_end() {
    let (release, hang) = mpsc::channel::<()>();
    let speaker = Speaker::with(move || hang.recv().ok().and(None::<Mock>));
    let mut speaker = speaker.unwrap();
    (0..200).for_each(|tic| speaker.play(&[[tic; 2]; 315]));
    drop(speaker);
    assert!(release.send(()).is_ok(), "the driver is still waiting");
}
