//! The sections and records of a pack.

pub use crate::hash::Fnv;
pub use crate::pack::{ArtSection, Devices, LevelSection, SectorMap, records};
pub use crate::save::relink::relink;
use crate::{Engine, Pack};

/// The sections of a pack.
pub fn sections<'a>(pack: &Pack<'a>) -> (LevelSection<'a>, &'a records::Rules, ArtSection<'a>) {
    (pack.level, pack.rules, pack.art)
}

/// The pack that is in play.
pub fn pack_of<'a>(engine: &Engine<'a>) -> Pack<'a> {
    engine.game.pack
}

/// The configuration and the kinds of monster of a pack's game.
pub fn game_rules<'a>(pack: &Pack<'a>) -> (&'a records::GameConfig, &'a [records::Monster]) {
    (pack.config, pack.monsters)
}
