//! Finds all that is wrong with a source: what keeps it from opening, and then what would keep each
//! of its maps from being finished.
//!
//! A map is judged by its pack, so one analysis serves every grid format and one every sector
//! format. Only the place of a problem goes back to the file. Where an analysis cannot be exact it
//! overestimates what is reachable, so whatever it reports as unreachable really is.

mod findings;
mod goals;
mod grid;
mod sectors;
mod wolf;

use std::path::PathBuf;

pub use self::findings::Severity;
use self::findings::{Findings, MapPart};
pub use self::sectors::sector_at;
use crate::import::builder::assembly::PackBuf;
use crate::import::diagnostics::Diagnostics;
use crate::import::error::{Error, printable};
use crate::import::formats::{self, lvl, wad};
use crate::import::options::Options;
use crate::import::source::level::GameLevel;
use crate::import::source::{Maps, Source};
use crate::math::Point;
use crate::pack::records::Device;

/// One thing that is wrong.
pub struct Problem {
    /// How much it matters.
    pub severity: Severity,
    /// The file, the place and the cause, and then the offending line if there is one.
    pub message: String,
    /// The cause alone, and where it is, if it can be shown on the map.
    pub mark: Option<(String, Point)>,
}

impl Problem {
    fn of(severity: Severity, error: &Error) -> Self {
        Self { severity, message: format!("{error:#}"), mark: None }
    }
}

/// As much of a source as could be read.
pub struct Checkup {
    source: Source,
    faults: Vec<Error>,
}

/// What was found in one map.
pub struct MapReport {
    /// The map's name.
    pub name: String,
    /// There is none if the map cannot be built.
    pub pack: Option<PackBuf>,
    /// For each cell or sector, whether the player can get there on every skill.
    pub reached: Vec<bool>,
    /// What is wrong with it.
    pub problems: Vec<Problem>,
}

impl Checkup {
    /// Opens what it can, and gives the problems that are met in doing so.
    pub fn open(paths: &[PathBuf], options: &Options) -> (Option<Self>, Vec<Problem>) {
        let paths = Vec::from_iter(paths.iter().map(PathBuf::as_path));
        let mut diagnostics = Diagnostics::default();
        let source = Source::open_leniently(&paths, options, &mut diagnostics);
        let source = diagnostics.keep(source);
        if let Some(Maps::Wolf(set)) = source.as_ref().map(|source| &source.maps) {
            let summary = set.unknown_numbers.as_deref().map(printable);
            diagnostics.warnings.retain(|warning| Some(warning) != summary.as_ref());
        }
        let warning = |text: &String| Problem {
            severity: Severity::Warning,
            message: printable(text),
            mark: None,
        };
        let faults = diagnostics.faults.iter().map(|fault| Problem::of(Severity::Error, fault));
        let mut problems = Vec::from_iter(diagnostics.warnings.iter().map(warning).chain(faults));
        if diagnostics.is_full() {
            problems.push(warning(&"there may be more faults than these".into()));
        }
        (source.map(|source| Self { source, faults: diagnostics.faults }), problems)
    }

    /// The source, with placeholders for what could not be read.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// How many maps, from the first, are its own. Those of an IWAD under a PWAD's are not.
    pub fn own_maps(&self) -> usize {
        match &self.source.maps {
            Maps::Wads(set) => set.own_maps(),
            _ => self.source.map_count(),
        }
    }

    /// Checks the map at `index`. `excesses` says which budgets a pack is over.
    pub fn map(&self, index: usize, excesses: impl FnOnce(&PackBuf) -> Vec<String>) -> MapReport {
        let (source, mut diagnostics) = (&self.source, Diagnostics::default());
        let name = source.map_name(index).unwrap_or_else(|| format!("map {}", index + 1));
        let mut report = MapReport { name, pack: None, reached: Vec::new(), problems: Vec::new() };
        let built = self
            .origin(index, &report.name, &mut diagnostics)
            .and_then(|origin| Ok((origin, source.info(index)?.start, source.pack(index)?)));
        let built = diagnostics.keep(built);
        for (at, fault) in diagnostics.faults.iter().enumerate() {
            if !self.faults.contains(fault) && !diagnostics.faults[..at].contains(fault) {
                report.problems.push(Problem::of(Severity::Error, fault));
            }
        }
        let Some((origin, start, bytes)) = built else { return report };

        let pack = bytes.pack();
        // A pack does not say what it was made from.
        let is_foreign = !matches!(source.maps, Maps::Levels(_))
            || matches!(origin, MapOrigin::Grid(level) if level.is_foreign);
        let mut findings = Findings::new(is_foreign);
        if start.is_none() {
            findings.add(Severity::Error, MapPart::Map, "the map has no start");
        }
        let start = start.map(|start| start.position);
        let locator = if let MapOrigin::Sectors(locator) = &origin { Some(locator) } else { None };
        report.reached = match pack.level.sector_map() {
            Some(sector_map) => sectors::check(&pack, &sector_map, start, locator, &mut findings),
            None => grid::check(&pack, start, &mut findings),
        };
        if let MapOrigin::Wolf(set, map) = &origin {
            wolf::check(set, map, &pack, &mut findings);
        }
        if let MapOrigin::Grid(level) = &origin
            && pack.stealth.config.is_some()
        {
            let lamps = pack.level.devices.all.iter().filter(|it| it.kind != Device::BELL).count();
            let lit = level.lamps(&source.game).saturating_sub(lamps);
            if lit > 0 {
                let cause = format!(
                    "working memory has no room for {lit} of its lamps to be put out, so those burn for good"
                );
                findings.add(Severity::Warning, MapPart::Map, cause);
            }
        }
        // The budgets are promised for grids of the period's size, in our own formats.
        let side = pack.level.layout.width.max(pack.level.layout.height);
        let is_held = matches!(origin, MapOrigin::Grid(_))
            && !is_foreign
            && usize::from(side) <= formats::wolf::SIDE;
        // Doom's art alone is over them, which is nothing that a mapper could mend.
        if !matches!(source.maps, Maps::Wads(_)) {
            for excess in excesses(&bytes) {
                findings.add(Severity::error_if(is_held), MapPart::Map, excess);
            }
        }
        report.problems.extend(findings.into_list().map(|(severity, spot, cause)| Problem {
            mark: spot.point().map(|point| (cause.clone(), point)),
            ..Problem::of(severity, &origin.error_at(spot, &cause, &pack))
        }));
        MapReport { pack: Some(bytes), ..report }
    }

    fn origin(
        &self,
        index: usize,
        name: &str,
        diagnostics: &mut Diagnostics,
    ) -> Result<MapOrigin<'_>, Error> {
        Ok(match self.source.maps_with(index)? {
            Maps::Levels(levels) => match &levels[index] {
                GameLevel::Grid(level) => MapOrigin::Grid(level),
                GameLevel::Sectors(level) => MapOrigin::Sectors(level.locator()),
            },
            Maps::Packs(_) => MapOrigin::Pack { file: &self.source.name, map: name.into() },
            Maps::Wads(set) => {
                MapOrigin::Sectors(set.locator(index, &self.source.game, diagnostics)?)
            }
            Maps::Wolf(set) => MapOrigin::Wolf(set, set.map(index)?),
        })
    }
}

/// Maps the parts of a built map back to positions in its file.
enum MapOrigin<'a> {
    Grid(&'a lvl::GridLevel),
    Sectors(wad::Locator),
    Wolf(&'a formats::wolf::WolfSet, formats::wolf::WolfMap),
    Pack { file: &'a str, map: String },
}

impl MapOrigin<'_> {
    fn error_at(&self, spot: MapPart, cause: &str, pack: &crate::Pack) -> Error {
        let binary = |file: &str, map: &str| {
            Error::named(file, format!("map `{map}`{}: {cause}", spot.in_words(None)))
        };
        match (self, spot) {
            (Self::Grid(level), MapPart::Cell(column, row)) => {
                let width = usize::from(pack.level.layout.width);
                level.error_at(usize::from(row) * width + usize::from(column), cause)
            }
            (Self::Grid(level), _) => level.error_at(0, cause).without_place(),
            (Self::Sectors(locator), _) => {
                let part = match spot {
                    MapPart::Thing(point) => locator.thing_at(point),
                    MapPart::Line(index, _) => locator.line(index),
                    MapPart::Map | MapPart::Cell(..) => None,
                };
                locator.error(part, &spot.in_words(part.map(|part| part.number)), cause)
            }
            (Self::Wolf(set, map), _) => binary(&set.file().display().to_string(), &map.name),
            (Self::Pack { file, map }, _) => binary(file, map),
        }
    }
}
