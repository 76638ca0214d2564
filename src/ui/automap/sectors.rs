//! The automap of a sector map: the lines of the sectors that the player has seen.

use super::MapTransform;
use crate::draw::{Area, Canvas, Ink};
use crate::memory::Bits;
use crate::pack::records::{Deed, Line};
use crate::probe::{Probe, Work};
use crate::world::sectors::Sectors;

pub(super) fn paint(
    sectors: &Sectors,
    seen: &Bits,
    transform: MapTransform,
    canvas: &mut Canvas,
    probe: &mut impl Probe,
) {
    probe.count(Work::Line, 2 * sectors.sector_map.lines.len());
    // Steps go first, so that walls cover their ends.
    for is_step in [true, false] {
        for line in sectors.sector_map.lines {
            let is_known = line.flags & Line::MAPPED != 0
                || line.sides.iter().any(|side| seen.get(side.sector.into()));
            if let Some(ink) =
                ink_of(sectors, line).filter(|&ink| is_known && (ink == Ink::Edge) == is_step)
            {
                draw_line(
                    [line.start, line.end].map(|end| transform.pixel(end)),
                    ink,
                    canvas,
                    probe,
                );
            }
        }
    }
}

/// A line between sectors of the same heights has none.
fn ink_of(sectors: &Sectors, line: &Line) -> Option<Ink> {
    let [front, back] = line.sides.map(|side| {
        sectors
            .sector_states
            .get(usize::from(side.sector))
            .map(|sector_state| (sector_state.floor, sector_state.ceiling))
    });
    match sectors.sector_map.actions.get(usize::from(line.action)) {
        _ if line.flags & Line::UNMAPPED != 0 => None,
        _ if line.flags & Line::SECRET != 0 => Some(Ink::Text),
        Some(action) if action.lock != 0 => Some(Ink::Warning),
        Some(action) if matches!(action.deed, Deed::EXIT | Deed::TELEPORT) => Some(Ink::Accent),
        _ if back.is_none() => Some(Ink::Text),
        _ => (front != back).then_some(Ink::Edge),
    }
}

/// A dot for each pixel along the line's longer axis.
fn draw_line([from, to]: [[i32; 2]; 2], ink: Ink, canvas: &mut Canvas, probe: &mut impl Probe) {
    let Area { left, top, right, bottom } = canvas.area;
    let limits = [[left, right - 1], [top, bottom - 1]].map(|ends| ends.map(i32::from));
    let spans = [0, 1].map(|axis| {
        from[axis].min(to[axis]).max(limits[axis][0])
            ..=from[axis].max(to[axis]).min(limits[axis][1])
    });
    let long = usize::from(from[1].abs_diff(to[1]) > from[0].abs_diff(to[0]));
    if spans[1 - long].is_empty() {
        return;
    }
    let length = to[long] - from[long];
    let drift = to[1 - long] - from[1 - long];
    let slope = (drift << 16).checked_div(length).unwrap_or(0);
    for along in spans[long].clone() {
        let mut dot = [along; 2];
        dot[1 - long] = from[1 - long] + (((along - from[long]) * slope + (1 << 15)) >> 16);
        canvas.fill(Area::sized(dot[0] as i16, dot[1] as i16, 1, 1), ink, probe);
    }
}
