//! Finds a song among a game's files.

use super::{AssetResolver, parts};
use crate::adlib::Command;
use crate::import::assets::sounds::Score;
use crate::import::error::Error;
use crate::import::files;

/// A byte of a song's text or notes takes about as long to import as so many texels.
const SONG_COST: usize = 32;

impl AssetResolver<'_> {
    /// One that is not there is empty.
    pub(super) fn song(&self, name: &str) -> Result<Vec<Command>, Error> {
        let file = format!("music/{}.song", parts(name).1);
        let Some(bytes) = self.game.file(&file) else { return Ok(Vec::new()) };
        self.spend(SONG_COST * bytes.len())?;
        let score = Score::read(&file, &files::decode_text(bytes))?;
        self.spend(SONG_COST * score.bytes_of_notes())?;
        score.to_commands().map_err(|cause| Error::named(&file, cause))
    }
}
