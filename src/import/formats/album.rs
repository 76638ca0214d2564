//! Pack files. That of one map is just its pack. That of a game is an *album*: a zip of `1.pack`,
//! `2.pack` and so on, after an index that has their title and their order.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::import::builder::assembly::PackBuf;
use crate::import::error::{Error, printable};
use crate::import::files::{self, Volume};
use crate::import::info::{MapInfo, Shape};
use crate::math::Pose;
use crate::pack::records::{Content, Header, Monster, NAME_TEXT, Role};
use crate::pack::{self, ALBUM_INDEX as INDEX, ALBUM_INDEX_AT};
use crate::{Pack, Setup};

pub(crate) const VERSION: u32 = 1;
/// A pack's art is at most 256 MiB, and the rest of it far less.
const MAX_PACK_BYTES: u64 = 512 << 20;
const MAX_MAPS: usize = 2000;

#[derive(Deserialize)]
struct Version {
    version: u32,
}

#[derive(Deserialize)]
struct AlbumIndex {
    title: String,
    has_logo: bool,
    maps: Vec<AlbumEntry>,
}

#[derive(Deserialize)]
struct AlbumEntry {
    name: String,
    /// The numbers of the maps that follow by the usual exit and by the secret one, or 0.
    next: [usize; 2],
}

pub(crate) struct Album {
    path: PathBuf,
    index: AlbumIndex,
    packs: Packs,
}

enum Packs {
    One(PackBuf),
    Zipped(Volume),
}

pub(crate) fn is_pack(path: &Path) -> bool {
    files::begins_with(path, &Header::MAGIC) || files::has_extension(path, "pack") && !path.is_dir()
}

pub(crate) fn is_album(path: &Path) -> bool {
    pack::is_album(&files::first_bytes(path, ALBUM_INDEX_AT + INDEX.len()))
}

fn checked(path: &Path, bytes: &[u8]) -> Result<PackBuf, Error> {
    PackBuf::new(bytes).map_err(|cause| Error::in_file(path, cause))
}

impl Album {
    pub fn open(path: &Path) -> Result<Self, Error> {
        let mut volume = Volume::default();
        if !is_album(path) {
            return Self::of_pack(path, &volume.read_at_most(path, MAX_PACK_BYTES)?);
        }
        volume.mount(path)?;
        Self::of_zip(path, volume)
    }

    /// From the `bytes` of a pack file that is a part of the file at `path`.
    #[cfg(feature = "cli")]
    pub fn of_bytes(path: &Path, bytes: Vec<u8>) -> Result<Self, Error> {
        if !pack::is_album(&bytes) {
            return Self::of_pack(path, &bytes);
        }
        let mut volume = Volume::default();
        volume.mount_bytes(path, bytes)?;
        Self::of_zip(path, volume)
    }

    fn of_pack(path: &Path, bytes: &[u8]) -> Result<Self, Error> {
        let pack = checked(path, bytes)?;
        let name = printable(pack.pack().level.text(NAME_TEXT));
        let index = AlbumIndex {
            title: name.clone(),
            has_logo: false,
            maps: vec![AlbumEntry { name, next: [0; 2] }],
        };
        Ok(Self { path: path.into(), index, packs: Packs::One(pack) })
    }

    /// The zip at `path` is open on the `volume`.
    fn of_zip(path: &Path, volume: Volume) -> Result<Self, Error> {
        let (file, text) = (
            path.join(INDEX).display().to_string(),
            files::decode_text(&volume.read(&path.join(INDEX))?),
        );
        let Version { version } = files::parse_toml(&file, &text)?;
        if version != VERSION {
            return Err(Error::in_file(
                path,
                format!("the album has version {version}; this program reads {VERSION}"),
            ));
        }
        let mut index: AlbumIndex = files::parse_toml(&file, &text)?;
        if !(1..=MAX_MAPS).contains(&index.maps.len()) {
            return Err(Error::named(&file, format!("an album has 1 to {MAX_MAPS} maps")));
        }
        index.title = printable(&index.title);
        index.maps.iter_mut().for_each(|entry| entry.name = printable(&entry.name));
        Ok(Self { path: path.into(), index, packs: Packs::Zipped(volume) })
    }

    pub fn title(&self) -> &str {
        &self.index.title
    }

    pub fn is_zipped(&self) -> bool {
        matches!(self.packs, Packs::Zipped(_))
    }

    pub fn has_logo(&self) -> bool {
        self.index.has_logo
    }

    pub fn map_count(&self) -> usize {
        self.index.maps.len()
    }

    pub fn map_name(&self, index: usize) -> &str {
        &self.index.maps[index].name
    }

    pub fn next_map(&self, index: usize, secret: bool) -> Option<usize> {
        self.index.maps.get(index)?.next[usize::from(secret)]
            .checked_sub(1)
            .filter(|&next| next < self.map_count())
    }

    pub fn pack(&self, index: usize) -> Result<PackBuf, Error> {
        let path = self.path.join(format!("{}.pack", index + 1));
        match &self.packs {
            Packs::One(pack) => Ok(pack.clone()),
            Packs::Zipped(volume) => checked(&path, &volume.read_at_most(&path, MAX_PACK_BYTES)?),
        }
    }

    pub fn info(&self, index: usize) -> Result<MapInfo, Error> {
        Ok(MapInfo { name: self.map_name(index).into(), ..count(&self.pack(index)?.pack()) })
    }
}

fn count(pack: &Pack) -> MapInfo {
    let (level, layout) = (pack.level, pack.level.layout);
    let monsters = level.things.iter().filter(|thing| {
        thing.role == Role::MONSTER
            && Setup::default().includes(thing, pack.monsters)
            && pack.monsters[usize::from(thing.kind)].flags & Monster::INERT == 0
    });
    let grid = || Shape::Grid {
        width: layout.width.into(),
        height: layout.height.into(),
        walls: level.cells.iter().filter(|cell| matches!(cell.content(), Content::Wall(_))).count(),
        doors: level.doors.len(),
        pushwalls: level.pushwalls.len(),
    };
    MapInfo {
        name: String::new(),
        start: Some(Pose { position: layout.start, facing: layout.facing }),
        monsters: monsters.count(),
        shape: level.sector_map().map_or_else(grid, |map| Shape::Sectors {
            lines: map.lines.len(),
            sectors: map.sectors.len(),
        }),
    }
}
