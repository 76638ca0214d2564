//! Weapons, wounds, items, exits and the status bar.

use mode13::internals::{AiState, arms, entities, keys, message, set_key_names};
use mode13::{Engine, Palette, Status, Things};

use crate::common::{begin, frame, hold, level, operate, position, setup, wait};
use crate::{LEGEND, ai_state, game, monster, take_revolver};

fn creep(engine: &mut Engine, tics: u32) {
    hold(engine, tics, |input| (input.forward, input.sneak) = (true, true));
}

fn shots(engine: &Engine) -> Vec<Option<u16>> {
    arms(engine).map(|(.., shots)| shots).collect()
}

#[test]
fn the_knife_kills_the_unaware_in_silence_but_not_a_hunter() {
    let mut engine = game(100, ">..e..e");
    creep(&mut engine, 120);
    assert!(position(&engine).0 < 3.0, "a guard is solid");
    hold(&mut engine, 60, |input| (input.fire, input.sneak) = (true, true));
    assert_eq!(
        (ai_state(&engine), monster(&engine, 1).ai_state),
        (AiState::DEAD, Some(AiState::POSTED))
    );
    assert_eq!((engine.tally().kills, engine.tally().alarms, engine.tally().score), (1, 0, 100));

    let mut engine = game(100, ">w");
    wait(&mut engine, 40);
    hold(&mut engine, 20, |input| input.fire = true);
    assert_eq!(ai_state(&engine), AiState::HUNTING);
}

#[test]
fn a_gun_uses_its_ammunition_hits_the_nearest_and_is_put_away_when_empty() {
    let mut engine = game(10, ">r....e.e#e");
    creep(&mut engine, 50);
    take_revolver(&mut engine);
    assert_eq!(shots(&engine), [None, Some(6)]);
    hold(&mut engine, 2, |input| input.fire = true);
    assert_eq!(
        (shots(&engine)[1], engine.tally().kills, ai_state(&engine)),
        (Some(5), 1, AiState::DEAD)
    );
    hold(&mut engine, 260, |input| input.fire = true);
    assert_eq!(
        (shots(&engine)[1], engine.tally().kills),
        (Some(0), 2),
        "the wall shields the third"
    );
    assert_eq!(
        entities(&engine).filter(|thing| thing.item.is_some()).count(),
        2,
        "each drops bullets"
    );
}

#[test]
fn the_three_kinds_fight_at_their_own_distances() {
    let range_after_a_while = |guard: char| {
        let mut engine =
            begin(level(&format!("light = 100{LEGEND}>..{guard}......")), setup(Things::All, 1));
        hold(&mut engine, 30, |input| (input.forward, input.run) = (true, true));
        wait(&mut engine, 600);
        assert!(engine.inventory().health() < 100, "{guard}");
        monster(&engine, 0).pose.position.x.to_num::<f64>() - position(&engine).0
    };
    let [hound, watchman, marksman] = ['h', 'w', 'm'].map(range_after_a_while);
    assert!(hound < 1.2 && watchman < 3.6 && marksman >= 3.9, "{hound} {watchman} {marksman}");
}

#[test]
fn harder_skills_kill_sooner_and_death_ends_the_level() {
    let tics = [1, 2, 3, 4].map(|skill| {
        let mut engine =
            begin(level(&format!("light = 100{LEGEND}>...W")), setup(Things::All, skill));
        wait(&mut engine, 5000);
        assert_eq!((engine.status(), engine.inventory().health()), (Status::Dead, 0));
        engine.tally().tics
    });
    assert!(tics[0] > tics[1] && tics[1] > tics[3], "{tics:?}");
}

#[test]
fn a_wound_flashes_and_a_fade_dims_only_the_dac() {
    let mut engine = game(100, ">..w");
    while engine.inventory().health() == 100 {
        wait(&mut engine, 1);
    }
    let hurt = frame(&mut engine);
    assert!(hurt.dac().0[0].channels()[0] > 4 && hurt.dac().0[0].channels()[1] == 0);
    engine.set_fade(16);
    let black = frame(&mut engine);
    assert!(
        black.memory() == hurt.memory() && *black.dac() == Palette([mode13::Colour::BLACK; 256])
    );
}

#[test]
fn a_locked_door_needs_its_key_and_the_lever_ends_the_level() {
    let mut engine = game(100, "k.>G.!");
    operate(&mut engine);
    assert_eq!(message(&engine), "This door needs the gold key.");
    hold(&mut engine, 100, |input| input.back = true);
    assert_eq!(keys(&engine), 1);
    for _ in 0..2 {
        hold(&mut engine, 150, |input| input.forward = true);
        assert_eq!(engine.status(), Status::Playing);
        operate(&mut engine);
    }
    assert_eq!(engine.status(), Status::Completed { secret: false });
}

#[test]
fn food_is_left_by_the_healthy_and_a_hint_names_the_players_own_keys_once() {
    let mut engine = game(100, ">fH.");
    set_key_names(&mut engine, ["Strg", "Leer", "", "", "", ""]);
    hold(&mut engine, 100, |input| input.forward = true);
    assert_eq!((entities(&engine).count(), message(&engine)), (1, "Press Leer, then Strg."));
    wait(&mut engine, 700);
    hold(&mut engine, 100, |input| input.back = true);
    assert_eq!(message(&engine), "");
}

#[test]
fn only_the_inventory_goes_on_to_the_next_level() {
    let mut first = game(100, ">rk$....e");
    hold(&mut first, 300, |input| (input.forward, input.fire, input.map) = (true, true, true));
    let next = || level(&format!("{LEGEND}>..."));
    let mut carried = setup(Things::All, 3);
    carried.inventory = Some(first.inventory());
    let (second, fresh) = (begin(next(), carried), begin(next(), setup(Things::All, 3)));
    assert_eq!((shots(&second), keys(&second)), (shots(&first), 0));
    let mut tally = fresh.tally();
    tally.score = first.tally().score;
    assert_eq!(
        (second.tally(), second.inventory().health()),
        (tally, first.inventory().health().max(50))
    );
    assert!(tally.score > 5000);
}

#[test]
fn a_huge_score_stays_in_its_well_on_the_status_bar() {
    let mut carried = setup(Things::All, 3);
    let mut bar = || {
        let mut engine = begin(level(&format!("{LEGEND}>{}.", "$".repeat(250))), carried);
        hold(&mut engine, 3500, |input| (input.forward, input.run) = (true, true));
        carried.inventory = Some(engine.inventory());
        (engine.tally().score, frame(&mut engine).memory()[168..].to_vec())
    };
    let bars = [(); 9].map(|()| bar());
    assert!(bars[7].0 == 10_000_000 && bars[7].1 == bars[8].1 && bars[7].1 != bars[0].1);
    assert!(
        bars[8]
            .1
            .iter()
            .zip(&bars[0].1)
            .all(|(huge, small)| huge[..233] == small[..233] && huge[315..] == small[315..])
    );
}

#[test]
fn the_automap_shows_only_what_has_been_seen() {
    let map = |beyond: &str| {
        let mut engine = game(100, &format!("#######\n#>.+{beyond}#\n#######"));
        hold(&mut engine, 70, |input| input.map = true);
        let shut = frame(&mut engine);
        hold(&mut engine, 30, |input| input.forward = true);
        operate(&mut engine);
        wait(&mut engine, 100);
        (shut, frame(&mut engine))
    };
    let (short, long) = (map(".#"), map(".."));
    assert!(short.0 == long.0 && short.1 != long.1);
}

#[test]
fn a_sound_comes_from_its_own_side() {
    let loudness = |map: &str| {
        let (mut engine, mut frames) = (game(100, map), vec![[0; 2]; 315 * 60]);
        for tic in frames.chunks_mut(315) {
            wait(&mut engine, 1);
            engine.mix(tic);
        }
        [0, 1].map(|side| {
            frames.iter().map(|frame| u64::from(frame[side].unsigned_abs())).sum::<u64>()
        })
    };
    let ([left, right], [far_left, far_right]) = (loudness("^..w"), loudness("e........^"));
    assert!(right > 2 * left && far_left > 2 * far_right && far_left < right);
}
