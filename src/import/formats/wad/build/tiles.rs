//! Gives a builder the tiles for a map's textures and flats.

use crate::import::assets::GameAssets;
use crate::import::assets::resolver::AS_FLAT;
use crate::import::assets::wad::WadArt;
use crate::import::builder::LevelBuilder;
use crate::import::formats::wad::map::{DoomMap, NameId};
use crate::import::rules::AssetNames;
use crate::pack::ArtKind;
use crate::pack::records::{NOTHING, SKY, Switch, TEXTURE_SIZE};

/// Where a map's textures come from.
#[derive(Clone, Copy)]
pub(crate) enum TextureSource<'a> {
    Wad(&'a WadArt),
    BuiltIn(&'a GameAssets),
}

/// Our own names are in lower case, so a WAD's flat called `SKY` is only a flat.
pub(crate) fn is_sky(flat: &str) -> bool {
    matches!(flat, "F_SKY1" | "f_sky1" | "sky")
}

impl TextureSource<'_> {
    fn wall(self, name: &str) -> String {
        match self {
            Self::Wad(art) => art.wall_tile(name),
            Self::BuiltIn(_) => name.into(),
        }
    }

    fn masked(self, name: &str) -> Option<String> {
        match self {
            Self::Wad(art) => (!art.is_null_wall(name)).then(|| art.masked_tile(name)),
            Self::BuiltIn(_) => Some(name.into()),
        }
    }

    fn flat(self, name: &str) -> String {
        match self {
            Self::Wad(art) => art.flat_tile(name),
            Self::BuiltIn(game) if game.has_odd_size(name) => format!("{name}{AS_FLAT}"),
            Self::BuiltIn(_) => name.into(),
        }
    }

    fn switch_partner(self, name: &str) -> Option<String> {
        match self {
            Self::Wad(art) => art.switch_partner(name),
            Self::BuiltIn(game) => {
                Some(format!("{name}_used")).filter(|used| game.has_name("textures", used))
            }
        }
    }

    /// In units. What stands in for an unknown texture is a built-in one.
    pub(super) fn wall_height(self, name: &str) -> i16 {
        let own = match self {
            Self::Wad(art) => art.wall_height(name),
            Self::BuiltIn(_) => None,
        };
        own.map_or(TEXTURE_SIZE as i16, |height| height.try_into().unwrap_or(i16::MAX))
    }
}

pub(super) struct TileCache<'a> {
    names: &'a [String],
    texture_source: TextureSource<'a>,
    builder: &'a mut LevelBuilder,
    /// For each name, its tile as a wall, as a flat and across an opening, once it has been asked for.
    known: Vec<[Option<u16>; 3]>,
    pub switches: Vec<Switch>,
}

impl<'a> TileCache<'a> {
    pub fn new(
        map: &'a DoomMap,
        texture_source: TextureSource<'a>,
        builder: &'a mut LevelBuilder,
    ) -> Self {
        let known = vec![[None; 3]; map.names.all.len()];
        Self { names: &map.names.all, texture_source, builder, known, switches: Vec::new() }
    }

    pub fn wall(&mut self, name: Option<NameId>) -> u16 {
        let Some(name) = name else { return NOTHING };
        let add = || self.builder.name(ArtKind::Tile, &self.texture_source.wall(&self.names[name]));
        *self.known[name][0].get_or_insert_with(add)
    }

    pub fn masked(&mut self, name: Option<NameId>) -> u16 {
        let Some(name) = name else { return NOTHING };
        let add = || {
            let tile = self.texture_source.masked(&self.names[name]);
            tile.map_or(NOTHING, |tile| self.builder.name(ArtKind::Tile, &tile))
        };
        *self.known[name][2].get_or_insert_with(add)
    }

    pub fn flat(&mut self, name: NameId) -> u16 {
        if is_sky(&self.names[name]) {
            return SKY;
        }
        let add = || self.builder.name(ArtKind::Tile, &self.texture_source.flat(&self.names[name]));
        *self.known[name][1].get_or_insert_with(add)
    }

    /// Pairs a texture with the one that it turns into, if it is a switch.
    pub fn add_switch(&mut self, name: NameId) {
        let tile = self.wall(Some(name));
        if !self.switches.as_flattened().contains(&tile)
            && let Some(partner) = self.texture_source.switch_partner(&self.names[name])
        {
            self.switches.push([
                tile,
                self.builder.name(ArtKind::Tile, &self.texture_source.wall(&partner)),
            ]);
        }
    }
}
