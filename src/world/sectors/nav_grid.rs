//! Routes. A sector map has no cells to flood, so it lends the flood a navigation grid of points half a
//! cell apart, and asks the lines whether each step between two of them can be taken.

use super::geometry::Bounds;
use super::{Body, Sectors};
use crate::math::{Cells, Point};
use crate::pack::records::Line;
use crate::senses::{Passage, Paths};
use crate::world::entity::Spot;

/// A step needs this much room on each hand: enough to keep routes off walls and out of slits.
const ELBOW_ROOM: Cells = Cells::lit("0.1875");

/// A square piece of the navigation grid, as it is to one monster's feet.
pub(crate) struct NavGrid<'s> {
    pub sectors: &'s Sectors<'s>,
    pub walker: &'s Body,
    pub opens_doors: bool,
    /// Its north-west point.
    pub origin: Spot,
}

impl NavGrid<'_> {
    /// Points along each side of a piece.
    pub const SIDE: usize = 96;

    /// The point that is nearest to a place.
    pub fn spot_of(Point { x, y }: Point) -> Spot {
        [x, y].map(|part| (part << 1_u32).to_num())
    }

    pub fn centre_of(spot: Spot) -> Point {
        let [x, y] = spot.map(|part| (Cells::from_num(part) >> 1_u32) + (Cells::ONE >> 2_u32));
        Point { x, y }
    }

    pub fn passage(&self, from: Spot, to: Spot) -> Passage {
        // A line through one of the points belongs to the steps on both sides of it.
        let [east, south] =
            [0, 1].map(|axis| if from[axis] == to[axis] { ELBOW_ROOM } else { Cells::DELTA });
        let way = Bounds::between(Self::centre_of(from), Self::centre_of(to)).grown(east, south);
        let mut passage = Passage::Open;
        for (_, line) in self.sectors.lines_cutting(way) {
            if !self.sectors.is_passable(line, self.walker) {
                if !self.opens_doors || !self.is_door(line) {
                    return Passage::Wall;
                }
                passage = Passage::Door;
            }
        }
        passage
    }

    fn is_door(&self, line: &Line) -> bool {
        self.sectors.action_of(line).is_some_and(|action| action.opens_for_monsters(line))
    }
}

impl Paths for NavGrid<'_> {
    fn size(&self) -> (usize, usize) {
        (Self::SIDE, Self::SIDE)
    }

    fn step(&self, from: (u8, u8), to: (u8, u8)) -> Passage {
        let [from, to] = [from, to].map(|(column, row)| {
            [self.origin[0] + i16::from(column), self.origin[1] + i16::from(row)]
        });
        self.passage(from, to)
    }
}
