//! Gathers all that is passed over in some WADs into one warning.

use std::collections::BTreeSet;
use std::fmt::Display;

use super::art::WadArt;
use super::build::is_sky;
use super::contents::Entry;
use super::lumps::Wad;
use super::map::{Map, What};
use super::specials::Specials;
use crate::import::error::printable;
use crate::import::rulebook::Rulebook;

/// The most of each kind that are named.
const MAX_NAMED: usize = 8;

/// Lumps that would change how a game plays.
const SCRIPTS: [&str; 5] = ["DECORATE", "ZSCRIPT", "LOADACS", "FRAGGLE", "EDFROOT"];

#[derive(Default)]
pub(super) struct Summary {
    line_specials: BTreeSet<i32>,
    sector_specials: BTreeSet<i32>,
    things: BTreeSet<u16>,
    textures: BTreeSet<String>,
    broken_lines: usize,
    has_scripts: bool,
    has_patch: bool,
}

/// The textures and flats that a map shows and `art` lacks.
pub(super) fn unknown_textures<'m>(map: &'m Map, art: &WadArt) -> BTreeSet<&'m str> {
    let mut uses = vec![[false; 2]; map.names.all.len()];
    let walls = map.sound_lines().flat_map(|line| line.textures()).flatten().flatten();
    walls.for_each(|name| uses[name][0] = true);
    map.sectors.iter().flat_map(|sector| sector.flats).for_each(|name| uses[name][1] = true);
    let names = map.names.all.iter().zip(uses).filter(|_| map.settings.is_none());
    let unknown = names.filter(|&(name, [on_wall, on_flat])| {
        on_wall && !art.has_wall(name) || on_flat && !is_sky(name) && !art.has_flat(name)
    });
    unknown.map(|(name, _)| name.as_str()).collect()
}

impl Summary {
    pub fn note_patch(&mut self) {
        self.has_patch = true;
    }

    /// An IWAD's own patch is not mentioned. Freedoom has one, mostly for its texts.
    pub fn note_lumps(&mut self, wad: &Wad) {
        for lump in wad.lumps().iter().filter(|_| !wad.is_iwad) {
            self.has_patch |= lump.name == "DEHACKED";
            self.has_scripts |= SCRIPTS.contains(&lump.name.as_str());
        }
    }

    /// With no `art`, textures are not looked for.
    pub fn note_map(&mut self, entry: &Entry, map: &Map, rules: &Rulebook, art: Option<&WadArt>) {
        let specials = Specials::standard();
        let on_lines = map.lines.iter().map(|line| line.special);
        let unknown = on_lines.filter(|&special| specials.line(map.dialect, special).is_none());
        self.line_specials.extend(unknown.map(|special| special.number));
        let in_sectors = BTreeSet::from_iter(map.sectors.iter().map(|sector| sector.special));
        self.sector_specials
            .extend(in_sectors.iter().filter(|&&it| specials.sector(map.dialect, it).is_none()));
        let numbers = BTreeSet::from_iter(map.things.iter().filter_map(|thing| match thing.what {
            What::Numbered(number) => Some(number),
            _ => None,
        }));
        self.things.extend(numbers.iter().filter(|&&number| rules.numbered(number).is_none()));
        self.textures.extend(art.iter().flat_map(|art| unknown_textures(map, art)).map(printable));
        self.broken_lines +=
            map.lines.len() - map.sound_lines().filter(|line| !line.is_mended).count();
        self.has_scripts |= entry.has_scripts();
    }

    pub fn text(&self) -> Option<String> {
        let lines = if self.broken_lines == 1 { "line was" } else { "lines were" };
        let parts = [
            unknown("line special", &self.line_specials),
            unknown("sector special", &self.sector_specials),
            unknown("thing", &self.things),
            unknown("texture", &self.textures),
            (self.broken_lines > 0)
                .then(|| format!("{} broken {lines} mended or left out", self.broken_lines)),
            self.has_scripts.then(|| "scripts are ignored".into()),
            self.has_patch.then(|| "DeHackEd patches are ignored".into()),
        ];
        Some(Vec::from_iter(parts.into_iter().flatten()).join("; ")).filter(|it| !it.is_empty())
    }
}

fn unknown(kind: &str, found: &BTreeSet<impl Display>) -> Option<String> {
    let named = Vec::from_iter(found.iter().take(MAX_NAMED).map(ToString::to_string)).join(", ");
    match found.len() {
        0 => None,
        1 => Some(format!("unknown {kind} {named}")),
        2..=MAX_NAMED => Some(format!("unknown {kind}s {named}")),
        count => Some(format!("unknown {kind}s {named} and {} more", count - MAX_NAMED)),
    }
}
