//! Putting lamps out, and lighting them.

use mode13::Vga;
use mode13::internals::senses::{Reach, lamps, reach};
use mode13::internals::{AiState, objectives};
use mode13_reference::Comparison;

use super::*;
use crate::common::frame;
use crate::common::udmf::rooms;
use crate::triggers::sectors;
use crate::{ai_state, ai_states};

fn lit(engine: &Engine) -> Vec<bool> {
    lamps(engine).map(|(_, is_lit)| is_lit).collect()
}

/// The mean of the view's channels, from 0 to 63.
fn brightness(vga: &Vga) -> f64 {
    let pixels = vga.memory().as_flattened();
    let channels = pixels.iter().flat_map(|&pixel| vga.dac().0[usize::from(pixel)].channels());
    channels.map(f64::from).sum::<f64>() / (3 * pixels.len()) as f64
}

#[test]
fn overlapping_pools_give_the_light_of_just_the_lamps_that_burn() {
    let map = "........#\n.1.#..2..\n.........\n..#.3..#.\n>........";
    let places = [(1.5, 1.5), (6.5, 1.5), (4.5, 3.5)];
    for burning in 0..8 {
        let mut engine = play(5, &map.replace(['1', '2', '3'], "*"));
        let mut fixed = map.to_owned();
        for (lamp, (x, y)) in places.into_iter().enumerate() {
            let burns = burning >> lamp & 1 != 0;
            fixed = fixed.replace(&(lamp + 1).to_string(), if burns { "*" } else { "." });
            if !burns {
                use_at(&mut engine, x - 1.0, y, 0);
            }
        }
        wait(&mut engine, 20);
        let rules = "things.lantern.lamp.goes_out = false";
        let baked = with_rules(rules, &text(5, "", &fixed), &[]).unwrap();
        let baked = begin(baked, setup(Things::All, 2));
        assert!(lit(&baked).is_empty());
        for square in 0..36 * 20 {
            let [x, y] = [square % 36, square / 36].map(|it| f64::from(it) / 4.0 + 0.125);
            let (ours, theirs) = (light(&engine, x, y), light(&baked, x, y));
            assert!(ours.abs_diff(theirs) <= 8, "{burning:03b} at {x}, {y}: {ours}, {theirs}");
        }
    }
}

#[test]
fn a_lamp_that_is_out_looks_dark_to_both_renderers_and_can_be_lit_again() {
    let mut engine = play(15, "#####\n#...#\n#>f.#\n#...#\n#####");
    engine.set_bare(true);
    let (before, seen) = (brightness(&frame(&mut engine)), engine.visibility());
    assert_eq!(reach(&engine), Reach::PutOut);
    operate(&mut engine);
    wait(&mut engine, 20);
    assert_eq!((reach(&engine), engine.visibility()), (Reach::Light, 39), "15% of 255");
    assert!(brightness(&frame(&mut engine)) < before / 3.0);
    assert!(Comparison::of(&mut engine).identical() > 99.0);
    operate(&mut engine);
    wait(&mut engine, 20);
    assert_eq!(engine.visibility(), seen);
}

#[test]
fn a_lamp_is_in_reach_only_from_close_by_and_ahead_and_not_through_a_wall() {
    let mut engine = play(15, ">.f#\n..#.\n.C..");
    for (x, y, degrees, expected) in [
        (1.5, 0.5, 0, Reach::PutOut),
        (0.5, 0.5, 0, Reach::Nothing),
        (1.5, 0.5, 90, Reach::Nothing),
        (3.3, 1.3, 135, Reach::Nothing),
        (0.5, 2.5, 0, Reach::Nothing),
    ] {
        go(&mut engine, x, y, degrees);
        assert_eq!(reach(&engine), expected, "{x} {y} {degrees}");
    }
}

#[test]
fn darkness_hides_the_player_from_a_guard_who_would_have_seen() {
    for (is_out, expected) in [(false, AiState::HUNTING), (true, AiState::POSTED)] {
        let mut engine = play(15, ">f......w");
        if is_out {
            operate(&mut engine);
        }
        wait(&mut engine, 300);
        assert_eq!(ai_state(&engine), expected);
    }
}

#[test]
fn a_guard_who_sees_a_dark_lamp_lights_it_and_goes_back_to_his_post() {
    for lamp in ['f', '*'] {
        let mut engine = play(15, &format!(">{lamp}....w\n.......\n#######\n......."));
        operate(&mut engine);
        go(&mut engine, 0.5, 3.5, 0);
        assert!(comes(&mut engine, 600, |engine| lit(engine) == [true]), "{lamp}");
        assert_eq!(
            ai_states(&mut engine, 900),
            [AiState::SEARCHING, AiState::RETURNING, AiState::POSTED]
        );
        assert_eq!(engine.tally().alarms, 0);
    }
}

#[test]
fn nobody_lights_a_lamp_behind_him_or_a_beacon_and_a_hound_lights_none() {
    for row in [">f...e", ">F...w", "h.>f.."] {
        let mut engine = play(15, &format!("{row}\n######\n......"));
        operate(&mut engine);
        go(&mut engine, 0.5, 2.5, 0);
        assert_eq!(ai_states(&mut engine, 600), [AiState::POSTED], "{row}");
        assert_eq!(lit(&engine), [false]);
    }
}

#[test]
fn a_guard_tries_only_once_for_a_lamp_that_he_cannot_get_to() {
    let mut engine = play(15, ">*.B.w\n######\n......");
    operate(&mut engine);
    go(&mut engine, 0.5, 2.5, 0);
    wait(&mut engine, 1500);
    assert_eq!(ai_states(&mut engine, 600), [AiState::POSTED]);
    assert_eq!(lit(&engine), [false]);
}

#[test]
fn a_lamp_can_be_an_objective_and_put_others_out() {
    let legend = "1 = thing beacon, objective Put it out, douses hall\n2 = thing lantern, tag hall";
    let mut engine = begin(level(&text(15, legend, ">1.2*2")), setup(Things::All, 2));
    assert!(objectives(&engine).eq([("Put it out", false)]));
    operate(&mut engine);
    wait(&mut engine, 20);
    assert!(objectives(&engine).eq([("Put it out", true)]));
    assert_eq!((lit(&engine), reach(&engine)), (vec![false, false, true, false], Reach::Nothing));
}

#[test]
fn lamps_beyond_what_working_memory_can_hold_burn_for_good() {
    let rows = (0..64).map(|row| if row % 6 == 0 { "*.....".repeat(11) } else { ".".repeat(66) });
    let map = Vec::from_iter(rows).join("\n").replacen('.', ">", 1);
    let engine = play(5, &map);
    assert!((40..121).contains(&lit(&engine).len()));
    assert!(light(&engine, 0.5, 0.5) > 150 && light(&engine, 60.5, 60.5) > 150);
}

fn hall(things: &str) -> Engine<'static> {
    let lit = "lightlevel = 224; lamp = \"hall\"; lightout = 128;";
    let shut = "heightceiling = 0;";
    sectors(&rooms(&[lit, lit, "lightlevel = 160;", shut, ""], ["", ""], things))
}

#[test]
fn the_lamps_of_a_sector_each_give_a_part_of_its_light() {
    let lamp = |x| thing("lantern", x, "lamp = \"Hall\";");
    let mut engine = hall(&[lamp(1.5), lamp(3.5)].concat());
    let mut lights = vec![light(&engine, 1.0, -1.0)];
    for x in [0.5, 2.5, 0.5] {
        use_at(&mut engine, x, -1.0, 0);
        wait(&mut engine, 20);
        lights.push(engine.visibility());
    }
    assert_eq!(lights, [255, 160, 64, 160]);
    assert_eq!(light(&engine, 5.0, -1.0), 128);
}

#[test]
fn a_guard_lights_a_lamp_in_a_sector_map() {
    let lamp = thing("brazier", 1.5, "lamp = \"hall\";");
    let mut engine = hall(&(lamp + &thing("watchman", 5.5, "angle = 180;")));
    use_at(&mut engine, 0.5, -1.0, 0);
    go(&mut engine, 9.0, -1.0, 0);
    assert!(comes(&mut engine, 30, |engine| light(engine, 1.0, -1.0) == 64));
    assert!(comes(&mut engine, 600, |engine| light(engine, 1.0, -1.0) == 255));
}

#[test]
fn a_lamp_and_its_sectors_must_name_each_other() {
    let named = "lamp = \"hall\";";
    for (sector, things, cause) in [
        (named, String::new(), "no thing has this `lamp`"),
        ("", thing("lantern", 1.0, named), "no sector has this `lamp`"),
        (named, thing("chandelier", 1.0, named), "a lamp that can be put out"),
        ("lightout = 9;", String::new(), "`lightout` needs the sector's lamp"),
        ("lamp = \"hall\"; lightout = 256;", thing("lantern", 1.0, named), "from 0 to 255"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.udmf");
        std::fs::write(&path, rooms(&[sector], ["", ""], &things)).unwrap();
        let pack = Source::open(&[path], &Default::default()).and_then(|it| it.pack(0));
        let error = pack.err().unwrap().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
