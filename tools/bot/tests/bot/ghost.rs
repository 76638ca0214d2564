//! Small levels that the ghost gets through in only one way.

use mode13::{Point, Status};
use mode13_bot::{Stuck, Style};

use crate::{FINISHED, Game, game, play};

const LEGEND: &str = "
[legend]
X = exit exit
c = thing crate
s = thing watchman, facing south
e = thing watchman, facing east
h = thing watchman, facing west, patrol
> = arrow east
< = arrow west
@ = start east
";

#[derive(Clone, Copy, PartialEq)]
enum Tool {
    Lamp,
    Coin,
    Cosh,
}

/// Plays a map under rules that leave the ghost only some tools.
fn haunt(light: u8, map: &str, tools: &[Tool]) -> Game {
    let rules = format!(
        "[stealth]\ncoins = {}\n\
         [things.watchman.monster]\nknock_out = {}\n\
         [things.lantern]\nlamp = {{ reach = 7, strength = 100, goes_out = {} }}\n",
        u8::from(tools.contains(&Tool::Coin)),
        tools.contains(&Tool::Cosh),
        tools.contains(&Tool::Lamp),
    );
    let level = format!("[level]\nlight = {light}\n{LEGEND}\n[map]{map}");
    play(Style::Ghost, &game("test.lvl", &level, &rules), 0, false)
}

fn assert_unseen(game: &Game) {
    let outcome = (game.status, game.tally.alarms, game.tally.kills);
    assert_eq!(outcome, (FINISHED, 0, 0), "{:#?}", game.played.log);
}

/// Checks that one tool gets the ghost through, and that it does not get through with none.
fn assert_needs(tool: Tool, light: u8, map: &str) {
    assert_unseen(&haunt(light, map, &[tool]));
    let bare = haunt(light, map, &[]);
    assert_eq!((bare.status, bare.tally.alarms), (Status::Playing, 0), "{:#?}", bare.played.log);
}

/// The sentry is behind crates, and watches the only way.
const CROSSING: &str = "
################
#.......s......#
#..............#
#..............#
#..............#
#####ccccccc####
#@..*..*..*....X
################
";

#[test]
fn it_puts_out_lamps_to_cross_before_a_sentry() {
    assert_needs(Tool::Lamp, 5, CROSSING);
}

#[test]
fn it_throws_a_coin_to_turn_a_sentry_away() {
    assert_needs(Tool::Coin, 100, CROSSING);
}

#[test]
fn it_knocks_out_a_sentry_who_fills_a_passage() {
    let map = "
###########
#@....e...X
###########
";
    assert_needs(Tool::Cosh, 100, map);
}

#[test]
fn it_waits_in_an_alcove_for_a_patrol_to_pass() {
    let map = "
###################
#####.#############
#####.#############
#>@...........h..<#
###############.###
###############X###
";
    assert_unseen(&haunt(30, map, &[]));
}

#[test]
fn it_says_who_saw_it_and_where_it_was_going() {
    let Some(Stuck::Seen { goal, witnesses }) = haunt(100, CROSSING, &[]).played.stuck else {
        panic!("it was not seen");
    };
    assert_eq!(goal.0, "the exit");
    assert_eq!(Vec::from_iter(witnesses.iter().map(|it| it.post)), [Point::centre_of(8, 1)]);
    assert_eq!(witnesses[0].place.y.to_num::<i32>(), 6);
}

#[test]
fn it_says_when_there_is_no_route() {
    let game = haunt(100, "\n######\n#@c..X\n######\n", &[]);
    assert!(matches!(game.played.stuck, Some(Stuck::NoRoute)));
}
