//! A map's slot: its position in a game, as its lump name gives it.

/// A map's place in a game, by its name.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Slot {
    /// `E2M7`.
    Episode(u8, u8),
    /// `MAP07`.
    Numbered(u8),
    Other,
}

impl Slot {
    pub fn of(name: &str) -> Self {
        let numbered = || name.strip_prefix("MAP")?.parse().ok().map(Self::Numbered);
        let in_episode = || {
            let (episode, map) = name.strip_prefix('E')?.split_once('M')?;
            Some(Self::Episode(episode.parse().ok()?, map.parse().ok()?))
        };
        numbered().or_else(in_episode).unwrap_or(Self::Other)
    }
}
