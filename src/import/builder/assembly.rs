//! Makes a pack from a level section and a rules section, by giving them the art that they name,
//! and an interface.

use super::interface::{Animations, InterfaceSource, SharedArt};
pub(crate) use super::writer::aligned;
use super::writer::{Writer, seal};
use crate::import::assets::budget::ArtBudget;
use crate::import::assets::resolver::AssetResolver;
use crate::import::assets::sounds::SoundBank;
use crate::import::error::Error;
use crate::pack::records::{GameConfig, Header, Tile, WallTexture};
use crate::pack::{
    ArtKind, ArtSection, LevelSection, MAX_ART_NAMES, Pack, PackError, Reader, Sections,
};

const MAX_FRAMES: usize = u16::MAX as usize;

/// The bytes of a checked pack, in memory that is aligned for the engine.
#[derive(Clone, PartialEq, Eq)]
pub struct PackBuf(Vec<u32>);

impl PackBuf {
    /// Copies and checks `bytes`, wherever they lie. The pack of an earlier release is upgraded.
    pub fn new(bytes: &[u8]) -> Result<Self, PackError> {
        let bytes = super::migration::pack(bytes)?;
        let words = aligned(&bytes);
        Pack::new(&bytemuck::cast_slice(&words)[..bytes.len()])?;
        Ok(Self(words))
    }

    /// Joins and checks the sections of a pack.
    pub(super) fn of(sections: &Sections) -> Result<Self, PackError> {
        let joined = Self(aligned(&seal(sections)));
        joined.read()?;
        Ok(joined)
    }

    /// The checksum is known to be right.
    fn read(&self) -> Result<Pack<'_>, PackError> {
        Pack::read(Sections::split(&self.as_bytes()[size_of::<Header>()..])?.0)
    }

    /// The bytes, as a file would hold them.
    pub fn as_bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.0)
    }

    /// The pack, for an engine.
    pub fn pack(&self) -> Pack<'_> {
        self.read().expect("the bytes were checked when they were stored")
    }
}

/// Errors call the sections `file`.
pub(crate) fn assemble(
    file: &str,
    level: &[u8],
    rules: &[u8],
    resolver: &AssetResolver,
    interface: &InterfaceSource,
) -> Result<PackBuf, Error> {
    let (words, damaged) = (aligned(level), |error| Error::named(file, error));
    let read = LevelSection::read(bytemuck::cast_slice(&words)).map_err(damaged)?;
    if read.art_names.lines().count() > MAX_ART_NAMES {
        return Err(Error::named(
            file,
            format!("a map can have at most {MAX_ART_NAMES} pieces of art and sound"),
        ));
    }
    let config = config_in(rules).map_err(damaged)?;
    let made = other_sections(file, (&read, &config), resolver, interface);
    if resolver.is_exhausted() {
        let most = ArtBudget::BYTES >> 20;
        return Err(Error::named(file, format!("the map's art and sound come to over {most} MiB")));
    }
    let [art, sound, interface] = &made?;
    PackBuf::of(&Sections { level, rules, art, sound, interface, migrated_save: &[] })
        .map_err(damaged)
}

fn config_in(rules: &[u8]) -> Result<GameConfig, PackError> {
    let words = aligned(rules);
    let mut rules = Reader(bytemuck::cast_slice(&words));
    rules.array::<u8>("rules")?;
    rules.one("kit").copied()
}

/// A pack from the sections of one that has been checked, with a change that cannot spoil it.
pub(super) fn resealed(sections: &Sections) -> PackBuf {
    PackBuf(aligned(&seal(sections)))
}

/// The same pack, carrying today's form of the `state` of the save whose contents have this `hash`.
pub(crate) fn with_migrated_save(pack: &PackBuf, hash: u64, state: &[u8]) -> PackBuf {
    let migrated_save = &[&hash.to_le_bytes(), state].concat();
    resealed(&Sections { migrated_save, ..pack.pack().bytes })
}

pub(super) fn art_section(art: &ArtSection) -> Vec<u8> {
    Writer::default()
        .array(&[*art.palette])
        .array(&[*art.inks])
        .array(art.shades.copied().as_slice())
        .array(art.flats)
        .array(art.textures)
        .array(art.animations)
        .array(art.frames)
        .array(art.posts)
        .array(art.tiles)
        .array(art.texels)
        .0
}

/// A pack's size in bytes without its sampled sound.
pub fn len_without_sound(pack: &PackBuf) -> usize {
    pack.as_bytes().len() - pack.pack().sounds.sampled_bytes()
}

/// The bytes of the art, sound and interface sections.
fn other_sections(
    file: &str,
    (level, config): (&LevelSection, &GameConfig),
    resolver: &AssetResolver,
    interface: &InterfaceSource,
) -> Result<[Vec<u8>; 3], Error> {
    let names = |kind: ArtKind| {
        level.art_names.lines().filter_map(move |line| line.strip_prefix(kind.prefix()))
    };
    let textures =
        |kind| names(kind).map(|name| resolver.texture(name)).collect::<Result<Vec<_>, _>>();

    let named = names(ArtKind::Animation).map(|name| resolver.animation(name));
    let mut animations = Animations(named.collect::<Result<_, _>>()?);
    let interface_section =
        interface.section(SharedArt::of(level, config), &resolver.palette, &mut animations);
    let (animations, frames, posts) = animations.to_arrays();
    if frames.len() > MAX_FRAMES {
        return Err(Error::named(
            file,
            format!("a map's sprites can have at most {MAX_FRAMES} frames"),
        ));
    }
    let mut texels = Vec::new();
    let tiles: Vec<Tile> = names(ArtKind::Tile)
        .map(|name| resolver.tile(name, &mut texels))
        .collect::<Result<_, _>>()?;
    if !tiles.is_empty() {
        texels.resize(texels.len() + Tile::PADDING, 0);
    }
    let mut sounds = SoundBank::default();
    names(ArtKind::Effect).try_for_each(|name| resolver.add_effect(name, &mut sounds))?;
    names(ArtKind::Song).try_for_each(|name| resolver.add_song(name, &mut sounds))?;

    let shades = level.is_lit().then(|| resolver.shade_tables());
    let art = ArtSection {
        palette: &resolver.palette,
        inks: &interface.inks(&resolver.palette),
        shades: shades.as_ref(),
        flats: &textures(ArtKind::Flat)?,
        textures: &Vec::from_iter(textures(ArtKind::Texture)?.iter().map(WallTexture::fold)),
        animations: &animations,
        frames: &frames,
        posts: &posts,
        tiles: &tiles,
        texels: &texels,
    };
    Ok([art_section(&art), sounds.to_bytes(), interface_section])
}
