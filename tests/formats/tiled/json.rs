//! Maps, tilesets and templates in JSON.

use std::fs;

use fastrand::Rng;
use tempfile::TempDir;

use super::{HALL, HOUND, KIT, is_the_hall, opened};
use crate::games::put;
use crate::games::zips::zipped;
use crate::{mutated, open, refusal};

const MAP: &str = include_str!("maps/hall.tmj");
const TILESET: &str = include_str!("maps/kit.tsj");
const TEMPLATE: &str = include_str!("maps/hound.tj");

/// A folder with the hall's tileset and template in both syntaxes, in its folder `within`.
fn folder(within: &str, files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    let kit = [("kit.tsj", TILESET), ("hound.tj", TEMPLATE), ("kit.tsx", KIT), ("hound.tx", HOUND)];
    for (name, text) in kit.iter().chain(files) {
        put(&folder.path().join(within), name, text);
    }
    folder
}

#[test]
fn the_hall_is_the_same_in_any_mixture_of_syntaxes_and_by_any_name() {
    let maps = [
        ("a.tmj", MAP.into()),
        ("a.JSON", format!("\u{feff}\n{MAP}").replace('\n', "\r\n")),
        ("a.json", MAP.replace("kit.tsj", r".\/kit.json").replace("hound.tj", "hound.tx")),
        ("a.tmx", HALL.replace("kit.tsx", "kit.tsj").replace("hound.tx", "hound.tj")),
    ];
    for (name, text) in maps {
        let folder = folder("", &[(name, &text), ("kit.json", TILESET)]);
        assert!(is_the_hall(&folder.path().join(name)), "{name}");
    }
}

#[test]
fn base64_chunks_and_the_forms_of_old_versions_are_read() {
    // Both tiles are number 1, and the first is flipped every way.
    let map = r#"{"infinite": true, "tilewidth": 8, "tileheight": 8, "properties": {"name": "Old"},
        "tilesets": [{"firstgid": 1, "tilewidth": 8, "tileheight": 8, "tiles": {"0": {"type": "brick"}}}],
        "layers": [{"type": "tilelayer", "encoding": "base64", "compression": "",
            "chunks": [{"x": -4, "y": 0, "width": 2, "height": 1, "data": "AQAA8AEAAAA="}]}]}"#;
    let source = opened(&folder("", &[("a.tmj", map)]).path().join("a.tmj"));
    let level = "name = Old\n[legend]\nB = wall brick\n[map]\nBB";
    assert!(source.pack(0).unwrap() == crate::common::level(level));
}

#[test]
fn it_is_a_level_of_a_game_and_of_a_zip_and_other_json_is_not() {
    let others = [("kit.json", TILESET), ("package.json", "{}")];
    let shelves: [&[_]; 4] = [
        &[("a.tmj", MAP)],
        &[("a.json", MAP)],
        &[("a.tmx", HALL), ("a.tmj", "an export"), ("a.json", MAP)],
        &[("a.tmj", MAP), ("a.json", MAP)],
    ];
    for (index, maps) in shelves.into_iter().enumerate() {
        let game = folder("levels", &[maps, &others].concat());
        let zip = zipped(game.path(), "mine/");
        assert!(is_the_hall(&zip.path().join("download.zip")), "{index}");
        for manifest in ["", "levels = ['a']", &format!("levels = ['{}']", maps[0].0)] {
            put(game.path(), "game.toml", manifest);
            let source = opened(game.path());
            let is_used = source.warnings().iter().all(|it| !it.contains("not used"));
            assert!(source.map_count() == 1 && is_used, "{index}: {:?}", source.warnings());
            assert_eq!(source.info(0).unwrap().monsters, 2);
        }
    }
}

#[test]
fn a_mistake_has_its_place_and_what_is_beyond_a_limit_is_refused() {
    let map = |layers: &str| {
        format!(
            "{{\"width\":1,\"height\":1,\"tilewidth\":8,\"tileheight\":8,\"layers\":[\n{layers}]}}"
        )
    };
    let objects =
        |objects: &str| map(&format!(r#"{{"type":"objectgroup","objects":[{objects}]}}"#));
    let nested = r#"{"type":"group","layers":["#.repeat(50_000) + &"]}".repeat(50_000);
    let cases = [
        (objects(r#"{"type":"barel"}"#), "a.tmj:2:43: there is no thing or texture `barel`"),
        (map(r#"{"width":1,"height":1,"data":[x]}"#), "a.tmj:2:31: the JSON is damaged"),
        (
            map(r#"{"width":1,"height":1,"data":[-1]}"#),
            "a.tmj:2:31: `-1` is not the number of a tile",
        ),
        (map(r#"{"width":1,"height":1}"#), "a.tmj:2:1: it has no `data`"),
        (TILESET.into(), "a.tmj:1:1: this JSON is not a Tiled map"),
        ("[1, 2]".into(), "a.tmj:1:1: this JSON is not a Tiled map"),
        (map(&nested), "at most 32 deep"),
        (objects(&("0,".repeat(600_000) + "0")), "at most 600000 elements"),
    ];
    for (text, expected) in cases {
        let message = refusal(&folder("", &[("a.tmj", &text)]).path().join("a.tmj")).unwrap();
        assert!(message.contains(expected), "{message}, not {expected}");
    }
}

#[test]
fn damaged_json_is_refused_or_else_packs() {
    let files = [("a.tmj", MAP), ("kit.tsj", TILESET), ("hound.tj", TEMPLATE)];
    let (folder, mut random, mut refused) = (folder("", &files), Rng::with_seed(8), 0);
    for round in 0..300 {
        let (name, text) = files[round % files.len()];
        let alphabet: &[u8] = if random.bool() { b"0123456789-e." } else { b"{}[]\":,\\ a\xc3" };
        fs::write(folder.path().join(name), mutated(text.as_bytes(), alphabet, &mut random))
            .unwrap();
        match open(&folder.path().join("a.tmj")) {
            Ok(source) => assert_eq!(source.pack(0).err(), None),
            Err(_) => refused += 1,
        }
        fs::write(folder.path().join(name), text).unwrap();
    }
    assert!((100..295).contains(&refused), "{refused} were refused");
}
