//! Checks a sector map: that its things are in it, that its walls are closed, and that its keys and
//! exits can be reached.

mod consequences;
mod flood_fill;
mod ledges;

use std::collections::HashMap;

use self::consequences::Consequences;
use super::findings::{in_units, noun};
use super::{Findings, MapPart, Severity, goals};
use crate::import::formats::wad::Locator;
use crate::math::{Angle, Cells, Point};
use crate::pack::records::{Line, NOTHING, Role, UNIT};
use crate::pack::{Pack, SectorMap};
use crate::world::sectors::is_in_front;

/// The sector that the tree gives a point, and whether the point is really in it.
fn locate(sector_map: &SectorMap, point: Point) -> (usize, bool) {
    let (inside, mut branch) = (sector_map.clamp(point), sector_map.root());
    let probe = sector_map.off_lines(inside);
    while let Some(node) = branch.node().map(|index| &sector_map.nodes[index]) {
        branch = node.children[usize::from(!is_in_front(probe, node.start, node.end))];
    }
    let segs = sector_map.segs_of(branch.index()).iter();
    let mut walls = segs.filter(|seg| is_wall(&sector_map.lines[usize::from(seg.line)]));
    let is_in = inside == point && walls.all(|seg| is_in_front(probe, seg.start, seg.end));
    (sector_map.subsectors[branch.index()].sector.into(), is_in)
}

/// The sector that a point is in, unless it is within a wall or outside the map.
pub fn sector_at(sector_map: &SectorMap, point: Point) -> Option<usize> {
    let (sector, is_in) = locate(sector_map, point);
    is_in.then_some(sector)
}

fn is_wall(line: &Line) -> bool {
    line.sides[1].sector == NOTHING
}

fn compass() -> impl Iterator<Item = Angle> {
    (0..8).map(|eighth| Angle::from_degrees(45 * eighth))
}

/// What stands exactly on a wall's line is not inside it.
fn is_buried(sector_map: &SectorMap, point: Point) -> bool {
    let mut around = compass().map(|angle| point.moved(angle, UNIT));
    sector_map.clamp(point) != point
        || sector_at(sector_map, point).is_none()
            && around.all(|it| sector_at(sector_map, it).is_none())
}

/// The point so many quarters of the way along a line.
fn along(line: &Line, quarters: i32) -> Point {
    let part = |start: Cells, end: Cells| start + (end - start) * quarters / 4;
    Point { x: part(line.start.x, line.end.x), y: part(line.start.y, line.end.y) }
}

/// Gives the sectors that the player can get to.
pub(super) fn check(
    pack: &Pack,
    sector_map: &SectorMap,
    start: Option<Point>,
    locator: Option<&Locator>,
    findings: &mut Findings,
) -> Vec<bool> {
    for thing in pack.level.things.iter().filter(|thing| is_buried(sector_map, thing.position)) {
        let cause = format!("{} is inside a wall, or outside the map", noun(thing));
        let severity = if thing.role == Role::DECOR { Severity::Warning } else { findings.flaw() };
        findings.add(severity, MapPart::Thing(thing.position), cause);
    }
    let is_lost = start.filter(|&start| is_buried(sector_map, start)).inspect(|&start| {
        let cause = "the start is inside a wall, or outside the map; a room's lines go clockwise";
        findings.add(Severity::Error, MapPart::Thing(start), cause);
    });
    // With no start, every goal would be reported as unreachable.
    let Some(start) = start.filter(|_| is_lost.is_none()) else {
        find_leaks(sector_map, &vec![true; sector_map.sectors.len()], findings);
        return Vec::new();
    };
    let consequences = Consequences::new(pack, sector_map);
    let by_skill =
        std::array::from_fn(|skill| flood_fill::take(sector_map, &consequences, start, skill));
    let [always, ever] = goals::reached(&by_skill);
    find_leaks(sector_map, &ever, findings);
    let why = locator.and_then(unsupported);
    goals::judge(&consequences.goals, &by_skill, &why.unwrap_or_default(), findings);
    always
}

/// The end of a message, if a map that cannot be finished here may be sound in its own engine.
fn unsupported(locator: &Locator) -> Option<String> {
    const MAX_NAMED: usize = 8;
    let specials = locator.unknown_specials.iter().take(MAX_NAMED).map(i32::to_string);
    let specials = specials.reduce(|list, next| format!("{list}, {next}"))?;
    Some(format!("; the way out may depend on line specials that mode13 does not run: {specials}"))
}

/// Where walls are closed, as many of them begin at each point as end there.
fn find_leaks(sector_map: &SectorMap, reached: &[bool], findings: &mut Findings) {
    let key = |point: Point| (point.x.to_bits(), point.y.to_bits());
    let walls = || sector_map.lines.iter().enumerate().filter(|(_, line)| is_wall(line));
    let mut surplus = HashMap::<_, i32>::new();
    for (_, line) in walls() {
        *surplus.entry(key(line.start)).or_default() += 1;
        *surplus.entry(key(line.end)).or_default() -= 1;
    }
    for (index, line) in walls().filter(|(_, line)| reached[usize::from(line.sides[0].sector)]) {
        for end in [line.start, line.end] {
            let (trouble, place) = (surplus.remove(&key(end)).unwrap_or(0), in_units(end));
            let cause = match trouble.abs() {
                0 => continue,
                2 => format!("the walls that meet at {place} face opposite ways"),
                _ if meets_a_wall(sector_map, end) => continue,
                _ => format!("no wall goes on from {place}"),
            };
            let cause = format!("the map leaks to the outside: {cause}");
            findings.add(findings.flaw(), MapPart::Line(index, end), cause);
        }
    }
}

/// Whether a point is on a wall, between its ends.
fn meets_a_wall(sector_map: &SectorMap, point: Point) -> bool {
    let near = sector_map.lines_in(point.x.to_num(), point.y.to_num()).iter();
    near.map(|&index| &sector_map.lines[usize::from(index)]).filter(|line| is_wall(line)).any(
        |line| {
            let [east, south] = line.direction.map(Cells::from_num);
            let from = |end: Point| (point.x - end.x, point.y - end.y);
            let [past_start, past_end] =
                [line.start, line.end].map(from).map(|(x, y)| x * east + y * south);
            let (x, y) = from(line.start);
            past_start > UNIT && past_end < -UNIT && (x * south - y * east).abs() < UNIT
        },
    )
}
