//! The levels of Lantern Keep, and the title screen's demos of them.

use mode13::import::Source;
use mode13::internals::senses::{self, Reach};
use mode13::{Cells, Engine, Input, Point, Saved, Status, TICS_PER_SECOND};
use mode13_bot::Style;

use crate::{FINISHED, play};

/// Replays each demo. `watch` sees its map's index, and the game before each tic with that tic's input.
/// `check` sees it at the end.
fn replay_demos(mut watch: impl FnMut(usize, &Engine, Input), check: impl Fn(&Engine)) {
    let source = Source::built_in().unwrap();
    assert_eq!(source.demos().count(), source.map_count(), "see docs/bot.md");
    for (map, bytes) in source.demos().enumerate() {
        let demo = Saved::new(bytes).unwrap();
        let pack = source.pack(map).unwrap();
        let mut memory = vec![0; Engine::memory_needed(&pack.pack())];
        let mut engine = Engine::load(pack.pack(), &mut memory, &demo)
            .unwrap_or_else(|_| panic!("demo {} is out of date; see docs/bot.md", map + 1));
        assert_eq!(engine.tally().tics, 0);
        for input in demo.inputs() {
            watch(map, &engine, input);
            engine.tic(input, &mut ());
        }
        check(&engine);
    }
}

#[test]
fn each_demo_finishes_its_level_on_skill_2_with_no_alarm_and_no_kill() {
    replay_demos(
        |_, _, _| {},
        |engine| {
            let (setup, tally) = (engine.setup(), engine.tally());
            assert_eq!((setup.skill.number(), setup.no_damage, setup.no_clip), (2, false, false));
            assert!(tally.monsters > 0);
            assert_eq!(
                (engine.status(), tally.alarms, tally.kills),
                (FINISHED, 0, 0),
                "{}",
                engine.name()
            );
        },
    );
}

#[test]
fn the_demos_show_lamps_coins_the_cosh_and_a_dragged_body() {
    let mut has_thrown = false;
    let mut uses = Vec::new();
    let watch = |_, engine: &Engine, input: Input| {
        has_thrown |= input.throw;
        uses.extend(input.operate.then(|| senses::reach(engine)));
    };
    replay_demos(watch, |_| {});
    assert!(has_thrown);
    for reach in [Reach::PutOut, Reach::KnockOut, Reach::Drag] {
        assert!(uses.contains(&reach), "{reach:?}");
    }
}

#[test]
fn no_demo_turns_with_a_jerk_or_stares_at_a_wall() {
    let mut stare = 0;
    let watch = |_, engine: &Engine, input: Input| {
        let place = format_args!("in {} at tic {}", engine.name(), engine.tally().tics);
        assert!(input.turn.degrees().abs() < 4, "{place}");
        let player = engine.player();
        let ahead = Point {
            x: player.position.x + Cells::from_num(player.facing.cos()),
            y: player.position.y - Cells::from_num(player.facing.sin()),
        };
        stare = if senses::is_clear(engine, player.position, ahead) { 0 } else { stare + 1 };
        assert!(stare < 3 * TICS_PER_SECOND, "{place}");
    };
    replay_demos(watch, |_| {});
}

#[test]
fn no_demo_changes_its_input_more_than_ten_times_a_second() {
    for bytes in Source::built_in().unwrap().demos() {
        let inputs = Vec::from_iter(Saved::new(bytes).unwrap().inputs());
        let runs = inputs.chunk_by(Input::eq).count();
        assert!(runs * TICS_PER_SECOND as usize <= 10 * inputs.len(), "{runs} runs");
    }
}

#[test]
fn the_rusher_dies_in_most_levels_on_skill_2() {
    let source = Source::built_in().unwrap();
    let dies = |&map: &usize| play(Style::Rusher, &source, map, false).status == Status::Dead;
    let deaths = (0..source.map_count()).filter(dies).count();
    assert!(2 * deaths > source.map_count(), "it dies in {deaths}");
}

#[test]
fn the_rusher_and_the_fighter_finish_every_level_if_nothing_hurts_them() {
    let source = Source::built_in().unwrap();
    for style in [Style::Rusher, Style::Fighter] {
        for map in 0..source.map_count() {
            assert_eq!(
                play(style, &source, map, true).status,
                FINISHED,
                "{style:?} in map {}",
                map + 1
            );
        }
    }
}
