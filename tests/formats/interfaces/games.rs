//! The table `interface` of a game's manifest.

use mode13::{Detail, ViewSize};

use super::*;
use crate::common::{hold, resealed_pack};
use crate::games::{first_pack, game, png, put, refusal, source, warnings};

pub const RED: [u8; 3] = [63, 0, 0];
pub const GREEN: [u8; 3] = [0, 63, 0];
pub const BLUE: [u8; 3] = [0, 0, 63];
const BLACK: [u8; 3] = [0; 3];
pub const PALETTE: &[u8] = b"GIMP Palette\n0 0 0\n255 0 0\n0 255 0\n0 0 255\n255 255 255\n";

pub fn colour(vga: &Vga, x: usize, y: usize) -> [u8; 3] {
    vga.dac().0[usize::from(vga.memory()[y][x])].channels()
}

/// A game whose player walks over a key and then a revolver, which has eight bullets.
fn with_bar(items: &str) -> tempfile::TempDir {
    let level = "[legend]\nk = thing key_gold\nr = thing revolver\n[map]\n######\n#>kr.#\n######";
    // Frames of 4×4: red, green and blue by turns.
    let sheet = |frames: u32| {
        png(4 * frames, 4, |x, _| {
            let mut pixel = [0, 0, 0, 255];
            pixel[x as usize / 4 % 3] = 255;
            pixel
        })
    };
    let manifest = format!("[interface]\ncolours.panel = '#000000'\nbar = [{items}]");
    game(&[
        ("game.toml", manifest.as_bytes()),
        ("palette.gpl", PALETTE),
        ("rules.toml", b"player.keeps_silent_weapon = false\nthings.revolver.gives.ammo = [8]"),
        ("levels/a.lvl", level.as_bytes()),
        ("interface/Hands.png", &sheet(3)),
        ("interface/numerals.png", &sheet(10)),
    ])
}

#[test]
fn items_show_values_and_come_and_go_with_their_conditions() {
    let folder = with_bar(
        "{ box = [4, 4], at = [0, 0], colour = '#0000ff', when = { key_1 = true, health = [99, 100] } },
         { picture = 'hands', frames = 3, frame = 'weapon', at = [10, 0] },
         { number = 'health', picture = 'numerals', at = [40, 0], align = 'right' },
         { number = 'health', picture = 'numerals', digits = 1, at = [50, 0] },
         { number = 'ammo_1', picture = 'numerals', at = [60, 0] }",
    );
    assert_eq!(source(&folder).warnings(), [""; 0]);
    let mut engine = begin(first_pack(&folder), Setup::default());
    let (mut vga, places) = (Vga::new(), [0, 10, 27, 28, 32, 39, 40, 50, 54, 60]);
    let mut row = |engine: &mut Engine| {
        engine.draw(&mut vga, &mut ());
        places.map(|x| colour(&vga, x, BAR_TOP + 3))
    };
    // The numerals 0 and 9 are red, 1 is green and 8 is blue.
    assert_eq!(row(&mut engine), [BLACK, RED, BLACK, GREEN, RED, RED, BLACK, RED, BLACK, RED]);
    hold(&mut engine, 200, |input| input.forward = true);
    assert_eq!(row(&mut engine), [BLUE, GREEN, BLACK, GREEN, RED, RED, BLACK, RED, BLACK, BLUE]);
}

#[test]
fn an_item_is_on_the_bar_or_over_a_full_view_as_its_place_says() {
    let item =
        |(x, place)| format!("{{ box = [2, 2], at = [{x}, 9], colour = '#00ff00', {place} }}");
    let items = [(0, "place = 'bar'"), (2, "place = 'view'"), (4, "place = 'both'")].map(item);
    let mut engine = begin(first_pack(with_bar(&items.join(","))), Setup::default());
    let shown = |vga: Vga| [0, 2, 4].map(|x| colour(&vga, x, BAR_TOP + 9) == GREEN);
    assert_eq!(shown(frame(&mut engine)), [true, false, true]);
    let mut detail = Detail::default();
    detail.view = ViewSize::FULL;
    engine.set_detail(detail);
    assert_eq!(shown(frame(&mut engine)), [false, true, true]);
}

#[test]
fn a_background_of_mostly_one_colour_keeps_every_pixel() {
    let is_green = |x: u32, y: u32| (x + y).is_multiple_of(50);
    let back =
        png(320, 32, |x, y| if is_green(x, y) { [0, 255, 0, 255] } else { [0, 0, 255, 255] });
    let manifest = b"interface.bar = [{ picture = 'back', at = [0, 0] }]";
    let files =
        [("game.toml", &manifest[..]), ("palette.gpl", PALETTE), ("interface/back.png", &back)];
    let vga = frame(&mut begin(first_pack(game(&files)), Setup::default()));
    for (x, y) in (0..320).flat_map(|x| (0..32).map(move |y| (x, y))) {
        let expected = if is_green(x, y) { GREEN } else { BLUE };
        assert_eq!(colour(&vga, x as usize, BAR_TOP + y as usize), expected);
    }
}

#[test]
fn the_example_in_the_manual_has_its_own_words_and_inherits_the_rest() {
    let manual = include_str!("../../../docs/making-a-game.md");
    let mut examples = manual.split("```").filter_map(|part| part.strip_prefix("toml"));
    let example = examples.find(|text| text.contains("[interface]")).unwrap();
    let pack = first_pack(game(&[("game.toml", example.as_bytes())]));
    let has = |texts: [&str; 4]| texts.map(|text| has_text(&pack, text));
    assert_eq!(
        has(["Admiral", "Reach the hangar.", "Leaving so soon?", "Bodies found"]),
        [true; 4]
    );
    assert_eq!(has(["Pickpocket", "A guard sees", "You have fallen", "Alarms"]), [false; 4]);
}

#[test]
fn a_title_picture_fills_the_screen() {
    let title = png(320, 200, |x, _| if x < 250 { [255, 0, 0, 255] } else { [0, 0, 255, 255] });
    let files = [("palette.gpl", PALETTE), ("interface/title.png", &title)];
    assert_eq!(warnings(&files), [""; 0]);
    let vga = title_screen(first_pack(game(&files)));
    assert!((0..200).all(|y| (colour(&vga, 249, y), colour(&vga, 250, y)) == (RED, BLUE)));
}

#[test]
fn a_mistake_is_told_at_its_place() {
    let crowd = format!("bar = [{}]", "{ text = 'a', at = [0, 0] },".repeat(28));
    let essay = format!("help = [{{ topic = 'a', text = '{}' }}]", "word ".repeat(200));
    for (line, expected) in [
        ("sings = true", "1: there is no key `sings`; did you mean `signs`?"),
        ("skills = []", "10: a game has 4 skills, not 0"),
        ("colours.edge = 'red'", "16: a colour is written as \"#ff8020\""),
        ("tally.time = 'WWWWWWWWWW'", "14: this is 60 pixels wide, and there is room for 56"),
        ("help = [{ topic = 'a', text = '{fier}' }]", "31: there is no key `{fier}`; did you"),
        (&essay, "31: the help's page is full"),
        ("bar = [{ at = [0, 0] }]", "8: an item has one of `box`, `text`, `picture` and `number`"),
        ("bar = [{ text = 'a' }]", "8: missing field `at`"),
        ("bar = [{ text = 'a', at = [0, 999] }]", "27: this is off the screen"),
        ("bar = [{ number = 'helth', at = [0, 0] }]", "19: there is no value `helth`; did you"),
        ("bar = [{ number = 'light', at = [0, 0] }]", "19: `light` is only for `frame`"),
        ("bar = [{ picture = 'fase', at = [0, 0] }]", "20: there is no picture in `interface`"),
        ("bar = [{ picture = 'face', frames = 3, at = [0, 0] }]", "20: it is 8 pixels wide, so"),
        ("bar = [{ text = 'a', at = [0, 0], when.health = [9, 1] }]", "49: the least value comes"),
        ("ranks = ['a']", "9: a game has 5 ranks or none, not 1"),
        ("ranks = ['a', 'b', ' ', 'd', 'e']", "20: a rank needs a name"),
        ("bar = [{ text = 'a', at = [0, 0], fit = [4, 4] }]", "8: `fit` is only for a picture"),
        ("bar = [{ picture = 'face', at = [0, 0], fit = [0, 4] }]", "47: `fit` is at least"),
        (&crowd, "7: 28 of these could show at once, and 27 can"),
    ] {
        let (manifest, face) = (format!("[interface]\n{line}"), png(8, 8, |_, _| [9; 4]));
        let message = refusal(&[("game.toml", manifest.as_bytes()), ("interface/face.png", &face)]);
        assert!(message.starts_with(&format!("game.toml:2:{expected}")), "{message}");
    }
}

#[test]
fn a_pack_of_an_earlier_release_keeps_its_status_bar() {
    let fixtures = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
    let bar = |path: &std::path::Path| {
        let vga = frame(&mut begin(first_pack(path), Setup::default()));
        vga.memory()[BAR_TOP..].to_vec()
    };
    // Their source, with no stealth, as their rules have none.
    let same = tempfile::tempdir().unwrap();
    let source = fixtures.join("1/game");
    let folders = ["", "levels", "textures"].map(|folder| source.join(folder));
    for file in folders.iter().flat_map(std::fs::read_dir).flatten().flatten() {
        let Ok(mut bytes) = std::fs::read(file.path()) else { continue };
        if file.file_name() == "rules.toml" {
            bytes.extend(b"\n[stealth]\nenabled = false");
        }
        put(same.path(), file.path().strip_prefix(&source).unwrap().to_str().unwrap(), bytes);
    }
    for pack in ["1/hall.pack", "2/game.pack"] {
        assert!(bar(&fixtures.join(pack)) == bar(same.path()), "{pack}");
    }

    let mut damaged = std::fs::read(fixtures.join("2/hall.pack")).unwrap();
    damaged[50_000] ^= 1;
    assert_eq!(PackBuf::new(&damaged).err(), Some(mode13::PackError::Checksum));
}

#[test]
fn a_forged_interface_is_refused_or_else_shows() {
    let (pack, mut random) = (first_pack(game(&[])), fastrand::Rng::with_seed(5));
    let bytes = pack.as_bytes();
    let texts = bytes.windows(6).rposition(|window| window == b"HEALTH").unwrap();
    let shown = (0..300).filter(|_| {
        let mut forged = bytes.to_vec();
        for _ in 0..4 {
            forged[texts - random.usize(..560)] = [0, 4, 255, random.u8(..)][random.usize(..4)];
        }
        let Ok(forged) = PackBuf::new(&resealed_pack(forged)) else { return false };
        let mut memory = vec![0; Engine::memory_needed(&forged.pack())];
        let mut engine = Engine::new(forged.pack(), &mut memory, Setup::default()).unwrap();
        for scene in [Scene::Title, Scene::Play, Scene::Tally] {
            Menu::new(scene, Settings::default()).draw(&mut engine, &mut Vga::new(), &mut ());
        }
        true
    });
    assert!((30..290).contains(&shown.count()));
}
