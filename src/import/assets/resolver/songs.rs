//! Finds a song among a WAD's lumps or a game's files.

use super::{AssetResolver, parts};
use crate::adlib::Command;
use crate::import::assets::sounds::Score;
use crate::import::assets::sounds::midi::{Bank, MidiSong};
use crate::import::error::Error;
use crate::import::files;

/// A byte of a song's text or notes takes about as long to import as so many texels.
const SONG_COST: usize = 32;

impl AssetResolver<'_> {
    /// One that is not there is empty.
    pub(super) fn song(&self, name: &str) -> Result<Vec<Command>, Error> {
        let (own, built_in) = parts(name);
        if let Some(wad) = self.wad()
            && let Some(bytes) = wad.song(own)
        {
            return self.midi_song(name, bytes, wad.bank().as_ref().unwrap_or_else(|| Bank::own()));
        }
        let [file, midi_file] = ["song", "mid"].map(|kind| format!("music/{built_in}.{kind}"));
        let files = &self.game.own.files;
        if let Some(bytes) = files.get(&midi_file).filter(|_| !files.contains_key(&file)) {
            return self.midi_song(&midi_file, bytes, Bank::own());
        }
        let Some(bytes) = self.game.file(&file) else { return Ok(Vec::new()) };
        self.spend(SONG_COST * bytes.len())?;
        let score = Score::read(&file, &files::decode_text(bytes))?;
        self.spend(SONG_COST * score.bytes_of_notes())?;
        score.to_commands().map_err(|cause| Error::named(&file, cause))
    }

    /// One that cannot be read is empty: that was warned of when its source was opened.
    fn midi_song(&self, name: &str, bytes: &[u8], bank: &Bank) -> Result<Vec<Command>, Error> {
        self.spend(SONG_COST * bytes.len().min(MidiSong::MAX_BYTES))?;
        let Ok(song) = MidiSong::read(bytes) else { return Ok(Vec::new()) };
        song.perform(bank).map_err(|cause| Error::named(name, cause))
    }
}
