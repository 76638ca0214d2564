//! Mistakes, damage and files that are made to do harm.

use std::fs;
use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use fastrand::Rng;

use super::{HALL, HOUND, KIT, objects, saved, small, tiles};
use crate::{mutated, open, refusal};

fn assert_refused(map: &str, expected: &str) {
    let message = refusal(&saved(map).1).expect(expected);
    assert!(message.contains(expected), "{message}, not {expected}");
}

fn packed(compression: &str, bytes: &[u8]) -> String {
    let form = format!(r#""base64" compression="{compression}""#);
    small(&tiles(&STANDARD.encode(bytes)).replace(r#""csv""#, &form))
}

#[test]
fn a_mistake_is_reported_once_with_its_place_and_cause() {
    let cases = [
        (
            "\"barrel\"",
            "\"barel\"",
            "a.tmx:26:40: there is no thing or texture `barel`; did you mean `barrel`?",
        ),
        ("\"barrel\"", "\"urn, facing up\"", "a.tmx:26:52: there is no direction `up`"),
        ("\"key_gold\"", "\"Treasure\"", "a.tmx:25:25: there is no thing or texture `Treasure`"),
        (
            "\"skill\"",
            "\"skil\"",
            "a.tmx:22:33: there is no property `skil`; did you mean `skill`?",
        ),
        ("\"60\"", "\"600\"", "a.tmx:5:44: light is a number from 0 to 100"),
        ("1,0,0,0,1,1", "1,0,0,99,1,1", "a.tmx:15:7: tile 98 of the tileset `kit` has no class"),
        (
            "1,0,0,0,1,1",
            "1,0,3,0,1,1",
            "a.tmx:15:5: a door needs a wall on each of two opposite sides (at tile 2, 4)",
        ),
        ("1,0,0,0,1,1", "1,6,0,0,1,1", "a.tmx:15:3: the map has a start already, at tile 1, 2"),
        ("1,0,0,0,1,1", "1,0,x,0,1,1", "a.tmx:15:5: `x` is not the number of a tile"),
        ("1,0,0,0,1,1", "1,0,0,1,1", "a.tmx:10:4: its size calls for 54 tiles, but it has 53"),
        (
            "x=\"8.5\"",
            "x=\"-8\"",
            "a.tmx:25:5: nothing can stand in a wall or a door (at tile 0, 3)",
        ),
        ("x=\"8.5\"", "x=\"-20\"", "a.tmx:25:5: this is outside the map (at tile -1, 3)"),
        ("x=\"8.5\"", "x=\"40\"", "a.tmx:26:5: a cell has room for only one thing (at tile 3, 3)"),
        ("x=\"8.5\"", "x=\"NaN\"", "a.tmx:25:38: `x` is a number within"),
        ("orthogonal", "isometric", "a.tmx:2:33: the map is isometric"),
        ("kit.tsx", "kat.tsx", "a.tmx:8:32: there is no tileset `kat.tsx`"),
        ("kit.tsx", "a.tmx", "a.tmx:2:2: a Tiled tileset begins with `<tileset>`"),
        ("</map>", "", "a.tmx:2:2: the file ends before this `map` does"),
        ("</layer>", "</lair>", "a.tmx:18:2: the XML is damaged"),
        ("<?xml", "{", "a.tmx:1:3: the JSON is damaged: key must be a string"),
    ];
    for (right, wrong, expected) in cases {
        let report =
            format!("{:#}", open(&saved(HALL.replace(right, wrong)).1).err().expect(wrong));
        assert!(report.contains(expected) && !report.contains("mode13 check"), "{report}");
    }
}

#[test]
fn a_fault_in_a_tileset_is_shown_there_and_others_are_counted() {
    let (folder, map) = saved(HALL.replace("\"barrel\"", "\"barel\""));
    fs::write(folder.path().join("kit.tsx"), KIT.replace("brick.png", "brik.png")).unwrap();
    let report = format!("{:#}", open(&map).err().unwrap());
    assert!(report.contains("kit.tsx:3:57: there is no thing or texture `brik`"), "{report}");
    assert!(report.contains("art/brik.png") && report.ends_with("and 1 more"), "{report}");
}

#[test]
fn a_tileset_with_no_classes_and_no_image_is_one_fault_that_says_how_to_give_them() {
    let (folder, map) = saved(small(&tiles("1,2,3,4,0,0,0,0,0")));
    let tileset = r#"<tileset name="sheet" tilewidth="16" tileheight="16" tilecount="4"/>"#;
    fs::write(folder.path().join("kit.tsx"), tileset).unwrap();
    let report = format!("{:#}", open(&map).err().unwrap());
    assert!(report.contains("no tile of the tileset `sheet` has a class"), "{report}");
    assert!(report.contains("type its Class") && !report.contains("mode13 check"), "{report}");
}

#[test]
fn a_fault_in_a_template_is_one_fault_however_often_it_is_used() {
    let uses = r#"<object template="hound.tx" x="0" y="16"/>"#.repeat(6000);
    let (folder, map) = saved(small(&objects(&uses)));
    fs::write(folder.path().join("hound.tx"), HOUND.replace(r#"name="Rex""#, r#"type="Rex""#))
        .unwrap();
    let report = format!("{:#}", open(&map).err().unwrap());
    assert!(report.contains("hound.tx:4:16: there is no thing or texture `Rex`"), "{report}");
    assert!(!report.contains("mode13 check"), "{report}");
}

#[test]
fn a_map_in_a_game_cannot_refer_outside_it() {
    let (folder, _) = saved("");
    let game = folder.path().join("game");
    fs::create_dir_all(game.join("levels")).unwrap();
    fs::write(game.join("game.toml"), "").unwrap();
    for reference in ["../../kit.tsx", folder.path().join("kit.tsx").to_str().unwrap()] {
        fs::write(game.join("levels/a.tmx"), small("").replace("kit.tsx", reference)).unwrap();
        assert!(refusal(&game).unwrap().contains("is outside the game's folder"));
    }
}

#[test]
fn a_template_cannot_refer_to_itself() {
    let (folder, map) = saved(HALL);
    let circular = HOUND.replace("<object", r#"<object template="hound.tx""#);
    fs::write(folder.path().join("hound.tx"), circular).unwrap();
    assert!(refusal(&map).unwrap().contains("hound.tx:4:20: a template cannot have a template"));
}

#[test]
fn what_is_beyond_a_limit_is_refused() {
    let infinite = |chunks: &str| small(&tiles(chunks)).replace("<map", r#"<map infinite="1""#);
    let chunk = |x: i64, side: u32| {
        format!(r#"<chunk x="{x}" y="0" width="{side}" height="{side}">1</chunk>"#)
    };
    let hints = (0..17_000).map(|number| format!(r#"<object type="say {number}"/>"#));
    let colours = (0..251).map(|number| format!(r#"<object type="floor #{number:06}"/>"#));
    let cases = [
        (small("").replace(r#"width="3""#, r#"width="257""#), "from 1 to 256 columns"),
        (small(&tiles("").replace('3', "4000000000")), "from 1 to 256 columns"),
        (infinite(&chunk(0, u32::MAX)), "at most 2097152 tiles"),
        (infinite(&chunk(0, 1).repeat(9000)), "at most 2097152 tiles"),
        (infinite(&chunk(i32::MAX.into(), 1)), "at most 1000000 tiles from the origin"),
        (infinite(&(chunk(-128, 1) + &chunk(128, 1))), "at most 256 tiles across"),
        (infinite(""), "the map has nothing in it"),
        (small(&"<group>".repeat(100_000)), "at most 32 deep"),
        (small(&"<group/>".repeat(1001)), "at most 1000 layers"),
        (small(&"<a/>".repeat(600_000)), "at most 600000 elements"),
        (small(&r#"<tileset firstgid="9" source="kit.tsx"/>"#.repeat(100)), "at most 100 tilesets"),
        (small(&objects(&"<object/>".repeat(100_000))), "at most 100000 objects"),
        (small(&objects(r#"<object type="rock" width="1e7" height="1e7"/>"#)), "can cover at most"),
        (small(&objects(&String::from_iter(hints))), "at most 16384 different kinds"),
        (small(&objects(&String::from_iter(colours))), "at most 250 kinds of floor"),
        (
            small(&objects(&format!(r#"<object name="{}"/>"#, "a".repeat(2001)))),
            "at most 2000 bytes",
        ),
        (small(&" ".repeat(32 << 20)), "at most 32 MiB"),
    ];
    for (map, expected) in cases {
        assert_refused(&map, expected);
    }
}

#[test]
fn a_compression_bomb_is_not_unpacked() {
    let mut zlib = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    zlib.write_all(&vec![0; 16 << 20]).unwrap();
    assert_refused(&packed("zlib", &zlib.finish().unwrap()), "calls for 9 tiles, but it has more");
    // A window of 64 MiB, and then 12 GiB in blocks that each repeat a byte 128 Ki times.
    let zstd = [&b"\x28\xb5\x2f\xfd\x00\x80"[..], &b"\x02\x00\x10\x00".repeat(100_000)].concat();
    assert_refused(&packed("zstd", &zstd), "calls for 9 tiles, but it has more");
}

#[test]
fn a_tileset_may_claim_any_number_of_tiles() {
    let tileset = r#"<tileset firstgid="9" tilewidth="0" tileheight="0" tilecount="4294967295">
        <image source="a.png" width="1" height="1"/><tile id="0" type="urn"/></tileset>"#;
    assert_eq!(refusal(&saved(small(&(tileset.to_owned() + &tiles("9,0,0,0,0,0,0,0,0")))).1), None);
}

#[test]
fn a_damaged_map_is_refused_or_else_packs() {
    let maps =
        [HALL, include_str!("maps/zlib_embedded.tmx"), include_str!("maps/zstd_infinite.tmx")];
    let ((_folder, path), mut random, mut refused) = (saved(""), Rng::with_seed(7), 0);
    for round in 0..600 {
        let alphabet: &[u8] = if random.bool() { b"0123456789-e." } else { b"<>/\"=&, a\xc3" };
        fs::write(&path, mutated(maps[round % 3].as_bytes(), alphabet, &mut random)).unwrap();
        match open(&path) {
            Ok(source) => assert_eq!(source.pack(0).err(), None),
            Err(_) => refused += 1,
        }
    }
    assert!((200..590).contains(&refused), "{refused} were refused");
}
