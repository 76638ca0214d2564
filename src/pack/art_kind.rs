//! The kinds of art and sound that a level names.

/// Far more pieces of art than any level uses: the largest WADs' maps have a thousand or two.
pub(crate) const MAX_ART_NAMES: usize = 8192;

/// A kind of art. Each kind has its own indexes.
#[derive(Clone, Copy)]
pub(crate) enum ArtKind {
    Texture,
    Flat,
    Animation,
    Effect,
    Song,
    /// For the walls, floors and sky of a sector map.
    Tile,
}

impl ArtKind {
    #[cfg(feature = "import")]
    pub const ALL: [Self; 6] =
        [Self::Texture, Self::Flat, Self::Animation, Self::Effect, Self::Song, Self::Tile];

    /// What its lines begin with, in the level section's `art_names`.
    pub fn prefix(self) -> &'static str {
        ["t ", "f ", "l ", "e ", "s ", "w "][self as usize]
    }
}
