//! Reads a `.song` file: the metre, the instruments, the sections and the order of play.
//!
//! ```text
//! tempo 90 beat 2 bar 8
//! instrument bell
//!   depth 2
//!   carrier decay 900 sustain 0
//! section verse
//!   bell d5:2 f5 a5:4 |
//! play verse verse+5
//! ```

use std::rc::Rc;

use fixed::types::I32F32;

use super::instrument::Instrument;
use super::melody::{MAX_STEPS, Melody, rest, shifted};
use super::words::{SongFault, Word, lines, pairs};
use super::{MAX_INSTRUMENTS, Note, Score};

const METRE: [&str; 3] = ["tempo", "beat", "bar"];
const HEADINGS: [&str; 3] = ["instrument", "section", "play"];
const MAX_SECTIONS: usize = 250;

struct Section<'a> {
    name: Word<'a>,
    /// For each instrument, what this section's own lines give it.
    own: [Option<Rc<Melody<'a>>>; MAX_INSTRUMENTS],
    /// What it has from the section that it is like.
    inherited: [Option<Rc<Melody<'a>>>; MAX_INSTRUMENTS],
}

/// What the lines under the last heading describe.
enum SongBlock {
    Nothing,
    Instrument(usize),
    Section(usize),
}

struct SongParser<'a> {
    beats_per_minute: u32,
    beat_steps: u32,
    bar_steps: u32,
    instruments: Vec<(Word<'a>, Instrument)>,
    sections: Vec<Section<'a>>,
    order: Vec<Word<'a>>,
    block: SongBlock,
}

pub(super) fn parse(text: &str) -> Result<Score, SongFault> {
    let mut reader = SongParser {
        beats_per_minute: 120,
        beat_steps: 4,
        bar_steps: 16,
        instruments: Vec::new(),
        sections: Vec::new(),
        order: Vec::new(),
        block: SongBlock::Nothing,
    };
    let mut words = Vec::new();
    for line in lines(text) {
        words.clear();
        words.extend(line);
        reader.read(&words)?;
    }
    reader.arrange()
}

impl<'a> SongParser<'a> {
    fn read(&mut self, line: &[Word<'a>]) -> Result<(), SongFault> {
        let Some((&first, rest)) = line.split_first() else { return Ok(()) };
        match self.block {
            _ if first.is("instrument") => self.begin_instrument(first, rest),
            _ if first.is("section") => self.begin_section(first, rest),
            _ if first.is("play") => {
                self.order.extend(rest);
                self.block = SongBlock::Nothing;
                Ok(())
            }
            SongBlock::Nothing => pairs(line).try_for_each(|pair| self.set_metre(pair?)),
            SongBlock::Instrument(index) => self.instruments[index].1.read(line),
            SongBlock::Section(index) => {
                let track = find(first, "instrument", self.instruments.iter().map(|it| it.0))?;
                let melody = &mut self.sections[index].own[track];
                let melody = Rc::make_mut(melody.get_or_insert_with(|| Melody::new(first).into()));
                rest.iter().try_for_each(|&word| melody.read(word, self.bar_steps))
            }
        }
    }

    fn set_metre(&mut self, (name, value): (Word, Word)) -> Result<(), SongFault> {
        let (setting, range) = match name.text.to_ascii_lowercase().as_str() {
            "tempo" => (&mut self.beats_per_minute, 30..=400),
            "beat" => (&mut self.beat_steps, 1..=48),
            "bar" => (&mut self.bar_steps, 1..=1024),
            _ => return Err(name.unknown("keyword", METRE.into_iter().chain(HEADINGS))),
        };
        *setting = value.whole(name.text, range)? as u32;
        Ok(())
    }

    fn begin_instrument(&mut self, heading: Word, rest: &[Word<'a>]) -> Result<(), SongFault> {
        let &[name] = rest else { return Err(heading.fault("write `instrument NAME`")) };
        check_new(name, self.instruments.iter().map(|it| it.0))?;
        if self.instruments.len() == MAX_INSTRUMENTS {
            return Err(
                name.fault(format!("a song may have at most {MAX_INSTRUMENTS} instruments"))
            );
        }
        self.block = SongBlock::Instrument(self.instruments.len());
        self.instruments.push((name, Instrument::PLAIN));
        Ok(())
    }

    fn begin_section(&mut self, heading: Word, rest: &[Word<'a>]) -> Result<(), SongFault> {
        let names = self.sections.iter().map(|section| section.name);
        let (name, inherited) = match *rest {
            [name] => (name, Default::default()),
            [name, like, model] if like.is("like") => {
                let model = &self.sections[find(model, "section", names.clone())?];
                (name, std::array::from_fn(|track| model.melody(track).cloned()))
            }
            _ => return Err(heading.fault("write `section NAME` or `section NAME like OTHER`")),
        };
        check_new(name, names)?;
        if self.sections.len() == MAX_SECTIONS {
            return Err(name.fault(format!("a song may have at most {MAX_SECTIONS} sections")));
        }
        self.block = SongBlock::Section(self.sections.len());
        self.sections.push(Section { name, own: Default::default(), inherited });
        Ok(())
    }

    fn arrange(&self) -> Result<Score, SongFault> {
        if self.order.is_empty() {
            return Err(SongFault::of_whole(
                "the song needs a `play` line that names its sections",
            ));
        }
        let mut tracks: Vec<_> = self.instruments.iter().map(|it| (it.1, Vec::new())).collect();
        let mut total_steps = 0;
        for &entry in &self.order {
            let (section, semitones) = self.entry(entry)?;
            let steps = section.steps()?;
            total_steps += steps;
            if total_steps > MAX_STEPS {
                return Err(entry.fault(format!("a song may have at most {MAX_STEPS} steps")));
            }
            for (track, (_, notes)) in tracks.iter_mut().enumerate() {
                let start = notes.len();
                match section.melody(track).filter(|melody| melody.steps > 0) {
                    Some(melody) => notes.extend(melody.notes.repeat((steps / melody.steps) as _)),
                    None => notes.push(rest(steps as u16)),
                }
                if !self.instruments[track].1.is_drum() {
                    transpose(&mut notes[start..], semitones)
                        .ok_or_else(|| entry.fault("this takes a note off the keyboard"))?;
                }
            }
        }
        let steps_per_minute = self.beats_per_minute * self.beat_steps;
        Ok(Score { step_seconds: I32F32::from(60) / i64::from(steps_per_minute), tracks })
    }

    /// The section that `verse` or `verse+5` names, and the semitones by which it is raised.
    fn entry(&self, entry: Word<'a>) -> Result<(&Section<'a>, i8), SongFault> {
        let (name, shift) = entry.split_at(entry.text.find(['+', '-']).unwrap_or(entry.text.len()));
        let index = find(name, "section", self.sections.iter().map(|section| section.name))?;
        let semitones = match shift.text {
            "" => 0,
            _ => shift.whole("a change of key", -48..=48)?,
        };
        Ok((&self.sections[index], semitones as i8))
    }
}

impl<'a> Section<'a> {
    fn melody(&self, track: usize) -> Option<&Rc<Melody<'a>>> {
        self.own[track].as_ref().or(self.inherited[track].as_ref())
    }

    /// The length of its longest melody, which each of the others must fill by repeating.
    fn steps(&self) -> Result<u32, SongFault> {
        let melodies = (0..MAX_INSTRUMENTS).filter_map(|track| self.melody(track).map(Rc::as_ref));
        let mut melodies = melodies.filter(|melody| melody.steps > 0);
        let longest = melodies.clone().map(|melody| melody.steps).max();
        let longest = longest.ok_or_else(|| self.name.fault("this section has no notes"))?;
        match melodies.find(|melody| !longest.is_multiple_of(melody.steps)) {
            None => Ok(longest),
            Some(Melody { start, steps, .. }) => Err(start.fault(format!(
                "`{}` has {steps} steps, which do not go evenly into the {longest} of `{}`",
                start.text, self.name.text
            ))),
        }
    }
}

fn transpose(notes: &mut [Note], semitones: i8) -> Option<()> {
    let mut sounded = notes.iter_mut().filter(|note| note.loudness > 0);
    sounded.try_for_each(|note| shifted(note.key, semitones).map(|key| note.key = key))
}

fn find<'a>(
    name: Word<'a>,
    kind: &str,
    known: impl Iterator<Item = Word<'a>> + Clone,
) -> Result<usize, SongFault> {
    let found = known.clone().position(|other| other.is(name.text));
    found.ok_or_else(|| name.unknown(kind, known.map(|other| other.text)))
}

fn check_new<'a>(name: Word, mut known: impl Iterator<Item = Word<'a>>) -> Result<(), SongFault> {
    if name.text.contains(['+', '-']) {
        Err(name.fault("a name cannot hold `+` or `-`, which change key; use `_`"))
    } else if known.any(|other| other.is(name.text)) || HEADINGS.iter().any(|it| name.is(it)) {
        Err(name.fault(format!("the name `{}` is taken", name.text)))
    } else {
        Ok(())
    }
}
