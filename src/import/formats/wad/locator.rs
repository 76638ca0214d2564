//! Finds the things and lines of a built map in its file.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use super::map::{DoomMap, ThingType, error_in};
use super::specials::Specials;
use crate::import::error::Error;
use crate::math::Point;

/// A thing or a line, as its file has it.
#[derive(Clone, Copy)]
pub(crate) struct Part {
    /// From 0, as editors count.
    pub number: usize,
    /// Where its block begins, in a text.
    offset: Option<usize>,
}

pub(crate) struct Locator {
    file: String,
    map: String,
    text: Option<Arc<str>>,
    things: HashMap<[i32; 2], Part>,
    /// In the order of the sector map's, which has only the valid ones.
    lines: Vec<Part>,
    /// The specials of lines that are not run.
    pub unknown_specials: BTreeSet<i32>,
}

fn key(point: Point) -> [i32; 2] {
    [point.x.to_bits(), point.y.to_bits()]
}

impl Locator {
    /// `file` and `name` are what errors call the map, unless it is a text.
    pub(super) fn new(file: String, name: &str, map: &DoomMap) -> Self {
        let script = map.script.as_ref();
        let placed = map.things.iter().enumerate().filter(|(_, thing)| {
            thing.what == ThingType::Start || thing.what != ThingType::Unused && thing.skills != 0
        });
        let things = placed.map(|(number, thing)| {
            (key(thing.pose.position), Part { number, offset: script.map(|it| it.things[number]) })
        });
        let line = |number| Part { number, offset: script.map(|it| it.lines[number]) };
        let specials = map.lines.iter().map(|line| line.special);
        let unknown = specials.filter(|&it| Specials::standard().line(map.dialect, it).is_none());
        Self {
            unknown_specials: unknown.map(|special| special.number).collect(),
            file: script.map_or(file, |script| script.file.clone()),
            map: name.into(),
            text: script.map(|script| script.text.clone()),
            things: things.collect(),
            lines: map.valid_lines().map(|sound| line(sound.number)).collect(),
        }
    }

    pub fn thing_at(&self, point: Point) -> Option<Part> {
        self.things.get(&key(point)).copied()
    }

    pub fn line(&self, index: usize) -> Option<Part> {
        self.lines.get(index).copied()
    }

    /// An error at a part, or in the whole map. If it is no text, `place` follows the map's name.
    pub fn error(&self, part: Option<Part>, place: &str, cause: &str) -> Error {
        match (&self.text, part.and_then(|part| part.offset)) {
            (Some(text), Some(offset)) => error_in(&self.file, text, offset, cause),
            (Some(_), None) => Error::named(&self.file, cause),
            (None, _) => Error::named(&self.file, format!("map {}{place}: {cause}", self.map)),
        }
    }
}
