//! `MAPHEAD` and `GAMEMAPS` or `MAPTEMP`: up to 100 maps, each of two planes of tile numbers.

use std::ops::Range;
use std::path::{Path, PathBuf};

use super::{carmack, rlew};
use crate::import::error::{Error, printable};
use crate::import::files::cursor::{ByteFault, Cursor};
use crate::import::files::{self, Volume};
use crate::pack::records::MAX_SIDE;

const SLOTS: usize = 100;
const NAME_BYTES: usize = 16;

pub(crate) struct WolfMap {
    /// From 1, among the maps that exist.
    pub number: u16,
    /// Its place in `MAPHEAD`, from 0, counting empty places too.
    pub slot: usize,
    pub name: String,
    pub width: usize,
    pub height: usize,
    /// Plane 0: walls, doors and floor, row by row.
    pub structure: Vec<u16>,
    /// Plane 1: what stands on them.
    pub objects: Vec<u16>,
}

struct MapHeader {
    width: usize,
    height: usize,
    name: String,
    /// Where the bytes of each are in the file.
    planes: [Range<usize>; 3],
}

/// A file of maps. Each is expanded when it is asked for, so one bad map spoils no other.
pub(super) struct MapFile {
    pub path: PathBuf,
    bytes: Vec<u8>,
    run_tag: u16,
    has_copies: bool,
    /// The slot and the offset of each map that exists.
    headers: Vec<(usize, usize)>,
}

impl MapFile {
    /// `has_copies` says whether the planes have the Carmack layer, as those of `GAMEMAPS` do.
    pub fn open(
        volume: &Volume,
        head_path: &Path,
        path: &Path,
        has_copies: bool,
    ) -> Result<Self, Error> {
        let head = volume.read(head_path)?;
        let mut cursor = Cursor::at(&head, 0);
        let run_tag = cursor.word().map_err(|fault| fault.in_file(head_path, "the RLEW tag"))?;
        let offsets = std::iter::from_fn(|| cursor.long().ok()).take(SLOTS).enumerate();
        let present = offsets.filter(|&(_, offset)| offset != 0 && offset != u32::MAX);
        let headers: Vec<_> = present.map(|(slot, offset)| (slot, offset as usize)).collect();
        if headers.is_empty() {
            return Err(Error::in_file(head_path, "it lists no maps"));
        }
        Ok(Self { path: path.into(), bytes: volume.read(path)?, run_tag, has_copies, headers })
    }

    pub fn count(&self) -> usize {
        self.headers.len()
    }

    pub fn slots(&self) -> impl Iterator<Item = usize> {
        self.headers.iter().map(|&(slot, _)| slot)
    }

    pub fn read(&self, index: usize) -> Result<WolfMap, Error> {
        let expand = || {
            let header = self.header(index)?;
            let [structure, objects] = [0, 1].map(|plane| self.plane(&header, plane));
            let MapHeader { width, height, name, .. } = header;
            let (number, slot) = (index as u16 + 1, self.headers[index].0);
            Ok(WolfMap {
                number,
                slot,
                name,
                width,
                height,
                structure: structure?,
                objects: objects?,
            })
        };
        expand()
            .map_err(|fault: ByteFault| fault.in_file(&self.path, &format!("map {}", index + 1)))
    }

    /// Plane 2 is empty in the original. Changed programs keep floors' and ceilings' textures in it.
    pub fn uses_third_plane(&self, index: usize) -> bool {
        let plane = self.header(index).and_then(|header| self.plane(&header, 2));
        plane.is_ok_and(|tiles| tiles.iter().any(|&tile| tile != 0))
    }

    fn header(&self, index: usize) -> Result<MapHeader, ByteFault> {
        let mut header = Cursor::at(&self.bytes, self.headers[index].1);
        let starts = [header.long()?, header.long()?, header.long()?].map(|it| it as usize);
        let lengths = [header.word()?, header.word()?, header.word()?].map(usize::from);
        let size_at = header.clone();
        let (width, height) = (usize::from(header.word()?), usize::from(header.word()?));
        if ![width, height].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
            let cause = format!("its size is {width}×{height}; the limit is {MAX_SIDE}×{MAX_SIDE}");
            return Err(size_at.fault(cause));
        }
        let name = header.take(NAME_BYTES)?.split(|&byte| byte == 0).next().unwrap_or_default();
        let name = printable(files::decode_text(name).trim());
        let planes = std::array::from_fn(|it| starts[it]..starts[it].saturating_add(lengths[it]));
        Ok(MapHeader { width, height, name, planes })
    }

    fn plane(&self, header: &MapHeader, plane: usize) -> Result<Vec<u16>, ByteFault> {
        let &MapHeader { width, height, .. } = header;
        let Range { start, end } = header.planes[plane];
        let mut input = Cursor::at(&self.bytes[..self.bytes.len().min(end)], start);
        let too_short = input.fault(format!("plane {plane} has fewer than {width}×{height} tiles"));
        let words = if self.has_copies {
            carmack::expand(&mut input)?
        } else {
            std::iter::from_fn(|| input.word().ok()).collect()
        };
        rlew::expand(words.into_iter(), self.run_tag, width * height).ok_or(too_short)
    }
}
