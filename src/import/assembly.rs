//! Makes a pack from a level section and a rules section, by giving them the art that they name.

use bytemuck::Pod;
use mode13_palette::{Colour, GLOWING, Palette};

use super::Error;
use super::artist::Artist;
use super::draft::Kind;
use super::sounds::SoundBank;
use crate::pack::records::{Header, Inks, Look};
use crate::pack::{Level, Pack, PackError};

/// Far more pieces of art than any level uses. It bounds the work that a save can ask for.
const MAX_NAMES: usize = 1500;

/// The bytes of a checked pack, in memory that is aligned for the engine.
#[derive(Clone, PartialEq, Eq)]
pub struct PackBuf(Vec<u32>);

impl PackBuf {
    /// Copies and checks `bytes`, wherever they lie.
    pub fn new(bytes: &[u8]) -> Result<Self, PackError> {
        let words = aligned(bytes);
        Pack::new(&bytemuck::cast_slice(&words)[..bytes.len()])?;
        Ok(Self(words))
    }

    /// The bytes, as a file would hold them.
    pub fn as_bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.0)
    }

    /// Its size in bytes without its sampled sound, which a machine with no sound card can do without.
    pub fn len_without_sound(&self) -> usize {
        self.as_bytes().len() - self.pack().sounds.sampled_bytes()
    }

    /// The pack, for an engine.
    pub fn pack(&self) -> Pack<'_> {
        Pack::new(self.as_bytes()).expect("the bytes were checked when they were stored")
    }
}

fn aligned(bytes: &[u8]) -> Vec<u32> {
    let mut words = vec![0; bytes.len().div_ceil(4)];
    bytemuck::cast_slice_mut(&mut words)[..bytes.len()].copy_from_slice(bytes);
    words
}

/// Errors call the sections `file`.
pub(super) fn assemble(
    file: &str,
    level: &[u8],
    rules: &[u8],
    artist: &Artist,
) -> Result<PackBuf, Error> {
    let (words, damaged) = (aligned(level), |error| Error::named(file, error));
    let read = Level::read(bytemuck::cast_slice(&words)).map_err(damaged)?;
    if read.art_names.lines().count() > MAX_NAMES {
        return Err(damaged(PackError::Damaged("names of art")));
    }
    let names = |kind: Kind| {
        read.art_names.lines().filter_map(move |line| line.strip_prefix(kind.prefix()))
    };
    let textures =
        |kind| names(kind).map(|name| artist.texture(name)).collect::<Result<Vec<_>, _>>();

    let (mut looks, mut frames, mut posts) = (Vec::new(), Vec::new(), Vec::new());
    for name in names(Kind::Look) {
        let (look, pictures) = artist.look(name)?;
        looks.push(Look { first_frame: frames.len() as u16, ..look });
        frames.extend(pictures.iter().map(|picture| picture.to_posts(&mut posts)));
    }
    let mut sounds = SoundBank::default();
    names(Kind::Effect).try_for_each(|name| artist.add_effect(name, &mut sounds))?;
    names(Kind::Song).try_for_each(|name| artist.add_song(name, &mut sounds))?;

    let shades = (!read.surfaces.is_empty()).then(|| artist.palette.shade_tables(Some(GLOWING)));
    let art = Writer::default()
        .array(&[artist.palette])
        .array(&[inks(&artist.palette)])
        .array(shades.as_slice())
        .array(&textures(Kind::Flat)?)
        .array(&textures(Kind::Texture)?)
        .array(&looks)
        .array(&frames)
        .array(&posts)
        .array::<u8>(&[])
        .array::<u8>(&[]);
    let header = Writer(
        bytemuck::bytes_of(&Header { magic: Header::MAGIC, version: Header::VERSION }).into(),
    );
    PackBuf::new(&header.array(level).array(rules).array(&art.0).array(&sounds.to_bytes()).0)
        .map_err(damaged)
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

#[derive(Default)]
pub(super) struct Writer(pub Vec<u8>);

impl Writer {
    pub fn array<T: Pod>(mut self, items: &[T]) -> Self {
        self.0.extend((size_of_val(items) as u32).to_le_bytes());
        self.0.extend(bytemuck::cast_slice::<T, u8>(items));
        self.0.resize(self.0.len().next_multiple_of(4), 0);
        self
    }
}
