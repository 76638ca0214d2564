//! Each reader, from any bytes to a game in play. They give the message of a refusal, and panic on
//! a fault of ours.

use std::ops::Range;
use std::sync::LazyLock;
use std::{fs, iter};

use mode13::import::{Error, PackBuf, Source};
use mode13::internals::relink;
use mode13::{Engine, Saved};

use crate::common::{PACK_HEADER, resealed_pack, vgagraph, wad, wolf};
use crate::seeds;
use crate::trial::{self, refusal};

/// Parts the files of an input that has several.
pub const NEXT_FILE: &[u8] = b"\n<next file>\n";
/// The bytes of one edit to a pack.
const EDIT: usize = 4;

type File<'a> = (&'a str, &'a [u8]);

/// `bytes` as files of these names. The last ones may be missing.
fn files<'a>(names: &[&'a str], bytes: &'a [u8]) -> Vec<File<'a>> {
    let mut rest = Some(bytes);
    let parts = iter::from_fn(|| {
        let bytes = rest?;
        let end = bytes.windows(NEXT_FILE.len()).position(|window| window == NEXT_FILE);
        rest = end.map(|end| &bytes[end + NEXT_FILE.len()..]);
        Some(&bytes[..end.unwrap_or(bytes.len())])
    });
    names.iter().copied().zip(parts).collect()
}

/// Checks and opens `name` in a folder of `files`, or else that folder.
fn open(name: &str, files: &[File]) -> Result<Source, Error> {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    let path = folder.path().join(name);
    trial::check(&path);
    Source::open(&[path], &Default::default())
}

pub fn level(bytes: &[u8]) -> Result<(), String> {
    trial::import(open("a.lvl", &[("a.lvl", bytes)]))
}

/// A game's manifest, rules, palette and song.
pub fn manifest(bytes: &[u8]) -> Result<(), String> {
    let mut files = files(&["game.toml", "rules.toml", "palette.gpl", "music/tower.song"], bytes);
    files.push(("levels/arena.lvl", seeds::ARENA.as_bytes()));
    trial::import(open("", &files))
}

pub fn wolfenstein(bytes: &[u8]) -> Result<(), String> {
    let palette = wolf::palette();
    let names = [&["MAPHEAD.WL1", "GAMEMAPS.WL1", "tiles.toml", "VSWAP.WL1"][..], &vgagraph::FILES];
    let mut files = files(&[&names.concat(), &["AUDIOHED.WL1", "AUDIOT.WL1"][..]].concat(), bytes);
    files.push(("GAME.PAL", &palette));
    trial::import(open("", &files))
}

/// A set's program. One with no palette in it is only warned of, but counts as refused.
pub fn lzexe(bytes: &[u8]) -> Result<(), String> {
    static SET: LazyLock<[Vec<u8>; 3]> = LazyLock::new(|| {
        let (head, maps) = wolf::Set::sample().map_files();
        [head, maps, wolf::vswap()]
    });
    let names = ["WOLF3D.EXE", "MAPHEAD.WL1", "GAMEMAPS.WL1", "VSWAP.WL1"];
    let files = Vec::from_iter(names.into_iter().zip([bytes, &SET[0], &SET[1], &SET[2]]));
    let source = open("", &files).expect("the maps open without a palette");
    source.warnings().iter().for_each(|warning| trial::assert_harmless(warning));
    source.warnings().first().cloned().map_or_else(|| trial::import(Ok(source)), Err)
}

/// It is always an IWAD, so that nothing that is installed has a part in it.
pub fn wad(bytes: &[u8]) -> Result<(), String> {
    let bytes = [b"IWAD", bytes.get(4..).unwrap_or_default()].concat();
    trial::import(open("a.wad", &[("a.wad", &bytes)]))
}

/// A WAD's song and its bank. Damage is only warned of, but counts as refused once the map has played.
pub fn music(bytes: &[u8]) -> Result<(), String> {
    let mut lumps = wad::Map::row(&[wad::Sector::PLAIN]).doom("E1M1");
    let own = files(&["D_E1M1", "GENMIDI"], bytes);
    lumps.extend(own.into_iter().map(|(name, bytes)| (name.into(), bytes.into())));
    let source = open("a.wad", &[("a.wad", &wad::file("IWAD", &lumps))]).expect("the map opens");
    let is_of_music = |it: &&String| it.contains("D_E1M1") || it.contains("GENMIDI");
    let warning = source.warnings().iter().find(is_of_music).cloned();
    trial::import(Ok(source)).expect("the map plays, whatever its music");
    warning.map_or(Ok(()), Err)
}

/// A game's level or, in a namespace that is not ours, a WAD's map.
pub fn udmf(bytes: &[u8]) -> Result<(), String> {
    match open("", &[("game.toml", b""), ("levels/a.udmf", bytes)]) {
        Err(error) if error.to_string().ends_with("needs the namespace mode13") => {
            let lumps = [("MAP01", &[][..]), ("TEXTMAP", bytes), ("ENDMAP", &[])];
            wad(&wad::file("IWAD", &lumps.map(|(name, bytes)| (name.into(), bytes.into()))))
        }
        source => trial::import(source),
    }
}

/// The places of the arrays in a part of a pack, each with the length that it begins with.
fn arrays(pack: &[u8], mut within: Range<usize>) -> Vec<Range<usize>> {
    let next = || {
        let length = u32::from_le_bytes(*pack[within.clone()].first_chunk()?) as usize;
        let array = within.start..within.start + 4 + length.next_multiple_of(4);
        within.start = array.end;
        Some(array)
    };
    iter::from_fn(next).collect()
}

/// The places of a whole pack's header, of its sound, and of every other array in it.
fn parts(pack: &[u8]) -> Vec<Range<usize>> {
    const HEADER: Range<usize> = 0..PACK_HEADER;
    const SECTOR_MAP: usize = 9;
    let inside = |array: &Range<usize>| arrays(pack, array.start + 4..array.end);
    let sections = arrays(pack, HEADER.end..pack.len());
    let mut parts = Vec::from_iter(sections[..3].iter().flat_map(inside));
    parts.extend(inside(&parts[SECTOR_MAP]));
    parts.extend([HEADER, sections[3].clone()]);
    parts.extend(inside(&sections[4]));
    parts
}

/// Nearly all of a pack is texels and samples, which may be anything. So the first byte picks one of
/// our own packs, and each four after it are an edit: a part, a place in that, and a byte for it.
/// The checksum is then made right, as a forger would.
pub fn pack(bytes: &[u8]) -> Result<(), String> {
    static WHOLE: LazyLock<[PackBuf; 3]> = LazyLock::new(seeds::packs);
    static SAVES: LazyLock<Vec<Vec<u8>>> = LazyLock::new(seeds::save);
    let (&choice, edits) = bytes.split_first().unwrap_or((&0, &[]));
    let mut edited = WHOLE[usize::from(choice) % WHOLE.len()].as_bytes().to_vec();
    let parts = parts(&edited);
    for &[part, low, high, byte] in edits.as_chunks::<EDIT>().0 {
        let part = &parts[usize::from(part) % parts.len()];
        edited[part.start + usize::from(u16::from_le_bytes([low, high])) % part.len()] = byte;
    }
    let source = open("a.pack", &[("a.pack", &resealed_pack(edited))]).map_err(refusal)?;
    trial::begin(trial::first_pack(&source)?.pack());
    // A save that was made with another pack takes its art from this one.
    match SAVES.get(usize::from(choice) / WHOLE.len()) {
        Some(save) => load(&source, save),
        None => Ok(()),
    }
}

/// The checksum is made right first, as a forger would.
pub fn save(bytes: &[u8]) -> Result<(), String> {
    static SOURCE: LazyLock<Source> = LazyLock::new(|| Source::built_in().unwrap());
    let body = &bytes[..bytes.len().saturating_sub(4)];
    load(&SOURCE, &[body, &crc32fast::hash(body).to_le_bytes()].concat())
}

/// A demo is a save with inputs after it.
pub use self::save as demo;

fn load(source: &Source, bytes: &[u8]) -> Result<(), String> {
    let saved = Saved::new(bytes).map_err(|error| error.to_string())?;
    trial::assert_harmless(saved.name());
    let pack = source.restore(&saved).map_err(refusal)?;
    let mut buffer = vec![0; 2 * (bytes.len() + pack.as_bytes().len())];
    if let Some(relinked) = relink(&saved, &pack.pack(), &mut buffer) {
        PackBuf::new(relinked).expect("a save is relinked with the art that it was restored with");
    }
    let mut memory = vec![0x5a; Engine::memory_needed(&pack.pack())];
    let engine = Engine::load(pack.pack(), &mut memory, &saved);
    let mut engine = engine.map_err(|error| error.to_string())?;
    trial::play(&mut engine, saved.inputs().chain(trial::restless()));
    Ok(())
}
