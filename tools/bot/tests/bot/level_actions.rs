//! Every style follows switches, remote doors, teleports and objectives, in both kinds of world.

use std::fmt::Write;

use mode13::import::Source;
use mode13_bot::Style;

use crate::{FINISHED, game, play};

fn assert_all_finish(source: &Source) {
    for style in [Style::Fighter, Style::Ghost, Style::Rusher] {
        let game = play(style, source, 0, false);
        assert_eq!(game.status, FINISHED, "{style:?}: {:?}", game.played.stuck);
    }
}

fn grid(legend: &str, map: &str) -> Source {
    let level = format!("[legend]\nX = exit exit\n@ = start east\n{legend}\n[map]{map}");
    game("test.lvl", &level, "")
}

#[test]
fn a_switch_beyond_a_stair_opens_the_gate() {
    let legend = "
G = door door_gate, tag gate
! = switch switch, opens gate
A = tag up, teleport down
B = tag down, teleport up";
    let map = "
#########
#A..@.G.X
#########
#B....!##
#########
";
    assert_all_finish(&grid(legend, map));
}

#[test]
fn the_exit_waits_for_an_item_a_place_a_lamp_and_a_guard() {
    let legend = "
L = thing ledger, objective Steal it
P = objective Go there
F = thing brazier, objective Put it out
W = thing watchman, facing west, objective Deal with him";
    let map = "
###############
#.W.....L...@.X
########.######
########.######
#####F....PP###
###############
";
    assert_all_finish(&grid(legend, map));
}

#[test]
fn a_switch_puts_out_a_lamp_that_is_out_of_reach() {
    let legend = "
c = thing crate
! = switch switch, douses flame
F = thing beacon, tag flame, objective Put it out";
    let map = "
#####!####
#F.cc..@.X
##########
";
    assert_all_finish(&grid(legend, map));
}

#[test]
fn a_guard_has_the_key() {
    let level = "[legend]
X = exit exit
@ = start east
G = door door_gold, lock gold
W = thing watchman, facing east
[map]
###########
#@......W.#
#G#########
#.#
#X#
";
    assert_all_finish(&game(
        "test.lvl",
        level,
        "[things.watchman.monster]\ndrops = \"key_gold\"\n",
    ));
}

/// A row of sectors from west to east, each 128 units square. Each has the keys of its own block, and
/// of its north wall. The last has the exit in its east wall.
fn corridor(sectors: &[(&str, &str)], things: &str) -> Source {
    let mut text = format!("namespace = \"mode13\";\n{things}\n");
    for index in 0..=sectors.len() {
        let x = 128 * index;
        writeln!(text, "vertex {{ x = {x}; y = 128; }} vertex {{ x = {x}; y = 0; }}").unwrap();
    }
    for (index, (own, north)) in sectors.iter().enumerate() {
        let [north_west, south_west, north_east, south_east] =
            [0, 1, 2, 3].map(|it| 2 * index + it);
        let (wall, open) = (2 * index, 2 * index + 1);
        let east = match index + 1 == sectors.len() {
            true => format!("sidefront = {wall}; exit = true;"),
            false => format!("sidefront = {open}; sideback = {};", open + 2),
        };
        writeln!(
            text,
            "sector {{ texturefloor = \"floor_planks\"; textureceiling = \"floor_planks\"; {own} }}
             sidedef {{ sector = {index}; texturemiddle = \"brick\"; }}
             sidedef {{ sector = {index}; texturetop = \"brick\"; texturebottom = \"brick\"; }}
             linedef {{ v1 = {north_west}; v2 = {north_east}; sidefront = {wall}; {north} }}
             linedef {{ v1 = {south_east}; v2 = {south_west}; sidefront = {wall}; }}
             linedef {{ v1 = {north_east}; v2 = {south_east}; {east} }}"
        )
        .unwrap();
    }
    game("test.udmf", &(text + "linedef { v1 = 1; v2 = 0; sidefront = 0; }"), "")
}

#[test]
fn a_sector_map_has_a_switch_a_gate_a_teleport_and_an_objective() {
    let room = "heightceiling = 128;";
    let sectors = [
        (room, "switch = true; opens = \"gate\";"),
        (room, ""),
        ("heightceiling = 0; tag = \"gate\";", ""),
        ("heightceiling = 128; teleport = \"beyond\";", ""),
        ("heightceiling = 0;", ""),
        (room, ""),
        (room, ""),
        (room, ""),
    ];
    let things = "
thing { name = \"start\"; x = 192; y = 64; }
thing { name = \"landing\"; x = 900; y = 64; tag = \"beyond\"; }
thing { name = \"seal\"; x = 680; y = 64; objective = \"Steal it\"; }";
    assert_all_finish(&corridor(&sectors, things));
}
