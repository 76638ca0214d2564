//! Maps whose tiles have no classes. Each is compared with a game that has a `.lvl` level, and the
//! same pictures as its textures.

use std::fs;

use fastrand::Rng;
use mode13::import::{Shape, Source};
use tempfile::TempDir;

use super::opened;
use crate::check::check;
use crate::common::{engine, frame, pose};
use crate::games::zips::zipped;
use crate::games::{game, png, put};
use crate::{mutated, open, refusal};

const CLEAR: [u8; 4] = [0; 4];
const MAGENTA: [u8; 4] = [255, 0, 255, 255];
const ROOM: &str = "1,1,1,1,1, 1,0,0,0,1, 1,0,0,0,1, 1,1,1,1,1";
const EVERYWHERE: &str = "2,2,2,2,2, 2,2,2,2,2, 2,2,2,2,2, 2,2,2,2,2";
const PLAYER: &str = r#"<objectgroup><object name="player" x="24" y="24"/></objectgroup>"#;
const SHEET: &str = r#"<tileset firstgid="1" name="sheet" tilewidth="16" tileheight="16" tilecount="4" columns="2">
<image source="sheet.png"/></tileset>"#;

/// A tile is 8×8 squares, with no symmetry. The third is transparent on its left, and the fourth
/// all over.
fn square(tile: u32, x: u32, y: u32) -> [u8; 4] {
    let is_clear = tile == 3 || tile == 2 && x < 4;
    if is_clear { CLEAR } else { [30 * x, 25 * y, 90 * tile, 255].map(|it| it as u8) }
}

/// Four tiles in two rows, with magenta between them and wherever they are transparent if `is_keyed`.
fn sheet([side, margin, spacing]: [u32; 3], is_keyed: bool) -> Vec<u8> {
    let (step, size) = (side + spacing, 2 * (side + margin) + spacing);
    png(size, size, |x, y| {
        let within =
            |at: u32| at.checked_sub(margin).filter(|at| at % step < side && at / step < 2);
        let Some((x, y)) = within(x).zip(within(y)) else { return MAGENTA };
        match square(y / step * 2 + x / step, x % step * 8 / side, y % step * 8 / side) {
            CLEAR if is_keyed => MAGENTA,
            colour => colour,
        }
    })
}

fn layer(attributes: &str, csv: &str) -> String {
    format!(r#"<layer {attributes} width="5" height="4"><data encoding="csv">{csv}</data></layer>"#)
}

fn walls() -> String {
    layer(r#"name="Walls""#, ROOM) + PLAYER
}

/// A layer with one tile, in the cell that is two east of the player.
fn ahead(attributes: &str, gid: u32) -> String {
    layer(attributes, &format!("0,0,0,0,0, 0,0,0,{gid},0, 0,0,0,0,0, 0,0,0,0,0"))
}

fn map(tileset: &str, layers: &str) -> String {
    format!(r#"<map width="5" height="4" tilewidth="16" tileheight="16">{tileset}{layers}</map>"#)
}

fn saved(tileset: &str, layers: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    put(folder.path(), "a.tmx", map(tileset, layers));
    put(folder.path(), "sheet.png", sheet([16, 0, 0], false));
    folder
}

/// It must have one warning.
fn source(folder: &TempDir) -> Source {
    let source = opened(&folder.path().join("a.tmx"));
    assert_eq!(source.warnings().len(), 1, "{:?}", source.warnings());
    source
}

fn view(source: &Source, map: usize) -> Vec<u8> {
    frame(&mut engine(source.pack(map).unwrap())).memory().as_flattened().into()
}

/// The room, with a floor and with what `X` means ahead. The texture `x` has these squares.
fn expected(floor: &str, meaning: &str, x: impl Fn(u32, u32) -> [u8; 4]) -> Vec<u8> {
    let texture = |square: &dyn Fn(u32, u32) -> [u8; 4]| png(64, 64, |x, y| square(x / 8, y / 8));
    let level = format!(
        "floor = {floor}\n[legend]\nA = wall a\nX = {meaning}\n[map]\nAAAAA\nA>.XA\nA...A\nAAAAA"
    );
    let game = game(&[
        ("levels/room.lvl", level.as_bytes()),
        ("textures/a.png", &texture(&|x, y| square(0, x, y))),
        ("textures/b.png", &texture(&|x, y| square(1, x, y))),
        ("textures/x.png", &texture(&x)),
    ]);
    view(&opened(game.path()), 0)
}

fn empty_room() -> Vec<u8> {
    expected("floor_flagstone", "floor floor_flagstone", |_, _| MAGENTA)
}

#[test]
fn the_walls_are_cut_from_a_sheet_of_any_size_margin_and_spacing() {
    let room = empty_room();
    for layout @ [side, margin, spacing] in [[8, 0, 0], [16, 1, 2], [32, 0, 3], [128, 5, 0]] {
        // The last tile is blank, and so no wall, only if it is cut from the right place.
        let tileset = format!(
            r#"<tileset firstgid="1" tilewidth="{side}" tileheight="{side}" margin="{margin}"
            spacing="{spacing}"><image source="art\SHEET.png" trans="ff00ff"/></tileset>"#
        );
        let folder = saved(&tileset, &(walls() + &ahead(r#"name="More walls""#, 4)));
        put(folder.path(), "art/sheet.png", sheet(layout, true));
        assert!(view(&source(&folder), 0) == room, "{layout:?}");
    }
}

#[test]
fn a_collection_of_images_gives_them_too() {
    let tileset = r#"<tileset firstgid="1" tilewidth="32" tileheight="32">
        <tile id="0"><image source="C:/Users/me/wall_01.png"/></tile>
        <tile id="5" x="16" y="0" width="16" height="16"><image source="sheet.png"/></tile></tileset>"#;
    let folder = saved(tileset, &(walls() + &ahead(r#"name="walls""#, 6)));
    put(folder.path(), "wall_01.png", png(8, 8, |x, y| square(0, x, y)));
    let room = expected("floor_flagstone", "wall b", |_, _| MAGENTA);
    assert!(view(&source(&folder), 0) == room);
}

#[test]
fn a_flipped_tile_is_drawn_as_tiled_draws_it() {
    type Place = fn(u32, u32) -> (u32, u32);
    // Left to right; top to bottom; and a quarter turn clockwise, which puts the left edge on top.
    let flips: [(u32, Place); 3] =
        [(0b100, |x, y| (7 - x, y)), (0b010, |x, y| (x, 7 - y)), (0b101, |x, y| (y, 7 - x))];
    for (flags, place) in flips {
        let folder = saved(SHEET, &(walls() + &ahead(r#"name="Walls""#, flags << 29 | 2)));
        let room =
            expected("floor_flagstone", "wall x", |x, y| square(1, place(x, y).0, place(x, y).1));
        assert!(view(&source(&folder), 0) == room, "{flags:03b}");
    }
}

#[test]
fn the_names_of_layers_say_what_their_tiles_are() {
    let over_the_floor = |x, y| square(if x < 4 { 1 } else { 2 }, x, y);
    let cases = [
        (r#"name="topWalls""#, "wall x"),
        (r#"name="trees_blocking""#, "wall x"),
        (r#"name="Collision""#, "wall x"),
        (r#"name="Collision" visible="0""#, "wall b"),
        (r#"name="Collisions" opacity="0.5""#, "wall b"),
        (r#"name="Tile Layer 3""#, "floor x"),
        (r#"name="rugs, non-blocking""#, "floor x"),
        (r#"name="Old walls" visible="0""#, "floor b"),
        (r#"name="Above Player""#, "floor b"),
    ];
    for (attributes, meaning) in cases {
        let layers = layer(r#"name="Ground""#, EVERYWHERE) + &walls() + &ahead(attributes, 3);
        let room = expected("b", meaning, over_the_floor);
        assert!(view(&source(&saved(SHEET, &layers)), 0) == room, "{attributes}");
    }
    let roof = ahead(r#"name="Ceiling" visible="0""#, 2);
    let room = expected("floor_flagstone", "ceiling b", over_the_floor);
    assert!(view(&source(&saved(SHEET, &(walls() + &roof))), 0) == room);
}

#[test]
fn with_no_such_names_the_walls_are_the_upper_layer_or_the_tiles_that_collide() {
    let room = expected("b", "floor b", |_, _| MAGENTA);
    let unnamed = layer("", EVERYWHERE) + &layer("", ROOM) + PLAYER;
    assert!(view(&source(&saved(SHEET, &unnamed)), 0) == room);
    assert!(view(&source(&saved(SHEET, &(layer("", ROOM) + PLAYER))), 0) == empty_room());
    for mark in [
        r#"<properties><property name="collides" type="bool" value="true"/></properties>"#,
        r#"<objectgroup><object width="16" height="16"/></objectgroup>"#,
    ] {
        let tileset =
            SHEET.replace("</tileset>", &format!(r#"<tile id="0">{mark}</tile></tileset>"#));
        let folder = saved(&tileset, &(layer("", &ROOM.replace('0', "2")) + PLAYER));
        assert!(view(&source(&folder), 0) == room, "{mark}");
    }
}

#[test]
fn a_tile_object_is_a_sprite_of_its_own_picture() {
    let object = r#"<objectgroup><object gid="2" x="48" y="32"/></objectgroup>"#;
    let twin = game(&[
        (
            "levels/room.lvl",
            b"[legend]\nA = wall a\nX = thing own\n[map]\nAAAAA\nA>.XA\nA...A\nAAAAA",
        ),
        ("rules.toml", b"[things.own]"),
        ("textures/a.png", &png(64, 64, |x, y| square(0, x / 8, y / 8))),
        ("sprites/own.png", &png(64, 64, |x, y| square(1, x / 8, y / 8))),
    ]);
    for layers in [object.into(), ahead(r#"name="Items""#, 2)] {
        assert!(
            view(&source(&saved(SHEET, &(walls() + &layers))), 0) == view(&opened(twin.path()), 0)
        );
    }
}

#[test]
fn classes_still_count_and_a_door_keeps_its_own_picture() {
    let tileset = SHEET.replace("</tileset>", r#"<tile id="1" type="door"/></tileset>"#);
    let walls = layer(r#"name="Walls""#, "1,1,1,1,1, 1,0,0,2,1, 1,0,0,1,1, 1,1,1,1,1");
    let hound = r#"<objectgroup><object type="hound" x="24" y="40"/></objectgroup>"#;
    let source = source(&saved(&tileset, &(walls + PLAYER + hound)));
    let info = source.info(0).unwrap();
    assert!(matches!(info.shape, Shape::Grid { walls: 15, doors: 1, .. }) && info.monsters == 1);
    let pack = source.pack(0).unwrap();
    let (level, ..) = mode13::internals::sections(&pack.pack());
    assert!(!level.art_names.contains("door_wood"), "{}", level.art_names);
}

#[test]
fn what_another_program_meant_is_left_out_and_named_in_the_one_warning() {
    let objects = r#"<properties><property name="music" value="a.ogg"/><property name="lights" value="3"/></properties>
        <imagelayer/><objectgroup name="Obstacles">
        <object name="zombie" x="32" y="16" width="16" height="16"/><object name="enemy spawn" x="40" y="40"/>
        <object name="Spawn" x="56" y="40"/><object name="barrel" x="0" y="0"/><object name="door" x="40" y="24"/>
        <object name="urn" x="-99" y="0"/></objectgroup>
        <objectgroup visible="0"><object name="Player 1" type="Actor" x="24" y="40"/></objectgroup>"#;
    let folder = saved(SHEET, &(layer(r#"name="Walls""#, ROOM) + objects));
    let source = source(&folder);
    let info = source.info(0).unwrap();
    assert!(matches!(info.shape, Shape::Grid { walls: 14, doors: 0, .. }));
    assert_eq!(info.start, Some(pose(1.5, 2.5, 0)));
    let left_out = "Left out: objects `barrel`, `enemy spawn`, `zombie`; doors that are not between \
                    two walls; properties `music`, `lights`.";
    assert!(source.warnings()[0].contains(left_out), "{:?}", source.warnings());
}

#[test]
fn a_rectangle_in_a_layer_of_collisions_is_a_wall_that_shows_what_is_drawn_there() {
    let shapes = r#"<objectgroup name="Collisions"><object x="48" y="16" width="16" height="16"/></objectgroup>"#;
    let layers = layer(r#"name="Floor""#, EVERYWHERE) + &walls() + shapes;
    assert!(view(&source(&saved(SHEET, &layers)), 0) == expected("b", "wall b", |_, _| MAGENTA));
}

#[test]
fn without_its_sheet_it_is_a_room_of_the_built_in_art() {
    let room =
        Source::from_level_text("a", "[legend]\nA = wall stone\n[map]\nAAAAA\nA>..A\nA...A\nAAAAA");
    let folder = saved(SHEET, &walls());
    for (file, cause) in
        [(Some(&b"\xff\xd8"[..]), "not a PNG file"), (None, "there is no such file")]
    {
        let path = folder.path().join("sheet.png");
        file.map_or_else(|| fs::remove_file(&path), |bytes| fs::write(&path, bytes)).unwrap();
        let source = source(&folder);
        assert!(
            source.warnings()[0].contains(cause)
                && view(&source, 0) == view(room.as_ref().unwrap(), 0)
        );
    }
}

#[test]
fn each_map_of_a_game_or_a_zip_keeps_its_own_sheet_and_reads_nothing_outside() {
    let folder = saved(SHEET, "");
    let root = folder.path().join("game");
    put(&root, "game.toml", "levels = ['one/a.tmx', 'two/b.tmx', 'two/c.tmx']");
    put(&root, "one/a.tmx", map(SHEET, &walls()));
    put(&root, "one/sheet.png", sheet([16, 0, 0], false));
    put(&root, "two/b.tmx", map(SHEET, &walls()));
    put(&root, "two/sheet.png", png(32, 32, |_, _| MAGENTA));
    put(folder.path(), "secret.png", sheet([16, 0, 0], false));
    put(&root, "two/c.tmx", map(&SHEET.replace("sheet.png", "../../secret.png"), &walls()));
    let zip = zipped(&root, "");
    for path in [root, zip.path().join("download.zip")] {
        let source = opened(&path);
        assert!(view(&source, 0) == empty_room() && view(&source, 1) != empty_room());
        assert!(source.warnings()[2].contains("is outside the game's folder"));
    }
}

#[test]
fn an_open_edge_is_only_a_warning_and_the_sheet_is_an_input() {
    let folder = saved(SHEET, &(layer(r#"name="Ground""#, EVERYWHERE) + PLAYER));
    let (_, problems) = check(folder.path(), "a.tmx");
    let leaks = problems.iter().filter(|problem| problem.contains("the map leaks"));
    assert!(
        matches!(Vec::from_iter(leaks)[..], [one] if one.starts_with("warning")),
        "{problems:?}"
    );
    assert!(mode13::cli::inputs(&source(&folder)).contains(&folder.path().join("sheet.png")));
}

#[test]
fn more_floors_than_a_map_has_room_for_still_open_and_too_many_tiles_are_refused() {
    let field = |side: u32| {
        let gids = Vec::from_iter((1..=side * side).map(|gid| gid.to_string())).join(",");
        let text = map(
            r#"<tileset firstgid="1" tilewidth="1" tileheight="1"><image source="sheet.png"/></tileset>"#,
            &layer(r#"name="Ground""#, &gids),
        );
        let folder = saved(SHEET, "");
        put(
            folder.path(),
            "a.tmx",
            text.replace(r#"width="5" height="4""#, &format!(r#"width="{side}" height="{side}""#)),
        );
        refusal(&folder.path().join("a.tmx"))
    };
    assert_eq!(field(20), None);
    assert!(field(65).unwrap().contains("at most 4096 different tiles"));
}

#[test]
fn a_damaged_plain_map_is_refused_or_else_packs() {
    let objects = r#"<objectgroup name="Doors"><object gid="3" x="32" y="32" width="16" height="16"/></objectgroup>"#;
    let tileset = SHEET.replace("tilecount", r#"margin="00000" spacing="00000" tilecount"#);
    let text = map(&tileset, &(layer(r#"name="Floor""#, EVERYWHERE) + &walls() + objects));
    let (folder, mut random, mut refused) = (saved(SHEET, ""), Rng::with_seed(9), 0);
    for _ in 0..200 {
        let mut bytes = text.clone().into_bytes();
        match random.bool() {
            true => bytes = mutated(&bytes, b"0123456789-", &mut random),
            false => {
                let digits = bytes.iter_mut().filter(|byte| byte.is_ascii_digit());
                digits
                    .filter(|_| random.u8(..20) == 0)
                    .for_each(|digit| *digit = b'0' + (*digit * 3 + 1) % 10);
            }
        }
        put(folder.path(), "a.tmx", bytes);
        match open(&folder.path().join("a.tmx")) {
            Ok(source) => assert_eq!(source.pack(0).err(), None),
            Err(_) => refused += 1,
        }
    }
    assert!((20..180).contains(&refused), "{refused} were refused");
}
