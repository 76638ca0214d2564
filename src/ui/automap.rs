//! The automap: the cells that the player has seen, from above, with north at the top.

use super::{Area, Canvas, Ink};
use crate::game::Game;
use crate::math::{Cells, Point};
use crate::pack::records::{Content, Marker};
use crate::probe::{Probe, Work};

/// A cell is square on the monitor, since pixels are 5:6.
const CELL_WIDTH: i16 = 6;
const CELL_HEIGHT: i16 = 5;

pub(crate) struct Automap<'a>(pub &'a Game<'a>);

impl Automap<'_> {
    /// Paints one strip of a map that fills `view`, with the player in the middle.
    pub fn paint(&self, canvas: &mut Canvas, view: Area, probe: &mut impl Probe) {
        let (game, pose) = (self.0, self.0.player.pose);
        let in_pixels = |point: Point| {
            (
                (point.x * i32::from(CELL_WIDTH)).to_num::<i16>(),
                (point.y * i32::from(CELL_HEIGHT)).to_num::<i16>(),
            )
        };
        let (middle, player) = (
            ((view.left + view.right) / 2, (view.top + view.bottom) / 2),
            in_pixels(pose.position),
        );
        let origin = (middle.0 - player.0, middle.1 - player.1);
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

        canvas.fill(strip, Ink::Shadow, probe);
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
                    (area_of(column, row), game.grid.content(column.into(), row.into()));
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

        // The player is a dot with a line for the way ahead.
        for eighths in 0..12 {
            let (x, y) = in_pixels(pose.position.moved(pose.facing, Cells::from_num(eighths) / 8));
            let dot = Area::sized(origin.0 + x, origin.1 + y, 1, 1);
            canvas.fill(if eighths == 0 { dot.grown(1) } else { dot }, Ink::Accent, probe);
        }
    }
}
