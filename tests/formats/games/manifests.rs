//! `game.toml`, and finding a game's files.

use super::*;
use crate::common::engine;

fn names(source: &Source) -> Vec<String> {
    (0..source.map_count()).map(|map| source.info(map).unwrap().name).collect()
}

#[test]
fn levels_come_in_the_order_listed_and_built_in_ones_are_inherited() {
    let manifest = "name = \"Mine\"\nending = \"\"\"\nThe\nend.\"\"\"\nlevels = [\"b\", \"cellars\", \"a.lvl\"]";
    let room = ROOM.as_bytes();
    let folder =
        game(&[("game.toml", manifest.as_bytes()), ("levels/a.lvl", room), ("levels/b.lvl", room)]);
    for path in [folder.path(), &folder.path().join("game.toml")] {
        let source = source(path);
        assert_eq!(
            (source.title(), names(&source)),
            ("Mine", ["b", "The Cellars", "a"].map(String::from).into())
        );
        assert_eq!([0, 1, 2].map(|map| source.next_map(map, false)), [Some(1), Some(2), None]);
        assert_eq!(engine(source.pack(2).unwrap()).ending(), "The end.");
    }
}

#[test]
fn with_no_list_every_level_is_played_in_order_of_name() {
    let room = ROOM.as_bytes();
    let folder = game(&[
        ("levels/2.lvl", room),
        ("levels/1.lvl", room),
        ("levels/._1.lvl", b"\0\x05"),
        ("levels/notes.txt", b""),
    ]);
    assert_eq!(names(&source(&folder)), ["1", "2"]);
}

#[test]
fn numbers_in_the_names_of_levels_count_by_their_value() {
    let order = ["cave", "cave 2", "e1m9", "e1m10", "e2m1", "level1", "level2", "Level10"];
    let paths = order.map(|name| format!("levels/{name}.lvl"));
    let files = paths.each_ref().map(|path| (path.as_str(), ROOM.as_bytes()));
    assert_eq!(names(&source(game(&files))), order);
}

#[test]
fn however_it_is_saved_and_named_it_gives_the_same_pack() {
    let (level, wall) = (
        "name = Room\n[legend]\nM = wall mühle\n[map]\nMMM\nM>M\nMMM",
        png(64, 64, |x, _| [4 * x as u8, 0, 0, 255]),
    );
    let manifest = "name = \"Game\"\nlevels = [\"levels/café one.lvl\"]\n";
    let clean = game(&[
        ("game.toml", manifest.as_bytes()),
        ("levels/café one.lvl", level.as_bytes()),
        ("textures/mühle.png", &wall),
    ]);
    let manifests = [
        utf16(manifest),
        format!("\u{feff}\n\n{}", manifest.replace('\n', " \t\r\n")).into(),
        manifest.replace("name", "Name").replace("levels =", "\tLEVELS\t=").into(),
        manifest.replace('/', "\\").into(),
        manifest.replace('/', "\\\\").into(),
        manifest.replace("levels/", ".\\Levels\\").replace("café", "CAFÉ").into(),
        manifest.replace("levels/", "").replace(".lvl", "").into(),
    ];
    for manifest in manifests {
        // As macOS has accents, apart from their letters.
        let files = [
            ("GAME.TOML", &*manifest),
            ("Levels/Cafe\u{301} One.LVL", &utf16(level)),
            ("Textures/Mu\u{308}hle.PNG", &wall),
        ];
        assert!(
            first_pack(game(&files)) == first_pack(&clean),
            "{}",
            String::from_utf8_lossy(&manifest)
        );
    }
}

#[test]
fn a_level_that_is_opened_by_itself_has_its_games_art() {
    let folder = game(&[("textures/stone.png", &png(64, 64, |_, _| [0, 0, 255, 255]))]);
    put(folder.path(), "loose.lvl", format!("name = room\n{ROOM}"));
    assert!(first_pack(folder.path().join("levels/room.lvl")) == first_pack(&folder));
    assert!(first_pack(folder.path().join("loose.lvl")) != first_pack(&folder));
}

#[test]
fn each_fault_of_a_manifest_has_its_place_and_cause() {
    let room = ROOM.as_bytes();
    for (manifest, expected) in [
        ("nmae = \"x\"", "game.toml:1:1: there is no key `nmae`; did you mean `name`?"),
        ("levels = [\"rom\"]", "game.toml:1:11: there is no level `rom`; did you mean `room`?"),
        ("levels = [\"../room\"]", "game.toml:1:11: `../room.lvl` is outside the game's folder"),
        ("levels = []", "game.toml: the game has no levels; they go in the folder `levels`"),
        ("palette = \"x.gpl\"", "game.toml:1:11: there is no file `x.gpl`"),
        (
            "levels = [\"two\"]",
            "game.toml:1:11: `two` could be levels/two.lvl or levels/two.udmf; give its extension",
        ),
    ] {
        let files = [
            ("game.toml", manifest.as_bytes()),
            ("levels/room.lvl", room),
            ("levels/two.lvl", room),
            ("levels/two.udmf", b""),
        ];
        assert_eq!(refusal(&files), expected);
    }
}

#[test]
fn names_that_the_font_lacks_are_shown_in_plain_letters() {
    let source =
        Source::from_level_text("x", &format!("name = Château “Ødegård” – Крепость\n{ROOM}"))
            .unwrap();
    assert_eq!(names(&source), ["Château “Ødegård” – Крепость"]);
    assert_eq!(engine(source.pack(0).unwrap()).name(), "Chateau \"Odegard\" - Krepost'");
    assert_eq!(source.find_map("chateau \"odegard\" - krepost'"), Ok(0));
}

#[test]
fn only_a_secret_exit_leads_to_a_secret_level_in_a_folder_or_an_album() {
    let files = |secret: &str| {
        let manifest = format!("levels = ['a', 'vault', 'b', 'end']\nsecret_levels = [{secret}]");
        let levels = ["a", "vault", "b", "end"].map(|it| (format!("levels/{it}.lvl"), ">".into()));
        Vec::from_iter(levels.into_iter().chain([("game.toml".into(), manifest)]))
    };
    fn borrowed(files: &[(String, String)]) -> Vec<(&str, &[u8])> {
        files.iter().map(|(name, text)| (name.as_str(), text.as_bytes())).collect()
    }
    let folder = game(&borrowed(&files("'Vault', 'end.lvl'")));
    let own = source(&folder);
    put(folder.path(), "all.pack", mode13::internals::album(&own, |map| own.pack(map)).unwrap());
    for source in [&own, &source(folder.path().join("all.pack"))] {
        let next = |secret| [0, 1, 2, 3].map(|map| source.next_map(map, secret));
        assert_eq!(next(false), [Some(2), Some(2), None, None]);
        assert_eq!(next(true), [Some(1), Some(2), Some(3), None]);
    }
    for (secret, expected) in [
        ("'valt'", "`valt` is not one of the game's levels; did you mean `vault`?"),
        ("'a'", "the first level cannot be a secret one"),
    ] {
        let message = refusal(&borrowed(&files(secret)));
        assert!(message.starts_with(&format!("game.toml:2:18: {expected}")), "{message}");
    }
}
