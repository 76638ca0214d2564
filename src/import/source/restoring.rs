//! Puts a saved game back into its source: which map it is of, and its pack.

use std::collections::HashSet;

use super::interface::Company;
use super::{Maps, Source};
use crate::import::assets::resolver::{AssetResolver, PackArt};
use crate::import::builder::assembly::{self, PackBuf};
use crate::import::builder::interface::InterfaceSource;
use crate::import::builder::migration::{self, SaveContents};
use crate::import::error::Error;
use crate::import::files;
use crate::pack::LevelSection;
use crate::{SaveError, Saved};

/// What errors call the sections of a save.
const SAVED_LEVEL: &str = "the saved level";

/// How far a saved level is one of a source's, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    /// Under half of their walls and things are in the same places.
    Unlike,
    /// At least half are.
    Edited,
    /// All are, but its art, its texts or its rules differ.
    SameLayout,
    /// It is the same in every byte.
    Identical,
}

impl Source {
    /// The pack of a saved game or a demo from any release: its own level and rules, with this
    /// source's art and interface. What the source no longer has gets a placeholder.
    pub fn restore(&self, saved: &Saved) -> Result<PackBuf, Error> {
        let contents = migration::save(saved);
        self.restore_from(saved, &contents.ok_or(Error::named(SAVED_LEVEL, SaveError::Impossible))?)
    }

    pub(crate) fn restore_from(
        &self,
        saved: &Saved,
        contents: &SaveContents,
    ) -> Result<PackBuf, Error> {
        let SaveContents { level, rules, state } = contents;
        let assemble = |resolver: &AssetResolver, interface: &InterfaceSource| {
            assembly::assemble(SAVED_LEVEL, level, rules, resolver, interface)
        };
        let pack = match &self.maps {
            Maps::Packs(album) => {
                let nearest = usize::from(saved.map()).min(album.map_count() - 1);
                let own = album.pack(self.find_saved(saved).unwrap_or(nearest))?;
                let packed = PackArt::new(own.pack());
                match (packed.pack.bytes.level, packed.pack.bytes.rules) == (level, rules) {
                    true => own.clone(),
                    false => assemble(
                        &AssetResolver::of_pack(&self.game, &packed),
                        &InterfaceSource::Packed(&packed.pack),
                    )?,
                }
            }
            _ => {
                assemble(&self.resolver(), &self.interface(saved.map().into(), Company::WholeGame))?
            }
        };
        Ok(match saved.is_of_an_earlier_version() {
            true => assembly::with_migrated_save(&pack, saved.contents_hash(), state),
            false => pack,
        })
    }

    /// The index of the map that a save is of, unless the source no longer has it.
    ///
    /// That is the map of its name. Among several, it is the most alike. With none, it is a map
    /// that has been renamed, and is still at the save's index.
    pub fn find_saved(&self, saved: &Saved) -> Option<usize> {
        let (name, hint) = (files::folded(saved.name()), usize::from(saved.map()));
        let is_named =
            |&map: &usize| self.map_name(map).is_some_and(|it| files::folded(&it) == name);
        match *Vec::from_iter((0..self.map_count()).filter(is_named)) {
            [] => Some(hint).filter(|&map| self.likeness(map, saved) >= Likeness::SameLayout),
            [only] => Some(only),
            ref namesakes => {
                let namesakes = namesakes.iter().rev().copied();
                namesakes.max_by_key(|&map| (self.likeness(map, saved), map == hint))
            }
        }
    }

    /// How far the map at `index` is the level of a save.
    pub(crate) fn likeness(&self, index: usize, saved: &Saved) -> Likeness {
        let (Ok(own), Some(contents)) = (self.pack(index), migration::save(saved)) else {
            return Likeness::Unlike;
        };
        let own = own.pack();
        if (own.bytes.level, own.bytes.rules) == (&contents.level, &contents.rules) {
            return Likeness::Identical;
        }
        let words = assembly::aligned(&contents.level);
        let Ok(level) = LevelSection::read(bytemuck::cast_slice(&words)) else {
            return Likeness::Unlike;
        };
        let [now, then] = [own.level, level].map(|level| landmarks(&level));
        match now.intersection(&then).count() {
            _ if now == then => Likeness::SameLayout,
            shared if 2 * shared >= now.len().max(then.len()) => Likeness::Edited,
            _ => Likeness::Unlike,
        }
    }
}

/// The name that the player was shown for the level of a save.
#[cfg(feature = "cli")]
pub fn saved_title(saved: &Saved) -> String {
    let words = migration::save(saved).map(|contents| assembly::aligned(&contents.level));
    let level = words.as_ref().and_then(|it| LevelSection::read(bytemuck::cast_slice(it)).ok());
    level.map_or(saved.name(), |level| level.title()).into()
}

/// Something in a level that stays put when other parts are edited.
#[derive(PartialEq, Eq, Hash)]
enum Landmark {
    /// The column and row of a cell that is not clear, and has a clear one to its east or south, or
    /// the other way about.
    Edge(usize, usize),
    /// The bits of a line's ends.
    Line([i32; 4]),
    /// The bits of a thing's place.
    Thing([i32; 2]),
}

fn landmarks(level: &LevelSection) -> HashSet<Landmark> {
    let width = usize::from(level.layout.width).max(1);
    let is_edge = |&index: &usize| {
        let mut neighbours =
            [1, width].into_iter().filter_map(|step| level.cells.get(index + step));
        neighbours.any(|other| other.is_clear() != level.cells[index].is_clear())
    };
    let edges = (0..level.cells.len()).filter(is_edge);
    let edges = edges.map(|index| Landmark::Edge(index % width, index / width));
    let lines = level.sector_map().into_iter().flat_map(|map| map.lines);
    let lines = lines.map(|line| Landmark::Line(bytemuck::cast([line.start, line.end])));
    let things = level.things.iter().map(|thing| Landmark::Thing(bytemuck::cast(thing.position)));
    edges.chain(lines).chain(things).collect()
}
