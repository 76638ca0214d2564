//! Gathers all that is ignored, hidden or replaced into one warning for each file.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use bytemuck::Zeroable;

use super::contents::MapEntry;
use super::map::{DoomMap, ThingType};
use super::specials::Specials;
use super::{foreign, shown};
use crate::import::assets::wad::{Audit, Defect, SongFault, SurfaceKind, WadArt};
use crate::import::builder::{LevelBuilder, Placement};
use crate::import::error::printable;
use crate::import::files::wad::Wad;
use crate::import::rules::Rulebook;
use crate::import::wording::{at_most, listed};
use crate::math::Angle;
use crate::pack::ArtKind;
use crate::pack::records::Rules;

/// Lumps that would change how a game plays or looks in some port.
pub(super) const IGNORED_LUMPS: [&str; 27] = [
    "ANIMDEFS", "C_START", "DDFLEVL", "DDFLINE", "DDFTHING", "DECORATE", "DIALOGUE", "DMAPINFO",
    "EDFROOT", "EMAPINFO", "FRAGGLE", "FSGLOBAL", "GAMECONF", "GAMEINFO", "HI_START", "KEYCONF",
    "LOADACS", "LOCKDEFS", "MAPINFO", "OPTIONS", "SKYDEFS", "SNDINFO", "SNDSEQ", "TERRAIN",
    "TEXTURES", "ZMAPINFO", "ZSCRIPT",
];
/// Enough to name every one of those, and every folder that a PK3 is meant to have.
const MAX_IGNORED: usize = 48;
const MAX_MISSING_PATCHES: usize = 8;

#[derive(Default)]
pub(super) struct Summary {
    files: BTreeMap<PathBuf, Notes>,
    /// The walls and flats of the maps that have been noted.
    shown: BTreeSet<(SurfaceKind, String)>,
}

/// The warnings about one file.
#[derive(Default)]
pub(super) struct Notes {
    /// Whole sentences, which come first.
    pub sentences: BTreeSet<String>,
    /// Lumps, folders and features that have no effect.
    pub ignored: BTreeSet<String>,
    /// The game that it is for, if that is not Doom.
    game: Option<&'static str>,
    /// Its maps that cannot be played, by the file that hides them.
    hidden: BTreeMap<PathBuf, BTreeSet<String>>,
    /// Line specials that do nothing here, by their effect.
    unsupported: BTreeMap<&'static str, BTreeSet<i32>>,
    line_specials: BTreeSet<i32>,
    sector_specials: BTreeSet<i32>,
    things: BTreeSet<u16>,
    textures: BTreeSet<String>,
    sprites: BTreeSet<String>,
    missing_patches: BTreeSet<String>,
    damaged_walls: BTreeSet<String>,
    damaged_pictures: BTreeSet<String>,
    damaged_sounds: BTreeSet<String>,
    /// Those that `UMAPINFO` asks for.
    pub unknown_songs: BTreeSet<String>,
    /// By their formats.
    foreign_songs: BTreeMap<&'static str, BTreeSet<String>>,
    /// Each with what is wrong.
    damaged_songs: BTreeSet<String>,
    broken_lines: usize,
}

impl Summary {
    pub fn of(&mut self, file: &Path) -> &mut Notes {
        self.files.entry(file.into()).or_default()
    }

    /// Notes what a WAD has beside its maps and its art. An IWAD's lumps are not reported if a PWAD
    /// `has_own_maps`.
    pub fn note_wad(&mut self, wad: &Wad, has_own_maps: bool) {
        let notes = self.of(&wad.path);
        notes.sentences.extend(wad.shortfalls());
        notes.game = foreign::game_of_iwad(wad);
        if wad.is_iwad && has_own_maps {
            return;
        }
        let names = wad.lumps().iter().map(|lump| &lump.name);
        notes.ignored.extend(names.filter(|name| IGNORED_LUMPS.contains(&name.as_str())).cloned());
    }

    /// Notes a map of `file`. Without a game's art, all its textures would be missing, so those are
    /// looked for only if `art` `has_game`.
    pub fn note_map(
        &mut self,
        file: &Path,
        (entry, own_sky): (&MapEntry, Option<&str>),
        map: &DoomMap,
        rules: &Rulebook,
        art: &WadArt,
        has_game: bool,
    ) {
        let sky =
            shown::has_sky(map).then(|| own_sky.map_or_else(|| art.sky(&entry.name), String::from));
        for (surface, name) in
            shown::surfaces(map).chain(sky.iter().map(|it| (SurfaceKind::Wall, &**it)))
        {
            self.shown.insert((surface, name.into()));
            self.shown.extend(art.switch_partner(name).map(|partner| (surface, partner)));
        }
        let notes = self.of(file);
        notes.game = notes.game.or_else(|| foreign::game_of_map(map, art));
        notes.note_specials(map);
        notes.note_things(map, rules, art.palette().and(Some(art)).filter(|_| has_game));
        if has_game {
            notes.textures.extend(shown::unknown_textures(map, art).into_iter().map(printable));
            notes.textures.extend(sky.filter(|sky| !art.has_wall(sky)));
        }
        notes.broken_lines +=
            map.lines.len() - map.valid_lines().filter(|line| !line.is_mended).count();
        notes.ignored.extend(entry.has_scripts().then(|| "scripts".into()));
    }

    /// Notes what is wrong with the art of the maps that have been noted.
    pub fn note_art(&mut self, art: &WadArt) {
        if let Some(file) = art.file_with_own_speeds() {
            self.of(file).ignored.insert("the speeds in ANIMATED".into());
        }
        let mut audit = Audit::new(art);
        self.shown.iter().for_each(|(surface, name)| audit.check_surface(*surface, name));
        for (file, defect) in audit.finish() {
            let notes = self.of(file);
            match defect {
                Defect::MissingPatch { wall, patch } => {
                    notes.missing_patches.insert(format!("{patch} in {wall}"))
                }
                Defect::Definition(wall) => notes.damaged_walls.insert(wall),
                Defect::Picture(name) => notes.damaged_pictures.insert(name),
                Defect::Sound(name) => notes.damaged_sounds.insert(name),
            };
        }
    }

    /// Notes what is wrong with the songs of these names.
    pub fn note_songs(&mut self, art: &WadArt, names: BTreeSet<&str>) {
        for (file, fault) in art.song_faults(names.into_iter()) {
            let notes = self.of(file);
            match fault {
                SongFault::Foreign { song, format } => {
                    notes.foreign_songs.entry(format).or_default().insert(song)
                }
                SongFault::Damaged { song, cause } => {
                    notes.damaged_songs.insert(format!("{song} ({cause})"))
                }
                SongFault::Bank => notes
                    .sentences
                    .insert("GENMIDI is damaged, so the built-in instruments are used".into()),
            };
        }
    }

    pub fn warnings(&self) -> impl Iterator<Item = String> {
        self.files.iter().filter_map(|(file, notes)| {
            let clauses = notes.clauses(file);
            (!clauses.is_empty()).then(|| format!("{}: {}", file.display(), clauses.join("; ")))
        })
    }
}

impl Notes {
    pub fn note_hidden(&mut self, map: &str, by: &Path) {
        self.hidden.entry(by.into()).or_default().insert(map.into());
    }

    fn note_specials(&mut self, map: &DoomMap) {
        let specials = Specials::standard();
        let on_lines = map.lines.iter().map(|line| line.special);
        let unknown = on_lines.filter(|&special| specials.line(map.dialect, special).is_none());
        for number in BTreeSet::from_iter(unknown.map(|special| special.number)) {
            match specials.unsupported(map.dialect, number) {
                Some(effect) => self.unsupported.entry(effect).or_default().insert(number),
                None => self.line_specials.insert(number),
            };
        }
        let in_sectors = BTreeSet::from_iter(map.sectors.iter().map(|sector| sector.special));
        self.sector_specials
            .extend(in_sectors.iter().filter(|&&it| specials.sector(map.dialect, it).is_none()));
    }

    /// With no `art`, sprites are not looked for.
    fn note_things(&mut self, map: &DoomMap, rules: &Rulebook, art: Option<&WadArt>) {
        let numbers = BTreeSet::from_iter(map.things.iter().filter_map(|thing| match thing.what {
            ThingType::Numbered(number) => Some(number),
            _ => None,
        }));
        // Building a level with one of each thing yields the names of their animations, with those
        // of their missiles and drops.
        let mut builder = LevelBuilder::new(1, 1, Rules::zeroed(), [""; 3]);
        for number in numbers {
            let placement = Placement::in_cell((0, 0), Angle::default(), 1, 0);
            match rules.numbered(number) {
                Some(name) => _ = rules.place(&mut builder, name, placement),
                None => _ = self.things.insert(number),
            }
        }
        if let Some(art) = art {
            let animations = builder
                .names(ArtKind::Animation)
                .iter()
                .filter_map(|animation| animation.split_once('|'));
            let words = animations.flat_map(|(own, _)| own.split(' '));
            let missing = words.filter(|word| !art.has_frames(word));
            self.sprites.extend(missing.filter_map(|word| Some(word.split_once(':')?.0.into())));
        }
    }

    fn clauses(&self, file: &Path) -> Vec<String> {
        let mut clauses = Vec::from_iter(self.sentences.iter().cloned());
        for (by, maps) in &self.hidden {
            let by = match by == file {
                true => "a later copy in the same file".into(),
                false => by.display().to_string(),
            };
            let verb = if maps.len() == 1 { "is" } else { "are" };
            clauses.extend(
                listed("map", maps).map(|maps| format!("its {maps} {verb} hidden by {by}")),
            );
        }
        // The other warnings would all be consequences of this one.
        if let Some(game) = self.game {
            clauses.push(format!("this is for {game}, and it is played wrongly, as if for Doom"));
            return clauses;
        }
        let effects = self.unsupported.iter().filter_map(|(effect, numbers)| {
            Some(format!("{effect} ({})", listed("line special", numbers)?))
        });
        let formats = self.foreign_songs.iter().filter_map(|(format, songs)| {
            Some(format!("{format} music ({})", listed("song", songs)?))
        });
        let lacking = [
            at_most(MAX_MISSING_PATCHES, &self.missing_patches).map(|patches| {
                let plural = if self.missing_patches.len() == 1 { "" } else { "es" };
                format!("missing patch{plural} {patches}")
            }),
            listed("missing sprite", &self.sprites),
            listed("damaged texture", &self.damaged_walls),
            listed("damaged picture", &self.damaged_pictures),
            listed("unreadable sound", &self.damaged_sounds),
        ];
        let lacking = Vec::from_iter(lacking.into_iter().flatten());
        let lines = if self.broken_lines == 1 { "line was" } else { "lines were" };
        let parts = [
            at_most(MAX_IGNORED, &self.ignored).map(|names| format!("ignored: {names}")),
            at_most(MAX_IGNORED, effects.chain(formats))
                .map(|effects| format!("not supported: {effects}")),
            listed("unknown line special", &self.line_specials),
            listed("unknown sector special", &self.sector_specials),
            listed("unknown thing", &self.things),
            listed("unknown texture", &self.textures),
            listed("unknown song", &self.unknown_songs),
            listed("unreadable song", &self.damaged_songs)
                .map(|songs| format!("silence for {songs}")),
            (!lacking.is_empty())
                .then(|| format!("built-in stand-ins for {}", lacking.join(", and "))),
            (self.broken_lines > 0)
                .then(|| format!("{} broken {lines} mended or left out", self.broken_lines)),
        ];
        clauses.extend(parts.into_iter().flatten());
        clauses
    }
}
