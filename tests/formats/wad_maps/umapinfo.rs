//! What `UMAPINFO` says of maps: their order, skies, stories, episodes and boss actions.

use mode13::cli::episode_list;
use mode13::import::Source;

use super::art::*;
use super::sources::maps;
use super::{level_of, notices, tile_name};
use crate::common::wad::{self, ALWAYS, Lump, Map, Sector};
use crate::common::{engine, hold, wolf};
use crate::mutated;
use crate::wolf_sets::written;

/// The game, and then `mine.wad` with these lumps and this `UMAPINFO`.
pub fn with_umapinfo(lumps: &[Lump], text: impl Into<Vec<u8>>) -> Source {
    over_game(&[("mine.wad", wad::file("PWAD", &[lumps, &[lump("UMAPINFO", text)]].concat()))])
}

/// The maps that follow those of these `names`, with `-` for the end of the game.
fn following(source: &Source, names: &str, secret: bool) -> String {
    let next = |name| {
        let next = source.next_map(source.find_map(name).unwrap(), secret);
        next.map_or("-".into(), |index| source.info(index).unwrap().name)
    };
    Vec::from_iter(names.split(' ').map(next)).join(" ")
}

fn episodes(source: &Source) -> Vec<String> {
    let describe = |(name, first, picture): (String, usize, Option<String>)| {
        format!("{name} at {} {}", source.info(first).unwrap().name, picture.unwrap_or("-".into()))
    };
    episode_list(source).into_iter().map(describe).collect()
}

#[test]
fn maps_follow_one_another_as_it_says_and_otherwise_as_in_doom() {
    let names = "MAP01 MAP02 MAP03 MAP04 MAP05 MAP06 MAP15 MAP30 MAP31 HUT";
    let text = r#"
        map MAP01 { next = "map03" nextsecret = "Hut" }
        map MAP02 { next = "MAP01" }
        map MAP03 { endgame = true next = "MAP04" nextsecret = "MAP05" }
        map MAP04 { endpic = "CREDIT" }
        map MAP05 { endcast = true }
        map MAP06 { endbunny = true }
        map MAP15 { levelname = "Only named" }
        map MAP30 { endgame = false }
        map HUT { next = "MAP02" }"#;
    let source = with_umapinfo(&maps(names, 1), text);
    assert_eq!(following(&source, names, false), "MAP03 MAP01 - - - - MAP30 MAP31 MAP30 MAP02");
    assert_eq!(following(&source, names, true), "HUT MAP01 MAP05 - - - MAP31 MAP31 MAP30 MAP02");
    assert_eq!(notices(&source), [""; 0]);
}

#[test]
fn a_missing_map_is_skipped_and_named() {
    let text = r#"map MAP01 { next = "MAP08" } map MAP08 { next = "MAP05" }
        map MAP05 { next = "MAP09" } map MAP09 { next = "MAP09" }"#;
    let source = with_umapinfo(&maps("MAP01 MAP05", 1), text);
    assert_eq!(following(&source, "MAP01 MAP05", false), "MAP05 -");
    let expected =
        "mine.wad: MAP01 leads to the missing map MAP08; MAP05 leads to the missing map MAP09";
    assert_eq!(notices(&source), [expected]);
}

#[test]
fn a_later_episodes_secret_level_leads_to_the_map_after_the_secret_exit() {
    let mut with_secret_exit = room();
    with_secret_exit.lines[0].special = 51;
    let plain = maps("E1M4 E1M7 E1M9 E5M1 E5M7 E5M8 E5M9 E6M1 E6M9", 1);
    let lumps = [plain, with_secret_exit.doom("E1M6"), with_secret_exit.doom("E5M6")].concat();
    assert_eq!(following(&super::source(&lumps), "E1M9 E5M9 E6M9", false), "E1M4 E5M7 -");
}

#[test]
fn a_map_has_the_sky_that_it_is_given_if_there_is_one() {
    let outdoors = Map::row(&[Sector { flats: ["FLOOR4_8", "F_SKY1"], ..Sector::PLAIN }]);
    let text = r#"map MAP01 { skytexture = "step1" } map MAP02 { skytexture = "NOSUCH" }"#;
    let source = with_umapinfo(&[outdoors.doom("MAP01"), outdoors.doom("MAP02")].concat(), text);
    let skies = [0, 1].map(|index| {
        let level = level_of(source.pack(index).unwrap());
        tile_name(&level, level.sector_map().unwrap().header.sky)
    });
    assert_eq!(skies, ["wall STEP1", "wall SKY1"]);
    assert_eq!(notices(&source), ["mine.wad: unknown texture NOSUCH"]);
}

#[test]
fn a_story_is_the_next_maps_intro_or_else_the_ending() {
    let text = r#"
        map MAP01 { intertext = "You\'re out,", "", "and \"free\"." intertextsecret = "Psst." nextsecret = "MAP09" }
        map MAP02 { intertext = "It is over." endgame = true }
        map MAP09 { intertext = "Back again." next = "MAP02" }"#;
    let source = with_umapinfo(&maps("MAP01 MAP02 MAP09", 1), text);
    let [first, second, secret] = [0, 1, 2].map(|index| engine(source.pack(index).unwrap()));
    let intros = [first.intro(), second.intro(), secret.intro()];
    assert_eq!(intros, ["", "You're out, and \"free\".", "Psst."]);
    assert_eq!(second.ending(), "It is over.");
    assert_eq!(notices(&source), ["mine.wad: ignored: the story after MAP09"]);
}

#[test]
fn episodes_are_those_of_the_maps_names_until_they_are_cleared() {
    let lumps = [maps("E1M1 E1M2 E2M3 E2M4 E5M1", 1), vec![patch("M_EPI1", 1), patch("MINE", 1)]];
    let listed = |text: &str| episodes(&with_umapinfo(&lumps.concat(), text));
    assert_eq!(
        listed(r#"map E5M1 { episode = "mine", "The Fifth", "f" }"#),
        ["Episode 1 at E1M1 M_EPI1", "Episode 2 at E2M3 -", "The Fifth at E5M1 MINE"]
    );
    let cleared = r#"map E2M4 { episode = clear episode = "NOSUCH", "B", "b" }
        map E1M2 { episode = "MINE", "A", "a" } map E7M1 { episode = "MINE", "Missing", "m" }"#;
    assert_eq!(listed(cleared), ["B at E2M4 -", "A at E1M2 MINE"]);
}

#[test]
fn a_pwad_offers_only_its_own_episodes_and_not_by_the_iwads_pictures() {
    let game = [game(), maps("E1M1 E2M1 E3M1", 1), vec![patch("M_EPI2", 1)]].concat();
    let listed = |own: &[Lump]| {
        let files = [("a.wad", wad::file("IWAD", &game)), ("b.wad", wad::file("PWAD", own))];
        episodes(&super::open_files(&files).unwrap())
    };
    assert_eq!(listed(&[])[1..], ["Episode 2 at E2M1 M_EPI2", "Episode 3 at E3M1 -"]);
    assert_eq!(listed(&maps("E2M5", 1)), [""; 0]);
    assert_eq!(listed(&maps("E2M5 E3M1", 1)), ["Episode 2 at E2M5 -", "Episode 3 at E3M1 -"]);
}

#[test]
fn a_wolfenstein_set_has_an_episode_for_each_ten_maps() {
    let mut maps = vec![None; 22];
    for (slot, name) in [(0, "A"), (1, "B"), (21, "C")] {
        maps[slot] = Some(wolf::Map::of(name, &["###", "#>#", "###"]));
    }
    let folder = written(&wolf::Set { maps, has_copies: true });
    let source = Source::open(&[folder.path()], &Default::default()).unwrap();
    assert_eq!(episodes(&source), ["Episode 1 at A -", "Episode 3 at C -"]);
}

#[test]
fn the_start_of_the_only_episode_is_the_first_map() {
    let source = with_umapinfo(&maps("MAP01 MAP11", 1), r#"map MAP11 { episode = "A", "A", "a" }"#);
    assert_eq!((source.find_map("MAP11"), episodes(&source).len()), (Ok(0), 0));
}

/// Whether E2M8 ends when its one thing, which stands ahead of the player, is shot dead.
fn ends_with_the_death_of(number: u16, keys: &str) -> bool {
    let mut map = room();
    map.add_thing(number, [200, 128], ALWAYS);
    let source = with_umapinfo(&map.doom("E2M8"), format!("map E2M8 {{ {keys} }}"));
    let mut engine = engine(source.pack(0).unwrap());
    hold(&mut engine, 700, |input| input.fire = true);
    assert_eq!(engine.tally().kills, 1);
    engine.status() != mode13::Status::Playing
}

#[test]
fn a_boss_action_runs_when_the_last_of_its_class_dies() {
    assert!(ends_with_the_death_of(3004, "bossaction = zombieman, 11, 0"));
    assert!(!ends_with_the_death_of(3004, "bossaction = DoomImp, 11, 0"));
    assert!(!ends_with_the_death_of(3004, "bossaction = ZombieMan, 11, 0 bossaction = clear"));
}

#[test]
fn boss_actions_replace_the_maps_own_but_not_commander_keens() {
    let mut map = room();
    [16, 72].into_iter().for_each(|number| _ = map.add_thing(number, [200, 128], ALWAYS));
    let events = |keys: &str| {
        let source = with_umapinfo(&map.doom("E2M8"), format!("map E2M8 {{ {keys} }}"));
        let events = level_of(source.pack(0).unwrap()).sector_map().unwrap().events;
        Vec::from_iter(events.iter().map(|event| event.tag))
    };
    assert_eq!(events(""), [0, 666]);
    assert_eq!(events("bossaction = clear"), [666]);
    assert_eq!(events("bossaction = Cyberdemon, 23, 7 bossaction = Cyberdemon, 2, 8"), [666, 7, 8]);
}

#[test]
fn what_is_wrong_or_unknown_is_named_with_its_place() {
    for (keys, expected) in [
        ("partime = 9 exitpic = \"A\" levelnam = \"A\" }", "ignored: the UMAPINFO key `levelnam`"),
        ("bossaction = Deh_Actor_205, 23, 4 }", "ignored: the boss action `Deh_Actor_205, 23, 4`"),
        ("bossaction = Fatso, 23, 0 }", "ignored: the boss action `Fatso, 23, 0`"),
        ("endgame = 1 }", "UMAPINFO:2:11: `endgame` must be true or false"),
        (
            "next \"MAP02\" }",
            "UMAPINFO:2:1: `next` must be followed by `=`, so the rest is not read",
        ),
        (
            "next = \"MAP02 }",
            "UMAPINFO:2:8: this string has no closing `\"`, so the rest is not read",
        ),
        ("map MAP02 { }", "UMAPINFO:1:5: the block of `MAP01` has no `}`, so the rest is not read"),
    ] {
        let text = format!("map MAP01 {{ levelname = \"Kept\"\n{keys}");
        let source = with_umapinfo(&maps("MAP01", 1), text);
        assert_eq!(notices(&source), [format!("mine.wad: {expected}")]);
        assert_eq!(engine(source.pack(0).unwrap()).name(), "MAP01: Kept");
    }
}

#[test]
fn it_may_be_saved_by_any_editor() {
    let text = "\u{feff}/* a\r\nb */ MAP map01 // c\r\n{\r\n\tLevelName=\"Château // 2\"\r\n}\r\n";
    let in_utf_16 = Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    let in_latin_1 = Vec::from_iter(text.chars().skip(1).map(|letter| letter as u8).chain([0]));
    for bytes in [text.into(), in_utf_16, in_latin_1] {
        let source = with_umapinfo(&maps("MAP01", 1), bytes);
        assert_eq!(engine(source.pack(0).unwrap()).name(), "MAP01: Chateau // 2");
        assert_eq!(notices(&source), [""; 0]);
    }
}

#[test]
fn text_beyond_the_limit_is_not_read() {
    let source = with_umapinfo(&maps("MAP01", 1), vec![b' '; (16 << 20) + 1]);
    assert_eq!(notices(&source), ["mine.wad: only 16 MiB of UMAPINFO and DeHackEd text are read"]);
}

#[test]
fn mutated_definitions_never_stop_a_map_from_playing() {
    let umapinfo = br#"map MAP01 { levelname = "A" label = clear next = "MAP02" intertext = "B", "C"
        episode = "D", "E", "e" bossaction = DoomImp, 103, 1 bossaction = DoomImp, 97, 1 endgame = false }"#;
    let dehacked = b"Text 10 4\nlevel 1: aName\n[STRINGS]\nHUSTR_1 = A \\\n b\\n\nC1TEXT = c\n";
    let (mut map, mut random) = (room(), fastrand::Rng::with_seed(9));
    map.add_thing(3001, [200, 128], ALWAYS);
    let warned = (0..150).filter(|_| {
        let [umapinfo, dehacked] = [&umapinfo[..], dehacked]
            .map(|text| mutated(text, b"0129{}=,\"\\/*[ \n\x1b\xc3", &mut random));
        let lumps = [map.doom("MAP01"), vec![lump("DEHACKED", dehacked)]].concat();
        let source = with_umapinfo(&lumps, umapinfo);
        hold(&mut engine(source.pack(0).unwrap()), 5, |input| input.fire = true);
        source.warnings().concat().contains("UMAPINFO")
    });
    assert!((15..150).contains(&warned.count()));
}
