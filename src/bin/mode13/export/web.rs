//! A game as one web page: the scripts of `tools/web/page`, the WebAssembly and a flat game.
//!
//! Each map's pack has all the art and sound that it uses, so packs repeat each other at distances
//! that gzip cannot reach. They are therefore *deduplicated* first: cut into content-defined chunks,
//! each of which goes into a pool once. A file is then a list of ranges of the pool.

use std::collections::{BTreeMap, HashMap};
use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use fastcdc::v2020::{AVERAGE_MIN, FastCDC, MAXIMUM_MIN, MINIMUM_MIN};
use flate2::Compression;
use flate2::write::GzEncoder;
use mode13::cli::{FlatGame, Identity};
use mode13::import::Source;
use mode13::internals::lone_pack;
use serde_json::json;

use crate::{Failure, progress};

/// In base64, more might not fit in the longest string that a browser has.
const MOST_POOL_BYTES: usize = 256 << 20;

macro_rules! page_file {
    ($name:literal) => {
        include_str!(concat!(
            env!("CARGO_MANIFEST_DIR"),
            "/",
            env!("MODE13_CARRIED"),
            "/tools/web/page/",
            $name
        ))
    };
}

/// Each module follows those that it imports.
const MODULES: [&str; 12] = [
    page_file!("document.js"),
    page_file!("archive.js"),
    page_file!("storage.js"),
    page_file!("picture.js"),
    page_file!("sound.js"),
    page_file!("engine.js"),
    page_file!("keyboard.js"),
    page_file!("mouse.js"),
    page_file!("touch.js"),
    page_file!("gamepads.js"),
    page_file!("transfer.js"),
    page_file!("main.js"),
];

/// The text of `index.html` for a source, or for `only` one of its maps. `wasm` is `tools/web`, built.
pub fn page(wasm: &[u8], source: &Source, only: Option<usize>) -> Result<String, Failure> {
    let maps = only.map_or(0..source.map_count(), |map| map..map + 1);
    let pack = |map| if only.is_some() { lone_pack(source, map) } else { source.pack(map) };
    let bar = progress::bar(maps.len(), "Packing");
    let packs = bar.wrap_iter(maps).map(|map| pack(map).map(|pack| (map, pack)));
    let files = FlatGame::new(source, &packs.collect::<Result<Vec<_>, _>>()?)?.all_files();

    let mut pool = Pool::default();
    let ranges = BTreeMap::from_iter(files.iter().map(|(name, bytes)| (name, pool.add(bytes))));
    if pool.bytes.len() > MOST_POOL_BYTES {
        let (title, most) = (source.title(), MOST_POOL_BYTES >> 20);
        return Err(format!("{title}: a page can hold {most} MiB; `--map` exports one map").into());
    }
    let names = Identity::of(source, &[]).maps;
    let index = json!({ "title": source.title(), "maps": names, "files": ranges });

    // The title comes last, so that nothing in it is taken for a placeholder.
    Ok(page_file!("index.html")
        .replace("{{style}}", &format!("<style>\n{}</style>", page_file!("style.css")))
        .replace("{{script}}", &format!("<script type=\"module\">\n{}</script>", script()))
        .replace("{{engine}}", &encoded(wasm)?)
        .replace("{{index}}", &encoded(index.to_string().as_bytes())?)
        .replace("{{pool}}", &encoded(&pool.bytes)?)
        .replace("{{title}}", &quick_xml::escape::escape(source.title())))
}

/// All the modules as one, which has nothing left to import.
fn script() -> String {
    let lines = MODULES.iter().flat_map(|module| module.split_inclusive('\n'));
    lines.filter(|line| !line.starts_with("import ")).collect()
}

/// With gzip, and then in base64.
fn encoded(bytes: &[u8]) -> std::io::Result<String> {
    let mut gzip = GzEncoder::new(Vec::new(), Compression::default());
    gzip.write_all(bytes)?;
    Ok(BASE64_STANDARD.encode(gzip.finish()?))
}

#[derive(Default)]
struct Pool<'a> {
    bytes: Vec<u8>,
    /// Where in them each chunk starts.
    starts: HashMap<&'a [u8], usize>,
}

impl<'a> Pool<'a> {
    /// Adds what is new in a file, and gives the start and the end of each range that makes it up.
    fn add(&mut self, file: &'a [u8]) -> Vec<[usize; 2]> {
        let mut ranges: Vec<[usize; 2]> = Vec::new();
        for chunk in FastCDC::new(file, MINIMUM_MIN, AVERAGE_MIN, MAXIMUM_MIN) {
            let chunk = &file[chunk.offset..][..chunk.length];
            let start = *self.starts.entry(chunk).or_insert_with(|| {
                self.bytes.extend_from_slice(chunk);
                self.bytes.len() - chunk.len()
            });
            match ranges.last_mut() {
                Some([_, end]) if *end == start => *end += chunk.len(),
                _ => ranges.push([start, start + chunk.len()]),
            }
        }
        ranges
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_two_files_share_is_held_once_wherever_it_lies_in_them() {
        let mut random = fastrand::Rng::with_seed(13);
        let [shared, own] =
            [100_000, 777].map(|length| Vec::from_iter((0..length).map(|_| random.u8(..))));
        let files = [shared.clone(), [&own[..], &shared, &own].concat(), Vec::new()];
        let mut pool = Pool::default();
        for file in &files {
            let ranges = pool.add(file);
            let pieces = ranges.iter().flat_map(|&[start, end]| &pool.bytes[start..end]);
            assert!(pieces.eq(file));
        }
        assert!(pool.bytes.len() < 105_000, "{}", pool.bytes.len());
    }

    #[test]
    fn the_script_cannot_end_its_own_element() {
        assert!(["</script", "<!--"].iter().all(|mark| !script().contains(mark)));
    }
}
