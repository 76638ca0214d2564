//! Reads the text of a level: its sections, its settings and its map. It recovers from errors.

use std::collections::HashMap;

use super::comments::{self, Line};
use super::words::{TextFault, guessed};
use super::{CellPositions, CellSpec, GridLevel, GridSettings, SourceText, clauses};
use crate::import::assets::GameAssets;
use crate::import::diagnostics::Diagnostics;
use crate::import::error::Error;
use crate::import::files::closest_match;
use crate::import::formats::truncation::{ShownText, last_words};
use crate::pack::records::MAX_SIDE;

/// The symbols that every level has, unless it gives them another meaning.
const STANDARD: [(char, &str); 10] = [
    ('.', ""),
    ('#', "wall stone"),
    ('?', "pushwall stone"),
    ('+', "door door_wood"),
    ('!', "exit exit"),
    ('*', "thing lantern"),
    ('>', "start east"),
    ('^', "start north"),
    ('<', "start west"),
    ('v', "start south"),
];

const SETTING_FORM: &str = "a setting is a name, `=` and a value; a map goes under `[map]`";
const SECTIONS: [&str; 3] = ["level", "legend", "map"];

/// A file of nothing but warnings then costs no more than a good one.
const MAX_WARNINGS: usize = 200;

/// Few enough that every floor and ceiling that they name has an index of one byte.
const MAX_SYMBOLS: usize = 120;

/// The meaning of each symbol that has none: floor.
const UNKNOWN: usize = 0;

/// A level's lines, sorted by section but not yet put together.
struct LevelParser<'t> {
    document: &'t SourceText,
    game: &'t GameAssets,
    diagnostics: &'t mut Diagnostics,
    settings: GridSettings,
    /// Indexes into `specs`.
    symbols: HashMap<char, usize>,
    specs: Vec<CellSpec>,
    rows: Vec<&'t str>,
    /// Whether the map has been cut short at the right, and at the bottom. Each is said once.
    is_cut: [bool; 2],
    warnings: usize,
}

/// The name in a heading, which may have lost its last bracket.
fn heading(line: &str) -> Option<&str> {
    let rest = line.trim().strip_prefix('[')?;
    let is_section = |name: &&str| SECTIONS.iter().any(|it| it.eq_ignore_ascii_case(name));
    rest.strip_suffix(']').map(str::trim).or(Some(rest.trim()).filter(is_section))
}

fn before_comment(line: &str) -> &str {
    line.split_once("//").map_or(line, |(before, _)| before).trim_end()
}

/// Whether a line is one symbol, `=` and more.
fn is_of_a_legend(line: &str) -> bool {
    let mut letters = line.trim().chars();
    letters.next().is_some() && letters.as_str().trim_start().starts_with('=')
}

impl GridLevel {
    /// Errors call the text `file`. Each fault that leaves a level goes in `diagnostics`.
    pub fn parse(
        file: &str,
        text: &str,
        game: &GameAssets,
        diagnostics: &mut Diagnostics,
    ) -> Result<Self, Error> {
        let document = SourceText::new(file, text);
        let mut parser = LevelParser {
            document: &document,
            game,
            diagnostics,
            settings: GridSettings::default(),
            symbols: HashMap::new(),
            specs: vec![CellSpec { has_error: true, ..CellSpec::default() }],
            rows: Vec::new(),
            is_cut: [false; 2],
            warnings: 0,
        };
        parser.read();
        let Some(width) = parser.rows.iter().map(|row| row.chars().count()).max() else {
            return Err(Error::named(file, "the level has no map; draw one under a line `[map]`"));
        };
        for (symbol, clauses) in STANDARD {
            if !parser.symbols.contains_key(&symbol) {
                parser.add_symbol(symbol, clauses);
            }
        }
        let cells = parser.cells(width);
        let LevelParser { settings, specs, rows, .. } = parser;
        let places = CellPositions::Rows(rows.iter().map(|row| document.offset_of(row)).collect());
        Ok(Self::new((document, places), settings, specs, (width, cells), game, diagnostics))
    }
}

impl<'t> LevelParser<'t> {
    fn report(&mut self, faults: impl IntoIterator<Item = TextFault<'t>>) {
        for (part, cause) in faults {
            if !self.diagnostics.is_full() {
                self.diagnostics.fault(self.document.error(self.document.offset_of(part), cause));
            }
        }
    }

    fn warn(&mut self, part: &str, text: Option<String>) {
        if let Some(text) = text.filter(|_| self.warnings < MAX_WARNINGS) {
            self.warnings += 1;
            self.diagnostics.warn_at(&self.document.error(self.document.offset_of(part), text));
        }
    }

    /// A heading that is missing is one fault, and the lines that it should be over are read as usual.
    fn read(&mut self) {
        let lines = self.document.text.lines();
        let mut headings = lines.clone().map(before_comment).filter_map(heading);
        let has_map = headings.any(|name| closest_match(name, SECTIONS) == Some("map"));
        let mut section = None;
        let mut is_legend_astray = false;
        for whole in lines {
            let line = before_comment(whole);
            if self.diagnostics.is_full() {
                return;
            } else if line.is_empty() {
                continue;
            } else if let Some(name) = heading(line) {
                section = Some(self.section(name, line));
                continue;
            }
            // Before any heading, a line is a setting or else a row of the map.
            let unheaded = if line.contains('=') { "level" } else { "map" };
            let read = match section.as_deref().unwrap_or(unheaded) {
                within @ ("level" | "") if is_of_a_legend(line) => {
                    if !std::mem::replace(&mut is_legend_astray, true) && within == "level" {
                        self.report([(line, "a legend goes under a line `[legend]`".into())]);
                    }
                    self.define(whole)
                }
                within @ ("level" | "legend") if !has_map && !line.contains('=') => {
                    let form =
                        if within == "level" { SETTING_FORM } else { "a map goes under `[map]`" };
                    self.report([(line.trim(), form.into())]);
                    section = Some("map".into());
                    self.add_row(line)
                }
                "level" => self.set(whole),
                "legend" => self.define(whole),
                "map" => self.add_row(line),
                _ => Ok(()),
            };
            self.report(read.err());
        }
    }

    /// The section that a heading begins. It is empty if nobody can tell which was meant.
    fn section(&mut self, name: &'t str, line: &'t str) -> String {
        let mut faults = Vec::new();
        if !line.ends_with(']') {
            faults.push((line, "a heading ends with `]`".into()));
        }
        let section = guessed("section", name, SECTIONS, &mut faults);
        let section = section.map_err(|fault| faults.push(fault)).unwrap_or_default();
        self.report(faults);
        section
    }

    /// A line without its comment. That is warned of if it may have been meant as part of a text.
    fn uncommented(&mut self, line: &'t str, kind: Line) -> &'t str {
        let Some(all) = comments::text_with_slashes(line, kind) else {
            return before_comment(line).trim();
        };
        let (text, comment) = comments::split_text(all);
        let has_error = !comment.is_empty() && !text.ends_with('"');
        let warning = || {
            format!(
                "`//` begins a comment, so this text ends after {}; put all of the text in double quotes, or the comment on a line of its own",
                last_words(text)
            )
        };
        self.warn(comment, has_error.then(warning));
        line[..line.len() - comment.len()].trim()
    }

    fn set(&mut self, line: &'t str) -> Result<(), TextFault<'t>> {
        let line = self.uncommented(line, Line::Setting);
        let (key, value) = line.split_once('=').ok_or_else(|| (line, SETTING_FORM.into()))?;
        let (key, value) = (key.trim(), value.trim());
        let unquoted = value.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        let value = unquoted.unwrap_or(value);
        self.settings.set(key, value, self.game)?;
        self.warn(value, GridSettings::text_of(key).and_then(|kind| kind.cut(value)));
        Ok(())
    }

    fn define(&mut self, line: &'t str) -> Result<(), TextFault<'t>> {
        let line = self.uncommented(line, Line::Legend);
        let mut characters = line.chars();
        let symbol = characters.next().unwrap_or_default();
        let Some(clauses) = characters.as_str().trim_start().strip_prefix('=') else {
            if !STANDARD.iter().any(|&(standard, _)| standard == symbol) {
                self.symbols.entry(symbol).or_insert(UNKNOWN);
            }
            let form =
                "a line of the legend is one symbol, `=` and its meaning, as in `B = wall brick`";
            return Err((line, form.into()));
        };
        if self.symbols.get(&symbol).is_some_and(|&index| index != UNKNOWN) {
            return Err((line, format!("`{symbol}` is in the legend already")));
        }
        let cause = if matches!(symbol, '/' | '[') {
            format!("`{symbol}` begins comments or headings, so it cannot be a symbol")
        } else if self.specs.len() > MAX_SYMBOLS {
            format!("a legend can have at most {MAX_SYMBOLS} symbols")
        } else {
            self.add_symbol(symbol, clauses.trim());
            return Ok(());
        };
        self.symbols.insert(symbol, UNKNOWN);
        Err((line, cause))
    }

    fn add_symbol(&mut self, symbol: char, line: &'t str) {
        let (spec, faults) = CellSpec::parse(line, self.game);
        self.report(faults);
        if let Some((_, hint)) = spec.hint.as_ref().and_then(|_| clauses(line).last()) {
            self.warn(hint, ShownText::Hint.cut(hint));
        }
        self.symbols.insert(symbol, self.specs.len());
        self.specs.push(spec);
    }

    fn add_row(&mut self, row: &'t str) -> Result<(), TextFault<'t>> {
        let end = row.char_indices().nth(MAX_SIDE).map_or(row.len(), |(beyond, _)| beyond);
        let (side, what, beyond) = if self.rows.len() < MAX_SIDE {
            self.rows.push(&row[..end]);
            (0, "columns", &row[end..])
        } else {
            (1, "rows", row)
        };
        if beyond.is_empty() || std::mem::replace(&mut self.is_cut[side], true) {
            return Ok(());
        }
        Err((beyond, format!("a map can have at most {MAX_SIDE} {what}")))
    }

    /// Each cell's place in the legend. A space, and the rest of a short row, are the same as `.`.
    fn cells(&mut self, width: usize) -> Vec<usize> {
        let floor = self.symbols[&'.'];
        let mut cells = Vec::with_capacity(width * self.rows.len());
        for row in self.rows.clone() {
            let end = cells.len() + width;
            for (at, symbol) in row.char_indices() {
                let spec = match (symbol, self.symbols.get(&symbol)) {
                    (_, Some(&index)) => Ok(index),
                    ('\t', _) => Err("a tab has no one width; use spaces".into()),
                    _ if symbol.is_whitespace() => Ok(floor),
                    _ => Err(format!("`{symbol}` is not in the legend")),
                };
                cells.push(spec.unwrap_or_else(|cause| {
                    self.report([(&row[at..], cause)]);
                    self.symbols.insert(symbol, UNKNOWN);
                    UNKNOWN
                }));
            }
            cells.resize(end, floor);
        }
        cells
    }
}
