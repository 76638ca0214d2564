//! Checks every index and range in a pack once, so that the engine need not doubt them.

use fixed::types::{U0F16, U1F15};

use super::records::{
    Animation, Cell, Content, Frame, MAX_ENTITIES, MAX_SIDE, MAX_WEAPONS, Marker, Role, Rules,
};
use super::{ArtSection, LevelSection, Pack, PackError};
use crate::kinds;
use crate::math::{Cells, FieldOfView, Point};

pub(super) fn all(pack: &Pack) -> Result<(), PackError> {
    rules(pack.rules)?;
    game(pack)?;
    art(&pack.art)?;
    if !pack.level.sector_map.is_empty() {
        kinds::SECTORS.ok_or(PackError::LeftOut)?;
        return super::check_sector_map::all(&pack.level, &pack.art);
    }
    kinds::GRIDS.ok_or(PackError::LeftOut)?;
    grid(&pack.level, &pack.art)?;
    light(&pack.level, &pack.art)
}

pub(super) fn require(part: &'static str, holds: bool) -> Result<(), PackError> {
    if holds { Ok(()) } else { Err(PackError::Damaged(part)) }
}

pub(super) fn names<T>(index: impl Into<usize>, among: &[T]) -> bool {
    index.into() < among.len()
}

fn rules(rules: &Rules) -> Result<(), PackError> {
    const RADII: core::ops::Range<Cells> = Cells::lit("0.125")..Cells::lit("0.5");
    require("field of view", FieldOfView::from_half(rules.half_view).is_some())?;
    require(
        "aspect",
        (const { U1F15::lit("0.5") }..=const { U1F15::lit("1.25") }).contains(&rules.aspect),
    )?;
    require("player's radius", RADII.contains(&rules.radius))?;
    require("eye setback", (Cells::ZERO..rules.radius).contains(&rules.eye_setback))
}

/// Looks and sounds need no check: one that does not exist is not shown or played.
fn game(pack: &Pack) -> Result<(), PackError> {
    require("weapons", (1..=MAX_WEAPONS).contains(&pack.weapons.len()))?;
    require("items", pack.items.len() <= 256)?;
    require("missiles", pack.missiles.len() <= 256)?;
    require(
        "missiles",
        pack.missiles.iter().all(|missile| missile.speed <= const { U0F16::lit("0.25") }),
    )?;
    require(
        "monsters",
        pack.monsters
            .iter()
            .all(|monster| monster.walk.max(monster.run) < const { U0F16::lit("0.25") }),
    )?;
    let things = pack.level.things.iter().all(|thing| match thing.role {
        Role::ITEM => names(thing.kind, pack.items),
        Role::MONSTER => names(thing.kind, pack.monsters),
        role => role == Role::DECOR || role == Role::PROP,
    });
    let monsters = pack.level.things.iter().filter(|thing| thing.role == Role::MONSTER).count();
    require("things", things && pack.level.things.len() + monsters <= MAX_ENTITIES)?;
    let mut levers = pack.level.markers.iter().filter(|marker| marker.kind == Marker::LEVER);
    require("markers", levers.all(|lever| names(lever.value, pack.level.walls)))
}

fn art(art: &ArtSection) -> Result<(), PackError> {
    let animations = art.animations.iter().all(|animation| {
        matches!(animation.directions, 1 | 8)
            && animation.nearer <= Animation::MAX_NEARER
            && animation.steps > 0
            && animation.tics_per_step > 0
            && usize::from(animation.first_frame)
                + usize::from(animation.steps) * usize::from(animation.directions)
                <= art.frames.len()
    });
    require("looks", animations)?;
    require("frames", art.frames.len() <= usize::from(u16::MAX))?;
    require("frames", art.frames.iter().all(|frame| frame_is_whole(frame, art.posts)))
}

fn frame_is_whole(frame: &Frame, posts: &[u8]) -> bool {
    let column_is_whole = |column: u8| {
        frame.column(column.into(), posts).is_some_and(|mut posts| {
            let mut free_from = usize::from(frame.top);
            let descend = posts.by_ref().all(|post| {
                let in_order = usize::from(post.top) >= free_from && !post.texels.is_empty();
                free_from = usize::from(post.top) + post.texels.len();
                in_order && free_from <= usize::from(frame.bottom)
            });
            descend && posts.is_spent()
        })
    };
    frame.left <= frame.right
        && frame.top <= frame.bottom
        && (frame.left..frame.right).all(column_is_whole)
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
    require("walls", walls.into_iter().all(|texture| names(texture, art.textures)))?;
    require("walls", level.walls.len() <= Cell::MAX_INDEXES)?;
    require("walls", names(layout.edge_wall, level.walls))?;

    let cells = level.cells.iter().enumerate().all(|(at, cell)| match cell.content() {
        Content::Open => true,
        Content::Wall(kind) => names(kind, level.walls),
        Content::Door(door) => level
            .doors
            .get(usize::from(door))
            .is_some_and(|door| usize::from(door.row) * width + usize::from(door.column) == at),
        Content::Prop | Content::Sliding(_) => false,
    });
    require("cells", cells)?;

    let doors = level.doors.iter().enumerate().all(|(index, door)| {
        matches!(content(door.column, door.row), Some(Content::Door(named)) if usize::from(named) == index)
            && names(door.texture, art.textures)
            && names(door.jamb, level.walls)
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
        names(surface.floor, art.flats)
            && names(surface.ceiling, art.flats)
            && names(surface.light, level.light)
    });
    require("surfaces", named && level.surfaces.len() == count)
}
