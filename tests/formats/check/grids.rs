//! What is found in levels of cells, and in Wolfenstein 3D's.

use super::{check, folder_with};
use crate::common::wolf::{Map, Set};
use crate::wolf_sets::written;

const LEGEND: &str = "[legend]
G = door door_gold, lock gold
S = door door_silver, lock silver
g = thing key_gold
s = thing key_silver
h = thing key_gold, skill 3
b = thing barrel
W = thing warden
[map]
";

/// The problems of a map, each as its severity, its row from 1, its column and its cause.
fn problems(rows: &[&str]) -> Vec<String> {
    let folder = folder_with(&[("a.lvl", &format!("{LEGEND}{}\n", rows.join("\n")))]);
    let (status, problems) = check(folder.path(), "a.lvl");
    assert_eq!(status == 1, problems.iter().any(|problem| problem.starts_with("error")));
    let in_rows = |problem: &String| {
        let (severity, rest) = problem.split_once(": a.lvl:").unwrap();
        match rest
            .split_once(':')
            .and_then(|(line, rest)| Some((line.parse::<usize>().ok()?, rest)))
        {
            Some((line, rest)) => format!("{severity} {}:{rest}", line - LEGEND.lines().count()),
            None => format!("{severity}{rest}"),
        }
    };
    problems.iter().map(in_rows).collect()
}

/// The problems of one row between walls.
fn passage(row: &str) -> Vec<String> {
    let wall = "#".repeat(row.len());
    problems(&[&wall, row, &wall])
}

const NONE: [&str; 0] = [];

#[test]
fn a_map_needs_a_start_and_should_have_an_exit() {
    assert_eq!(passage("#...!"), ["error the map has no start"]);
    assert_eq!(passage("#>..#"), ["warning the map has no exit"]);
}

#[test]
fn keys_open_their_own_doors_in_any_order() {
    assert_eq!(passage("#sG>g.S.!"), NONE);
    assert_eq!(
        passage("#gG>s.S.G!"),
        ["error 2:2: this key cannot be reached", "error 2:10: this exit cannot be reached"]
    );
    assert_eq!(
        passage("#>sG.!"),
        ["warning 2:4: the map has no key for this lock", "error 2:6: this exit cannot be reached"]
    );
    assert_eq!(
        passage("#g#>gG.!"),
        ["warning 2:2: this key cannot be reached, though another like it can"]
    );
}

#[test]
fn each_skill_has_its_own_keys() {
    assert_eq!(passage("#>hG.!")[1], "error 2:6: this exit cannot be reached on skills 1 and 2");
}

#[test]
fn a_monster_gives_up_its_key() {
    assert_eq!(passage("#W.>G.!"), NONE);
    assert_eq!(passage("#>G.W!")[0], "error 2:5: this monster, which has a key, cannot be reached");
}

#[test]
fn a_prop_is_in_the_way_but_a_lever_can_be_worked_over_it() {
    assert_eq!(passage("#>b.!"), ["error 2:5: this exit cannot be reached"]);
    assert_eq!(passage("#>.b!"), NONE);
}

#[test]
fn a_pushwall_needs_room_and_then_blocks_where_it_stops() {
    for (above, row, is_sound) in [
        ("###!###", "#>?..##", true),
        ("####!##", "#>?..##", false),
        ("###!###", "#>?.###", false),
        ("##!####", "#>?.###", true),
        ("##!####", "#>?####", false),
        ("##!####", "#>?b###", false),
        ("#######", "#>?...!", false),
    ] {
        assert_eq!(problems(&[above, row, "#######"]).is_empty(), is_sound, "{above}\n{row}");
    }
}

#[test]
fn a_pushwall_stays_where_it_stopped_for_one_who_walks_round_it() {
    assert_eq!(problems(&["#####", "#>..!", "##?##", "#...#", "##.##"]), NONE);
    let round = ["#######", "#....##", "#>?..!#", "#######"];
    assert_eq!(problems(&round), NONE, "it need not be pushed");
    let blocked = ["######", "###.##", "#>?..!", "######"];
    assert_eq!(problems(&blocked), ["error 3:6: this exit cannot be reached"]);
}

#[test]
fn a_key_is_no_use_if_the_push_that_gives_it_blocks_the_way() {
    let map = |row| problems(&["########", row, "#.###.##", "#>sS?.G!", "####g###", "########"]);
    assert_eq!(map("#.....##"), ["error 4:8: this exit cannot be reached"]);
    assert_eq!(map("#..g..##"), NONE);
}

#[test]
fn one_pushwall_can_make_room_for_another() {
    assert_eq!(problems(&["###.##", "##!.##", "#>??##", "#...##", "######"]), NONE);
    assert_eq!(problems(&["######", "##!###", "#>??##", "#...##", "######"]).len(), 1);
}

#[test]
fn secrets_that_lead_nowhere_do_not_hide_a_blocked_exit() {
    let rows = ["#", ".", ".", "?"].map(|cell| format!("{}######", format!("#{cell}").repeat(28)));
    let hall = format!("#>{}?..!##", ".".repeat(54));
    let wall = "#".repeat(62);
    let found = problems(&Vec::from_iter(rows.iter().chain([&hall, &wall]).map(String::as_str)));
    assert_eq!(found, ["error 5:60: this exit cannot be reached"]);
}

#[test]
fn too_many_orders_of_pushes_are_not_all_tried_and_that_is_said() {
    let [wall, floor, pillars] =
        ["####", "....", ".?.."].map(|it| format!("#{}#####", it.repeat(12)));
    let hall = format!("#>{}?..!#", ".".repeat(47));
    let found = problems(&[&wall, &floor, &floor, &pillars, &floor, &floor, &hall, &wall]);
    assert!(
        matches!(&found[..], [only] if only.starts_with("warning its pushwalls can be pushed in too many")),
        "{found:?}"
    );
}

#[test]
fn only_an_edge_that_can_be_walked_to_is_a_leak() {
    assert_eq!(problems(&["......", "#####.", "#>..!.", "#####."]), NONE);
    let leaks = problems(&["......", "###.#.", "#>..!.", "#####."]);
    assert!(
        matches!(&leaks[..], [leak] if leak.starts_with("error 1:4: the map leaks")),
        "{leaks:?}"
    );
}

#[test]
fn a_great_many_problems_are_counted_and_not_listed() {
    let found = passage(&format!("#>.!{}", "g#".repeat(30)));
    assert_eq!((found.len(), &*found[20]), (21, "error and 10 more like those"));
}

#[test]
fn the_budget_binds_a_level_of_the_periods_size() {
    let crowded = |side: usize, filling: &str| {
        let row = format!("#{}#", filling.repeat(side - 2));
        let (wall, first) = ("#".repeat(side), format!("#>{}!", ".".repeat(side - 3)));
        let rows = [&*wall, &first].into_iter().chain(std::iter::repeat_n(&*row, side - 3));
        problems(&Vec::from_iter(rows.chain([&*wall])))
    };
    assert!(crowded(64, "b")[0].starts_with("error its working memory and stack take"));
    assert!(crowded(200, ".")[0].starts_with("warning its working memory and stack take"));
}

fn of_a_set(map: Map) -> (i32, Vec<String>) {
    let (status, problems) =
        check(written(&Set { maps: vec![Some(map)], has_copies: true }).path(), ".");
    // The test's VSWAP has few pictures.
    let problems = problems.iter().filter(|it| !it.contains("VSWAP.WL1: it has no picture"));
    (status, problems.map(|it| it.replace(" ./GAMEMAPS.WL1: map `Test`", "")).collect())
}

#[test]
fn a_thing_or_the_start_may_be_inside_a_wall() {
    let mut map = Map::of("Test", &["#####", "#>#g#", "#####"]);
    (map.planes[0][6], map.planes[0][8]) = (1, 1);
    let problems = [
        "warning:, cell 3,1: this monster is inside a wall",
        "error:, cell 1,1: the start is inside a wall",
    ];
    assert_eq!(of_a_set(map), (1, problems.map(String::from).into()));
}

#[test]
fn an_open_border_in_a_set_is_a_warning() {
    let mut map = Map::of("Test", &["##.##", "#>..#", "#####"]);
    map.planes[0][9] = 21;
    let leak = "the map leaks to the outside: the player can walk to its edge here";
    assert_eq!(of_a_set(map), (0, vec![format!("warning:, cell 2,0: {leak}")]));
}

#[test]
fn a_boss_is_an_exit_and_can_be_shot_past_a_prop() {
    const SCHABBS: u16 = 196;
    for (row, status) in [("#>b.#", 0), ("#>#.#", 1)] {
        let mut map = Map::of("Test", &["#####", row, "#####"]);
        map.planes[1][8] = SCHABBS;
        let (found, problems) = of_a_set(map);
        assert_eq!((found, problems.len()), (status, status as usize), "{problems:?}");
    }
}

#[test]
fn more_than_the_original_has_room_for_is_a_warning() {
    let with = |symbol: &str, count: usize| {
        let inside = format!("{:.<620}", format!(">{}", symbol.repeat(count)));
        let rows =
            inside.as_bytes().chunks(62).map(|row| format!("#{}#", str::from_utf8(row).unwrap()));
        let rows = Vec::from_iter(["#".repeat(64)].into_iter().chain(rows).chain(["#".repeat(64)]));
        of_a_set(Map::of("Test", &Vec::from_iter(rows.iter().map(String::as_str))))
    };
    for (symbol, most, excess) in [
        ("g", 149, "151 actors, with the player, and the original has room for 150"),
        ("b", 400, "401 objects, and the original has room for 400"),
        ("|", 64, "65 doors, and the original has room for 64"),
    ] {
        assert!(!with(symbol, most).1.concat().contains("has room for"));
        let (status, problems) = with(symbol, most + 1);
        assert!(status == 0 && problems.last().unwrap().ends_with(excess), "{problems:?}");
    }
}

#[test]
fn a_wall_that_can_be_walked_through_is_a_way_on_the_skills_that_have_its_actor() {
    let problems = |in_the_wall, beside| {
        let mut map = Map::of("Hidden", &["######", "#>.#.#", "###.##", "######"]);
        (map.planes[1][9], map.planes[1][10], map.planes[1][15]) = (in_the_wall, 99, beside);
        let folder = written(&Set { maps: vec![Some(map)], has_copies: true });
        let problems = check(folder.path(), ".").1.into_iter();
        String::from_iter(problems.filter(|problem| !problem.contains("no picture")))
    };
    let (dead_guard, patrols_north_on_skill_4) = (124, 185);
    assert_eq!(problems(dead_guard, 0), "");
    assert!(problems(0, 0).ends_with("this exit cannot be reached"));
    assert!(problems(0, patrols_north_on_skill_4).ends_with("reached on skills 1, 2 and 3"));
}
