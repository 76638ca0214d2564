//! Ray casting beside ray marching and ray tracing, and the fisheye effect. The engine casts rays
//! by the DDA in `src/world/grid/dda.rs`.

mod fisheye;
mod grid_level;
mod methods;

use glam::{DVec2, dvec2};
use mode13::Angle;

use self::grid_level::GridLevel;
use super::{Held, Key, Scene};
use crate::Failure;
use crate::diagram::{Canvas, unit_vector};

const PILLARS: [&str; 7] = [
    "############",
    "#..........#",
    "#.....B....#",
    "#..........#",
    "#....B..B..#",
    "#..........#",
    "############",
];
const HALL: [&str; 7] = [
    "#####BB#####",
    "#..........#",
    "#..........#",
    "#..........#",
    "#..........#",
    "#..........#",
    "############",
];

/// The lamp goes to and fro in 13 seconds.
const LAMP_TURN: Angle = Angle::from_bits(72);
/// The eye keeps this many cells from the walls.
const WALL_CLEARANCE: f64 = 0.3;

pub struct Rays {
    /// One for each page.
    rooms: [GridLevel; 2],
    page: usize,
    lamp_phase: Angle,
    is_lamp_moving: bool,
}

/// A number with commas between its thousands.
pub fn grouped(number: usize) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

impl Rays {
    pub fn new() -> Result<Self, Failure> {
        let rooms = [
            GridLevel::new(PILLARS, dvec2(2.2, 2.9), -10)?,
            GridLevel::new(HALL, dvec2(6.0, 4.6), 90)?,
        ];
        Ok(Self { rooms, page: 0, lamp_phase: Angle::from_degrees(80), is_lamp_moving: true })
    }

    fn lamp(&self) -> DVec2 {
        dvec2(7.0 + 3.0 * unit_vector(self.lamp_phase).x, 3.5)
    }
}

impl Scene for Rays {
    fn keys(&self) -> &'static [(&'static str, &'static str)] {
        match self.page {
            0 => &[
                ("↑ ↓", "walk"),
                ("← →", "turn"),
                ("Space", "stop the lamp"),
                ("Enter", "the fisheye"),
            ],
            _ => &[
                ("↑ ↓", "walk"),
                ("← →", "turn"),
                ("Enter", "casting, marching and tracing"),
                ("- - -", "is where the foot of the wall should be"),
            ],
        }
    }

    fn press(&mut self, key: Key) {
        self.page ^= usize::from(key == Key::Enter);
        self.is_lamp_moving ^= key == Key::Space;
    }

    fn tic(&mut self, held: &Held) -> bool {
        let is_lamp_moving = self.is_lamp_moving && self.page == 0;
        if is_lamp_moving {
            self.lamp_phase += LAMP_TURN;
        }
        let room = &mut self.rooms[self.page];
        let mut eye = room.eye;
        let has_moved = held.walk(&mut eye, |position| room.clearance(position).0 > WALL_CLEARANCE);
        room.eye = eye;
        has_moved || is_lamp_moving
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        let (lamp, room) = (self.lamp(), &mut self.rooms[self.page]);
        match self.page {
            0 => _ = methods::draw(room, lamp, canvas),
            _ => fisheye::draw(room, canvas),
        }
    }
}

#[cfg(test)]
mod tests {
    use mode13::Palette;

    use super::*;
    use crate::diagram::to_vector;

    /// The brightness of each pixel of the three pictures.
    fn pictures(room: &mut GridLevel, lamp: DVec2) -> ([Vec<i32>; 3], [methods::Cost; 3]) {
        let mut canvas = Canvas::screen(&Palette::DEFAULT);
        let costs = methods::draw(room, lamp, &mut canvas);
        let vga = canvas.to_vga();
        let brightness = |&index: &u8| {
            Palette::DEFAULT.0[usize::from(index)].channels().map(i32::from).iter().sum()
        };
        let picture = |view: mode13::internals::Area| {
            let rows = &vga.memory()[view.top as usize..view.bottom as usize];
            rows.iter()
                .flat_map(|row| &row[view.left as usize..view.right as usize])
                .map(brightness)
                .collect()
        };
        ([0, 1, 2].map(methods::view).map(picture), costs)
    }

    #[test]
    fn marching_draws_what_the_engine_casts_and_each_way_costs_more_than_the_last() {
        let mut scene = Rays::new().unwrap();
        let ([cast, marched, _], costs) = pictures(&mut scene.rooms[0], dvec2(7.0, 3.5));
        let unlike =
            cast.iter().zip(&marched).filter(|(one, other)| one.abs_diff(**other) > 16).count();
        assert!(unlike < cast.len() / 20, "{unlike} pixels differ");
        assert_eq!([costs[1].rays, costs[2].rays], [96, 2 * 96 * 60]);
        assert!(
            costs[0].rays < 96
                && costs[0].steps < costs[1].steps
                && costs[1].steps < costs[2].steps
        );
    }

    #[test]
    fn only_tracing_has_shadows() {
        let mut room = GridLevel::new(PILLARS, dvec2(3.5, 4.5), 0).unwrap();
        // The middle of the view is a pillar, with the lamp first in front of it and then behind.
        let [lit, shaded] = [dvec2(4.0, 3.5), dvec2(7.0, 4.5)].map(|lamp| {
            pictures(&mut room, lamp)
                .0
                .map(|picture| picture[30 * 96..][38..58].iter().sum::<i32>())
        });
        assert_eq!(lit[..2], shaded[..2]);
        assert!(lit[2] > 2 * shaded[2], "{lit:?} {shaded:?}");
    }

    #[test]
    fn a_wall_straight_ahead_is_level_only_with_the_correction() {
        let room = &Rays::new().unwrap().rooms[1];
        let depth = |ray, is_corrected| {
            let direction = fisheye::equal_step(room.eye.facing, ray, is_corrected);
            room.cast(to_vector(room.eye.position), direction).0.depth
        };
        for ray in 0..320 {
            let turn = (159.5 - f64::from(ray)) * std::f64::consts::PI / 960.0;
            assert!((depth(ray, false) - 3.6 / turn.cos()).abs() < 1e-3);
            assert!((depth(ray, true) - 3.6).abs() < 1e-3);
        }
    }
}
