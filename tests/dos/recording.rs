//! DOSBox's own capture of its sound, and what can be measured in that. The capture keeps emulated time,
//! so the host's load cannot change it.

use std::f64::consts::TAU;
use std::fs;

use mode13::SAMPLE_RATE;

use crate::desktop::{Desktop, Process, patiently};
use crate::disk::{Disk, finish};

pub const SECOND: usize = SAMPLE_RATE as usize;

/// Mono, at the mixer's rate.
pub struct Recording(pub Vec<f64>);

impl Recording {
    /// The sound of some commands, and of the second after them. What they print is in `OUT.TXT`.
    pub fn of(disk: &Disk, commands: &[&str]) -> Self {
        disk.assemble("state");
        let commands = commands.iter().map(|command| format!("{command} >> OUT.TXT"));
        let script =
            ["pause".into()].into_iter().chain(commands).chain(["STATE".into(), "exit".into()]);
        let desktop = Desktop::bare();
        let mut dosbox = disk.dosbox(&Vec::from_iter(script));
        dosbox.env("DISPLAY", &desktop.display).env("SDL_VIDEODRIVER", "x11");
        let mut dosbox = Process::start(&mut dosbox);
        let file = patiently(|| {
            let window = desktop.attempt("search --onlyvisible --name DOSBox")?;
            desktop.attempt(&format!("windowfocus --sync {window} key ctrl+F6 sleep 2"))?;
            let first = fs::read_dir(disk.path("capture")).ok().and_then(|mut it| it.next());
            Ok(first.ok_or("DOSBox is not capturing")?.unwrap().path())
        });
        patiently(|| match disk.path("OUT.TXT").exists() {
            true => Ok(()),
            false => desktop.attempt("key Return sleep 0.5").and(Err("it has not begun".into())),
        })
        .unwrap();
        finish(&mut dosbox);
        let wav = fs::read(file.unwrap()).unwrap();
        fs::remove_dir_all(disk.path("capture")).unwrap();
        // It is 16-bit stereo at twice the mixer's rate, after a header of 44 bytes.
        let mean = |frames: &[u8; 8]| {
            frames.as_chunks().0.iter().map(|&it| f64::from(i16::from_le_bytes(it))).sum::<f64>()
                / 4.0
        };
        Self(wav[44..].as_chunks().0.iter().map(mean).collect())
    }

    /// From its first sound on.
    pub fn trimmed(&self) -> Self {
        let first = self.0.iter().position(|sample| sample.abs() > 40.0).expect("it is silent");
        Self(self.0[first..].into())
    }

    /// The height of a frequency's wave in so many samples from `start`.
    pub fn amplitude(&self, hertz: f64, start: usize, length: usize) -> f64 {
        let (mut real, mut imaginary) = (0.0, 0.0);
        for (index, sample) in self.0[start..][..length].iter().enumerate() {
            let hann = 1.0 - (TAU * index as f64 / length as f64).cos();
            let (sine, cosine) = (TAU * hertz * index as f64 / SECOND as f64).sin_cos();
            real += sample * hann * cosine;
            imaginary += sample * hann * sine;
        }
        2.0 * f64::hypot(real, imaginary) / length as f64
    }

    /// The amplitude of each MIDI key from 24 to 107, in the tenth of a second from `start`.
    pub fn spectrum(&self, start: usize) -> Vec<f64> {
        let hertz = |key: i32| 440.0 * (f64::from(key - 69) / 12.0).exp2();
        (24..108).map(|key| self.amplitude(hertz(key), start, SECOND / 10)).collect()
    }

    /// Each note that follows a silence, in so many `seconds`: its time in milliseconds, and its key.
    pub fn notes(&self, seconds: usize) -> Vec<(usize, usize)> {
        let loud = Vec::from_iter((0..seconds * SECOND).filter(|&at| self.0[at].abs() > 400.0));
        let later = loud.array_windows().filter(|[last, next]| next - last > SECOND / 50);
        let note = |start: usize| {
            let keys = self.spectrum(start).into_iter().zip(24..);
            (1000 * start / SECOND, keys.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap().1)
        };
        [loud[0]].into_iter().chain(later.map(|pair| pair[1])).map(note).collect()
    }

    /// Whether nothing moves in its last half second.
    pub fn ends_in_silence(&self) -> bool {
        let end = &self.0[self.0.len() - SECOND / 2..];
        end.iter().all(|sample| (sample - end[0]).abs() <= 2.0)
    }
}
