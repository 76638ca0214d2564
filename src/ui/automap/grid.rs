//! The automap of a grid: a rectangle for each cell that the player has seen.

use super::MapTransform;
use crate::draw::{Area, Canvas, Ink};
use crate::memory::Bits;
use crate::pack::LevelSection;
use crate::pack::records::{Content, Marker};
use crate::probe::{Probe, Work};
use crate::world::grid::Grid;

pub(super) fn paint(
    grid: &Grid,
    level: &LevelSection,
    seen: &Bits,
    transform: MapTransform,
    canvas: &mut Canvas,
    probe: &mut impl Probe,
) {
    let origin = (transform.origin[0] as i16, transform.origin[1] as i16);
    let [width, height] = transform.cell;
    let area_of = |column: i16, row: i16| {
        Area::sized(origin.0 + column * width, origin.1 + row * height, width, height)
    };
    let span = |from: i16, to: i16, size: i16, cells: u16| {
        (from / size).max(0)..(to / size + 1).min(cells as i16)
    };
    let strip = canvas.area;

    for row in span(strip.top - origin.1, strip.bottom - origin.1, height, level.layout.height) {
        for column in span(strip.left - origin.0, strip.right - origin.0, width, level.layout.width)
        {
            probe.count(Work::Scan, 1);
            if !seen.get(grid.cell_index((column as u8, row as u8))) {
                continue;
            }
            let area = area_of(column, row);
            let content = grid.content(column.into(), row.into());
            let is_wall = matches!(content, Content::Wall(_) | Content::Sliding(_));
            canvas.fill(area, if is_wall { Ink::Edge } else { Ink::Panel }, probe);
            if let Content::Door(door) = content {
                let is_open = grid.is_open_for_good(door);
                let door = &level.doors[usize::from(door)];
                let leaf = match door.faces_east {
                    0 => Area::sized(area.left, area.top + height * 2 / 5, width, (height + 4) / 5),
                    _ => {
                        Area::sized(area.left + (width + 1) / 3, area.top, (width + 1) / 3, height)
                    }
                };
                canvas.fill(
                    leaf,
                    if door.lock == 0 || is_open { Ink::Text } else { Ink::Warning },
                    probe,
                );
            }
        }
    }
    let is_exit = |marker: &&Marker| matches!(marker.kind, Marker::LEVER | Marker::GOAL);
    for exit in level
        .markers
        .iter()
        .filter(is_exit)
        .filter(|exit| seen.get(grid.cell_index((exit.column, exit.row))))
    {
        canvas.fill(area_of(exit.column.into(), exit.row.into()), Ink::Accent, probe);
    }
}
