//! Opens a set's music and AdLib effects, and says which song is whose.

use serde::Deserialize;

use super::edition::Edition;
use super::listing::Listing;
use crate::import::assets::audiot::{Audiot, SoundTable};
use crate::import::diagnostics::Diagnostics;
use crate::import::error::Error;
use crate::import::files::{self, Volume};

/// The contents of `audio.toml`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Editions {
    wolfenstein: AudioTable,
    spear: AudioTable,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct AudioTable {
    title: u16,
    ending: u16,
    maps: Vec<u16>,
    sounds: SoundTable,
}

impl AudioTable {
    pub fn of(edition: Edition) -> Result<Self, Error> {
        let editions: Editions = files::parse_toml("audio.toml", include_str!("audio.toml"))?;
        Ok(match edition {
            Edition::Wolfenstein => editions.wolfenstein,
            Edition::Spear => editions.spear,
        })
    }

    /// The names of the songs of the map in `slot`, of the title and of the ending. The map's
    /// built-in song is `stand_in`.
    pub fn songs(&self, slot: usize, stand_in: &str) -> [String; 3] {
        let of_map = self.maps[slot % self.maps.len()];
        [(of_map, stand_in), (self.title, "title"), (self.ending, "ending")]
            .map(|(own, built_in)| format!("{own}|{built_in}"))
    }

    /// There is nothing unless the set has both files. Whatever is wrong with them is one warning.
    pub fn open(
        &self,
        volume: &Volume,
        listing: &Listing,
        diagnostics: &mut Diagnostics,
    ) -> Result<Option<Audiot>, Error> {
        let (heads, candidates) = (listing.candidates("AUDIOHED")?, listing.candidates("AUDIOT")?);
        let (head, file) = match (heads.first(), candidates.first()) {
            (Some(&head), Some(&file)) => (head, file),
            (None, None) => return Ok(None),
            (Some(lone), None) | (None, Some(lone)) => {
                let cause = "a set needs both AUDIOHED and AUDIOT";
                diagnostics.warn(lone, format!("not used: {cause}, so the music is the built-in"));
                return Ok(None);
            }
        };
        listing.note_choice(file, &candidates, diagnostics);
        let (offsets, bytes) = match volume.read(head).and_then(|it| Ok((it, volume.read(file)?))) {
            Ok(contents) => contents,
            Err(fault) => {
                diagnostics.warnings.push(format!("{fault}, so the music is silent"));
                return Ok(Some(Audiot::unreadable()));
            }
        };
        let audio =
            Audiot::new(&offsets, bytes, &self.sounds, !listing.came_together([head, file]));
        let warning = match audio.as_ref().map(Audiot::damage) {
            Ok(None) => None,
            Ok(Some((first, 1))) => Some(format!("{first}, so it is silent")),
            Ok(Some((first, all))) => {
                Some(format!("{first}, so it is silent, like {} more", all - 1))
            }
            Err(cause) => Some(format!("{cause}, so the music is silent")),
        };
        if let Some(warning) = warning {
            diagnostics.warn(file, warning);
        }
        Ok(Some(audio.unwrap_or_else(|_| Audiot::unreadable())))
    }
}
