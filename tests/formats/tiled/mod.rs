//! Each Tiled map is compared with a `.lvl` level that says the same.

mod exports;
mod faults;
mod json;
mod meanings;
mod plain;
mod template;

use std::fs;
use std::path::{Path, PathBuf};

use mode13::import::Source;
use tempfile::TempDir;

use crate::common::level;
use crate::open;

const HALL: &str = include_str!("maps/hall.tmx");
const KIT: &str = include_str!("maps/kit.tsx");
const HOUND: &str = include_str!("maps/hound.tx");

/// A folder with a map and what the hall refers to, and the map's path.
fn saved(map: impl AsRef<[u8]>) -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in
        [("a.tmx", map.as_ref()), ("kit.tsx", KIT.as_bytes()), ("hound.tx", HOUND.as_bytes())]
    {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    let path = folder.path().join("a.tmx");
    (folder, path)
}

fn opened(path: &Path) -> Source {
    open(path).unwrap_or_else(|error| panic!("{error:#}"))
}

fn is_the_hall(path: &Path) -> bool {
    opened(path).pack(0).unwrap() == level(include_str!("maps/hall.lvl"))
}

/// A map of 3×3 tiles of 16 pixels, with the hall's tileset.
fn small(layers: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="3" height="3" tilewidth="16" tileheight="16">
<tileset firstgid="1" source="kit.tsx"/>
{layers}</map>"#
    )
}

fn tiles(csv: &str) -> String {
    format!(r#"<layer width="3" height="3"><data encoding="csv">{csv}</data></layer>"#)
}

fn objects(objects: &str) -> String {
    format!("<objectgroup>{objects}</objectgroup>")
}
