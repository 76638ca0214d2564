//! What is found in WADs and in UDMF text.

use std::fs;

use super::{check, folder_with};
use crate::commands::run;
use crate::common::wad::{self, ALWAYS, Map, Sector};

const BLUE_KEY: u16 = 5;
const LANDING: u16 = 14;
const MANCUBUS: u16 = 67;
const BRAIN: u16 = 88;
const BARREL: u16 = 2035;
const IMP: u16 = 3001;

/// The line at the east of a room in a row.
const fn east_of(room: usize) -> usize {
    2 + 3 * room
}

/// Rooms with these floors and ceilings, each tagged with its number from 1, and an exit at the end.
fn row(heights: &[[i16; 2]]) -> Map {
    let sectors =
        (1..).zip(heights).map(|(tag, &heights)| Sector { heights, tag, ..Sector::PLAIN });
    let mut map = Map::row(&Vec::from_iter(sectors));
    map.lines[east_of(heights.len() - 1)].special = 11;
    map
}

fn with_special(mut map: Map, line: usize, special: u16, tag: u16) -> Map {
    (map.lines[line].special, map.lines[line].arguments[0]) = (special, tag);
    map
}

/// The problems of one severity, each without the name of its map.
fn found(severity: &str, map: &Map, name: &str) -> Vec<String> {
    let folder = folder_with(&[]);
    fs::write(folder.path().join("a.wad"), wad::file("IWAD", &map.doom(name))).unwrap();
    let (status, problems) = check(folder.path(), "a.wad");
    assert_eq!(status == 1, problems.iter().any(|it| it.starts_with("error")), "{problems:?}");
    let prefix = format!("{severity}: a.wad: map {name}");
    problems.iter().filter_map(|it| it.strip_prefix(&prefix)).map(String::from).collect()
}

fn errors_as(map: &Map, name: &str) -> Vec<String> {
    found("error", map, name)
}

/// Those of a map that has no errors.
fn warnings(map: &Map) -> Vec<String> {
    assert_eq!(errors(map), [""; 0]);
    found("warning", map, "MAP01")
}

fn errors(map: &Map) -> Vec<String> {
    errors_as(map, "MAP01")
}

fn is_sound(map: &Map) -> bool {
    errors(map).is_empty()
}

const ROOM: [i16; 2] = [0, 128];
const SHUT: [i16; 2] = [0, 0];

#[test]
fn a_step_may_be_too_high_or_a_gap_too_low() {
    assert!(is_sound(&row(&[ROOM, [24, 80]])));
    assert_eq!(
        errors(&row(&[ROOM, [25, 128]])),
        [", line 5 at 512,128: this exit cannot be reached"]
    );
    assert!(!is_sound(&row(&[ROOM, [0, 55]])));
}

#[test]
fn a_pit_can_be_leapt_unless_it_is_wide() {
    const PIT: [i16; 2] = [-100, 128];
    assert!(is_sound(&row(&[ROOM, PIT, ROOM])));
    assert!(!is_sound(&row(&[ROOM, PIT, PIT, PIT, ROOM])));
}

#[test]
fn a_leap_goes_further_from_a_height() {
    const PIT: [i16; 2] = [-2000, 128];
    for (destination, is_in_reach) in [(-100, false), (-1000, true)] {
        assert_eq!(is_sound(&row(&[ROOM, PIT, PIT, PIT, [destination, 128]])), is_in_reach);
    }
}

#[test]
fn a_monster_opens_a_door_from_its_own_side() {
    let mut map = with_special(row(&[ROOM, SHUT, ROOM]), east_of(1), 1, 0);
    map.lines[east_of(1)].ends.reverse();
    map.lines[east_of(1)].sides.reverse();
    assert!(!is_sound(&map));
    map.add_thing(IMP, [600, 100], ALWAYS);
    assert!(is_sound(&map));
}

#[test]
fn a_key_that_the_way_out_does_not_need_is_a_warning() {
    let mut map = with_special(row(&[ROOM, SHUT, ROOM]), 0, 11, 0);
    map.add_thing(BLUE_KEY, [600, 100], ALWAYS);
    assert_eq!(warnings(&map)[0], ", thing 1 at 600,100: this key cannot be reached");
}

#[test]
fn a_boss_can_be_killed_by_a_crusher_within_a_barrels_blast() {
    for (east, is_near) in [(740, true), (540, false)] {
        let mut map = with_special(row(&[ROOM, SHUT, ROOM, ROOM]), 0, 49, 4);
        map.add_thing(BRAIN, [east, 100], ALWAYS);
        map.add_thing(BARREL, [790, 100], ALWAYS);
        assert_eq!(is_sound(&map), is_near);
    }
}

#[test]
fn a_door_or_a_lift_works_from_a_line_that_can_be_reached() {
    for (middle, special) in [(SHUT, 103), ([64, 128], 62)] {
        let map = row(&[ROOM, middle, ROOM]);
        assert!(is_sound(&with_special(map.clone(), 0, special, 2)));
        assert!(!is_sound(&with_special(map.clone(), 0, special, 3)));
        assert!(!is_sound(&with_special(map, 7, special, 2)));
    }
}

#[test]
fn a_doll_sets_off_a_line_if_a_conveyor_can_carry_it_there() {
    let has_way_out = |special, conveyor, heights| {
        let mut map = row(&[ROOM, SHUT, ROOM]);
        let line = map.lines.len() + 2;
        for (west, heights) in [(0, ROOM), (64, heights)] {
            let corners = [[west, 900], [west, 964], [west + 64, 964], [west + 64, 900]];
            map.add_room(&corners, Sector { heights, tag: 9, ..Sector::PLAIN });
        }
        map.add_thing(1, [32, 932], ALWAYS);
        map.things.reverse();
        is_sound(&with_special(with_special(map, line - 1, conveyor, 9), line, special, 2))
    };
    assert!(has_way_out(2, 252, ROOM));
    assert!(!has_way_out(0, 252, ROOM) && !has_way_out(2, 0, ROOM) && !has_way_out(2, 252, SHUT));
}

#[test]
fn a_way_out_that_needs_what_is_not_run_says_so() {
    let plain = ", line 8 at 768,128: this exit cannot be reached";
    let with = |special| errors(&with_special(row(&[ROOM, SHUT, ROOM]), 0, special, 2));
    let specials = "may depend on line specials that mode13 does not run: 999";
    assert_eq!(with(999), [format!("{plain}; the way out {specials}")]);
    assert_eq!(with(260), [plain], "translucency moves nothing");
}

#[test]
fn a_locked_door_needs_its_key_on_every_skill() {
    let with_key = |east, skills| {
        let mut map = with_special(row(&[ROOM, SHUT, ROOM]), east_of(0), 26, 0);
        map.add_thing(BLUE_KEY, [east, 100], skills);
        errors(&map)
    };
    assert!(with_key(100, ALWAYS).is_empty());
    assert_eq!(with_key(600, ALWAYS)[0], ", thing 1 at 600,100: this key cannot be reached");
    assert_eq!(with_key(100, 6), [", line 8 at 768,128: this exit cannot be reached on skill 1"]);
}

#[test]
fn a_teleport_leads_on_unless_it_is_for_monsters() {
    for (special, leads_on) in [(97, true), (126, false)] {
        let mut map = with_special(row(&[ROOM, ROOM, SHUT, ROOM]), east_of(0), special, 4);
        map.add_thing(LANDING, [900, 100], ALWAYS);
        assert_eq!(is_sound(&map), leads_on);
    }
}

#[test]
fn the_death_of_a_boss_lowers_a_wall() {
    for (monster, lowers) in [(MANCUBUS, true), (IMP, false)] {
        let mut map = row(&[ROOM, [128, 128], ROOM]);
        map.sectors[1].tag = 666;
        map.add_thing(monster, [60, 60], ALWAYS);
        assert_eq!(errors_as(&map, "MAP07").is_empty(), lowers);
    }
}

#[test]
fn a_boss_that_is_shut_away_can_be_crushed() {
    for (special, crushes) in [(49, true), (41, false)] {
        let mut map = with_special(row(&[ROOM, SHUT, ROOM]), 0, special, 3);
        map.add_thing(BRAIN, [600, 100], ALWAYS);
        assert_eq!(is_sound(&map), crushes);
    }
}

#[test]
fn a_switch_can_be_worked_through_a_slit_once_that_is_open() {
    for (tag, is_opened) in [(2, true), (3, false)] {
        let mut map = with_special(row(&[ROOM, SHUT, [0, 32]]), 0, 103, tag);
        // The door and the niche behind it are each eight units deep.
        for corner in map.vertices.iter_mut().filter(|corner| corner[0] > 256) {
            corner[0] = 248 + corner[0] / 32;
        }
        assert_eq!(is_sound(&map), is_opened);
    }
}

#[test]
fn a_missing_or_reversed_wall_in_a_wad_is_a_warning() {
    let mut map = row(&[ROOM; 2]);
    map.lines.remove(4);
    let leak = "the map leaks to the outside: no wall goes on from";
    let ends = [
        format!(", line 1 at 256,256: {leak} 256,256"),
        format!(", line 4 at 512,256: {leak} 512,256"),
    ];
    assert_eq!(warnings(&map), ends);

    let mut map = row(&[ROOM; 2]);
    map.lines[4].ends.reverse();
    assert!(warnings(&map)[0].ends_with("the walls that meet at 256,256 face opposite ways"));
}

#[test]
fn things_and_the_start_belong_inside() {
    let mut map = row(&[ROOM]);
    map.add_thing(IMP, [256, 100], ALWAYS);
    assert!(warnings(&map).is_empty());
    map.things[1].place = [300, 100];
    assert!(warnings(&map)[0].starts_with(", thing 1 at 300,100: this monster is inside a wall"));
    map.things[0].place = [-50, 100];
    assert!(errors(&map)[0].starts_with(", thing 0 at -50,100: the start is inside a wall"));
    map.things.clear();
    assert_eq!(errors(&map), [": the map has no start"]);
}

const YARD: &str = r#"namespace = "mode13";
music = "towr";
vertex { x = 0; y = 0; }
vertex { x = 0; y = 512; }
vertex { x = 512; y = 0; }
linedef { v1 = 0; v2 = 1; sidefront = 0; }
linedef { v1 = 1; v2 = 2; sidefront = 0; blockng = true; }
linedef { v1 = 2; v2 = 0; sidefront = 0; special = 11; }
sidedef { sector = 0; texturemiddle = "brik"; }
sector { heightceiling = 64; texturefloor = "floor_dirty"; }
thing { x = 60; y = 300; name = "start"; }
thing { x = 90; y = 60; name = "wachman"; }
  thing { x = 400; y = 400; name = "hound"; }
"#;

#[test]
fn every_unknown_name_of_a_text_is_reported_and_the_map_is_still_checked() {
    let folder = folder_with(&[("a.udmf", YARD)]);
    let expected = [
        "2:9: there is no music `towr`; did you mean `tower`?",
        "7:42: there is no linedef key `blockng`; did you mean `blocking`?",
        "9:39: there is no texture `brik`; did you mean `brick`?",
        "10:45: there is no texture `floor_dirty`; did you mean `floor_dirt`?",
        "12:32: there is no thing `wachman`; did you mean `watchman`?",
        "13:3: this monster is inside a wall, or outside the map",
    ];
    assert_eq!(
        check(folder.path(), "a.udmf"),
        (1, expected.map(|it| format!("error: a.udmf:{it}")).into())
    );
    let messages = run(folder.path(), "check a.udmf").2;
    assert!(messages.ends_with("name = \"hound\"; }\n      ^\n"), "{messages}");
}

#[test]
fn a_text_whose_shape_is_in_doubt_has_only_its_faults_reported() {
    let text = YARD
        .replace("v1 = 0; v2 = 1; sidefront", "v1 = 0; v2 = 1; sidefrnt")
        .replace("v2 = 0", "v2 = 9");
    let (_, problems) = check(folder_with(&[("a.udmf", &text)]).path(), "a.udmf");
    assert_eq!(problems.len(), 7, "{problems:#?}");
    assert!(problems[1].ends_with("did you mean `sidefront`?"));
    assert!(problems[3].ends_with("there is no vertex 9; they are numbered from 0 to 2"));
}
