//! Checks a grid level.

use super::{is_index, require};
use crate::math::Point;
use crate::pack::records::{Cell, Content, MAX_SIDE};
use crate::pack::{ArtSection, LevelSection, PackError};

pub(super) fn all(level: &LevelSection, art: &ArtSection) -> Result<(), PackError> {
    grid(level, art)?;
    light(level, art)
}

fn grid(level: &LevelSection, art: &ArtSection) -> Result<(), PackError> {
    let layout = level.layout;
    let (width, height) = (usize::from(layout.width), usize::from(layout.height));
    let sides = 1..=MAX_SIDE;
    require("size", sides.contains(&width) && sides.contains(&height))?;
    require("size", level.cells.len() == width * height)?;
    let holds = |point: Point| {
        point.x >= 0 && point.x < layout.width && point.y >= 0 && point.y < layout.height
    };
    let content = |column: u8, row: u8| {
        holds(Point::centre_of(column, row))
            .then(|| level.cells[usize::from(row) * width + usize::from(column)].content())
    };
    require("start", holds(layout.start))?;

    let walls = level.walls.iter().flat_map(|wall| [wall.north_south, wall.east_west]);
    require("walls", walls.into_iter().all(|texture| is_index(texture, art.textures)))?;
    require("walls", level.walls.len() <= Cell::MAX_INDEXES)?;
    require("walls", is_index(layout.edge_wall, level.walls))?;

    let cells = level.cells.iter().enumerate().all(|(at, cell)| match cell.content() {
        Content::Open => true,
        Content::Wall(kind) => is_index(kind, level.walls),
        Content::Door(door) => level
            .doors
            .get(usize::from(door))
            .is_some_and(|door| usize::from(door.row) * width + usize::from(door.column) == at),
        Content::Prop | Content::Sliding(_) => false,
    });
    require("cells", cells)?;

    let doors = level.doors.iter().enumerate().all(|(index, door)| {
        matches!(content(door.column, door.row), Some(Content::Door(named)) if usize::from(named) == index)
            && is_index(door.texture, art.textures)
            && is_index(door.jamb, level.walls)
    });
    require("doors", doors)?;

    let mut pushwalls = level.pushwalls.iter().map(|wall| content(wall.column, wall.row));
    require("pushwalls", pushwalls.all(|content| matches!(content, Some(Content::Wall(_)))))?;
    require("pushwalls", level.pushwalls.len() <= Cell::MAX_INDEXES)?;

    let mut things = level.things.iter();
    require("things", things.all(|thing| holds(thing.position)))
}

fn light(level: &LevelSection, art: &ArtSection) -> Result<(), PackError> {
    let layout = level.layout;
    let count = art.shades.map_or(0, |_| usize::from(layout.height) << layout.surface_shift());
    let named = level.surfaces.iter().all(|surface| {
        is_index(surface.floor, art.flats)
            && is_index(surface.ceiling, art.flats)
            && usize::from(surface.light) < level.light.len() + level.devices.unlit.len()
    });
    require("surfaces", named && level.surfaces.len() == count)
}
