//! A game's `rules.toml`, laid over the built-in one.

use mode13::Engine;
use mode13::internals::{AiState, arms, entities, pack_of, sections};

use super::*;
use crate::common::{engine, hold, wait};

/// The player faces a thing, which faces away.
fn facing(thing: &str, rules: &[u8], files: &[(&str, &[u8])]) -> Engine<'static> {
    let level = format!("[legend]\nt = thing {thing}, facing east\n[map]\n#####\n#>t.#\n#####");
    engine(first_pack(game(
        &[&[("levels/a.lvl", level.as_bytes()), ("rules.toml", rules)], files].concat(),
    )))
}

fn art_names<'a>(engine: &Engine<'a>) -> Vec<&'a str> {
    sections(&pack_of(engine)).0.art_names.lines().collect()
}

/// Shoots for two seconds, and says whether that has killed it.
fn is_killed(mut engine: Engine) -> bool {
    hold(&mut engine, 140, |input| input.fire = true);
    entities(&engine).next().unwrap().ai_state == Some(AiState::DEAD)
}

#[test]
fn with_nothing_changed_the_pack_is_the_built_in_rules_own() {
    let rules =
        "[THINGS.Lantern.Lamp]\r\nReach = 5\r\n[[Weapons]]\r\nart = \"Knife\"\r\ntics = 27\r\n";
    assert!(first_pack(game(&[("Rules.toml", &utf16(rules))])) == first_pack(game(&[])));
}

#[test]
fn one_number_of_a_monster_or_of_a_weapon_is_changed_and_the_rest_stay() {
    let armed = "player = { weapons = 2, ammo = [50] }\n";
    let tough = format!("{armed}things.watchman.monster.health = [900]\n");
    let deadly = format!("{tough}[[weapons]]\nart = \"revolver\"\ndamage = [250, 250]\n");
    let outcomes =
        [armed, &tough, &deadly].map(|rules| is_killed(facing("watchman", rules.as_bytes(), &[])));
    assert_eq!(outcomes, [true, false, true]);
}

#[test]
fn a_thing_that_is_like_another_looks_so_too_unless_it_has_a_sprite() {
    let rules = b"[things.captain]\nlike = \"watchman\"\nmonster.drops = \"key_silver\"";
    let borrowed = facing("captain", rules, &[]);
    assert!(art_names(&borrowed).contains(&"l sprites/watchman_walk"));

    let mut own = facing(
        "captain",
        rules,
        &[("sprites/captain.png", &png(64, 64, |x, _| [255, 255, 255, 255 * u8::from(x == 7)]))],
    );
    let (art, animation) = (sections(&pack_of(&own)).2, |engine: &Engine| {
        usize::from(entities(engine).next().unwrap().animation)
    });
    let left =
        |animation: usize| art.frames[usize::from(art.animations[animation].first_frame)].left;
    let walk = art_names(&own)
        .iter()
        .filter(|name| name.starts_with("l "))
        .position(|&name| name == "l sprites/captain_walk");
    assert_eq!(
        [left(animation(&own)), left(walk.unwrap())],
        [7, 7],
        "with one picture, it walks in that"
    );
    hold(&mut own, 140, |input| input.fire = true);
    assert!(entities(&own).any(|thing| thing.item.is_some_and(|item| item.keys == 2)));
}

#[test]
fn a_new_weapon_is_picked_up_and_used() {
    let rules = "[[weapons]]\nart = \"wand\"\nammo = 3\ntics = 10\n[player]\nmax_ammo = [60, 24, 9]
        [things.wand]\nart = \"urn\"\ngives = { name = \"A wand\", weapon = 4, ammo = [0, 0, 5] }";
    let mut engine =
        facing("wand", rules.as_bytes(), &[("weapons/wand.png", &png(96, 72, |_, _| [255; 4]))]);
    hold(&mut engine, 40, |input| input.forward = true);
    hold(&mut engine, 1, |input| input.weapon = Some(3));
    wait(&mut engine, 40);
    hold(&mut engine, 5, |input| input.fire = true);
    assert_eq!(arms(&engine).map(|(number, _, shots)| (number, shots)).last(), Some((3, Some(4))));
}

#[test]
fn each_fault_has_its_place_and_cause() {
    for (rules, expected) in [
        ("[things.urn]\nsolld = true", "2:1: there is no key `solld`; did you mean `solid`?"),
        (
            "[things.a]\nlike = \"watchmen\"",
            "2:8: there is no thing `watchmen` before this one; did you mean `watchman`?",
        ),
        (
            "[things.urn]\nart = \"barel\"",
            "2:7: there is no sprite `barel`; did you mean `barrel`?",
        ),
        (
            "[things.hound.monster]\ndrops = \"bred\"",
            "2:9: there is no item `bred`; did you mean `bread`?",
        ),
        (
            "[things.hound.monster]\nrun = 200",
            "2:7: a speed is at most 170 tenths of a cell a second",
        ),
        ("[things.coins.gives]\nweapon = 4", "2:10: `weapon` goes only up to 3"),
        ("[player]\nhealth = 0", "2:10: `health` is at least 1"),
        (
            "[player]\nhealth = \"much\"",
            "2:10: invalid type: string \"much\", expected a whole number from 0 to 65535",
        ),
        (
            "[player]\nhealth =\u{a0}5",
            "2:9: this is a no-break space, as web pages have; type a plain one",
        ),
        (
            "[player]\nhealth\u{a0}= 5",
            "2:7: this is a no-break space, as web pages have; type a plain one",
        ),
        ("[weapons]\nart = \"knife\"", "1:1: each weapon begins with a line [[weapons]]"),
    ] {
        assert_eq!(refusal(&[("rules.toml", rules.as_bytes())]), format!("rules.toml:{expected}"));
    }
}
