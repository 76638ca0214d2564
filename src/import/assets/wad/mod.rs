//! The pictures, sounds and songs of some WADs. Opening only indexes them: nothing is decoded
//! until a pack asks for it.
//!
//! What is missing or damaged is `None` here, and the `AssetResolver` then falls back on built-in
//! art. An [`Audit`] says beforehand where it will.

mod audit;
mod cycles;
mod fallbacks;
mod index;
mod interface;
mod music;
mod patch;
mod sprites;
#[cfg(test)]
mod tests;
mod walls;

use std::collections::{HashMap, HashSet};

use mode13_palette::{Colour, Palette, ShadeTables};

pub(crate) use self::audit::{Audit, Defect};
use self::cycles::{Cycles, Order};
pub(crate) use self::music::{SONG_PREFIX, SongFault};
use self::sprites::Sprites;
use self::walls::Wall;
use super::budget::ArtBudget;
use super::picture::Picture;
use crate::import::files::wad::Wad;
use crate::pack::records::TEXTURE_SIZE;

/// A lump, by the index of its WAD and its index in that.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Address {
    wad: usize,
    lump: usize,
}

/// Walls and flats each have their own names.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum SurfaceKind {
    Wall,
    Flat,
}

/// A sound as its lump has it.
pub(crate) enum SoundData<'a> {
    /// Unsigned bytes, at so many a second.
    Samples(u32, &'a [u8]),
    Wav(&'a [u8]),
}

#[derive(Default)]
pub(crate) struct WadArt {
    wads: Vec<Wad>,
    palette: Option<Palette>,
    /// Patches, sounds and tables, between whichever markers.
    loose: HashMap<String, Address>,
    flats: HashMap<String, Address>,
    walls: HashMap<String, Wall>,
    /// The first wall of `TEXTURE1`, whose number stands for no texture in Doom.
    null_wall: Option<String>,
    sprites: Sprites,
    /// The names of the lumps that are known to be sprites.
    sprite_names: HashSet<String>,
    cycles: Cycles,
    /// Songs in MUS or MIDI, or damaged ones, and then those in other formats.
    songs: HashMap<String, Address>,
    foreign_songs: HashMap<String, Address>,
}

impl WadArt {
    /// Of two things with one name, that in the later of the `wads` counts.
    pub fn new(wads: &[Wad], warnings: &mut Vec<String>) -> Self {
        let mut art = Self { wads: wads.into(), ..Self::default() };
        let (mut orders, mut of_whole_walls) = (Vec::new(), Vec::new());
        for (index, wad) in wads.iter().enumerate() {
            let (flats, whole_walls) = art.index(index);
            orders.push(flats);
            orders.push(art.define_walls(index, &mut |fault| {
                warnings.push(format!("{}: {fault}", wad.path.display()));
            }));
            let names = whole_walls.iter().map(|(name, _)| name.clone()).collect();
            of_whole_walls.push(Order::new(SurfaceKind::Wall, names));
            art.walls.extend(whole_walls);
        }
        // Walls of one lump each make an animation only if no list of textures has it.
        orders.splice(..0, of_whole_walls);
        art.cycles = Cycles::new(&orders, art.lump("ANIMATED"), art.lump("SWITCHES"));
        art.palette = art.lump("PLAYPAL").and_then(|bytes| {
            let colours: &[[u8; 3]; 256] = bytes.as_chunks().0.first_chunk()?;
            Some(Palette(
                colours.map(|[red, green, blue]| Colour::new(red >> 2, green >> 2, blue >> 2)),
            ))
        });
        if let (None, Some(address)) = (art.palette, art.loose.get("PLAYPAL")) {
            let path = wads[address.wad].path.display();
            warnings.push(format!("{path}: PLAYPAL is cut short, so the built-in art is used"));
        }
        art
    }

    fn bytes(&self, address: Address) -> &[u8] {
        let wad = &self.wads[address.wad];
        wad.bytes(&wad.lumps()[address.lump])
    }

    fn lump(&self, name: &str) -> Option<&[u8]> {
        self.loose.get(name).map(|&address| self.bytes(address))
    }

    /// The WAD whose patch, sound or table of this name counts.
    pub fn wad_of(&self, name: &str) -> Option<&Wad> {
        self.loose.get(name).map(|address| &self.wads[address.wad])
    }

    /// Without one, a WAD's pictures have no colours and are not used.
    pub fn palette(&self) -> Option<Palette> {
        self.palette
    }

    pub fn shade_tables(&self) -> Option<ShadeTables> {
        self.palette.and(self.lump("COLORMAP")?.as_chunks().0.first_chunk().copied())
    }

    /// Whether there is a wall or a flat called `name`, in upper case. Either can show the other.
    pub fn has_wall(&self, name: &str) -> bool {
        self.walls.contains_key(name) || self.flats.contains_key(name)
    }

    /// Whether Doom draws nothing where a line has the wall `name`.
    pub fn is_null_wall(&self, name: &str) -> bool {
        self.null_wall.as_deref() == Some(name)
    }

    /// The name of the tile for the wall `name`.
    pub fn wall_tile(&self, name: &str) -> String {
        format!("wall {name}|{}", fallbacks::for_wall(name))
    }

    /// The same across an opening, where the fallback for an unknown wall is a masked texture.
    pub fn masked_tile(&self, name: &str) -> String {
        if self.palette.is_some() && self.has_wall(name) {
            return self.wall_tile(name);
        }
        format!("wall {name}|{}", fallbacks::BARS)
    }

    /// The name of the tile for the flat `name`.
    pub fn flat_tile(&self, name: &str) -> String {
        format!("flat {name}|{}", fallbacks::for_flat(name))
    }

    /// The name of the tile for a map's sky.
    pub fn sky_tile(&self, map_name: &str) -> String {
        self.wall_tile(&self.sky(map_name))
    }

    /// The wall that is a map's sky, which goes by its episode.
    pub fn sky(&self, map_name: &str) -> String {
        let episode = match (map_name.as_bytes(), map_name.strip_prefix("MAP").map(str::parse)) {
            (&[b'E', digit @ b'1'..=b'9', b'M', ..], _) => digit - b'0',
            (_, Some(Ok(12..=20_u16))) => 2,
            (_, Some(Ok(21..))) => 3,
            _ => 1,
        };
        let name = format!("SKY{episode}");
        if self.has_wall(&name) || !self.has_wall("SKY1") { name } else { "SKY1".into() }
    }

    /// The wall that `name` turns into when it is pressed, if it is a switch.
    pub fn switch_partner(&self, name: &str) -> Option<String> {
        let partner = self.cycles.switch_partner(name)?;
        (self.has_wall(&partner) || !self.has_wall(name)).then_some(partner)
    }

    /// Whether it is a wall or a flat called `name` that is shown where one is `wanted`.
    fn surface_for(&self, wanted: SurfaceKind, name: &str) -> SurfaceKind {
        let is_flat = self.flats.contains_key(name)
            && (wanted == SurfaceKind::Flat || !self.walls.contains_key(name));
        if is_flat { SurfaceKind::Flat } else { SurfaceKind::Wall }
    }

    /// The steps of the tile whose name begins with `own`. They are all of one size.
    pub fn tile(&self, own: &str, budget: &ArtBudget) -> Option<Vec<Picture>> {
        let (wanted, name) = match own.split_once(' ')? {
            ("wall", name) => (SurfaceKind::Wall, name),
            ("flat", name) => (SurfaceKind::Flat, name),
            _ => return None,
        };
        let found = self.surface_for(wanted, name);
        let picture = |name: &str| match found {
            SurfaceKind::Wall => self.wall(name, budget),
            SurfaceKind::Flat => {
                patch::flat(self.bytes(*self.flats.get(name)?), &self.palette?, budget)
            }
        };
        let steps: Vec<_> =
            self.cycles.steps(found, name).into_iter().filter_map(picture).collect();
        let (width, height) = match (wanted, steps.first()?) {
            (SurfaceKind::Flat, _) => (TEXTURE_SIZE, TEXTURE_SIZE),
            (SurfaceKind::Wall, first) => (first.width, first.height),
        };
        budget.spend(steps.len() * width * height)?;
        Some(steps.into_iter().map(|step| step.repeated(width, height)).collect())
    }

    pub fn sound(&self, name: &str) -> Option<SoundData<'_>> {
        /// The DMX library does not play this many samples at each end.
        const PADDING: usize = 16;
        let bytes = self.lump(name)?;
        if bytes.starts_with(b"RIFF") {
            return Some(SoundData::Wav(bytes));
        }
        let Some((header, rest)) = bytes.split_first_chunk::<8>() else {
            // WADs silence a sound with a lump of a few bytes.
            return Some(SoundData::Samples(1, &[]));
        };
        let &[3, 0, rate_low, rate_high, length @ ..] = header else { return None };
        let rate_hz = u16::from_le_bytes([rate_low, rate_high]);
        let end = (u32::from_le_bytes(length) as usize).min(rest.len()).saturating_sub(PADDING);
        let samples = rest.get(PADDING..end).unwrap_or_default();
        (rate_hz > 0).then_some(SoundData::Samples(rate_hz.into(), samples))
    }
}

/// The signed 16-bit number at `offset`.
fn short(bytes: &[u8], offset: usize) -> Option<i16> {
    bytes.get(offset..)?.first_chunk().copied().map(i16::from_le_bytes)
}

/// The count or offset of 32 bits at `offset`.
fn long(bytes: &[u8], offset: usize) -> Option<usize> {
    bytes.get(offset..)?.first_chunk().map(|&long| u32::from_le_bytes(long) as usize)
}
