//! The automap: what the player has seen, from above, with north at the top.

use super::line_map;
use crate::draw::{Area, Canvas, Ink};
use crate::game::Game;
use crate::math::{Cells, Point};
use crate::pack::records::{Content, Marker};
use crate::probe::{Probe, Work};
use crate::world::World;
use crate::world::grid::Grid;

/// A cell is square on the monitor, since pixels are 5:6.
const CELL_WIDTH: i16 = 6;
const CELL_HEIGHT: i16 = 5;

/// Where the map lies on the screen.
#[derive(Clone, Copy)]
pub(super) struct Sheet {
    origin: [i32; 2],
}

impl Sheet {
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
        let [x, y] = Sheet { origin: [0; 2] }.pixel(pose.position);
        let sheet = Sheet {
            origin: [
                i32::from(view.left + view.right) / 2 - x,
                i32::from(view.top + view.bottom) / 2 - y,
            ],
        };
        canvas.fill(canvas.area, Ink::Shadow, probe);
        match &self.0.world {
            World::Grid(grid) => self.paint_cells(grid, sheet, canvas, probe),
            World::Sectors(sectors) => line_map::paint(sectors, &self.0.seen, sheet, canvas, probe),
        }

        // The player is a dot with a line for the way ahead.
        for eighths in 0..12 {
            let [x, y] =
                sheet.pixel(pose.position.moved(pose.facing, Cells::from_num(eighths) / 8));
            let dot = Area::sized(x as i16, y as i16, 1, 1);
            canvas.fill(if eighths == 0 { dot.grown(1) } else { dot }, Ink::Accent, probe);
        }
    }

    fn paint_cells(&self, grid: &Grid, sheet: Sheet, canvas: &mut Canvas, probe: &mut impl Probe) {
        let (game, origin) = (self.0, (sheet.origin[0] as i16, sheet.origin[1] as i16));
        let area_of = |column: i16, row: i16| {
            Area::sized(
                origin.0 + column * CELL_WIDTH,
                origin.1 + row * CELL_HEIGHT,
                CELL_WIDTH,
                CELL_HEIGHT,
            )
        };
        let span = |from: i16, to: i16, size: i16, cells: u16| {
            (from / size).max(0)..(to / size + 1).min(cells as i16)
        };
        let (strip, level) = (canvas.area, game.pack.level);

        for row in
            span(strip.top - origin.1, strip.bottom - origin.1, CELL_HEIGHT, level.layout.height)
        {
            for column in
                span(strip.left - origin.0, strip.right - origin.0, CELL_WIDTH, level.layout.width)
            {
                probe.count(Work::Scan, 2);
                if !game.seen.get(game.cell_index((column as u8, row as u8))) {
                    continue;
                }
                let (area, content) =
                    (area_of(column, row), grid.content(column.into(), row.into()));
                let is_wall = matches!(content, Content::Wall(_) | Content::Sliding(_));
                canvas.fill(area, if is_wall { Ink::Edge } else { Ink::Panel }, probe);
                if let Content::Door(door) = content {
                    let door = &level.doors[usize::from(door)];
                    let leaf = match door.faces_east {
                        0 => Area { top: area.top + 2, bottom: area.top + 3, ..area },
                        _ => Area { left: area.left + 2, right: area.left + 4, ..area },
                    };
                    canvas.fill(leaf, if door.lock == 0 { Ink::Text } else { Ink::Warning }, probe);
                }
            }
        }
        let is_exit = |marker: &&Marker| matches!(marker.kind, Marker::LEVER | Marker::GOAL);
        for exit in level
            .markers
            .iter()
            .filter(is_exit)
            .filter(|exit| game.seen.get(game.cell_index((exit.column, exit.row))))
        {
            canvas.fill(area_of(exit.column.into(), exit.row.into()), Ink::Accent, probe);
        }
    }
}
