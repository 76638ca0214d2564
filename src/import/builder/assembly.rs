//! Makes a pack from a level section and a rules section, by giving them the art that they name.

use std::collections::BTreeMap;

use mode13_palette::{Colour, Palette};

use super::writer::{Writer, seal};
use crate::import::assets::budget::ArtBudget;
use crate::import::assets::kind::ArtKind;
use crate::import::assets::resolver::AssetResolver;
use crate::import::assets::sounds::SoundBank;
use crate::import::error::Error;
use crate::pack::records::{Animation, Frame, Header, Inks, Tile, WallTexture};
use crate::pack::{ArtSection, LevelSection, Pack, PackError, Sections};

/// Far more pieces of art than any level uses: the largest WADs' maps have a thousand or two.
const MAX_NAMES: usize = 8192;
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
    fn of(sections: &Sections) -> Result<Self, PackError> {
        let joined = Self(aligned(&seal(Header::VERSION, sections)));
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

pub(crate) fn aligned(bytes: &[u8]) -> Vec<u32> {
    let mut words = vec![0; bytes.len().div_ceil(4)];
    bytemuck::cast_slice_mut(&mut words)[..bytes.len()].copy_from_slice(bytes);
    words
}

/// Errors call the sections `file`.
pub(crate) fn assemble(
    file: &str,
    level: &[u8],
    rules: &[u8],
    resolver: &AssetResolver,
) -> Result<PackBuf, Error> {
    let (words, damaged) = (aligned(level), |error| Error::named(file, error));
    let read = LevelSection::read(bytemuck::cast_slice(&words)).map_err(damaged)?;
    if read.art_names.lines().count() > MAX_NAMES {
        return Err(Error::named(
            file,
            format!("a map can have at most {MAX_NAMES} pieces of art and sound"),
        ));
    }
    let made = art_and_sound(file, &read, resolver);
    if resolver.is_exhausted() {
        let most = ArtBudget::BYTES >> 20;
        return Err(Error::named(file, format!("the map's art and sound come to over {most} MiB")));
    }
    let [art, sound] = made?;
    PackBuf::of(&Sections { level, rules, art: &art, sound: &sound, migrated_save: &[] })
        .map_err(damaged)
}

/// A pack from the sections of one that has been checked, with a change that cannot spoil it.
fn resealed(sections: &Sections) -> PackBuf {
    PackBuf(aligned(&seal(Header::VERSION, sections)))
}

/// The same pack, carrying today's form of the `state` of the save whose contents have this `hash`.
pub(crate) fn with_migrated_save(pack: &PackBuf, hash: u64, state: &[u8]) -> PackBuf {
    let migrated_save = &[&hash.to_le_bytes(), state].concat();
    resealed(&Sections { migrated_save, ..pack.pack().bytes })
}

/// The same pack with its songs but no effects, for a machine that cannot play those.
#[cfg(feature = "cli")]
pub fn without_samples(pack: &PackBuf) -> PackBuf {
    let Pack { bytes, sounds, .. } = pack.pack();
    resealed(&Sections { sound: &sounds.songs_alone(), ..bytes })
}

/// The same pack with no sound at all. Unless it `keeps_logo`, that is an empty picture.
#[cfg(feature = "cli")]
pub fn stripped(pack: &PackBuf, keeps_logo: bool) -> PackBuf {
    let whole = pack.pack();
    let (art, config) = (&whole.art, whole.config);
    let silent = Sections { sound: &[], ..whole.bytes };
    let logo = art.animations.get(usize::from(config.logo)).filter(|_| !keeps_logo);
    let without_logo = logo.and_then(|logo| {
        let start = art.frames[usize::from(logo.first_frame)].offset;
        let later = art.frames.iter().map(|frame| frame.offset).filter(|&offset| offset > start);
        let end = later.min().unwrap_or(art.posts.len() as u32);
        let frames = Vec::from_iter(art.frames.iter().map(|&frame| match frame.offset {
            offset if offset < start => frame,
            offset if offset == start => Frame { offset: 0, right: frame.left, ..frame },
            offset => Frame { offset: offset - (end - start), ..frame },
        }));
        let posts = [art.posts.get(..start as usize)?, art.posts.get(end as usize..)?].concat();
        let art = &art_section(&ArtSection { frames: &frames, posts: &posts, ..*art });
        // The frames of a stranger's pack may overlap.
        PackBuf::of(&Sections { art, ..silent }).ok()
    });
    without_logo.unwrap_or_else(|| resealed(&silent))
}

fn art_section(art: &ArtSection) -> Vec<u8> {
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

/// The bytes of those two sections.
fn art_and_sound(
    file: &str,
    level: &LevelSection,
    resolver: &AssetResolver,
) -> Result<[Vec<u8>; 2], Error> {
    let names = |kind: ArtKind| {
        level.art_names.lines().filter_map(move |line| line.strip_prefix(kind.prefix()))
    };
    let textures =
        |kind| names(kind).map(|name| resolver.texture(name)).collect::<Result<Vec<_>, _>>();

    let (mut animations, mut frames, mut posts) = (Vec::new(), Vec::<Frame>::new(), Vec::new());
    for name in names(ArtKind::Animation) {
        let ((animation, pictures), first) = (resolver.animation(name)?, frames.len());
        animations
            .push(Animation { first_frame: first.try_into().unwrap_or(u16::MAX), ..animation });
        // A step is held longer by naming it again, and that takes no more posts.
        let mut known = BTreeMap::new();
        for picture in &pictures {
            frames.push(*known.entry(picture).or_insert_with(|| picture.to_posts(&mut posts)));
        }
    }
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

    let is_lit = level
        .sector_map()
        .map_or(!level.surfaces.is_empty(), |map| map.header.distance_lighting > 0);
    let shades = is_lit.then(|| resolver.shade_tables());
    let art = ArtSection {
        palette: &resolver.palette,
        inks: &inks(&resolver.palette),
        shades: shades.as_ref(),
        flats: &textures(ArtKind::Flat)?,
        textures: &Vec::from_iter(textures(ArtKind::Texture)?.iter().map(WallTexture::fold)),
        animations: &animations,
        frames: &frames,
        posts: &posts,
        tiles: &tiles,
        texels: &texels,
    };
    Ok([art_section(&art), sounds.to_bytes()])
}

fn inks(palette: &Palette) -> Inks {
    let near = |red, green, blue| palette.nearest(Colour::new(red, green, blue));
    Inks {
        text: near(58, 57, 54),
        accent: near(63, 50, 16),
        warning: near(60, 16, 12),
        shadow: near(0, 0, 0),
        panel: near(8, 10, 15),
        edge: near(20, 24, 31),
    }
}
