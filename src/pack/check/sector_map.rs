//! Checks a sector map.

use fixed::types::I2F30;

use super::{is_index, require};
use crate::kinds;
use crate::math::{Cells, Point};
use crate::pack::records::{Branch, FARTHEST, MAX_LINES, NOTHING, Tile};
use crate::pack::{ArtSection, LevelSection, PackError, SectorMap};

/// A tile that does not exist needs no check: it is missing, as in a WAD.
pub(super) fn all(level: &LevelSection, art: &ArtSection) -> Result<(), PackError> {
    let sector_map = SectorMap::read(level.sector_map)?;
    if sector_map.needs_doom_rules() && !kinds::DOOM_RULES {
        return Err(PackError::LeftOut);
    }
    require("size", level.cells.is_empty() && level.pushwalls.is_empty())?;
    require(
        "tiles",
        art.tiles.len() < MAX_LINES && art.tiles.iter().all(|tile| is_valid(tile, art)),
    )?;
    shape(&sector_map)?;
    tree(&sector_map)?;

    let holds = |point| sector_map.clamp(point) == point;
    require("start", holds(level.layout.start))?;
    require("things", level.things.iter().all(|thing| holds(thing.position)))?;
    require(
        "landings",
        sector_map.destinations.iter().all(|destination| holds(destination.position)),
    )?;
    require("pushers", sector_map.pushers.iter().all(|pusher| holds(pusher.position)))?;
    require("scrollers", sector_map.scrollers.len() <= MAX_LINES)?;
    let speeds = Cells::ZERO..Cells::from_num(1024);
    require("actions", sector_map.actions.len() <= MAX_LINES)?;
    require("actions", sector_map.actions.iter().all(|action| speeds.contains(&action.speed)))?;
    require(
        "events",
        sector_map.events.iter().all(|event| is_index(event.action, sector_map.actions)),
    )
}

fn is_valid(tile: &Tile, art: &ArtSection) -> bool {
    let texels: u64 = [tile.width, tile.height, tile.steps].map(u64::from).iter().product();
    texels > 0 && u64::from(tile.offset) + texels + Tile::PADDING as u64 <= art.texels.len() as u64
}

fn is_in_range(length: Cells) -> bool {
    (-FARTHEST..=FARTHEST).contains(&length)
}

#[inline(never)]
fn are_in_range(points: [Point; 2]) -> bool {
    points.iter().all(|point| is_in_range(point.x) && is_in_range(point.y))
}

/// Whether lists with these ends lie end to end within `items`.
fn are_lists<T>(mut ends: impl Iterator<Item = u32>, items: &[T]) -> bool {
    let last = ends.try_fold(0, |start, end| (start <= end).then_some(end));
    last.is_some_and(|last| last as usize <= items.len())
}

fn shape(sector_map: &SectorMap) -> Result<(), PackError> {
    let SectorMap { header, sectors, lines, .. } = *sector_map;
    let spans = header.first_block.into_iter().zip(header.blocks);
    let mut ends =
        spans.map(|(first, count)| (i32::from(first), i32::from(first) + i32::from(count)));
    require(
        "survey",
        ends.all(|(first, end)| {
            (-1024..512).contains(&first) && first < end && (-511..=1024).contains(&end)
        }),
    )?;
    require(
        "survey",
        (Cells::ZERO..=Cells::from_num(4)).contains(&header.eye_height) && header.centred <= 1,
    )?;

    require("sectors", sectors.len() <= MAX_LINES)?;
    require(
        "sectors",
        sectors.iter().all(|sector| is_in_range(sector.floor) && is_in_range(sector.ceiling)),
    )?;
    require(
        "sectors",
        are_lists(sectors.iter().map(|sector| sector.borders_end), sector_map.borders),
    )?;

    let are_valid = lines.iter().all(|line| {
        let [front, back] = line.sides.map(|side| side.sector);
        let [east, south] = line.direction.map(|part| i64::from(part.to_bits() >> 15));
        are_in_range([line.start, line.end])
            && line.direction.iter().all(|part| (-I2F30::ONE..=I2F30::ONE).contains(part))
            && (east * east + south * south) >> 20 <= 1 << 10
            && is_index(front, sectors)
            && (back == NOTHING || is_index(back, sectors))
    });
    require("lines", are_valid && lines.len() <= MAX_LINES)?;
    require("borders", sector_map.borders.iter().all(|&line| is_index(line, lines)))?;

    let blocks = usize::from(header.blocks[0]) * usize::from(header.blocks[1]);
    require("blocks", sector_map.block_ends.len() == blocks)?;
    require("blocks", are_lists(sector_map.block_ends.iter().copied(), sector_map.blocked))?;
    require("blocks", sector_map.blocked.iter().all(|&line| is_index(line, lines)))
}

/// Each node has one parent, which comes after it and is higher. So a traversal ends, comes to no
/// node twice, and needs no more stack than the root's height.
fn tree(sector_map: &SectorMap) -> Result<(), PackError> {
    let SectorMap { nodes, subsectors, segs, lines, .. } = *sector_map;
    let are_valid = segs.iter().all(|seg| {
        let line = lines.get(usize::from(seg.line));
        let side = line.and_then(|line| line.sides.get(usize::from(seg.side)));
        are_in_range([seg.start, seg.end]) && side.is_some_and(|side| side.sector != NOTHING)
    });
    require("segs", are_valid)?;
    require(
        "leaves",
        !subsectors.is_empty()
            && are_lists(subsectors.iter().map(|subsector| subsector.segs_end), segs),
    )?;
    require(
        "leaves",
        subsectors.iter().all(|subsector| is_index(subsector.sector, sector_map.sectors)),
    )?;

    let are_valid = nodes.iter().enumerate().all(|(index, node)| {
        let is_own = |child: Branch| match child.node() {
            None => is_index(child.index(), subsectors),
            Some(child) => {
                child < index
                    && nodes[child].parent as usize == index
                    && nodes[child].height < node.height
            }
        };
        are_in_range([node.start, node.end])
            && (1..=nodes.len()).contains(&(node.height as usize))
            && node.children[0] != node.children[1]
            && node.children.into_iter().all(is_own)
    });
    require("nodes", are_valid)
}
