//! The automap: what the player has seen, from above, with north at the top.

mod grid;
mod sectors;

use crate::draw::{Area, Canvas, Ink};
use crate::game::Game;
use crate::math::{Cells, Point};
use crate::probe::Probe;
use crate::world::World;

/// A cell is square on the monitor, since pixels are 5:6.
const CELL_WIDTH: i16 = 6;
const CELL_HEIGHT: i16 = 5;

/// The transform from the map to the screen.
#[derive(Clone, Copy)]
struct MapTransform {
    /// The pixel of the map's origin.
    origin: [i32; 2],
}

impl MapTransform {
    pub fn pixel(self, point: Point) -> [i32; 2] {
        let along = |part: Cells, size: i16| (part * i32::from(size)).to_num::<i32>();
        [self.origin[0] + along(point.x, CELL_WIDTH), self.origin[1] + along(point.y, CELL_HEIGHT)]
    }
}

pub(crate) struct Automap<'a>(pub &'a Game<'a>);

impl Automap<'_> {
    /// Paints one strip of a map that fills `view`, with the player in the middle.
    pub fn paint(&self, canvas: &mut Canvas, view: Area, probe: &mut impl Probe) {
        let pose = self.0.player.pose;
        let [x, y] = MapTransform { origin: [0; 2] }.pixel(pose.position);
        let transform = MapTransform {
            origin: [
                i32::from(view.left + view.right) / 2 - x,
                i32::from(view.top + view.bottom) / 2 - y,
            ],
        };
        canvas.fill(canvas.area, Ink::Shadow, probe);
        match &self.0.world {
            World::Grid(grid) => {
                grid::paint(grid, &self.0.pack.level, &self.0.seen, transform, canvas, probe);
            }
            World::Sectors(sectors) => {
                sectors::paint(sectors, &self.0.seen, transform, canvas, probe);
            }
        }

        // The player is a dot with a line for the way ahead.
        for eighths in 0..12 {
            let [x, y] =
                transform.pixel(pose.position.moved(pose.facing, Cells::from_num(eighths) / 8));
            let dot = Area::sized(x as i16, y as i16, 1, 1);
            canvas.fill(if eighths == 0 { dot.grown(1) } else { dot }, Ink::Accent, probe);
        }
    }
}
