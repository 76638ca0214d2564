//! The walk and the projection, against plain geometry.

use fastrand::Rng;
use mode13::internals::depths;
use mode13::{Angle, Engine, Pose, Probe, Vga, Work};

use crate::common::{frame, play, pose};
use crate::scenes::{anywhere, largest, within};

fn depths_from(engine: &mut Engine, eye: Pose) -> Vec<f64> {
    engine.set_eye(Some(eye)).unwrap();
    frame(engine);
    depths(engine).map(|depth| depth.to_num()).collect()
}

/// Counts steps, ray by ray.
#[derive(Default)]
struct Steps(Vec<usize>);

impl Probe for Steps {
    fn count(&mut self, work: Work, times: usize) {
        match work {
            Work::Ray => self.0.push(0),
            Work::RayStep => *self.0.last_mut().unwrap() += times,
            _ => {}
        }
    }
}

fn steps(engine: &mut Engine) -> Vec<usize> {
    let mut steps = Steps::default();
    engine.draw(&mut Vga::new(), &mut steps);
    steps.0
}

#[test]
fn a_flat_wall_has_one_depth_along_every_axis() {
    let mut engine = play(&[".........\n"; 9].concat());
    for degrees in [0, 90, 180, 270] {
        let depths = depths_from(&mut engine, pose(4.5, 4.5, degrees));
        assert_eq!(depths.len(), 320);
        assert!(depths.iter().all(|depth| (depth - 4.5).abs() < 1e-4), "{degrees}°: {depths:?}");
    }
}

#[test]
fn the_default_view_is_60_degrees_wide_and_cells_look_square() {
    let mut engine = play(
        "floor = #000000\nceiling = #000000\nlight = 100\nfade = 0\n[legend]\n# = wall plaster\n[map]\n#####\n#>..#\n#####",
    );
    // The outermost ray meets the side wall, half a cell away, at the depth ½ / tan 30°.
    let depth = depths_from(&mut engine, pose(1.5, 1.5, 0))[0];
    assert!((depth - 0.5 / (30_f64.to_radians().tan() * 159.5 / 160.0)).abs() < 1e-3);
    // The end wall is 277.1 / 2.5 = 111 pixels wide, and they are 1.2 times as tall as wide.
    let vga = frame(&mut engine);
    let wall: Vec<_> = (0..200).filter(|&y| vga.memory()[y][160] != 0).collect();
    assert_eq!((wall[0], wall[wall.len() - 1]), (54, 145));
}

#[test]
fn no_ray_slips_between_walls_that_touch_at_their_corners() {
    let mut engine = play(
        "....#....\n...#.#...\n..#...#..\n.#.....#.\n#.......#\n.#.....#.\n..#...#..\n...#.#...\n....#....",
    );
    for eye in [(0, 0), (32_768, 32_768), (65_535, 65_535)]
        .map(|(east, south)| within((4, 4), east, south))
    {
        // Within 40 steps of each diagonal, the middle rays sweep right across the seams.
        for bits in
            (0..4).flat_map(|quarter| 8192 + 16_384 * quarter - 40..8192 + 16_384 * quarter + 40)
        {
            let depths =
                depths_from(&mut engine, Pose { position: eye, facing: Angle::from_bits(bits) });
            assert!(depths[150..170].iter().all(|&depth| depth < 3.0), "{eye:?} at {bits}");
        }
    }
}

#[test]
fn a_ray_takes_at_most_2n_steps_on_an_open_map_of_n_by_n() {
    let mut engine = play(&(".".repeat(256) + "\n").repeat(256));
    let mut random = Rng::with_seed(2);
    let corners = [pose(0.0, 0.0, -45), pose(255.999, 255.999, 135), pose(0.0, 255.999, 45)];
    let eyes = Vec::from_iter((0..50).map(|_| anywhere(&engine, &mut random)).chain(corners));
    let longest = eyes.into_iter().flat_map(|eye| {
        engine.set_eye(Some(eye)).unwrap();
        steps(&mut engine)
    });
    assert!((500..=512).contains(&longest.max().unwrap()));
}

#[test]
fn a_room_costs_the_same_steps_on_the_largest_map_as_alone() {
    let room = ["#####", "#>..#", "#...#", "#####"];
    let hall = largest();
    let (heading, map) = hall.split_at(hall.find("###").unwrap());
    let rows = map
        .lines()
        .enumerate()
        .map(|(y, row)| room.get(y).map_or(row.into(), |room| format!("{room}{}", &row[5..])));
    let inside = format!("{heading}{}", Vec::<String>::from_iter(rows).join("\n"));
    assert_eq!(steps(&mut play(&inside)), steps(&mut play(&room.join("\n"))));
}
