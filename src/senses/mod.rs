//! Sight, hearing and pursuit on a grid. They need no renderer, and work on any [`Floorplan`].
//!
//! ```
//! use mode13::senses::{Cone, Flood, Floorplan, Passage, first_obstacle};
//! use mode13::{Angle, Point, Pose};
//!
//! struct Plan([&'static [u8; 5]; 2]);
//!
//! impl Floorplan for Plan {
//!     fn size(&self) -> (usize, usize) {
//!         (5, 2)
//!     }
//!
//!     fn passage(&self, column: u8, row: u8) -> Passage {
//!         let is_wall = self.0[usize::from(row)][usize::from(column)] == b'#';
//!         if is_wall { Passage::Wall } else { Passage::Open }
//!     }
//! }
//!
//! let plan = Plan([b"..#..", b"....."]);
//! let guard = Pose { position: Point::centre_of(0, 0), facing: Angle::ZERO };
//! let thief = Point::centre_of(4, 0);
//! assert!(Cone::new(Angle::from_degrees(55)).contains(guard, thief));
//! assert_eq!(first_obstacle(&plan, guard.position, thief), Some((2, 0)));
//!
//! // A noise goes round the wall, and so does the way to it.
//! let (mut distances, mut queue) = ([0; 10], [0; 10]);
//! let mut flood = Flood::new(&mut distances, &mut queue);
//! flood.spread(&plan, (4, 0), 8, 6);
//! assert_eq!(flood.distance((0, 0)), Some(6));
//! assert_eq!(flood.way_back((1, 0)).next(), Some((1, 1)));
//! ```

mod cone;
mod flood;
mod sight;

pub use cone::Cone;
pub use flood::Flood;
pub(crate) use flood::SIDES;
pub use sight::{first_obstacle, sight_range};

use crate::probe::Probe;

/// What a cell is to sight and sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Passage {
    /// It stops neither.
    Open,
    /// A closed door: it stops sight, and muffles sound.
    Door,
    /// It stops both.
    Wall,
}

/// A grid of up to 256×256 cells. Beyond it there is wall.
pub trait Floorplan {
    /// Its columns and rows.
    fn size(&self) -> (usize, usize);

    /// What is in a cell. Only cells within [`Floorplan::size`] are asked for.
    fn passage(&self, column: u8, row: u8) -> Passage;
}

/// What a flood spreads over: places in columns and rows, and the steps between them.
pub(crate) trait Paths {
    fn size(&self) -> (usize, usize);

    /// What is between two places that are side by side, within the size.
    fn step(&self, from: (u8, u8), to: (u8, u8), probe: &mut impl Probe) -> Passage;
}

impl<F: Floorplan> Paths for F {
    #[inline]
    fn size(&self) -> (usize, usize) {
        Floorplan::size(self)
    }

    #[inline]
    fn step(&self, _: (u8, u8), (column, row): (u8, u8), _: &mut impl Probe) -> Passage {
        self.passage(column, row)
    }
}

#[inline]
fn passage_at(plan: &impl Floorplan, column: i32, row: i32) -> Passage {
    let (width, height) = Floorplan::size(plan);
    match (u8::try_from(column), u8::try_from(row)) {
        (Ok(column), Ok(row)) if usize::from(column) < width && usize::from(row) < height => {
            plan.passage(column, row)
        }
        _ => Passage::Wall,
    }
}
