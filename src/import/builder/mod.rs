//! Builds packs, whatever the format: the level and rules sections, then the art that they name.

pub(crate) mod assembly;
pub(crate) mod interface;
pub(crate) mod level;
pub(crate) mod lighting;
pub(crate) mod migration;
pub(crate) mod nodes;
mod pools;
mod rules;
pub(crate) mod sector_map;
mod stealth;
#[cfg(feature = "cli")]
pub(crate) mod stripping;
pub(crate) mod triggers;
mod version_3;
mod version_5;
mod writer;

pub(crate) use self::level::LevelBuilder;
pub(crate) use self::rules::Placement;
