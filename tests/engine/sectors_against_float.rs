//! The sector renderer against the `f64` renderer, which has no tree.

use std::path::Path;

use fastrand::Rng;
use mode13::internals::records::{Line, UNIT};
use mode13::internals::{
    SectorMap, entities, eye_height, keep_portable, pack_of, sections, sector_at, sector_states,
    shown_tile,
};
use mode13::{Angle, Cells, Engine, Point, Pose, Things};
use mode13_reference::{Score, any_pose};

use crate::common::wad::Map;
use crate::common::{begin, engine, frame, hold, operate, setup, wait};
use crate::scenes::{any_field_of_view, details};
use crate::towns::{Art, street, town};

const MEAN_AT_LEAST: f64 = 99.5;
const WORST_AT_LEAST: f64 = 97.0;

/// Scores a view. It is also drawn with and without the vector kernels, which must agree exactly.
fn add(score: &mut Score, engine: &mut Engine) {
    let [portable, vector] = [true, false].map(|is_portable| {
        keep_portable(engine, is_portable);
        frame(engine)
    });
    assert!(portable == vector, "the kernels disagree at {:?}", engine.eye());
    score.add(engine);
}

/// Prints a score. If it is not good enough, saves its worst frame and says so.
fn fault(name: &str, score: &Score) -> Option<String> {
    println!("{name}: {score}");
    if score.mean() >= MEAN_AT_LEAST && score.least() >= WORST_AT_LEAST && score.leaks == 0 {
        return None;
    }
    let (worst, options) = score.worst.as_ref().unwrap();
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.png"));
    worst.save(&path).unwrap();
    let leakiest = &score.leakiest;
    Some(format!(
        "{name}: {score}; the worst is {options}, in {}; most leaks: {leakiest:?}",
        path.display()
    ))
}

/// Compares `count` views of each map in each art. `choose` gives each one's eye, and may change the
/// engine first.
fn compare(
    name: &str,
    maps: &[Map],
    count: usize,
    mut choose: impl FnMut(&mut Engine, &mut Rng) -> Pose,
) {
    let faults = [Art::Noise, Art::BuiltIn].map(|art| {
        let (mut score, mut random) = (Score::default(), Rng::with_seed(13));
        for map in maps {
            let mut engine = engine(art.pack(map));
            for _ in 0..count {
                let eye = choose(&mut engine, &mut random);
                engine
                    .set_eye(
                        Some(sector_map(&engine).clamp(eye.position))
                            .map(|position| Pose { position, ..eye }),
                    )
                    .unwrap();
                add(&mut score, &mut engine);
            }
        }
        fault(&format!("{name}-{art:?}"), &score)
    });
    assert!(faults == [None, None], "{faults:#?}");
}

fn sector_map<'a>(engine: &Engine<'a>) -> SectorMap<'a> {
    sections(&pack_of(engine)).0.sector_map().unwrap()
}

fn anywhere(engine: &mut Engine, random: &mut Rng) -> Pose {
    any_pose(engine, random)
}

fn eighths(random: &mut Rng) -> Angle {
    Angle::from_degrees(45 * random.i32(0..8))
}

/// The first of some random poses, each by a random line, that is in the open.
fn by_a_line(engine: &Engine, random: &mut Rng, pose: impl Fn(&Line, &mut Rng) -> Pose) -> Pose {
    let lines = sector_map(engine).lines;
    let mut poses = (0..10_000).map(|_| pose(&lines[random.usize(..lines.len())], random));
    poses.find(|pose| sector_at(engine, pose.position).is_some()).unwrap()
}

fn part_way(line: &Line, share: Cells) -> Point {
    Point { x: share.lerp(line.start.x, line.end.x), y: share.lerp(line.start.y, line.end.y) }
}

fn heading(line: &Line) -> Angle {
    Angle::of_offset(line.end.x - line.start.x, line.end.y - line.start.y)
}

fn moved(Point { x, y }: Point, way: Angle, distance: Cells) -> Point {
    let [east, north] = [way.cos(), way.sin()].map(|part| distance * part.to_num::<Cells>());
    Point { x: x + east, y: y - north }
}

fn home() -> [Map; 1] {
    [town([0, 0], 0)]
}

#[test]
fn anywhere_in_a_town() {
    compare("town", &home(), 200, anywhere);
}

#[test]
fn along_the_axes_and_diagonals_from_whole_units() {
    compare("axes", &home(), 150, |engine, random| {
        let round = UNIT * [1, 32][random.usize(..2)];
        by_a_line(engine, random, |_, random| {
            let Point { x, y } = any_pose(engine, random).position;
            let [x, y] = [x, y].map(|part| part - part.rem_euclid(round));
            Pose { position: Point { x, y }, facing: eighths(random) }
        })
    });
}

#[test]
fn from_exactly_on_a_line_or_a_vertex() {
    compare("lines", &home(), 200, |engine, random| {
        by_a_line(engine, random, |line, random| Pose {
            position: part_way(line, Cells::from_num(random.u8(0..=4)) / 4),
            facing: [eighths(random), Angle::from_bits(random.u16(..))][random.usize(..2)],
        })
    });
}

#[test]
fn with_the_nose_at_a_wall() {
    compare("nose", &home(), 200, |engine, random| {
        by_a_line(engine, random, |line, random| {
            let ahead = heading(line) + Angle::QUARTER_TURN;
            let gap = Cells::from_bits(1 << random.u32(1..14));
            let turn = [0, 0, 90, -90, random.i32(-90..90)][random.usize(..5)];
            Pose {
                position: moved(part_way(line, Cells::from_num(random.f64())), ahead, -gap),
                facing: ahead + Angle::from_degrees(turn),
            }
        })
    });
}

#[test]
fn with_the_eye_level_with_a_floor() {
    compare("level", &home(), 100, |engine, random| {
        loop {
            let eye = any_pose(engine, random);
            engine.set_eye(Some(eye)).unwrap();
            let ahead = sector_at(engine, moved(eye.position, eye.facing, Cells::from_num(2)));
            if ahead.is_some_and(|sector| sector_states(engine)[sector].floor == eye_height(engine))
            {
                return eye;
            }
        }
    });
}

#[test]
fn as_lifts_move_switches_turn_and_monsters_hunt() {
    let (mut lifted, mut pressed, mut signs) = (0, 0, 0);
    compare("moving", &home(), 150, |engine, random| {
        let player = by_a_line(engine, random, |line, random| {
            let facing = heading(line) + Angle::QUARTER_TURN;
            let position = moved(part_way(line, Cells::from_num(random.f64())), facing, -UNIT * 40);
            Pose { position, facing }
        });
        engine.place_player(player).unwrap();
        operate(engine);
        hold(engine, random.u32(1..8), |input| input.back = true);
        let map = sector_map(engine);
        let is_pressed = |(index, line): (u16, &Line)| {
            let tiles = [line.sides[0].upper, line.sides[0].middle, line.sides[0].lower];
            tiles.into_iter().any(|tile| shown_tile(engine, index, tile) != tile)
        };
        lifted += usize::from(
            sector_states(engine).iter().zip(map.sectors).any(|(now, was)| now.floor != was.floor),
        );
        pressed += usize::from((0..).zip(map.lines).any(is_pressed));
        signs += usize::from(entities(engine).any(|thing| thing.sign.is_some()));
        if random.bool() { engine.player() } else { any_pose(engine, random) }
    });
    assert!(
        lifted > 50 && pressed > 20 && signs > 50,
        "{lifted} lifted, {pressed} pressed, {signs} signs"
    );
}

#[test]
fn along_walls_of_sixty_thousand_units_and_more() {
    let streets = [
        street([-30_000, 0], [30_000, 0]),
        street([-30_000, -1_001], [30_000, 2_000]),
        street([-32_000, 32_000], [32_000, -31_999]),
    ];
    compare("long", &streets, 80, |engine, random| {
        let along = sector_map(engine).lines[1];
        let along = heading(&along) + Angle::from_degrees(180 * random.i32(0..2));
        let graze =
            [0, random.i16(-30..30), random.i16(-2000..2000), random.i16(..)][random.usize(..4)];
        Pose { facing: along + Angle::from_bits(graze.cast_unsigned()), ..any_pose(engine, random) }
    });
}

#[test]
fn at_extreme_heights() {
    // In this one, plots are by turns at the bottom of the world, at its top, and as tall as it is.
    let mut shafts = town([0, 0], 0);
    for (index, sector) in shafts.sectors.iter_mut().enumerate() {
        let [floor, ceiling] = [[-1, -1], [-1, 1], [1, 1], [-1, 1], [0, 1]][index % 5];
        sector.heights = [sector.heights[0] + 32_000 * floor, sector.heights[1] + 32_000 * ceiling];
    }
    // Through a missing tile, a floor so far below would be seen millions of units away.
    for side in &mut shafts.sides {
        (side.upper, side.lower) = ("PRIME", "TALL");
    }
    compare("heights", &[town([0, 0], 32_000), town([0, 0], -32_000), shafts], 60, anywhere);
}

#[test]
fn sprites_show_at_extreme_heights_as_they_do_at_none() {
    let mut empty = begin(Art::BuiltIn.pack(&town([0, 0], 0)), setup(Things::None, 4));
    empty.set_bare(true);
    let mut towns = [0, 32_000, -32_000].map(|base| engine(Art::BuiltIn.pack(&town([0, 0], base))));
    let (mut with_sprites, mut random) = (0, Rng::with_seed(13));
    for _ in 0..50 {
        let eye = any_pose(&empty, &mut random);
        let view = |engine: &mut Engine| {
            engine.set_eye(Some(eye)).unwrap();
            frame(engine)
        };
        let [level, high, low] = towns.each_mut().map(view);
        assert!(high == level && low == level, "the towns differ at {eye:?}");
        with_sprites += usize::from(level != view(&mut empty));
    }
    assert!(with_sprites > 25, "only {with_sprites} views had a sprite");
}

#[test]
fn in_the_far_corners_of_the_world() {
    let corners = [[1, 1], [1, -1], [-1, 1], [-1, -1]];
    compare(
        "corners",
        &corners.map(|signs| town(signs.map(|sign| sign * 32_050), 0)),
        30,
        anywhere,
    );
}

#[test]
fn in_small_views_with_half_the_rays_and_other_fields_of_view() {
    let details = Vec::from_iter(details().filter(|detail| !detail.flat_floors));
    compare("detail", &home(), 160, |engine, random| {
        engine.set_detail(details[random.usize(..details.len())]);
        engine.set_field_of_view(any_field_of_view(random));
        any_pose(engine, random)
    });
}

#[test]
#[ignore = "needs Freedoom"]
fn anywhere_in_every_map_of_freedoom() {
    let (mut score, mut random, mut maps) = (Score::default(), Rng::with_seed(13), 0);
    for name in ["freedoom1.wad", "freedoom2.wad", "freedm.wad"] {
        let source = crate::common::freedoom(name);
        for index in 0..source.map_count() {
            let (mut engine, mut own) = (engine(source.pack(index).unwrap()), Score::default());
            // The start is on whole units, and faces along an axis or a diagonal.
            add(&mut own, &mut engine);
            for _ in 1..20 {
                wait(&mut engine, 3);
                engine.set_eye(Some(any_pose(&engine, &mut random))).unwrap();
                add(&mut own, &mut engine);
            }
            score.merge(own);
            maps += 1;
        }
    }
    assert_eq!(maps, 100);
    assert_eq!(fault("freedoom", &score), None);
}
