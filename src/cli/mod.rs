//! What the program shares with the tools: arguments, and the files that they read and write. Any
//! release may change it.

mod arguments;
mod flat;
mod identity;
mod output;
mod png;
mod song;

pub use self::arguments::{MapArgs, SourceArgs, ViewArgs, start};
pub use self::flat::FlatGame;
pub use self::identity::Identity;
pub use self::output::Format;
pub use self::png::{save_png, save_screen};
pub use self::song::Song;
pub use crate::import::files::{
    decode_text, legible, parse_toml, read as read_file, write as write_file,
};
pub use crate::import::source::restoring::{Likeness, saved_title};
use crate::import::{Error, Source};
pub use crate::shell::progress::Progress;
use crate::shell::slot::SKILL_IN_STATE;

/// Opens the `bytes` of a pack file that is a part of the file at `path`.
pub fn open_pack_file(path: &std::path::Path, bytes: Vec<u8>) -> Result<Source, Error> {
    Source::from_pack_file(path, bytes)
}

/// Whether the map at `index` has the art of a WAD or of a Wolfenstein 3D set.
pub fn has_foreign_art(source: &Source, index: usize) -> Result<bool, Error> {
    source.has_foreign_art(index)
}

/// The files and folders that a source was read from.
pub fn inputs(source: &Source) -> &[std::path::PathBuf] {
    &source.inputs
}

/// The name that the player is shown for the map at `index`, if that is not the name that identifies it.
pub fn map_title(source: &Source, index: usize) -> Option<&str> {
    source.map_title(index)
}

/// The name that identifies the map at `index`, unless that map is faulty.
pub fn map_name(source: &Source, index: usize) -> Option<String> {
    source.map_name(index)
}

/// What [`Progress`] knows the level with this name by.
pub fn name_checksum(name: &str) -> u32 {
    crate::hash::Crc::of(name.as_bytes())
}

/// The skill of a saved game.
pub fn saved_skill(saved: &crate::Saved) -> Option<crate::Skill> {
    crate::Skill::new(*saved.state.get(SKILL_IN_STATE)?)
}

/// The name, the first map's index and the menu picture of each episode, if there is a choice.
pub fn episode_list(source: &Source) -> Vec<(String, usize, Option<String>)> {
    source.episodes().into_iter().map(|it| (it.name, it.first_map, it.picture)).collect()
}

/// How far the source's own version of a saved level is that level.
pub fn likeness(source: &Source, saved: &crate::Saved) -> Likeness {
    source.find_saved(saved).map_or(Likeness::Unlike, |map| source.likeness(map, saved))
}
