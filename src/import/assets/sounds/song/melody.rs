//! Reads one instrument's notes within a section: `mp d4:4 f#4:2 r | a4:8 ~:4 |`.

use super::Note;
use super::words::{SongFault, Word};

/// The MIDI number of `b8`.
const HIGHEST_KEY: u8 = 119;

/// The marks of loudness, which are about 3 dB apart.
const DYNAMICS: [(&str, u8); 6] =
    [("pp", 45), ("p", 64), ("mp", 90), ("mf", 128), ("f", 180), ("ff", 255)];

/// The loudness until a mark says otherwise.
const FORTE: u8 = DYNAMICS[4].1;

/// The most steps in a song, so that even one note that fills it has a length that fits.
pub(crate) const MAX_STEPS: u32 = u16::MAX as u32;

/// The notes of one instrument in one section.
#[derive(Clone)]
pub(super) struct Melody<'a> {
    /// The instrument's name, on the first of its lines.
    pub start: Word<'a>,
    pub notes: Vec<Note>,
    pub steps: u32,
    /// Where the last bar line stood, in steps.
    bar_start: u32,
    /// A length and a loudness both hold until the next is given.
    length: u16,
    loudness: u8,
}

impl<'a> Melody<'a> {
    pub fn new(start: Word<'a>) -> Self {
        Self { start, notes: Vec::new(), steps: 0, bar_start: 0, length: 1, loudness: FORTE }
    }

    /// Reads a note, a rest, a tie, a mark of loudness or a bar line.
    pub fn read(&mut self, word: Word, bar_steps: u32) -> Result<(), SongFault> {
        if word.is("|") {
            return self.end_bar(word, bar_steps);
        }
        if let Some(&(_, loudness)) = DYNAMICS.iter().find(|(mark, _)| word.is(mark)) {
            self.loudness = loudness;
            return Ok(());
        }
        let (name, length) = word.split_at(word.text.find(':').unwrap_or(word.text.len()));
        if !length.text.is_empty() {
            self.length = length.split_at(1).1.whole("a length", 1..=1024)? as u16;
        }
        self.steps += u32::from(self.length);
        if self.steps > MAX_STEPS {
            return Err(word.fault(format!("a song may have at most {MAX_STEPS} steps")));
        }
        let steps = self.length;
        if name.is("~") {
            let last = self.notes.last_mut();
            last.ok_or_else(|| word.fault("a tie needs a note before it"))?.steps += steps;
        } else if name.is("r") {
            self.notes.push(rest(steps));
        } else {
            let key = key(name.text).ok_or_else(|| not_a_note(word))?;
            self.notes.push(Note { steps, key, loudness: self.loudness });
        }
        Ok(())
    }

    /// A bar line only checks the count, which is where a mistake is easiest to find.
    fn end_bar(&mut self, line: Word, bar_steps: u32) -> Result<(), SongFault> {
        let steps = self.steps - self.bar_start;
        self.bar_start = self.steps;
        if steps.is_multiple_of(bar_steps) {
            return Ok(());
        }
        Err(line.fault(format!("the bar that ends here has {steps} steps, not {bar_steps}")))
    }
}

pub(super) fn rest(steps: u16) -> Note {
    Note { steps, key: 0, loudness: 0 }
}

/// The MIDI number of a name such as `c4`, `f#2` or `bb5`.
fn key(name: &str) -> Option<u8> {
    let (letter, sharpness, octave) = match *name.as_bytes() {
        [letter, octave] => (letter, 0, octave),
        [letter, b'#', octave] => (letter, 1, octave),
        [letter, b'b' | b'B', octave] => (letter, -1, octave),
        _ => return None,
    };
    let semitone = b"c d ef g a b".iter().position(|&key| key == letter.to_ascii_lowercase())?;
    let octave = char::from(octave).to_digit(10)?;
    shifted((octave * 12 + 12) as u8 + semitone as u8, sharpness)
}

/// The key some semitones higher, if there is one.
pub(super) fn shifted(key: u8, semitones: i8) -> Option<u8> {
    key.checked_add_signed(semitones).filter(|&key| key <= HIGHEST_KEY)
}

fn not_a_note(word: Word) -> SongFault {
    let forms = "write one from `c0` to `b8` such as `f#4` or `bb3:2`, or `r` for a rest";
    word.fault(format!("`{}` is not a note; {forms}", word.text))
}
