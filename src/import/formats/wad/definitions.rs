//! Gathers what the `UMAPINFO` lumps and `DeHackEd` patches of some WADs say about their maps.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::contents::MapEntry;
use super::dehacked::{Purpose, Strings, Used};
use super::slot::Slot;
use super::summary::Summary;
use super::umapinfo::{MapBlock, Umapinfo};
use crate::import::error::Position;
use crate::import::files;
use crate::import::files::wad::Wad;

/// Of all the texts together, since lumps may overlap. The largest patches have a few MiB.
const MAX_BYTES: usize = 16 << 20;

#[derive(Default)]
pub(super) struct Definitions {
    of_iwad: Layer,
    of_pwads: Layer,
    bytes_read: usize,
    /// The files whose first fault has been noted.
    faulty: HashSet<PathBuf>,
}

#[derive(Default)]
pub(super) struct Layer {
    pub umapinfo: Umapinfo,
    pub strings: Strings,
}

impl Definitions {
    /// Reads a WAD's lumps. What is passed over in them goes in the `summary`, except in an IWAD.
    pub fn read_wad(&mut self, wad: &Wad, summary: &mut Summary) {
        let unreported = &mut Summary::default();
        let summary = if wad.is_iwad { unreported } else { summary };
        for lump in wad.lumps().iter().filter(|it| matches!(&*it.name, "UMAPINFO" | "DEHACKED")) {
            let Some(text) = self.decode(&wad.path, wad.bytes(lump), summary) else { return };
            let layer = if wad.is_iwad { &mut self.of_iwad } else { &mut self.of_pwads };
            let notes = summary.of(&wad.path);
            if lump.name == "DEHACKED" {
                notes.ignored.extend(match layer.strings.read(&text) {
                    Used::Nothing => Some("DEHACKED".into()),
                    Used::Part => Some("DEHACKED except for its names and stories".into()),
                    Used::All => None,
                });
                continue;
            }
            let omissions = layer.umapinfo.read(&text);
            notes.ignored.extend(omissions.ignored);
            if let Some((Position { line, column }, cause)) = omissions.fault
                && self.faulty.insert(wad.path.clone())
            {
                notes.sentences.insert(format!("UMAPINFO:{line}:{column}: {cause}"));
            }
        }
    }

    /// Reads a `DeHackEd` patch that is a file of its own.
    pub fn read_patch(&mut self, file: &Path, bytes: &[u8], summary: &mut Summary) {
        let Some(text) = self.decode(file, bytes, summary) else { return };
        let sentence = match self.of_pwads.strings.read(&text) {
            Used::Nothing => "DeHackEd patches are ignored",
            Used::Part => "DeHackEd patches are ignored, except for their names and stories",
            Used::All => return,
        };
        summary.of(file).sentences.insert(sentence.into());
    }

    fn decode(&mut self, file: &Path, bytes: &[u8], summary: &mut Summary) -> Option<String> {
        if bytes.len() > MAX_BYTES - self.bytes_read {
            let most = MAX_BYTES >> 20;
            let sentence = format!("only {most} MiB of UMAPINFO and DeHackEd text are read");
            summary.of(file).sentences.insert(sentence);
            return None;
        }
        self.bytes_read += bytes.len();
        Some(files::decode_text(bytes))
    }

    /// The block that says how the map of this name plays.
    pub fn block(&self, map: &str) -> Option<&MapBlock> {
        self.layers(true).find_map(|layer| layer.umapinfo.blocks.get(map))
    }

    /// From the one that counts most. The IWAD's names and stories are only for its own maps, so its
    /// layer is among them only `with_iwad`.
    pub fn layers(&self, with_iwad: bool) -> impl DoubleEndedIterator<Item = &Layer> {
        [&self.of_pwads].into_iter().chain(with_iwad.then_some(&self.of_iwad))
    }

    pub fn title(&self, map: &MapEntry) -> Option<String> {
        self.layers(map.is_in_iwad()).find_map(|Layer { umapinfo, strings }| {
            let of_block = umapinfo.blocks.get(&map.name).and_then(|it| it.title(&map.name));
            of_block.or_else(|| Some(strings.get(Purpose::LevelName(Slot::of(&map.name)))?.into()))
        })
    }

    /// What is told on leaving the map of this name.
    pub fn story(&self, map: &str, by_secret_exit: bool, with_iwad: bool) -> Option<&str> {
        self.layers(with_iwad).find_map(|Layer { umapinfo, strings }| {
            let block = umapinfo.blocks.get(map);
            let of_block = block.and_then(|it| it.texts[usize::from(by_secret_exit)].as_deref());
            of_block.or_else(|| strings.get(Purpose::Story(Slot::of(map), by_secret_exit)))
        })
    }
}
