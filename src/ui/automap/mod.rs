//! The automap: what the player has seen, from above, with north at the top.

mod devices;
mod grid;
mod objectives;
mod sectors;

use crate::draw::{Area, Canvas, Ink};
use crate::game::Game;
use crate::math::{Cells, Point};
use crate::probe::Probe;
use crate::world::World;

/// The pixels across and down a cell at each zoom. They are near 6:5, which is square on the monitor.
/// The widest map is 1,024 cells, so its pixels fit in 15 bits.
const CELL_SIZES: [[i16; 2]; 5] = [[2, 2], [4, 3], [6, 5], [11, 9], [18, 15]];

/// The automap's scale: an index of [`CELL_SIZES`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Zoom(u8);

impl Zoom {
    pub const USUAL: Self = Self(2);

    /// The next larger or smaller one, unless this is the last.
    pub fn stepped(self, is_larger: bool) -> Self {
        let next = if is_larger { self.0 + 1 } else { self.0.saturating_sub(1) };
        Self(next.min(CELL_SIZES.len() as u8 - 1))
    }
}

/// The transform from the map to the screen.
#[derive(Clone, Copy)]
struct MapTransform {
    /// The pixel of the map's origin.
    origin: [i32; 2],
    /// Pixels across and down a cell.
    cell: [i16; 2],
}

impl MapTransform {
    pub fn pixel(self, point: Point) -> [i32; 2] {
        let along = |part: Cells, size: i16| (part * i32::from(size)).to_num::<i32>();
        let [width, height] = self.cell;
        [self.origin[0] + along(point.x, width), self.origin[1] + along(point.y, height)]
    }
}

pub(crate) struct Automap<'a> {
    pub game: &'a Game<'a>,
    pub zoom: Zoom,
}

impl Automap<'_> {
    /// Paints one strip of a map that fills `view`, with the player in the middle.
    pub fn paint(&self, canvas: &mut Canvas, view: Area, probe: &mut impl Probe) {
        let game = self.game;
        let pose = game.player.pose;
        let cell = CELL_SIZES[usize::from(self.zoom.0)];
        let [x, y] = MapTransform { origin: [0; 2], cell }.pixel(pose.position);
        let transform = MapTransform {
            origin: [
                i32::from(view.left + view.right) / 2 - x,
                i32::from(view.top + view.bottom) / 2 - y,
            ],
            cell,
        };
        canvas.fill(canvas.area, Ink::Shadow, probe);
        match &game.world {
            World::Grid(grid) => {
                grid::paint(grid, &game.pack.level, &game.seen, transform, canvas, probe);
            }
            World::Sectors(sectors) => {
                sectors::paint(sectors, &game.seen, transform, canvas, probe);
            }
        }
        if game.has_stealth() {
            devices::paint(game, transform, canvas, probe);
        }
        objectives::paint(game, view, canvas, probe);

        // The player is a dot with a line for the way ahead.
        for pixels in 0..9 {
            let ahead = Cells::from_num(pixels) / i32::from(cell[0]);
            let [x, y] = transform.pixel(pose.position.moved(pose.facing, ahead));
            let dot = Area::sized(x as i16, y as i16, 1, 1);
            canvas.fill(if pixels == 0 { dot.grown(1) } else { dot }, Ink::Accent, probe);
        }
    }
}
