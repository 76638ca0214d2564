//! The built-in levels, played through.

use mode13::import::Source;
use mode13::internals::records::Content;
use mode13::internals::{AiState, content, door_gaps, entities, sector_at, sector_states};
use mode13::{Engine, Point, Pose, Probe, Saved, Status, Things, Work};

use crate::LEGEND;
use crate::common::{begin, hold, level, setup};
use crate::saves::{ARENA, inputs, load};

#[test]
fn the_ghost_finishes_the_episode_in_one_go() {
    let source = Source::built_in().unwrap();
    assert_eq!(
        (source.map_count(), source.next_map(6, false), source.next_map(7, false)),
        (8, Some(7), None)
    );
    let mut carried = setup(Things::All, 1);
    for index in 0..source.map_count() {
        let mut engine = begin(source.pack(index).unwrap(), carried);
        mode13_bot::play_as(mode13_bot::Style::Ghost, &mut engine, index as u16);
        assert_eq!(engine.status(), Status::Completed { secret: false }, "{}", engine.name());
        carried.inventory = Some(engine.inventory());
    }
}

#[test]
fn each_level_has_a_demo_that_replays_to_its_recorded_hash() {
    let source = Source::built_in().unwrap();
    assert_eq!(Vec::from_iter(source.demos()).len(), source.map_count());
    for (index, bytes) in Vec::from_iter(source.demos()).into_iter().enumerate() {
        let (demo, mut engine) = (Saved::new(bytes).unwrap(), load(&source, bytes).unwrap());
        let pack = source.pack(index).unwrap();
        let is_current =
            source.restore(&demo).unwrap() == pack && demo.mismatch(&pack.pack()).is_none();
        assert!(is_current, "demo {} is out of date; see docs/bot.md", index + 1);
        demo.inputs().for_each(|input| engine.tic(input, &mut ()));
        assert_eq!(
            (engine.status(), Some(engine.state_hash())),
            (Status::Completed { secret: false }, demo.final_hash())
        );
    }
}

#[test]
fn each_pack_is_at_most_300_kib_without_its_sampled_sound() {
    let source = Source::built_in().unwrap();
    for index in 0..source.map_count() {
        let size = mode13::internals::len_without_sound(&source.pack(index).unwrap());
        assert!(size <= 300 << 10, "level {} has {size} bytes", index + 1);
    }
}

fn assert_in_the_open(engine: &Engine, Point { x, y }: Point) {
    // Just under the player's radius of 0.28, which a sector map rounds down to whole units.
    let is_grid = sector_states(engine).is_empty();
    let reach = mode13::Cells::lit(if is_grid { "0.27" } else { "0.26" });
    for (x, y) in [
        (x - reach, y - reach),
        (x + reach, y - reach),
        (x - reach, y + reach),
        (x + reach, y + reach),
    ] {
        if !is_grid {
            assert!(sector_at(engine, Point { x, y }).is_some(), "in a wall at {x},{y}");
            continue;
        }
        match content(engine, x.to_num(), y.to_num()) {
            Content::Open | Content::Prop => {}
            Content::Door(door) => {
                assert!(
                    door_gaps(engine).nth(door.into()).unwrap() >= 0.75,
                    "in a door at {x},{y}"
                );
            }
            solid => panic!("in {solid:?} at {x},{y} of {}", engine.name()),
        }
    }
}

/// A place by some thing, with room for the player. In a sector map only a monster's is sure to be.
fn any_place(engine: &Engine, random: &mut fastrand::Rng) -> Point {
    let is_grid = sector_states(engine).is_empty();
    let is_alive = |ai_state| ai_state != AiState::DEAD;
    let things = entities(engine).filter(|thing| is_grid || thing.ai_state.is_some_and(is_alive));
    let place = random.choice(Vec::from_iter(things)).unwrap().pose.position;
    if is_grid { Point::centre_of(place.x.to_num(), place.y.to_num()) } else { place }
}

#[test]
fn in_a_million_tics_of_random_input_nobody_is_inside_a_wall() {
    let source = Source::built_in().unwrap();
    let mut packs =
        Vec::from_iter((0..source.map_count()).map(|index| source.pack(index).unwrap()));
    packs.push(level(&format!("{LEGEND}{ARENA}")));
    let (mut tics, mut kills, mut deaths, mut random) = (0, 0, 0, fastrand::Rng::with_seed(14));
    for round in 0.. {
        let (pack, mut memory) = (packs[round % packs.len()].pack(), Vec::new());
        let mut engine =
            mode13::cli::start(pack, &mut memory, setup(Things::All, random.u8(1..=4)));
        for (tic, input) in inputs(round as u64).take(8000).enumerate() {
            // Left to itself, random input would seldom get out of the first room.
            if tic % 1000 == 500 {
                let position = any_place(&engine, &mut random);
                engine.place_player(Pose { position, ..engine.player() }).ok();
            }
            engine.tic(input, &mut ());
            assert_in_the_open(&engine, engine.player().position);
            let monsters = entities(&engine).take_while(|thing| thing.ai_state.is_some());
            monsters
                .filter(|thing| thing.ai_state != Some(AiState::DEAD))
                .for_each(|thing| assert_in_the_open(&engine, thing.pose.position));
        }
        (tics, kills, deaths) = (
            tics + engine.tally().tics,
            kills + engine.tally().kills,
            deaths + u32::from(engine.status() == Status::Dead),
        );
        if tics >= 1_000_000 {
            break;
        }
    }
    assert!(kills > 20 && deaths > 20, "{kills} kills and {deaths} deaths");
}

/// The most cells that floods reach in a tic.
#[derive(Default)]
struct Floods(usize);

impl Probe for Floods {
    fn count(&mut self, work: Work, times: usize) {
        self.0 += if work == Work::FloodCell { times } else { 0 };
    }
}

#[test]
fn a_crowd_of_150_hunters_spreads_no_more_than_two_floods_in_a_tic() {
    let mut engine = begin(level(include_str!("crowd.lvl")), setup(Things::All, 1));
    hold(&mut engine, 20, |input| (input.fire, input.weapon) = (true, Some(2)));
    assert_eq!(engine.tally().alarms + engine.tally().kills, 150);
    for input in inputs(6).take(200) {
        let mut floods = Floods::default();
        engine.tic(input, &mut floods);
        assert!(floods.0 <= 2 * 64 * 64);
    }
}
