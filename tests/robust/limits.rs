//! Beyond each limit, a source is refused with a message that gives the limit.

use std::fs;

use mode13::import::Source;
use mode13::internals::sections;

use crate::common::wad::{self, Map, Sector};
use crate::common::{midi, wolf};
use crate::{File, assert_refused, file, folder, game, open, png, readers, refusal, seeds, zipped};

const MIB: usize = 1 << 20;

#[track_caller]
fn assert_game_refused(more: impl IntoIterator<Item = File>, expected: &str) {
    assert_refused(folder(&game(more)).path(), expected);
}

fn numbered(count: usize, each: impl Fn(usize) -> String) -> String {
    (0..count).map(each).collect()
}

/// Makes a file so long, and takes no room on the disk for it.
fn lengthen(path: &std::path::Path, length: usize) {
    fs::File::options().write(true).open(path).unwrap().set_len(length as u64).unwrap();
}

#[test]
fn a_file_that_is_too_large_is_not_read() {
    for (name, most) in
        [("a.lvl", 64), ("a.udmf", 64), ("a.pack", 512), ("a.wad", 1024), ("a.zip", 1024)]
    {
        let folder = folder(&[file(name, "")]);
        let path = folder.path().join(name);
        lengthen(&path, most * MIB + 1);
        assert_refused(&path, &format!("{name}: the file is over {most} MiB"));
    }
    assert!(open(folder(&game([file("game.toml", " ".repeat(MIB))])).path()).is_ok());
    for name in ["game.toml", "rules.toml", "music/a.song"] {
        assert_game_refused(
            [file(name, " ".repeat(MIB + 1))],
            &format!("{name}: the file is over 1 MiB"),
        );
    }
}

#[test]
fn a_game_has_a_thousand_levels_whether_or_not_it_lists_them() {
    let levels = |count| (1..count).map(|number| file(format!("levels/{number}.lvl"), ">"));
    assert_eq!(open(folder(&game(levels(1000))).path()).unwrap().map_count(), 1000);
    let (list, message) = ("'a',".repeat(1001), "game.toml: a game can have at most 1000 levels");
    assert_game_refused(levels(1001), message);
    assert_game_refused([file("game.toml", format!("levels = [{list}]"))], message);

    let list = file("game.toml", format!("levels = [{}]", "'a',".repeat(65)));
    assert_game_refused(
        [list, file("levels/a.lvl", " ".repeat(MIB))],
        "its levels come to over 64 MiB",
    );
}

#[test]
fn a_picture_has_8192_pixels_each_way() {
    assert!(open(folder(&game([file("textures/a.png", png(8192, 1))])).path()).is_ok());
    let message = "a.png: it is 1×8193, and a picture can be at most 8192 each way";
    assert_game_refused([file("textures/a.png", png(1, 8193))], message);
}

#[test]
fn small_files_cannot_stand_for_endless_art() {
    // These are cut short and count all the same, so the fourth is the last to be looked at.
    let vast = png(8192, 8192);
    let files = (1..=9).map(|number| file(format!("textures/{number}.png"), &vast[..100]));
    let error = open(folder(&game(files)).path()).err().unwrap();
    assert!(format!("{error:#}").ends_with("this fault and 3 more"), "{error:#}");

    let song = format!(
        "{}section s\ni0 c4:1024\n{}play {}",
        numbered(8, |track| format!("instrument i{track}\n")),
        numbered(7, |track| format!("i{} c4\n", track + 1)),
        "s ".repeat(63)
    );
    let songs = (0..160).map(|number| file(format!("music/{number}.song"), &*song));
    assert_game_refused(songs, ".song: the game's art and sound come to over 256 MiB");

    let (dot, message) = (png(1, 1), "a game can have at most 16000 files of art and sound");
    let dots = (0..=16_000).map(|number| file(format!("interface/{number}.png"), &*dot));
    assert_game_refused(dots, message);
}

#[test]
fn a_map_has_8192_pieces_of_art() {
    // Only a save can name so many.
    let save = &seeds::save()[0];
    let number = |at: usize| u32::from_le_bytes(*save[at..].first_chunk().unwrap()) as usize;
    let level_at = 22 + 4 + number(22);
    let pack = Source::built_in().unwrap().restore(&mode13::Saved::new(save).unwrap()).unwrap();
    let today = sections(&pack.pack()).0;
    // The layout is the section's first array, and follows its length.
    let names_at =
        level_at + 8 + today.art_names.as_ptr().addr() - std::ptr::from_ref(today.layout).addr();
    let names_end = names_at + today.art_names.len().next_multiple_of(4);
    let (end, many) = (level_at + 4 + number(level_at), "e x\n".repeat(8193));
    let chunk = |bytes: &[u8]| [&(bytes.len() as u32).to_le_bytes(), bytes].concat();
    let level = [&save[level_at + 4..names_at - 4], &chunk(many.as_bytes()), &save[names_end..end]]
        .concat();
    assert_eq!(
        readers::save(&[&save[..level_at], &chunk(&level), &save[end..]].concat()).unwrap_err(),
        "the saved level: a map can have at most 8192 pieces of art and sound"
    );
}

#[test]
fn a_map_has_65535_frames() {
    // A sheet with such a name has frames of 10×14.
    let sheet = file("interface/digits2.png", png(2560, 3584));
    let rules = file("rules.toml", "logo = 'interface/digits2'");
    assert_game_refused([sheet, rules], "a map's sprites can have at most 65535 frames");
}

#[test]
fn a_rulebook_is_bounded_in_every_way() {
    let cases = [
        (
            format!("[things]\n{}", numbered(251, |it| format!("a{it} = {{}}\n"))),
            "a table can have at most 250 entries",
        ),
        (
            format!("[things]\n{}", numbered(240, |it| format!("a{it}.art = ''\n"))),
            "at most 250 kinds of thing",
        ),
        (
            format!("player.key_icons = [{}]", "'crown',".repeat(33)),
            "1:20: a list can have at most 32 items",
        ),
        (
            format!("things.bread.gives.name = '{}'", "é".repeat(161)),
            "1:27: a text can have at most 160 letters",
        ),
        (format!("things.{} = {{}}", "a".repeat(65)), "1:8: a name can have at most 64 letters"),
        (
            numbered(7, |it| format!("[[weapons]]\nart = 'a{it}'\n")),
            "a game can have at most 9 weapons",
        ),
        ("things.lantern.lamp.reach = 33".into(), "`reach` goes only up to 32"),
    ];
    for (rules, expected) in cases {
        assert_game_refused([file("rules.toml", rules)], expected);
    }
}

#[test]
fn deep_nesting_overflows_no_stack() {
    let texts = [
        format!("a = {}", "[".repeat(100_000)),
        format!("a = {}", "{a=".repeat(100_000)),
        format!("{}a = 1", "a.".repeat(100_000)),
        format!("[{}a]", "a.".repeat(100_000)),
    ];
    for text in texts {
        assert_game_refused([file("rules.toml", text)], "TOML can be nested at most 80 deep");
    }
    assert!(readers::udmf("a {".repeat(100_000).as_bytes()).unwrap_err().contains("a.udmf:1:"));
}

#[test]
fn a_song_has_so_many_instruments_sections_and_steps() {
    let cases = [
        (
            numbered(8, |it| format!("instrument i{it}\n")),
            "11:12: a song may have at most 8 instruments",
        ),
        (
            numbered(250, |it| format!("section s{it} like s\n")),
            "253:9: a song may have at most 250 sections",
        ),
        (format!("play {}", "s ".repeat(64)), "4:132: a song may have at most 65535 steps"),
    ];
    for (more, expected) in cases {
        let song = file("music/a.song", format!("instrument i\nsection s\ni c4:1024\n{more}"));
        assert_game_refused([song], &format!("a.song:{expected}"));
    }
}

#[test]
fn a_grid_has_so_many_symbols_pushwalls_and_kinds_of_wall() {
    let legend = String::from_iter(('Ѐ'..).take(121).map(|symbol| format!("{symbol} = light 5\n")));
    let cases = [
        (format!("[legend]\n{legend}[map]\n>"), "122:1: a legend can have at most 120 symbols"),
        (("?".repeat(256) + "\n").repeat(65), "65:1: a map can have at most 16384 pushwalls"),
    ];
    for (level, expected) in cases {
        assert_game_refused([file("levels/a.lvl", level)], expected);
    }
    let map =
        wolf::Map { name: "All", width: 50, planes: [Vec::from_iter(1000..3500), vec![0; 2500]] };
    let set = folder(&[file("tiles.toml", "tiles.1000-3500 = 'wall, texture 0'")]);
    wolf::Set { maps: vec![Some(map)], has_copies: false }.write(set.path());
    assert_refused(set.path(), "a map can have at most 2000 kinds of wall");
}

#[test]
fn a_program_unpacks_to_a_megabyte() {
    // Every flag word is 0 1 eight times over, after a first that begins with two literals.
    let (header, copy) = (&wolf::packed_program()[..32], [0xff, 0xf8, 0xff]);
    let first = [&[0xab, 0xaa, 7, 7][..], &copy.repeat(6)].concat();
    let later = [&[0xaa; 2][..], &copy.repeat(8)].concat();
    let message = readers::lzexe(&[header, &first, &later.repeat(600)].concat()).unwrap_err();
    assert!(message.ends_with("it unpacks to more than a DOS program can be"), "{message}");
}

#[test]
fn a_sector_map_has_so_many_textures_and_cuts() {
    let mut map = Map::row(&[Sector::PLAIN]);
    let side = |it| wad::Sidedef { middle: format!("T{it}").leak(), ..map.sides[0] };
    let sides = Vec::from_iter((0..4001).map(side));
    let varied = Map { sides, ..map.clone() };
    let message = readers::wad(&wad::file("IWAD", &varied.doom("MAP01"))).unwrap_err();
    assert!(message.ends_with("textures, and a map can have at most 4000"), "{message}");

    // Each of 600 lines crosses each of 600 others.
    for at in 1..=600 {
        for ends in [[[at, 0], [at, 601]], [[0, at], [601, at]]] {
            let first = map.vertices.len() as u16;
            map.vertices.extend(ends);
            map.lines.push(wad::Linedef { ends: [first, first + 1], ..map.lines[0] });
        }
    }
    let message = readers::wad(&wad::file("IWAD", &map.doom("MAP01"))).unwrap_err();
    assert!(message.ends_with("its lines cross one another too often"), "{message}");
}

#[test]
fn lamps_are_limited_by_the_work_of_tracing_them() {
    let level = file("levels/a.lvl", format!("{}\n*", "*".repeat(256)));
    let rules = file("rules.toml", "things.lantern.lamp.reach = 32");
    assert_game_refused(
        [level, rules],
        "a.lvl:2:1: the map has too many lamps; it can have 256 with this reach",
    );
}

#[test]
fn a_long_name_or_message_is_cut_short() {
    let long = "x".repeat(100_000);
    let text = format!("name = {long}\n[legend]\ns = say {long}\n[map]\n>s");
    let source = Source::from_level_text("a.lvl", &text).unwrap();
    assert_eq!(source.info(0).unwrap().name, format!("{}…", &long[..4000]));
    let pack = source.pack(0).unwrap();
    assert!(sections(&pack.pack()).0.texts.lines().any(|text| text == &long[..500]));
    let song = file("music/a.song", format!("instrument {long}\nsection s\nother c4"));
    assert!(refusal(folder(&game([song])).path()).len() < 4200);
}

#[test]
fn a_wad_has_so_many_maps_and_lumps() {
    let map = Map::row(&[Sector::PLAIN]).doom("MAP01");
    let maps =
        wad::file("IWAD", &Vec::from_iter(map.iter().cycle().take(2001 * map.len()).cloned()));
    let lumps = [&b"IWAD"[..], &(MIB as u32 + 1).to_le_bytes(), &vec![0; 16 * MIB + 16]].concat();
    // Each of 20 maps has the whole file for its lines.
    let mut shared =
        wad::file("IWAD", &Vec::from_iter(map.iter().cycle().take(20 * map.len()).cloned()));
    let whole = [0, shared.len() as u32].map(u32::to_le_bytes).concat();
    let entries = shared.as_rchunks_mut::<16>().1.iter_mut();
    entries
        .filter(|entry| entry.ends_with(b"LINEDEFS"))
        .for_each(|entry| entry[..8].copy_from_slice(&whole));
    assert!(readers::wad(&shared).unwrap_err().ends_with("its maps' lumps overlap too often"));
    assert!(readers::wad(&maps).unwrap_err().ends_with("a WAD can have at most 2000 maps"));
    assert!(readers::wad(&lumps).unwrap_err().ends_with("a WAD can have at most 1048576 lumps"));
}

#[test]
fn a_zip_bomb_is_refused_before_it_is_unpacked() {
    let cases = [
        (
            vec![file("a.wad", vec![0; 64 * MIB + 1])],
            "a.wad: cannot be unpacked (the files come to over 64 MiB)",
        ),
        (vec![file("a.lvl", vec![0; 64 * MIB + 1])], "a.lvl: the file is over 64 MiB"),
        (
            (0..=20_000).map(|it| file(it.to_string(), "")).collect(),
            "a zip can have at most 20000 files",
        ),
    ];
    for (files, expected) in cases {
        assert_refused(&folder(&[file("a.zip", zipped(&files))]).path().join("a.zip"), expected);
    }
}

#[test]
fn an_album_has_2000_maps_which_can_be_begun_any_number_of_times() {
    let album = |maps: usize| {
        let entries = "[[maps]]\nname = 'a'\nnext = [0, 0]\n".repeat(maps);
        let index = format!("version = 1\ntitle = 'a'\nhas_logo = false\n{entries}");
        let pack = [crate::common::level(">").as_bytes(), &vec![0; 8 * MIB]].concat();
        folder(&[file("a.pack", zipped(&[file("mode13-album.toml", index), file("1.pack", pack)]))])
    };
    assert_refused(&album(2001).path().join("a.pack"), "an album has 1 to 2000 maps");
    let source = open(&album(2000).path().join("a.pack")).unwrap();
    (0..10).for_each(|_| assert_eq!(source.pack(0).err(), None));
}

#[test]
fn a_midi_song_beyond_a_limit_is_a_warning_and_one_at_the_limit_plays() {
    let notes = |count| midi::song(&[1, 0x90, 60, 99].repeat(count));
    // At 100 pulses a second, an hour is 21 × 128² + 124 × 128 + 64.
    let lasting = |last| midi::song(&[0, 0x90, 60, 99, 0x80 | 21, 0x80 | 124, last, 60, 0]);
    let padded = |length| [midi::tone(60), vec![0; length - midi::tone(60).len()]].concat();
    for (within, beyond, expected) in [
        (notes(200_000), notes(200_001), "it has over 200000 events"),
        (lasting(64), lasting(65), "it lasts over 60 minutes"),
        (padded(MIB), padded(MIB + 1), "it is over 1 MiB"),
    ] {
        assert_eq!(readers::music(&within), Ok(()));
        assert!(readers::music(&beyond).is_err_and(|it| it.contains(expected)), "{expected}");
    }
    let endless = midi::mus(&[&[0x90, 60][..], &[0xff; 30], &[0, 0x00, 60, 0x60]].concat());
    assert!(readers::music(&endless).is_err_and(|it| it.contains("over 60 minutes")));
}
