//! One mistake in a game gives `mode13 check` one error, in the file that has it.

use super::*;
use crate::check::check;

const MANIFEST: &str =
    "name = \"Mine\"\nlevels = [\"a\", \"b\", \"c\"]\npalette = \"palette.gpl\"\n";
const RULES: &str = r#"[player]
weapons = 4
key_icons = ["pass"]

[[weapons]]
art = "wand"
tics = 10
hit_tic = 5

[things.statue]
solid = true

[things.pass]
art = "urn"
gives = { key = 1, weapon = 4 }

[things.captain]
like = "watchman"
monster.run = 30
monster.drops = "pass"

[things.major]
like = "captain"
"#;
const LEVEL: &str = "[level]
light = 50

[legend]
M = wall mine
G = door door_gold, lock gold
s = thing statue
c = thing captain, patrol
m = thing major, patrol

[map]
MMMMMMMM
M>.c.G.!
Ms.m.MMM
MMMMMMMM
";
const TILESET: &str = r#"<tileset name="t" tilewidth="1" tileheight="1">
<tile id="0" type="wall mine"/><tile id="1" type="start"/><tile id="2" type="exit"/></tileset>"#;
const MAP: &str = r#"<map width="3" height="3" tilewidth="1" tileheight="1">
<tileset firstgid="1" source="t.tsx"/>
<layer width="3" height="3"><data encoding="csv">1,1,1,1,2,3,1,1,1</data></layer></map>"#;

fn sound_game() -> TempDir {
    let square = png(64, 64, |_, _| [255; 4]);
    game(&[
        ("game.toml", MANIFEST.as_bytes()),
        ("rules.toml", RULES.as_bytes()),
        ("palette.gpl", b"GIMP Palette\n0 0 0\n255 255 255\n"),
        ("levels/a.lvl", LEVEL.as_bytes()),
        ("levels/b.tmx", MAP.as_bytes()),
        ("levels/c.tmx", MAP.as_bytes()),
        ("levels/t.tsx", TILESET.as_bytes()),
        ("textures/mine.png", &square),
        ("sprites/statue.png", &square),
        ("weapons/wand.png", &png(96, 72, |_, _| [255; 4])),
    ])
}

/// The game must have one problem, once `right` is `wrong` in `file`.
fn assert_one_error(file: &str, slips: &[(&str, &str)]) {
    let folder = sound_game();
    let text = String::from_utf8_lossy(&fs::read(folder.path().join(file)).unwrap()).into_owned();
    for (right, wrong) in slips {
        assert!(text.contains(right), "{right}");
        put(folder.path(), file, text.replacen(right, wrong, 1));
        let (status, problems) = check(folder.path(), ".");
        let is_blamed = |problem: &str| problem.replace('\\', "/").contains(&format!("{file}:"));
        assert!(
            status == 1 && matches!(&problems[..], [one] if is_blamed(one)),
            "{wrong}: {problems:#?}"
        );
    }
}

#[test]
fn with_no_mistake_there_is_no_problem() {
    assert_eq!(check(sound_game().path(), "."), (0, vec![]));
}

#[test]
fn a_mistake_in_the_rules_is_not_blamed_on_what_relies_on_them() {
    let slips = [
        ("solid = true", "solid = tru"),
        ("[things.statue]", "[things.statue"),
        ("[things.statue]", "[things statue]"),
        ("[things.statue]", "[thing.statue]"),
        ("[things.statue]", "[things.statu]"),
        ("\"urn\"", "\"urn"),
        ("weapons = 4", "weapon = 4"),
        ("key = 1", "kye = 1"),
        ("\"watchman\"", "\"watchmen\""),
        ("run = 30", "run = 200"),
        ("drops = \"pass\"", "drops = \"pas\""),
        ("tics = 10", "tic = 10"),
        ("tics = 10", ""),
        ("[[weapons]]", "[weapons]"),
        ("\"wand\"\ntics = 10", "\"knif\""),
    ];
    assert_one_error("rules.toml", &slips);
}

#[test]
fn a_mistake_in_the_manifest_is_one_error() {
    let slips = [("\"Mine\"", "Mine"), ("levels", "level"), ("\"b\"", "\"bb\""), (".gpl", ".gp")];
    assert_one_error("game.toml", &slips);
}

#[test]
fn a_folder_of_levels_with_the_wrong_name_is_one_error_and_is_pointed_out() {
    let folder = sound_game();
    fs::rename(folder.path().join("levels"), folder.path().join("level")).unwrap();
    let (_, problems) = check(folder.path(), ".");
    assert!(problems.len() == 2 && problems[0].ends_with("is called `levels`"), "{problems:#?}");
}

#[test]
fn a_mistake_in_a_legend_makes_no_leak_and_no_unknown_symbols() {
    let slips = [
        ("[legend]\n", ""),
        ("[legend]", "[legend"),
        ("[legend]", "[symbols]"),
        ("[map]\n", ""),
        ("M = wall mine\n", ""),
        ("M = wall", "M wall"),
        ("M = wall", "M = barrier"),
    ];
    assert_one_error("levels/a.lvl", &slips);
}

#[test]
fn a_mistake_in_a_tileset_is_one_error_however_many_maps_have_it() {
    assert_one_error(
        "levels/t.tsx",
        &[("mine", "mien"), ("wall mine", "barrier"), ("</tileset>", "")],
    );
}

#[test]
fn a_picture_that_cannot_be_read_is_still_known_by_its_name() {
    for file in ["textures/mine.png", "sprites/statue.png", "weapons/wand.png"] {
        assert_one_error(file, &[("PNG", "JPG")]);
    }
}
