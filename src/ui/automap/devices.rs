//! The automap's marks for the lamps and the bells that the player has seen.

use super::MapTransform;
use crate::draw::{Area, Canvas, Ink};
use crate::game::Game;
use crate::math::Point;
use crate::probe::{Probe, Work};
use crate::world::World;

/// A lamp is a small cross, which is grey while it is out. A bell is red, and has a rim.
pub(super) fn paint(
    game: &Game,
    transform: MapTransform,
    canvas: &mut Canvas,
    probe: &mut impl Probe,
) {
    for (place, is_lit) in game.lamps() {
        if let Some(dot) = dot_if_shown(game, place, transform, canvas.area, probe) {
            let ink = if is_lit { Ink::Accent } else { Ink::Edge };
            canvas.fill(Area::sized(dot.left - 1, dot.top, 3, 1), ink, probe);
            canvas.fill(Area::sized(dot.left, dot.top - 1, 1, 3), ink, probe);
            canvas.fill(dot, if is_lit { Ink::Text } else { Ink::Shadow }, probe);
        }
    }
    for place in game.bells() {
        if let Some(dot) = dot_if_shown(game, place, transform, canvas.area, probe) {
            canvas.fill(Area::sized(dot.left - 1, dot.top - 2, 3, 3), Ink::Warning, probe);
            canvas.fill(Area::sized(dot.left - 2, dot.top + 1, 5, 1), Ink::Warning, probe);
        }
    }
}

/// The pixel of a place, if that has been seen and its mark may touch the `strip`.
#[inline(never)]
fn dot_if_shown(
    game: &Game,
    place: Point,
    transform: MapTransform,
    strip: Area,
    probe: &mut impl Probe,
) -> Option<Area> {
    probe.count(Work::Scan, 1);
    let [x, y] = transform.pixel(place);
    let dot = Area::sized(x as i16, y as i16, 1, 1).within(strip.grown(2))?;
    let index = match &game.world {
        World::Grid(grid) => grid.cell_index(place.cell()),
        World::Sectors(sectors) => sectors.sector_at(place),
    };
    game.seen.get(index).then_some(dot)
}
