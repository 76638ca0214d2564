//! What a game's own `rules.toml` can say of stealth.

use mode13::internals::senses::{Reach, coins, reach};

use super::*;

fn game(rules: &str, legend: &str, map: &str) -> Engine<'static> {
    begin(with_rules(rules, &text(100, legend, map), &[]).unwrap(), setup(Things::All, 2))
}

#[test]
fn a_game_can_do_without_stealth() {
    for map in [">f", ">e"] {
        let engine = game("stealth.enabled = false", "", map);
        assert_eq!(
            (engine.has_stealth(), reach(&engine), coins(&engine)),
            (false, Reach::Nothing, 0)
        );
    }
    assert!(game("", "", ">").has_stealth());
}

#[test]
fn a_maker_chooses_the_first_weapon() {
    for (keys, in_hand, owned) in [
        ("weapons = 3", 2, [true; 3]),
        ("weapons = 3\nfirst_weapon = 1", 0, [true; 3]),
        ("first_weapon = 3", 2, [true, false, true]),
        ("weapons = 0\nfirst_weapon = 2", 1, [false, true, false]),
    ] {
        let inventory = game(&format!("[player]\n{keys}"), "", ">").inventory();
        assert_eq!(
            (inventory.weapon(), [0, 1, 2].map(|it| inventory.has_weapon(it))),
            (in_hand, owned)
        );
    }
}

#[test]
fn numbers_that_cannot_be_are_refused() {
    for (rules, cause) in [
        ("player.first_weapon = 4", "`first_weapon` goes only up to 3"),
        ("player.first_weapon = 0", "`first_weapon` is at least 1"),
        ("player.weapons = 0", "`weapons` is at least 1"),
        ("things.watchman.monster.parry = 100", "`parry` goes only up to 99"),
    ] {
        let error = with_rules(rules, &text(100, "", ">"), &[]).err().unwrap();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_thing_that_is_like_ours_has_its_habits_but_one_that_ends_the_level_stays_awake() {
    for (keys, expected) in [
        ("like = \"lantern\"\nlamp = { reach = 9, strength = 50 }", Reach::PutOut),
        ("like = \"watchman\"", Reach::KnockOut),
        ("like = \"watchman\"\nmonster.ends_level = true", Reach::Nothing),
    ] {
        let engine = game(&format!("[things.own]\n{keys}"), "o = thing own, facing east", ">o");
        assert_eq!(reach(&engine), expected, "{keys}");
    }
}

#[test]
fn a_makers_own_thing_owes_nothing_to_a_later_one_of_ours_with_its_name() {
    let sprite = include_bytes!("../../../assets/sprites/bones.png");
    let level = text(100, "o = thing seal", ">o");
    for (keys, files, treasures) in [
        ("", &[("sprites/seal.png", &sprite[..])][..], 0),
        ("art = \"bones\"", &[], 0),
        ("gives.points = 5", &[], 1),
        ("like = \"seal\"", &[("sprites/seal.png", &sprite[..])], 1),
    ] {
        let pack = with_rules(&format!("[things.seal]\n{keys}"), &level, files).unwrap();
        assert_eq!(begin(pack, setup(Things::All, 2)).tally().treasures, treasures, "{keys}");
    }
}
