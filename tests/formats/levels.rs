use std::fs;

use fastrand::Rng;
use mode13::import::{Shape, Source};
use mode13::internals::sections;

use crate::common::{level, play, pose};
use crate::{mutated, open};

const CELLAR: &str = "\
[level]
name = Caves d'été // under the keep
light = 50

[legend]
B = wall brick
w = thing watchman, facing north-west, skill 3
- = floor floor_planks

[map]
BBB?BBB
B^.+-wB
BBBBBBB
";

fn refusal(text: &str) -> String {
    Source::from_level_text("a.lvl", text)
        .and_then(|source| source.pack(0))
        .err()
        .expect(text)
        .to_string()
}

#[test]
fn a_level_is_what_its_picture_shows() {
    let info = Source::from_level_text("a.lvl", CELLAR).unwrap().info(0).unwrap();
    assert_eq!(
        (&*info.name, info.start, info.monsters),
        ("Caves d'été", Some(pose(1.5, 1.5, 90)), 1)
    );
    assert!(matches!(
        info.shape,
        Shape::Grid { width: 7, height: 3, walls: 16, doors: 1, pushwalls: 1, .. }
    ));
    let pack = level(CELLAR);
    let thing = sections(&pack.pack()).0.things[0];
    assert_eq!(
        (thing.position, thing.facing, thing.skills & 15),
        (pose(5.5, 1.5, 0).position, pose(0.0, 0.0, 135).facing, 0b1100)
    );
}

#[test]
fn a_bare_picture_is_a_level_named_after_its_file() {
    let info = Source::from_level_text("maps/hut.lvl", "###\n# #\n###").unwrap().info(0).unwrap();
    assert_eq!((&*info.name, info.start), ("hut", None));
    assert_eq!(
        play("#####\n###.#\n#####").player(),
        pose(3.5, 1.5, 0),
        "with no start, some open place"
    );
}

#[test]
fn a_thing_stands_on_the_floor_that_is_around_it() {
    let pack = level("[legend]\n- = floor floor_planks\n[map]\n.#---\n.#-*-\n.#-*-");
    let surfaces = sections(&pack.pack()).0.surfaces;
    let floors = |row: usize| [0, 2, 3].map(|column| surfaces[8 * row + column].floor);
    assert_eq!([floors(1), floors(2)], [[0, 2, 2]; 2], "the ceiling is texture 1");
}

#[test]
fn a_level_is_the_same_however_it_is_saved() {
    let utf16 = |to_bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{CELLAR}").encode_utf16().flat_map(to_bytes).collect()
    };
    let forms: [Vec<u8>; 9] = [
        format!("\u{feff}{CELLAR}").into(),
        CELLAR.replace('\n', "\r\n").into(),
        CELLAR.replace('\n', "\r").into(),
        CELLAR.replace('\n', " \t\n\n").into(),
        CELLAR
            .replace(" = ", "\t=")
            .replace("light", "LIGHT")
            .replace("brick", "Brick")
            .replace("[map]", "[ Map ]")
            .into(),
        format!("{CELLAR}\u{1a}").into(),
        CELLAR.chars().map(|letter| letter as u8).collect(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ];
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("ma cave.LVL");
    for (index, bytes) in forms.iter().enumerate() {
        fs::write(&path, bytes).unwrap();
        let source = open(&path).unwrap();
        assert_eq!(source.info(0).unwrap().name, "Caves d'été", "form {index}");
        assert!(source.pack(0).unwrap() == level(CELLAR), "form {index}");
    }
}

#[test]
fn short_rows_and_spaces_are_floor() {
    assert!(level("####\n#> \n#  #\n##") == level("####\n#>..\n#..#\n##.."));
}

#[test]
fn a_mistake_is_reported_with_its_place_and_cause() {
    let cases = [
        ("", "a.lvl: the level has no map"),
        ("###\n#>é#", "a.lvl:2:3: `é` is not in the legend"),
        ("#\t#", "a.lvl:1:2: a tab"),
        ("#>#\n\n#<#", "a.lvl:3:2: the map has a start already, on line 1"),
        ("...\n.+.\n...", "a.lvl:2:2: a door needs a wall"),
        ("[legnd]", "a.lvl:1:2: there is no section `legnd`; did you mean `legend`?"),
        ("light = 101\n.", "a.lvl:1:9: light is a number from 0 to 100, not `101`"),
        ("fov = 30\n.", "a.lvl:1:7: the field of view is a number from 45 to 100"),
        ("name = a\nname = b\n.", "a.lvl:2:1: `name` repeats"),
        ("floor = #12345\n.", "a.lvl:1:9: a colour is"),
        ("[level]\n###", "a.lvl:2:1: a setting is"),
        (
            "[legend]\nB = wall brik",
            "a.lvl:2:10: there is no texture `brik`; did you mean `brick`?",
        ),
        ("[legend]\nB = wall", "a.lvl:2:5: `wall` needs a value"),
        ("[legend]\nBB = wall brick", "a.lvl:2:1: a line of the legend is one symbol"),
        ("[legend]\nB = wall brick\nB = wall rock", "a.lvl:3:1: `B` is in the legend already"),
        ("[legend]\nB = wall brick, thing barrel", "a.lvl:2:5: nothing can stand in a wall"),
        (
            "[legend]\nw = thing hound, facing up",
            "a.lvl:2:25: there is no direction `up`; the choices are east,",
        ),
        ("[legend]\nB = wall brick, lock gold", "a.lvl:2:5: `lock` needs a `door`"),
        (
            "[legend]\nD = door door_iron, lock iron",
            "a.lvl:2:26: there is no key `iron`; the choices are gold, silver",
        ),
        (
            "[legend]\nb = thing barrel, patrol",
            "a.lvl:2:5: `patrol` needs a `thing` that is a monster",
        ),
        ("music = towr\n.", "a.lvl:1:9: there is no music `towr`; did you mean `tower`?"),
        ("\u{1b}[2J", "a.lvl:1:1: `\u{fffd}` is not in the legend"),
        (&".".repeat(257), "a.lvl:1:257: a map can have at most 256 columns"),
        (&".\n".repeat(257), "a.lvl:257:1: a map can have at most 256 rows"),
        (&("+".repeat(256) + "\n").repeat(65), "a.lvl:65:1: a map can have at most 16384 doors"),
        (
            &("*".repeat(256) + "\n").repeat(256),
            "a.lvl:254:233: a map can have at most 65000 things",
        ),
    ];
    for (text, expected) in cases {
        let message = refusal(text);
        assert!(message.starts_with(expected), "{message}");
    }
}

#[test]
fn each_mistake_is_one_fault_and_causes_no_others() {
    let mistakes = [
        ("light = 50", "light = 500"),
        ("[legend]", "[legnd]"),
        ("wall brick", "wall brik"),
        ("watchman", "nobody"),
        ("skill 3", "skil 3"),
        ("- = floor", "-- = floor"),
        ("?BBB\n", "QQBB\n"),
    ];
    let report =
        |text: &str| format!("{:#}", Source::from_level_text("a.lvl", text).err().unwrap());
    let mut all = CELLAR.to_owned();
    for (right, wrong) in mistakes {
        let alone = report(&CELLAR.replace(right, wrong));
        assert_eq!(alone.lines().count(), 3, "{alone}");
        all = all.replace(right, wrong);
    }
    let expected = "a.lvl:3:9: light is a number from 0 to 100, not `500`
    light = 500
            ^
`mode13 check` lists this fault and 6 more";
    assert_eq!(report(&all), expected);
}

#[test]
fn a_fault_far_down_a_file_has_the_right_line() {
    let text =
        format!("{}[legend]\nB = {} wall brik", "// é\n".repeat(100_000), ",".repeat(1 << 20));
    assert!(refusal(&text).starts_with("a.lvl:100002:1048587: there is no texture"));
}

#[test]
fn a_damaged_level_is_refused_or_else_packs() {
    let (mut random, mut refused) = (Rng::with_seed(4), 0);
    for _ in 0..1500 {
        let bytes = mutated(CELLAR.as_bytes(), b"#.+?>*B-w =,/[]\n\t09\xc3", &mut random);
        match Source::from_level_text("a.lvl", &String::from_utf8_lossy(&bytes)) {
            Ok(source) => assert_eq!(source.pack(0).err(), None),
            Err(error) => refused += usize::from(error.to_string().starts_with("a.lvl:")),
        }
    }
    assert!((500..1450).contains(&refused), "{refused} were refused");
}
