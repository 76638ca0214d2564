//! What it costs not to sneak.

use mode13::internals::AiState;
use mode13::{Input, Point};

use super::*;
use crate::common::hold;
use crate::common::udmf::rooms;
use crate::triggers::sectors;
use crate::{ai_state, monster};

/// Runs at the first monster with the knife going until one of the two is dead. Gives the health left.
fn charge(engine: &mut Engine) -> u32 {
    let mut input = Input::default();
    (input.forward, input.run, input.fire) = (true, true, true);
    while ai_state(engine) != AiState::DEAD && engine.inventory().health() > 0 {
        let (Point { x, y }, own) = (monster(engine, 0).pose.position, engine.player().position);
        engine.face(mode13::Angle::of_offset(x - own.x, y - own.y));
        engine.tic(input, &mut ());
        assert!(engine.tally().tics < 5000);
    }
    engine.inventory().health()
}

#[test]
fn charging_a_sentry_from_the_front_in_the_light_costs_half_of_all_health() {
    for (guard, gap) in
        ['w', 'm', 'W'].into_iter().flat_map(|it| [1, 2, 4, 7, 12].map(|gap| (it, gap)))
    {
        let open = ".".repeat(24);
        let map = format!("{open}\n..>{}{guard}{}\n{open}", &open[..gap - 1], &open[gap + 3..]);
        let pack = level(&text(100, "", &map));
        for (skill, delay) in (2..=4).flat_map(|skill| (0..4).map(move |delay| (skill, delay))) {
            let mut engine = begin(pack.clone(), setup(Things::All, skill));
            wait(&mut engine, delay);
            let health = charge(&mut engine);
            assert!(health <= 50, "{guard} at {gap}, skill {skill}: {health} is left");
        }
    }
}

#[test]
fn it_costs_as_much_in_a_sector_map() {
    for (name, x) in [("watchman", 2.0), ("watchman", 7.0), ("marksman", 2.0), ("marksman", 7.0)] {
        let lit = ["lightlevel = 224;"; 6];
        let mut engine = sectors(&rooms(&lit, ["", ""], &thing(name, x, "angle = 180;")));
        go(&mut engine, 0.5, -1.0, 0);
        assert!(charge(&mut engine) <= 50, "{name} at {x}");
    }
}

#[test]
fn the_knife_surprises_only_from_behind_even_in_the_dark() {
    let kills = [">e", ">w"].map(|map| {
        let mut engine = play(0, map);
        hold(&mut engine, 11, |input| (input.fire, input.sneak) = (true, true));
        engine.tally().kills
    });
    assert_eq!(kills, [1, 0]);
}

#[test]
fn a_pickup_leaves_the_knife_in_the_hand_unless_the_rules_say_otherwise() {
    for (rules, weapon) in [("", 0), ("player.keeps_silent_weapon = false", 1)] {
        let pack = with_rules(rules, &text(100, "", ">r."), &[]).unwrap();
        let mut engine = begin(pack, setup(Things::All, 2));
        hold(&mut engine, 40, |input| input.forward = true);
        assert_eq!((engine.inventory().has_weapon(1), engine.inventory().weapon()), (true, weapon));
    }
}
