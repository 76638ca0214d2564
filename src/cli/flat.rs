//! Writes a source as a flat game: the folder of files that a [`Library`](crate::shell::Library) reads.

use std::fs;
use std::path::{Path, PathBuf};

use bytemuck::{bytes_of, cast_slice, pod_read_unaligned};

use super::{legible, write_file};
use crate::Engine;
use crate::import::{Error, PackBuf, Source};
use crate::shell::library::index::{self, Entry, Header};

/// Files that are ready to be written.
pub struct FlatGame {
    /// The start of its index, which a program's builder may amend.
    pub header: Header,
    entries: Vec<Entry>,
    /// All but the index, each with its name.
    pub files: Vec<(String, Vec<u8>)>,
}

impl FlatGame {
    /// The game of some of a source's maps, each given as its index and its pack.
    pub fn new(source: &Source, maps: &[(usize, PackBuf)]) -> Result<Self, Error> {
        let count = u16::try_from(maps.len());
        let count = count.map_err(|_| Error::named(source.title(), "it has too many maps"))?;
        let number_of = |wanted: Option<usize>| {
            (1..=count).zip(maps).find(|(_, (map, _))| Some(*map) == wanted).map_or(0, |it| it.0)
        };
        let entries = Vec::from_iter(maps.iter().map(|(map, pack)| {
            let next = [false, true].map(|secret| number_of(source.next_map(*map, secret)));
            Entry::of(&pack.pack(), next)
        }));
        let all_demos = Vec::from_iter(source.demos());
        let demos = Vec::from_iter(maps.iter().map_while(|(map, _)| all_demos.get(*map).copied()));

        let mut title = [b' '; _];
        if !source.has_logo() {
            let letters = legible(source.title()).into_bytes().into_iter().filter(u8::is_ascii);
            title.iter_mut().zip(letters).for_each(|(place, letter)| *place = letter);
        }
        // The pack may have to move up to three bytes to be aligned.
        let bytes_for =
            |pack: &PackBuf| 3 + pack.as_bytes().len() + Engine::memory_needed(&pack.pack());
        let header = Header {
            magic: index::MAGIC,
            title,
            memory_bytes: maps.iter().map(|(_, pack)| bytes_for(pack)).max().unwrap_or(0) as u32,
            host_data: [0; 2],
            maps: count,
            demos: demos.len() as u16,
        };
        let packs =
            (1..).zip(maps).map(|(number, (_, pack))| (number, index::PACK, pack.as_bytes()));
        let demos = (1..).zip(demos).map(|(number, demo)| (number, index::DEMO, demo));
        let files = packs
            .chain(demos)
            .map(|(number, kind, bytes)| (format!("{number}.{kind}"), bytes.into()));
        Ok(Self { header, entries, files: files.collect() })
    }

    /// With the index first, so that a write which fails part of the way is still known as a flat game.
    pub fn all_files(self) -> Vec<(String, Vec<u8>)> {
        let index = [bytes_of(&self.header), cast_slice(&self.entries)].concat();
        [(index::FILE.into(), index)].into_iter().chain(self.files).collect()
    }

    /// Writes it to `folder`, in place of an earlier flat game, and gives its size in bytes. Saved games
    /// and settings there are kept, and no other file or any of `inputs` is replaced. `own_files` names
    /// those files of an earlier game that are its program's own.
    pub fn write(
        self,
        folder: &Path,
        inputs: &[PathBuf],
        own_files: impl Fn(&Header) -> Vec<String>,
    ) -> Result<usize, Error> {
        let files = self.all_files();
        let earlier = earlier_header(folder).map(|it| [names_in(&it), own_files(&it)].concat());
        let earlier = earlier.unwrap_or_default();

        for name in files.iter().map(|(name, _)| name).chain(&earlier) {
            let path = folder.join(name);
            let is_it = |input: &PathBuf| {
                input.is_file() && same_file::is_same_file(input, &path).unwrap_or(false)
            };
            let reason = if inputs.iter().any(is_it) {
                "this is an input"
            } else if !earlier.contains(name) && path.metadata().is_ok_and(|it| it.len() > 0) {
                "this is not of an earlier build"
            } else {
                continue;
            };
            return Err(Error::in_file(&path, format!("{reason}, so it will not be overwritten")));
        }
        fs::create_dir_all(folder)
            .map_err(|cause| Error::in_file(folder, format!("cannot be made: {cause}")))?;
        for name in earlier.iter().filter(|name| files.iter().all(|(new, _)| new != *name)) {
            // It may have gone already.
            _ = fs::remove_file(folder.join(name));
        }
        files.iter().try_for_each(|(name, bytes)| write_file(&folder.join(name), bytes))?;
        Ok(files.iter().map(|(_, bytes)| bytes.len()).sum())
    }
}

/// That of the flat game in `folder`, if there is one. Those of earlier releases have other
/// magic numbers, but the same header.
fn earlier_header(folder: &Path) -> Option<Header> {
    let bytes = fs::read(folder.join(index::FILE)).ok()?;
    let header: Header = pod_read_unaligned(bytes.get(..size_of::<Header>())?);
    [index::MAGIC, *b"MODE13G\x01", *b"MODE13DX"].contains(&header.magic).then_some(header)
}

fn names_in(header: &Header) -> Vec<String> {
    let numbered = |kind, count| (1..=count).map(move |number| format!("{number}.{kind}"));
    let names = numbered(index::PACK, header.maps).chain(numbered(index::DEMO, header.demos));
    names.chain([index::FILE.into()]).collect()
}
