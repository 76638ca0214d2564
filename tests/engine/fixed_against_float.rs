//! The engine against the `f64` renderer, over seeded poses.

use std::path::Path;

use fastrand::Rng;
use mode13::import::Source;
use mode13::internals::{door_gaps, entities, keep_portable, sliding_walls};
use mode13::{Angle, Engine, Pose};
use mode13_reference::Comparison;

use crate::common::{built_in, engine, frame, operate, play, pose, stroll, wait};
use crate::scenes::{
    YARD, any_field_of_view, anywhere, crowd, details, is_open, largest, open_cell, within,
};

/// The percentages of pixels that must be identical: on average, and in the worst frame.
const EXACT: [f64; 2] = [99.9, 99.0];
const WITH_FAST_WALLS: [f64; 2] = [95.0, 80.0];

/// Compares `count` views. `choose` gives each one's eye, and may change the engine first. Each
/// view is also drawn with and without the vector kernels, which must agree exactly.
fn compare(
    name: &str,
    mut engine: Engine,
    count: usize,
    mut choose: impl FnMut(&mut Engine, &mut Rng) -> Pose,
) {
    let mut random = Rng::with_seed(13);
    engine.set_bare(true);
    let (mut sum, mut worst) = (0.0, None::<(Comparison, Pose)>);
    for _ in 0..count {
        engine.set_field_of_view(any_field_of_view(&mut random));
        let eye = choose(&mut engine, &mut random);
        engine.set_eye(Some(eye)).unwrap();
        keep_portable(&mut engine, false);
        let vector = frame(&mut engine);
        keep_portable(&mut engine, true);
        assert!(frame(&mut engine) == vector, "the kernels disagree at {eye:?}");

        let comparison = Comparison::of(&mut engine);
        sum += comparison.identical();
        let badness = |of: &Comparison| (of.leaks, -of.identical());
        if worst.as_ref().is_none_or(|(worst, _)| badness(&comparison) > badness(worst)) {
            worst = Some((comparison, eye));
        }
    }

    let (mean, (worst, eye)) = (sum / count as f64, worst.unwrap());
    let (least, leaks) = (worst.identical(), worst.leaks);
    let entities =
        format!("{name}: {count} poses, mean {mean:.4}%, worst {least:.3}%, {leaks} leaks");
    println!("{entities}");
    let [mean_at_least, worst_at_least] =
        if engine.detail().fast_walls { WITH_FAST_WALLS } else { EXACT };
    if mean < mean_at_least || least < worst_at_least || leaks > 0 {
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.png"));
        worst.save(&path).unwrap();
        panic!("{entities}; the worst is {eye:?}, in {}", path.display());
    }
}

fn eighths(random: &mut Rng) -> Angle {
    Angle::from_degrees(45 * random.i32(0..8))
}

#[test]
fn anywhere_in_the_built_in_game() {
    compare("built-in", built_in(), 500, |engine, random| {
        wait(engine, 1);
        anywhere(engine, random)
    });
}

#[test]
fn along_the_axes_and_diagonals_from_the_middles_of_cells() {
    compare("axes", play(YARD), 300, |engine, random| Pose {
        position: within(open_cell(engine, random), 32_768, 32_768),
        facing: eighths(random),
    });
}

#[test]
fn from_exact_corners_and_grid_lines() {
    compare("corners", play(YARD), 300, |engine, random| {
        let [east, south] = [(); 2].map(|()| [0, 0, 32_768, 65_535][random.usize(..4)]);
        // One of the two middle rays of a 60° view is then within a step of the axis or diagonal.
        let facing =
            eighths(random) + Angle::from_bits([0, 19, 19_u16.wrapping_neg()][random.usize(..3)]);
        Pose { position: within(open_cell(engine, random), east, south), facing }
    });
}

#[test]
fn with_the_nose_at_a_wall() {
    compare("nose", play(YARD), 300, |engine, random| {
        let mut cells = std::iter::repeat_with(|| open_cell(engine, random));
        let cell = cells.find(|&(column, row)| !is_open(engine, column + 1, row)).unwrap();
        let gap = 1 << random.u32(0..14);
        let facing = Angle::from_degrees([0, 0, 90, -90, random.i32(-90..90)][random.usize(..5)]);
        Pose { position: within(cell, 65_536 - gap, random.i32(0..65_536)), facing }
    });
}

#[test]
fn through_doors_at_every_stage_of_opening() {
    let before_doors = [
        pose(6.5, 2.5, 0),
        pose(8.5, 2.5, 0),
        pose(11.5, 5.5, 90),
        pose(12.5, 6.5, -90),
        pose(14.5, 9.5, 180),
    ];
    let mut half_open = 0;
    compare("doors", stroll(YARD), 300, |engine, random| {
        let player = before_doors[random.usize(..before_doors.len())];
        engine.place_player(player).unwrap();
        operate(engine);
        wait(engine, random.u32(1..30));
        half_open += usize::from(door_gaps(engine).any(|gap| gap > 0 && gap < 1));
        let near = std::iter::repeat_with(|| anywhere(engine, random));
        let mut near = near.filter(|eye| {
            eye.position.x.dist(player.position.x) < 2 && eye.position.y.dist(player.position.y) < 2
        });
        near.next().unwrap()
    });
    assert!(half_open > 200, "only {half_open} views had a door half open");
}

#[test]
fn beside_moving_pushwalls() {
    let mut yard = stroll(YARD);
    for player in [pose(7.5, 6.5, 0), pose(2.5, 10.5, 90)] {
        yard.place_player(player).unwrap();
        operate(&mut yard);
        wait(&mut yard, 1);
    }
    assert_eq!(sliding_walls(&yard).count(), 2);
    compare("pushwalls", yard, 200, |engine, random| {
        wait(engine, 1);
        anywhere(engine, random)
    });
}

#[test]
fn among_more_sprites_than_the_queue_holds() {
    compare("sprites", play(&crowd()), 200, |engine, random| anywhere(engine, random));
}

#[test]
fn among_monsters_of_every_height_with_signs_over_them() {
    let kinds = "[legend]\nW = thing warden, facing west\nh = thing hound, facing west\nm = thing marksman, facing west";
    let mut hunt = play(&format!("{kinds}\n[map]\n.......W\n>....h..\n......m."));
    wait(&mut hunt, 60);
    assert!(entities(&hunt).all(|monster| monster.sign.is_some()));
    compare("signs", hunt, 100, |engine, random| anywhere(engine, random));
}

#[test]
fn from_end_to_end_of_the_largest_map() {
    compare("largest", play(&largest()), 200, |_, random| {
        let (column, row) = [(254, 254), (1, 1), (254, 1), (1, 254)][random.usize(..4)];
        let position = within((column, row), random.i32(0..65_536), random.i32(0..65_536));
        let to_middle = Angle::of_offset(
            -position.x + mode13::Cells::from_num(128),
            -position.y + mode13::Cells::from_num(128),
        );
        Pose {
            position,
            facing: to_middle
                + Angle::from_degrees([0, 45, -45, random.i32(-60..60)][random.usize(..4)]),
        }
    });
}

#[test]
fn at_every_level_of_detail() {
    let mut details = Vec::from_iter(details()).into_iter().cycle();
    compare("detail", play(YARD), 160, |engine, random| {
        engine.set_detail(details.next().unwrap());
        anywhere(engine, random)
    });
}

#[test]
fn with_fast_walls_in_a_lit_level_and_in_an_unlit_one() {
    let folder = tempfile::tempdir().unwrap();
    crate::common::wolf::Set::sample().write(folder.path());
    let source = Source::open(&[folder.path()], &Default::default()).unwrap();
    for (name, engine) in
        [("fast-lit", built_in()), ("fast-unlit", engine(source.pack(0).unwrap()))]
    {
        let mut details = Vec::from_iter(details()).into_iter().cycle();
        compare(name, engine, 160, |engine, random| {
            let mut detail = details.next().unwrap();
            detail.fast_walls = true;
            engine.set_detail(detail);
            anywhere(engine, random)
        });
    }
}

#[test]
fn in_the_projection_of_wolfenstein_3d() {
    let folder = tempfile::tempdir().unwrap();
    crate::common::wolf::Set::sample().write(folder.path());
    let source = Source::open(&[folder.path()], &Default::default()).unwrap();
    let wolf = engine(source.pack(0).unwrap());
    let own = wolf.field_of_view();
    compare("wolf", wolf, 140, |engine, random| {
        engine.set_field_of_view(own);
        anywhere(engine, random)
    });
}
