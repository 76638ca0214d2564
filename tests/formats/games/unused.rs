//! What a game has but does not use is named once, and nothing else is.

use super::*;

fn picture() -> Vec<u8> {
    png(64, 64, |_, _| [255; 4])
}

#[test]
fn a_file_that_is_not_read_gets_one_warning_with_the_cure() {
    for (file, expected) in [
        ("rules.toml.txt", "rules.toml.txt: not used: only rules.toml is read"),
        ("rule.toml", "rule.toml: not used: only rules.toml is read"),
        (
            "levels/b.lvl.txt",
            "levels/b.lvl.txt: not used: it has a second extension; call it b.lvl",
        ),
        ("levels/b.wad", "levels/b.wad: not used: a level is a .lvl, .tmx, .tmj or .udmf file"),
        ("b.tmj", "b.tmj: not used: move it to the folder `levels`"),
        ("levels/b.txt", "levels/b.txt: not used: a level is a .lvl"),
        ("levels/old/b.lvl", "levels/old/b.lvl: not used: move it to the folder `levels`"),
        ("b.lvl", "b.lvl: not used: move it to the folder `levels`"),
        ("level/b.lvl", "level: not used: the folder that is read is called `levels`"),
        ("texture/a.png", "texture: not used: the folder that is read is called `textures`"),
        ("sfx/a.wav", "sfx: not used: the folder that is read is called `sounds`"),
        ("textures/walls/a.png", "textures/walls/a.png: not used: folders within `textures`"),
        ("textures/a.tiff", "textures/a.tiff: not used: the files in textures are .png"),
        ("music/a.wav", "music/a.wav: not used: the files in music are .song or .mid"),
        ("stone.png", "stone.png: not used: it goes in the folder `textures`"),
        ("colours.gpl", "colours.gpl: not used: the palette is the one that game.toml names"),
    ] {
        let found = warnings(&[("levels/a.lvl", ROOM.as_bytes()), (file, b"")]);
        assert!(matches!(&found[..], [one] if one.starts_with(expected)), "{file}: {found:?}");
    }
}

#[test]
fn notes_hidden_files_and_the_projects_of_editors_get_none() {
    let files = [
        "README.md",
        "LICENSE",
        "screenshot.png",
        "game.pack",
        ".git/a.lvl",
        "art/wall.png",
        "levels/a.lvl~",
        "levels/tiles.png",
        "levels/tiles.tsx",
        "levels/a.tiled-project",
        "levels/notes.txt",
        "textures/.DS_Store",
        "textures/Thumbs.db",
        "textures/source/wall.xcf",
        "sounds/LICENSE.txt",
    ];
    let files = files.map(|file| (file, &b""[..]));
    assert_eq!(warnings(&[&files[..], &[("levels/a.lvl", ROOM.as_bytes())]].concat()), [""; 0]);
}

#[test]
fn the_built_in_game_gets_none_even_as_a_folder() {
    assert_eq!(Source::built_in().unwrap().warnings(), [""; 0]);
    assert_eq!(source(Path::new(env!("CARGO_MANIFEST_DIR")).join("assets")).warnings(), [""; 0]);
}

#[test]
fn a_level_that_the_list_leaves_out_is_named_unless_a_comment_names_it() {
    let with = |manifest: &str| {
        let room = ROOM.as_bytes();
        warnings(&[
            ("game.toml", manifest.as_bytes()),
            ("levels/a.lvl", room),
            ("levels/b.lvl", room),
        ])
    };
    let expected = "levels/b.lvl: not used: `levels` in game.toml leaves it out; list it, or name it in a comment there";
    assert_eq!(with("levels = [\"a\"]"), [expected]);
    assert_eq!(with("levels = [\"a\"] # b.lvl is not ready"), [""; 0]);
    assert_eq!(with("levels = [\n\"a\",\n# \"b\",\n]"), [""; 0]);
}

#[test]
fn two_levels_with_one_name_are_both_named() {
    let copy = format!("name = A\n{ROOM}");
    assert_eq!(
        warnings(&[("levels/a.lvl", ROOM.as_bytes()), ("levels/b.lvl", copy.as_bytes())]),
        ["levels/b.lvl: levels/a.lvl is called `A` too, and both are played"]
    );
}

#[test]
fn art_and_songs_are_named_until_something_uses_them() {
    let picture = picture();
    let art = [
        ("music/dirge.song", &b"instrument a\nsection s\na c4:16\nplay s"[..]),
        ("sprites/ghost.png", &picture),
        ("sprites/ghost_walk.png", &picture),
        ("textures/hatch.png", &picture),
        ("textures/hatch_used.png", &picture),
    ];
    let blamed = warnings(&art);
    let blamed = Vec::from_iter(blamed.iter().map(|it| it.split_once(": not used: ").unwrap().0));
    assert_eq!(blamed, art.map(|(name, _)| name));
    let users = [
        ("levels/a.lvl", &b"music = dirge\n[legend]\n! = exit hatch\n[map]\n>!"[..]),
        ("rules.toml", b"things.ghost.like = \"hound\""),
    ];
    assert_eq!(warnings(&[&art[..], &users].concat()), [""; 0]);
}

#[test]
fn art_that_was_meant_to_replace_other_art_gets_its_name() {
    assert_eq!(
        warnings(&[("textures/stome.png", &picture())]),
        ["textures/stome.png: not used: no level has this texture; did you mean `stone`?"]
    );
}

#[test]
fn beyond_thirty_they_are_counted() {
    let names = Vec::from_iter((0..42).map(|number| format!("textures/{number}.jpg")));
    let found = warnings(&Vec::from_iter(names.iter().map(|name| (name.as_str(), &b""[..]))));
    assert!(found.len() == 31 && found[30].ends_with(": 12 more files are not used"), "{found:?}");
}

#[test]
fn a_rule_that_has_no_effect_is_named_at_its_place() {
    for (rules, expected) in [
        ("player.ammo = [1, 2, 3, 4, 5]", "1:15: only the first 4 items of `ammo` are used"),
        ("[[weapons]]\nart = \"knife\"\nsound = \"lever\"", "3:9: `sound` is not used in a game"),
        (
            "[[weapons]]\nart = \"knife\"\nhit_sound = \"levr\"",
            "3:13: there is no `levr` in `sounds`; did you mean `lever`?",
        ),
        ("missiles.a.look = \"sprites/urm\"", "1:19: there is no `urm` in `sprites`"),
        ("missiles.a.look = \"urn\"", "1:19: `look` names a picture with its folder"),
    ] {
        let found = warnings(&[("rules.toml", rules.as_bytes())]);
        let expected = format!("rules.toml:{expected}");
        assert!(matches!(&found[..], [one] if one.starts_with(&expected)), "{found:?}");
    }
}

#[test]
fn a_hint_in_a_wall_is_named() {
    assert_eq!(
        warnings(&[("levels/a.lvl", b"[legend]\ns = wall brick, say Hello\n[map]\n>ss")]),
        ["levels/a.lvl:4:2: this hint is never shown, since nobody can step into a wall"]
    );
}
