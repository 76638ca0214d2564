//! What the status bar, the overlay and the automap show of stealth.

use super::games::{GREEN, PALETTE, colour};
use super::*;
use crate::common::hold;
use crate::games::{first_pack, game};

/// A game whose bar has a green dot for each of a value's first six values, from the left.
fn reading(value: &str, level: &str) -> Engine<'static> {
    let dot = |it| {
        format!("{{ box = [1, 1], at = [{it}, 9], colour = '#00ff00', when.{value} = {it} }},")
    };
    let manifest = format!("interface.bar = [{}]", String::from_iter((0..6).map(dot)));
    let files = [
        ("game.toml", manifest.as_bytes()),
        ("palette.gpl", PALETTE),
        ("levels/a.lvl", level.as_bytes()),
    ];
    let mut setup = Setup::default();
    setup.no_damage = true;
    begin(first_pack(game(&files)), setup)
}

fn value_on_bar(engine: &mut Engine) -> Option<usize> {
    let vga = frame(engine);
    (0..6).position(|x| colour(&vga, x, BAR_TOP + 9) == GREEN)
}

#[test]
fn the_bar_reads_the_coins_the_danger_and_its_side() {
    // The player faces north, and the guard looks on from the east.
    let level = "[legend]\ng = thing watchman, facing west\n[map]\n######\n#^..g#\n######";
    for (value, calm, hunted) in
        [("stealth", 1, 1), ("coins", 3, 3), ("danger", 0, 3), ("threat_side", 0, 2)]
    {
        let mut engine = reading(value, level);
        assert_eq!(value_on_bar(&mut engine), Some(calm), "{value}");
        (0..700).find(|_| {
            hold(&mut engine, 1, |_| {});
            engine.tally().alarms > 0
        });
        assert_eq!(value_on_bar(&mut engine), Some(hunted), "{value}");
    }
}

#[test]
fn two_keys_stay_inside_their_panel() {
    let level = "[legend]\ng = thing key_gold\ns = thing key_silver\n[map]\n######\n#>gs.#\n######";
    let pack = first_pack(game(&[("levels/a.lvl", level.as_bytes())]));
    let mut engine = begin(pack, Setup::default());
    let before = frame(&mut engine);
    hold(&mut engine, 200, |input| input.forward = true);
    let after = frame(&mut engine);
    let pixels = (170..236).flat_map(|x| (0..32).map(move |y| (x, y)));
    let at = |vga: &Vga, (x, y): (usize, usize)| vga.memory()[BAR_TOP + y][x];
    let changed = Vec::from_iter(pixels.filter(|&it| at(&before, it) != at(&after, it)));
    assert!(changed.iter().all(|(x, y)| (185..229).contains(x) && (12..30).contains(y)));
    assert!(changed.iter().any(|&(x, _)| x < 195) && changed.iter().any(|&(x, _)| x > 220));
}

#[test]
fn the_automap_zooms_only_while_it_shows_and_stops_at_each_end() {
    let level = b"#####\n#...#\n#.>.#\n#...#\n#####";
    let mut engine = begin(first_pack(game(&[("levels/a.lvl", level)])), Setup::default());
    assert!(!engine.zoom_map(true));
    hold(&mut engine, 400, |input| input.turn_left = true);
    hold(&mut engine, 1, |input| input.map = true);
    let mut width_after = |is_larger, steps| {
        assert!((0..steps).all(|_| engine.zoom_map(is_larger)));
        let row = frame(&mut engine).memory()[84];
        row.iter().rposition(|&it| it != row[0]).unwrap() + 1
            - row.iter().position(|&it| it != row[0]).unwrap()
    };
    assert_eq!([width_after(true, 0), width_after(true, 9), width_after(false, 3)], [30, 90, 20]);
}

#[test]
fn the_overlay_names_the_players_key_while_a_lamp_is_in_reach() {
    let level = b"[legend]\nl = thing brazier\n[map]\n#######\n#>...l#\n#######";
    let mut engine = begin(first_pack(game(&[("levels/a.lvl", level)])), Setup::default());
    let changes_with_the_key = |engine: &mut Engine| {
        let [one, other] = ["E", "F"].map(|name| {
            mode13::internals::set_key_names(engine, ["", name, "", "", "", ""]);
            frame(engine)
        });
        one != other
    };
    assert!(!changes_with_the_key(&mut engine));
    hold(&mut engine, 200, |input| input.forward = true);
    assert!(changes_with_the_key(&mut engine));
}

#[test]
fn the_automap_ticks_an_objective_that_has_been_met() {
    let level = b"[legend]\nl = thing ledger, objective Steal it\n[map]\n#####\n#>.l#\n#####";
    let mut engine = begin(first_pack(game(&[("levels/a.lvl", level)])), Setup::default());
    hold(&mut engine, 1, |input| input.map = true);
    let is_ticked = |engine: &mut Engine| {
        let vga = frame(engine);
        let [edge, inside] = [colour(&vga, 6, 30), colour(&vga, 9, 30)];
        assert_ne!(edge, [0; 3]);
        inside != [0; 3]
    };
    assert!(!is_ticked(&mut engine));
    hold(&mut engine, 200, |input| input.forward = true);
    assert!(is_ticked(&mut engine));
}
