//! The map and its BSP tree, after some of the node builder's splits.

use glam::{DVec2, dvec2};
use mode13::internals::Area;
use mode13::internals::records::Branch;

use super::SampleMap;
use crate::diagram::regions::{Region, side_of};
use crate::diagram::{Canvas, MapView, Rgba, to_vector};

const VIEW: MapView = MapView { origin: dvec2(6.5, 18.5), scale: 12.0 };
const TREE: Area = Area { left: 184, top: 24, right: 316, bottom: 132 };
const CAPTION: Area = Area { left: 4, top: 145, right: 317, bottom: 177 };

/// The subsectors at and under a branch, in order.
fn subsectors(map: &SampleMap, branch: Branch) -> Vec<usize> {
    let Some(node) = branch.node() else { return vec![branch.index()] };
    map.built.nodes[node].children.iter().flat_map(|&child| subsectors(map, child)).collect()
}

/// The first `count` nodes to be made.
fn made(regions: &[Region], count: usize) -> Vec<&Region> {
    regions.iter().filter(|region| region.branch.node().is_some()).take(count).collect()
}

/// The branches that are still unsplit after the first `count` nodes.
pub(super) fn parts(map: &SampleMap, regions: &[Region], count: usize) -> Vec<Branch> {
    let made = Vec::from_iter(made(regions, count).iter().map(|region| region.branch));
    let children = made.iter().flat_map(|branch| map.built.nodes[branch.index()].children);
    children.chain([regions[0].branch]).filter(|branch| !made.contains(branch)).collect()
}

/// Where a node's partition cuts walls in two.
fn cuts(map: &SampleMap, node: Branch) -> Vec<DVec2> {
    let record = &map.built.nodes[node.index()];
    let [front, back] = record.children.map(|child| {
        Vec::from_iter(
            subsectors(map, child).into_iter().flat_map(|subsector| map.tree().segs_of(subsector)),
        )
    });
    let ends = front.iter().flat_map(|seg| [(seg.line, seg.start), (seg.line, seg.end)]);
    let is_cut = |&(line, end): &(u16, _)| {
        back.iter().any(|seg| seg.line == line && [seg.start, seg.end].contains(&end))
            && side_of([record.start, record.end], to_vector(end)).abs() < 0.01
    };
    ends.filter(is_cut).map(|(_, end)| to_vector(end)).collect()
}

/// A part that has yet to be split has no colour of its own.
fn colour_of(branch: Branch) -> Rgba {
    branch.node().map_or(Rgba::nth(branch.index()), |_| Rgba::MUTED)
}

fn letter(subsector: usize) -> String {
    char::from(b'A' + subsector as u8).into()
}

pub(super) fn draw(map: &SampleMap, count: usize, canvas: &mut Canvas) {
    let regions = map.regions(None);
    let (made, parts) = (made(&regions, count), parts(map, &regions, count));
    let region_of =
        |subsector| regions.iter().find(|region| region.branch == Branch::of_subsector(subsector));
    for &part in &parts {
        for region in subsectors(map, part).into_iter().filter_map(region_of) {
            let colour = colour_of(part).dim(if part == region.branch { 45 } else { 24 });
            canvas.polygon(&VIEW.pixels(&region.outline), colour);
        }
    }
    for line in &map.lines {
        canvas.line(VIEW.pixel(to_vector(line.start)), VIEW.pixel(to_vector(line.end)), Rgba::TEXT);
    }
    for (number, region) in (1..).zip(&made) {
        let Some([from, to]) =
            region.partition(map.tree()).map(|ends| ends.map(|end| VIEW.pixel(end)))
        else {
            continue;
        };
        match number == count {
            true => canvas.line(from, to, Rgba::GOLD),
            false => canvas.dashed_line(from, to, Rgba::MUTED),
        }
    }
    for cut in made.iter().flat_map(|region| cuts(map, region.branch)) {
        canvas.marker(VIEW.pixel(cut), 2.0, Rgba::RED);
    }
    for region in regions.iter().filter(|region| parts.contains(&region.branch)) {
        if region.branch.node().is_none() {
            let name = letter(region.branch.index());
            canvas.label(VIEW.pixel(region.centroid()), colour_of(region.branch), &name);
        }
    }
    let made = Vec::from_iter(made.iter().map(|region| region.branch));
    draw_branch(map, &made, (regions[0].branch, 0), canvas);
    canvas.paragraph(CAPTION, Rgba::TEXT, &caption(map, &made));
}

/// Draws a branch at some depth in the tree, and all that is under it.
fn draw_branch(
    map: &SampleMap,
    made: &[Branch],
    (branch, depth): (Branch, u32),
    canvas: &mut Canvas,
) {
    let position = |branch, depth: u32| {
        let under = subsectors(map, branch);
        let across = (under[0] + under[under.len() - 1] + 1) as f64
            / (2 * map.built.subsectors.len()) as f64;
        let down =
            f64::from(depth) / f64::from(map.built.nodes.last().map_or(1, |root| root.height));
        let size = dvec2((TREE.right - TREE.left).into(), (TREE.bottom - TREE.top).into());
        (dvec2(TREE.left.into(), TREE.top.into()) + dvec2(across, down) * size).floor()
    };
    let (here, number) = (position(branch, depth), made.iter().position(|&other| other == branch));
    for &child in number.map(|_| &map.built.nodes[branch.index()].children).into_iter().flatten() {
        canvas.line(here, position(child, depth + 1), Rgba::WALL);
        draw_branch(map, made, (child, depth + 1), canvas);
    }
    let (colour, name) = match (number, branch.node()) {
        (Some(index), _) => {
            (if index + 1 == made.len() { Rgba::GOLD } else { Rgba::TEXT }, (index + 1).to_string())
        }
        (None, Some(_)) => (Rgba::WALL, "?".into()),
        (None, None) => (colour_of(branch), letter(branch.index())),
    };
    match branch.node() {
        Some(_) => canvas.disc(here, 6.4, colour),
        None => canvas.fill(Area::sized(here.x as i16 - 4, here.y as i16 - 4, 10, 9), colour),
    }
    let left = here.x as i16 + 1 - (crate::diagram::width(&name) + 1) / 2;
    canvas.text(left, here.y as i16 - 3, Rgba::BLACK, &name);
}

fn caption(map: &SampleMap, made: &[Branch]) -> String {
    let Some(&last) = made.last() else {
        return "Some of these walls can hide others. The builder splits the map along a line, and then each \
                part, until every part is convex: there, no wall can hide another."
            .into();
    };
    let cut_walls = match cuts(map, last).len() {
        0 => "cuts no wall".into(),
        1 => "cuts one wall in two".into(),
        count => format!("cuts {count} walls in two"),
    };
    let (count, all) = (made.len(), map.built.nodes.len());
    let explanation = match count == all {
        true => {
            "Every part is now a convex leaf. From any eye, take its own side of each split first: the leaves come from near to far."
        }
        false => {
            "The builder looks for a line that cuts few walls and leaves about as many on each side. A part that is convex becomes a leaf."
        }
    };
    format!("Split {count} of {all} {cut_walls}. {explanation}")
}
