//! Reads the text of a level: its sections, its settings and its map.

use std::collections::HashMap;
use std::path::Path;

use fixed::types::U8F8;

use super::Level;
use super::legend::{self, Fault, Ground, Meaning, Structure, known, number, once};
use crate::import::Error;
use crate::import::error::{Position, printable};
use crate::import::game::Game;
use crate::pack::records::MAX_SIDE;
use crate::render::FieldOfView;

const SETTINGS: [&str; 8] = ["name", "intro", "music", "floor", "ceiling", "light", "fade", "fov"];

/// Few enough that every floor and ceiling that they name has an index of one byte.
const MAX_SYMBOLS: usize = 120;

const DEFAULT_FADE: U8F8 = U8F8::lit("2.5");

/// A level's lines, sorted by section but not yet put together.
#[derive(Default)]
struct Sections<'t> {
    name: Option<&'t str>,
    intro: Option<&'t str>,
    music: Option<String>,
    fade: Option<U8F8>,
    field_of_view: Option<FieldOfView>,
    ground: Ground,
    legend: Vec<(char, Meaning)>,
    rows: Vec<&'t str>,
}

impl Level {
    /// Errors call the text `file`.
    pub fn parse(file: &str, text: &str, game: &Game) -> Result<Self, Error> {
        let offset = |part: &str| part.as_ptr().addr().saturating_sub(text.as_ptr().addr());
        let position = |part| Position::of_offset(text, offset(part));
        let error = |(part, cause): Fault| {
            Error::named(file, cause).at(Position::of_offset(text, offset(part)))
        };

        let mut sections = Sections::read(text, game).map_err(error)?;
        let Some(width) = sections.rows.iter().map(|row| row.chars().count()).max() else {
            return Err(Error::named(file, "the level has no map; draw one under a line `[map]`"));
        };
        for (symbol, clauses) in legend::STANDARD {
            sections.legend.push((symbol, Meaning::parse(clauses, game).map_err(error)?));
        }
        let cells = sections.cells(width).map_err(error)?;

        let stem = Path::new(file).file_stem().unwrap_or_default().to_string_lossy();
        let level = Self {
            file: file.into(),
            name: printable(sections.name.unwrap_or(&stem)),
            intro: printable(sections.intro.unwrap_or_default()),
            music: sections.music,
            field_of_view: sections.field_of_view.unwrap_or_default(),
            fade: sections.fade.unwrap_or(DEFAULT_FADE),
            ground: sections.ground,
            width,
            lines: sections.rows.iter().map(|row| position(row).line).collect(),
            meanings: sections.legend.into_iter().map(|(_, meaning)| meaning).collect(),
            cells,
        };
        level.check().map(|()| level)
    }

    fn check(&self) -> Result<(), Error> {
        let mut first_start = None;
        for (cell, meaning) in self.each_meaning().enumerate() {
            let is_door = matches!(meaning.structure, Some((Structure::Door, _)));
            if is_door && self.door_faces_east(cell).is_none() {
                return Err(
                    self.error_at(cell, "a door needs a wall on each of two opposite sides")
                );
            }
            if meaning.start.is_some()
                && let Some(first) = first_start.replace(cell)
            {
                let line = self.lines[first / self.width];
                return Err(
                    self.error_at(cell, format!("the map has a start already, on line {line}"))
                );
            }
        }
        Ok(())
    }
}

impl<'t> Sections<'t> {
    fn read(text: &'t str, game: &Game) -> Result<Self, Fault<'t>> {
        let mut sections = Self::default();
        let mut section = None;
        for line in text.trim_start_matches('\u{feff}').lines() {
            let line = line.split_once("//").map_or(line, |(before, _)| before).trim_end();
            let heading = line.trim().strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
            if let Some(name) = heading {
                section = Some(known("section", name.trim(), ["level", "legend", "map"])?);
            } else if !line.is_empty() {
                // Before any heading, a line is a setting or else a row of the map.
                match section.as_deref().unwrap_or(if line.contains('=') { "level" } else { "map" })
                {
                    "level" => sections.set(line.trim(), game)?,
                    "legend" => sections.define(line.trim(), game)?,
                    _ => sections.add_row(line)?,
                }
            }
        }
        Ok(sections)
    }

    fn set(&mut self, line: &'t str, game: &Game) -> Result<(), Fault<'t>> {
        let Some((key, value)) = line.split_once('=') else {
            return Err((
                line,
                "a setting is a name, `=` and a value; a map goes under `[map]`".into(),
            ));
        };
        let (key, value) = (key.trim(), value.trim());
        let unquoted = value.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        let value = unquoted.unwrap_or(value);
        match known("setting", key, SETTINGS)?.as_str() {
            "name" => once(&mut self.name, value, key),
            "intro" => once(&mut self.intro, value, key),
            "music" => once(&mut self.music, known("music", value, game.names_in("music"))?, key),
            "fade" => once(&mut self.fade, number("fade", value, 0..=50)?.to_num(), key),
            "fov" => {
                let degrees = number("the field of view", value, 45..=100)?;
                once(
                    &mut self.field_of_view,
                    FieldOfView::from_degrees(degrees).unwrap_or_default(),
                    key,
                )
            }
            _ => self.ground.set(key, value, game),
        }
    }

    fn define(&mut self, line: &'t str, game: &Game) -> Result<(), Fault<'t>> {
        let mut characters = line.chars();
        let (symbol, rest) = (characters.next(), characters.as_str().trim_start());
        let (Some(symbol), Some(clauses)) = (symbol, rest.strip_prefix('=')) else {
            let form =
                "a line of the legend is one symbol, `=` and its meaning, as in `B = wall brick`";
            return Err((line, form.into()));
        };
        if matches!(symbol, '/' | '[') {
            return Err((
                line,
                format!("`{symbol}` begins comments or headings, so it cannot be a symbol"),
            ));
        }
        if self.legend.iter().any(|&(other, _)| other == symbol) {
            return Err((line, format!("`{symbol}` is in the legend already")));
        }
        if self.legend.len() == MAX_SYMBOLS {
            return Err((line, format!("a legend can have at most {MAX_SYMBOLS} symbols")));
        }
        self.legend.push((symbol, Meaning::parse(clauses.trim(), game)?));
        Ok(())
    }

    fn add_row(&mut self, row: &'t str) -> Result<(), Fault<'t>> {
        if self.rows.len() == MAX_SIDE {
            return Err((row, format!("a map can have at most {MAX_SIDE} rows")));
        }
        if let Some((beyond, _)) = row.char_indices().nth(MAX_SIDE) {
            return Err((&row[beyond..], format!("a map can have at most {MAX_SIDE} columns")));
        }
        self.rows.push(row);
        Ok(())
    }

    /// Each cell's place in the legend. A space, and the rest of a short row, are the same as `.`.
    fn cells(&self, width: usize) -> Result<Vec<usize>, Fault<'t>> {
        // In reverse, so that the level's own meanings replace the standard ones after them.
        let symbols = self.legend.iter().enumerate().rev();
        let indexes: HashMap<char, usize> =
            symbols.map(|(index, &(symbol, _))| (symbol, index)).collect();
        let floor = indexes[&'.'];
        let mut cells = Vec::with_capacity(width * self.rows.len());
        for row in &self.rows {
            let end = cells.len() + width;
            for (at, symbol) in row.char_indices() {
                cells.push(match (symbol, indexes.get(&symbol)) {
                    (_, Some(&index)) => index,
                    ('\t', _) => {
                        return Err((&row[at..], "a tab has no one width; use spaces".into()));
                    }
                    _ if symbol.is_whitespace() => floor,
                    _ => return Err((&row[at..], format!("`{symbol}` is not in the legend"))),
                });
            }
            cells.resize(end, floor);
        }
        Ok(cells)
    }
}
