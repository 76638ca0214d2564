//! Gives a saved level the art of today's version of it, with no `import` and no heap.
//!
//! A level refers to art by index, and lists the name of each index. An edit changes those lists. So
//! the new pack has the save's level and rules, and today's records of art in the order of the save's
//! names. What the records point into, such as frames and samples, is copied whole.

use bytemuck::{Pod, Zeroable, bytes_of, cast_slice};

use super::{Saved, VERSION};
use crate::hash::Crc;
use crate::pack::records::{Header, InterfaceConfig, NOTHING};
use crate::pack::sound::records::{Counts, Effect, Song};
use crate::pack::{ArtKind, LevelSection, MAX_ART_NAMES, Pack};

/// Writes in `buffer`, which must be aligned to four, the pack that `saved` can be loaded in.
///
/// There is none if the save is of an earlier version, or needs a picture or light that `today` no
/// longer has. A sound that has gone is silent. Twice the bytes of today's pack and of the save are
/// enough for any level that `import` has made.
pub fn relink<'b>(saved: &Saved, today: &Pack, buffer: &'b mut [u8]) -> Option<&'b [u8]> {
    // A save's sections are not aligned, so its level is read from a copy.
    let (level, rest) = buffer.split_at_mut_checked(saved.level.len().next_multiple_of(4))?;
    let level = &mut level[..saved.level.len()];
    level.copy_from_slice(saved.level);
    let level = LevelSection::read(level).ok()?;
    if saved.version != VERSION || level.art_names.lines().count() > MAX_ART_NAMES {
        return None;
    }
    let linker = Linker { level, today };
    let mut pack = Output { buffer: rest, length: 0 };
    pack.put(bytes_of(&Header::zeroed()))?;
    pack.array(saved.level)?;
    pack.array(saved.rules)?;
    pack.chunk(|section| linker.art(section))?;
    pack.chunk(|section| linker.sound(section))?;
    pack.chunk(|section| linker.interface(section))?;
    pack.array::<u8>(&[])?;

    let bytes = &mut pack.buffer[..pack.length];
    let checksum = Crc::of(&bytes[size_of::<Header>()..]);
    let header = Header { magic: Header::MAGIC, version: Header::VERSION, checksum };
    bytes[..size_of::<Header>()].copy_from_slice(bytes_of(&header));
    Some(bytes)
}

struct Linker<'a> {
    /// The save's.
    level: LevelSection<'a>,
    today: &'a Pack<'a>,
}

fn names<'a>(level: &LevelSection<'a>, kind: ArtKind) -> impl Iterator<Item = &'a str> + use<'a> {
    level.art_names.lines().filter(move |line| line.starts_with(kind.prefix()))
}

impl Linker<'_> {
    /// Writes today's record for each of the save's names, or else the `missing` one.
    fn records<T: Pod>(
        &self,
        kind: ArtKind,
        todays: &[T],
        missing: Option<&T>,
        output: &mut Output,
    ) -> Option<()> {
        names(&self.level, kind).try_for_each(|name| {
            let known = || names(&self.today.level, kind);
            // A sound that was only the built-in one may have the source's own in front of it today.
            let built_in = name.as_bytes().get(kind.prefix().len()..);
            let replaces =
                |other: &str| other.as_bytes().split(|&it| it == b'|').nth(1) == built_in;
            let index = known()
                .position(|other| other == name)
                .or_else(|| missing.and(known().position(replaces)));
            output.put(bytes_of(index.and_then(|index| todays.get(index)).or(missing)?))
        })
    }

    fn art(&self, section: &mut Output) -> Option<()> {
        let art = &self.today.art;
        section.array(bytes_of(art.palette))?;
        section.array(bytes_of(art.inks))?;
        section.array(if self.level.is_lit() { bytes_of(art.shades?) } else { &[] })?;
        section.chunk(|array| self.records(ArtKind::Flat, art.flats, None, array))?;
        section.chunk(|array| self.records(ArtKind::Texture, art.textures, None, array))?;
        section.chunk(|array| {
            self.records(ArtKind::Animation, art.animations, None, array)?;
            // For the interface, whose pictures need not have names.
            array.put(cast_slice(art.animations))
        })?;
        section.array(art.frames)?;
        section.array(art.posts)?;
        section.chunk(|array| self.records(ArtKind::Tile, art.tiles, None, array))?;
        section.array(art.texels)
    }

    fn sound(&self, section: &mut Output) -> Option<()> {
        let Some((counts, rest)) = self.today.bytes.sound.split_at_checked(size_of::<Counts>())
        else {
            return Some(());
        };
        let counts: Counts = bytemuck::pod_read_unaligned(counts);
        let (effects, rest) = rest.split_at(counts.effects as usize * size_of::<Effect>());
        let (songs, rest) = rest.split_at(counts.songs as usize * size_of::<Song>());
        let count = |kind| names(&self.level, kind).count() as u32;
        let (effect_count, song_count) = (count(ArtKind::Effect), count(ArtKind::Song));
        section.put(bytes_of(&Counts { effects: effect_count, songs: song_count, ..counts }))?;
        let silence = Effect { speed: 1, ..Effect::zeroed() };
        self.records(ArtKind::Effect, cast_slice(effects), Some(&silence), section)?;
        self.records(ArtKind::Song, cast_slice(songs), Some(&Song::zeroed()), section)?;
        section.put(rest)
    }

    fn interface(&self, section: &mut Output) -> Option<()> {
        let interface = &self.today.interface;
        let named = names(&self.level, ArtKind::Animation).count() as u16;
        let moved = |animation: u16| animation.checked_add(named).unwrap_or(NOTHING);
        let logo = moved(interface.config.logo);
        section.array(&[InterfaceConfig { logo, ..*interface.config }])?;
        section.chunk(|array| {
            interface.widgets.iter().copied().try_for_each(|mut widget| {
                if widget.has_animation() {
                    widget.content[0] = moved(widget.content[0]);
                }
                array.put(bytes_of(&widget))
            })
        })?;
        section.array(interface.texts.as_bytes())
    }
}

/// Writes a pack's sections and arrays. Each function fails if the buffer is full.
struct Output<'b> {
    buffer: &'b mut [u8],
    length: usize,
}

impl Output<'_> {
    fn put(&mut self, bytes: &[u8]) -> Option<()> {
        self.buffer[self.length..].get_mut(..bytes.len())?.copy_from_slice(bytes);
        self.length += bytes.len();
        Some(())
    }

    /// What `write` writes, after its length and padded to four bytes.
    fn chunk(&mut self, write: impl FnOnce(&mut Self) -> Option<()>) -> Option<()> {
        self.put(&[0; 4])?;
        let start = self.length;
        write(self)?;
        let length = self.length - start;
        self.buffer[start - 4..start].copy_from_slice(&(length as u32).to_le_bytes());
        self.put(&[0; 3][..length.next_multiple_of(4) - length])
    }

    fn array<T: Pod>(&mut self, items: &[T]) -> Option<()> {
        self.chunk(|array| array.put(cast_slice(items)))
    }
}
