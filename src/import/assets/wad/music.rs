//! The songs of some WADs, and the bank that plays them.

use std::path::Path;

use super::{Address, WadArt};
use crate::import::assets::budget::ArtBudget;
use crate::import::assets::sounds::midi::{Bank, Format, MidiSong, READING_COST};

/// Begins the lump names of a PK3's songs, so that they hide no picture or sound.
pub(crate) const SONG_PREFIX: &str = "MUSIC/";
const BANK: &str = "GENMIDI";

impl WadArt {
    /// Notes a lump if it is a song, or is named as one. One in a format that cannot be played leaves an
    /// earlier one of its name to play.
    pub(super) fn index_song(&mut self, name: &str, address: Address) {
        let in_folder = name.strip_prefix(SONG_PREFIX);
        let is_named_as_one = in_folder.is_some() || name.starts_with("D_");
        let name = in_folder.unwrap_or(name);
        match Format::of(self.bytes(address)) {
            Format::Foreign(_) => self.foreign_songs.insert(name.into(), address),
            Format::Unknown if !is_named_as_one => None,
            _ => self.songs.insert(name.into(), address),
        };
    }

    pub fn song(&self, name: &str) -> Option<&[u8]> {
        self.songs.get(name).map(|&address| self.bytes(address))
    }

    /// Whether there is a song of this name, even one that cannot be played.
    pub fn names_song(&self, name: &str) -> bool {
        self.songs.contains_key(name) || self.foreign_songs.contains_key(name)
    }

    /// The index of the WAD whose song of this name plays.
    pub fn wad_of_song(&self, name: &str) -> Option<usize> {
        self.songs.get(name).map(|address| address.wad)
    }

    /// There is none if `GENMIDI` is missing or damaged.
    pub fn bank(&self) -> Option<Bank> {
        Bank::of_genmidi(self.lump(BANK)?)
    }

    /// What keeps the songs of these names from playing as they should, each with the file at fault.
    /// It reads no more than one pack could hold.
    pub fn song_faults<'n>(&self, names: impl Iterator<Item = &'n str>) -> Vec<(&Path, SongFault)> {
        let (budget, mut faults, mut has_song) = (ArtBudget::new(), Vec::new(), false);
        let mut blame = |lump: Address, fault| faults.push((&*self.wads[lump.wad].path, fault));
        for name in names {
            let own = self.songs.get(name).copied();
            if let Some(&lump) = self.foreign_songs.get(name).filter(|&&lump| Some(lump) > own)
                && let Format::Foreign(format) = Format::of(self.bytes(lump))
            {
                blame(lump, SongFault::Foreign { song: name.into(), format });
            }
            // WADs silence a map with an empty lump.
            let Some(lump) = own.filter(|&lump| !self.bytes(lump).is_empty()) else { continue };
            has_song = true;
            let bytes = self.bytes(lump);
            if budget.spend(READING_COST * bytes.len().min(MidiSong::MAX_BYTES)).is_some()
                && let Err(cause) = MidiSong::read(bytes)
            {
                blame(lump, SongFault::Damaged { song: name.into(), cause });
            }
        }
        if let Some(&lump) = self.loose.get(BANK).filter(|_| has_song && self.bank().is_none()) {
            blame(lump, SongFault::Bank);
        }
        faults
    }
}

pub(crate) enum SongFault {
    Foreign {
        song: String,
        format: &'static str,
    },
    Damaged {
        song: String,
        cause: String,
    },
    /// `GENMIDI` cannot be read.
    Bank,
}
