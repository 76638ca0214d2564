//! The problems of one map, each with its place on the map.

use std::collections::HashMap;

use crate::math::Point;
use crate::pack::records::{Role, Thing};

/// No more than this are listed with one cause, or in all.
const MAX_ALIKE: usize = 20;
const MAX_LISTED: usize = 200;

/// How much a problem matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// It may be meant, and the map can be played to its end.
    Warning,
    /// The source does not open, or the map is broken.
    Error,
}

impl Severity {
    pub(crate) fn error_if(is_error: bool) -> Self {
        if is_error { Self::Error } else { Self::Warning }
    }
}

/// A part of a map.
#[derive(Clone, Copy)]
pub(crate) enum MapPart {
    /// All of it.
    Map,
    /// A column and a row of a grid.
    Cell(u8, u8),
    /// The thing that stands here in a sector map.
    Thing(Point),
    /// The line at an index of the sector map, and a point on it.
    Line(usize, Point),
}

impl MapPart {
    pub(super) fn point(self) -> Option<Point> {
        match self {
            Self::Map => None,
            Self::Cell(column, row) => Some(Point::centre_of(column, row)),
            Self::Thing(point) | Self::Line(_, point) => Some(point),
        }
    }

    /// What follows a map's name where its file has no lines. `number` is the file's own.
    pub(super) fn in_words(self, number: Option<usize>) -> String {
        let number = number.map(|number| format!(" {number}")).unwrap_or_default();
        match self {
            Self::Map => String::new(),
            Self::Cell(column, row) => format!(", cell {column},{row}"),
            Self::Thing(point) => format!(", thing{number} at {}", in_units(point)),
            Self::Line(_, point) => format!(", line{number} at {}", in_units(point)),
        }
    }
}

/// A point of a sector map as its file has it, to the nearest unit.
pub(super) fn in_units(point: Point) -> String {
    let units = |bits: i32| bits.saturating_add(1 << 9) >> 10;
    format!("{},{}", units(point.x.to_bits()), units(point.y.to_bits().saturating_neg()))
}

/// What a message calls a thing.
pub(super) fn noun(thing: &Thing) -> &'static str {
    match thing.role {
        Role::MONSTER => "this monster",
        Role::ITEM => "this item",
        _ => "this thing",
    }
}

#[derive(Default)]
pub(crate) struct Findings {
    is_foreign: bool,
    list: Vec<(Severity, MapPart, String)>,
    counts: HashMap<String, usize>,
    /// Warnings and errors that are not in the list.
    left_out: [usize; 2],
}

impl Findings {
    /// A map `is_foreign` unless it is a level in one of our own formats.
    pub(super) fn new(is_foreign: bool) -> Self {
        Self { is_foreign, ..Self::default() }
    }

    /// How much a flaw matters that does not keep the map from being finished. Other games' maps
    /// were made to other rules, and even their originals have such flaws.
    pub(super) fn flaw(&self) -> Severity {
        Severity::error_if(!self.is_foreign)
    }

    pub fn add(&mut self, severity: Severity, spot: MapPart, cause: impl Into<String>) {
        let cause = cause.into();
        let count = self.counts.entry(cause.clone()).or_default();
        *count += 1;
        // Warnings must not crowd an error out.
        let room = if severity == Severity::Error { MAX_LISTED } else { MAX_LISTED / 2 };
        if *count <= MAX_ALIKE && self.list.len() < room {
            self.list.push((severity, spot, cause));
        } else {
            self.left_out[severity as usize] += 1;
        }
    }

    pub(super) fn into_list(self) -> impl Iterator<Item = (Severity, MapPart, String)> {
        let rest = [Severity::Warning, Severity::Error].into_iter().zip(self.left_out);
        self.list.into_iter().chain(rest.filter(|&(_, count)| count > 0).map(
            |(severity, count)| (severity, MapPart::Map, format!("and {count} more like those")),
        ))
    }
}
