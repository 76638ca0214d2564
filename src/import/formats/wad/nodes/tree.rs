//! A tree as Doom's `VERTEXES`, `SEGS`, `SSECTORS` and `NODES`.
//!
//! Here a cut must be at whole units, which takes it off its line or over its partition. Doom then
//! draws walls a little out of place or out of order, and a floor leaks through the crack as a
//! *slime trail*. So all is decided on the exact tree and rounded only once, here; partitions are
//! not rounded at all; and a seg takes its angle from its whole line.

use std::collections::BTreeMap;

use super::map::{NodeInput, Vertex, lump_of};
use crate::import::builder::nodes::Tree;
use crate::import::builder::nodes::heuristic::gcd;
use crate::import::builder::nodes::partition::offset;
use crate::math::{Angle, Point};
use crate::pack::records::{Branch, Node, Seg, UNIT};

/// In a node's child: this is a subsector.
const SUBSECTOR: u16 = 1 << 15;
/// Doom reads indices as signed numbers, and later ports as unsigned.
const MAX_IN_DOOM: usize = i16::MAX as usize;
const MOST: usize = u16::MAX as usize;
const BITS_IN_A_UNIT: i64 = UNIT.to_bits() as i64;

pub struct Lumps {
    pub named: [(&'static str, Vec<u8>); 4],
    /// Doom itself can read them.
    pub suit_doom: bool,
}

/// The lumps of a map's `tree`, or why it cannot have them.
pub fn lumps(tree: &Tree, node_input: &NodeInput) -> Result<Lumps, String> {
    if tree.is_tangled {
        return Err("its lines cross each other too often for a tree to be built".into());
    }
    let mut vertices = Vertices::new(node_input);
    let segs = lump_of(tree.segs.iter().flat_map(|seg| seg_record(seg, node_input, &mut vertices)));
    let counts = [
        ("segs", tree.segs.len(), MOST),
        ("vertices", vertices.all.len(), MOST),
        ("subsectors", tree.subsectors.len(), usize::from(SUBSECTOR)),
    ];
    if let Some((what, count, most)) = counts.into_iter().find(|(_, count, most)| count > most) {
        return Err(format!(
            "it needs {count} {what}, and standard nodes can have only {most}; mode13 plays it as it is"
        ));
    }

    let ends = tree.subsectors.iter().map(|subsector| subsector.segs_end as u16);
    let starts = [0].into_iter().chain(ends.clone());
    let subsectors = starts.zip(ends).flat_map(|(start, end)| [end - start, start]);
    let named = [
        ("VERTEXES", lump_of(vertices.all.as_flattened().iter().map(|part| part.cast_unsigned()))),
        ("SEGS", segs),
        ("SSECTORS", lump_of(subsectors)),
        ("NODES", lump_of(tree.nodes.iter().flat_map(node_record))),
    ];
    let largest = tree.segs.len().max(vertices.all.len()).max(node_input.lines.len());
    Ok(Lumps { named, suit_doom: largest <= MAX_IN_DOOM })
}

/// The map's own vertices, and then those of the cuts.
struct Vertices {
    all: Vec<Vertex>,
    indices: BTreeMap<Vertex, usize>,
}

impl Vertices {
    fn new(node_input: &NodeInput) -> Self {
        Self {
            all: node_input.vertices.clone(),
            indices: node_input.vertices.iter().copied().zip(0..).collect(),
        }
    }

    /// The index of the vertex for an end of a seg of `line`.
    fn index(&mut self, point: Point, line: usize, node_input: &NodeInput) -> usize {
        let own = [node_input.lines[line].start, node_input.lines[line].end];
        if let Some(end) = own.iter().position(|&end| end == point) {
            return node_input.ends[line][end].into();
        }
        let vertex = rounded(point);
        *self.indices.entry(vertex).or_insert_with(|| {
            self.all.push(vertex);
            self.all.len() - 1
        })
    }
}

/// The nearest vertex to `point`. Looking further, for one nearer the line, removes no slime
/// trails.
fn rounded(point: Point) -> Vertex {
    let half = BITS_IN_A_UNIT / 2;
    [point.x, -point.y]
        .map(|part| (i64::from(part.to_bits()) + half).div_euclid(BITS_IN_A_UNIT) as i16)
}

/// Its vertices, its angle, its line and side, and how far along that side it starts.
fn seg_record(seg: &Seg, node_input: &NodeInput, vertices: &mut Vertices) -> [u16; 6] {
    let (index, side) = (usize::from(seg.line), usize::from(seg.side));
    let [start, end] = [seg.start, seg.end].map(|point| vertices.index(point, index, node_input));

    let ends = [node_input.lines[index].start, node_input.lines[index].end];
    let (left, right) = (ends[side], ends[1 - side]);
    let angle = Angle::of_offset(right.x - left.x, right.y - left.y);

    // It is measured to the rounded vertex, so that the texture runs on across the cut.
    let (from, to) = (node_input.ends_of(index)[side], vertices.all[start]);
    let square: i64 = (0..2).map(|axis| (i64::from(to[axis]) - i64::from(from[axis])).pow(2)).sum();
    let distance = ((4 * square).isqrt() + 1) / 2;
    [start as u16, end as u16, angle.to_bits(), seg.line, seg.side, distance as u16]
}

/// A point on its partition and a step along it, its children's boxes, and its children.
fn node_record(node: &Node) -> impl Iterator<Item = u16> {
    let start = rounded(node.start);
    let [east, south] = offset(node.start, node.end).map(|part| part / BITS_IN_A_UNIT);
    let boxes = node.bounds.map(|[west, east, north, south]| [-north, -south, west, east]);
    let numbers = start.into_iter().chain(step([east, -south])).chain(boxes.into_iter().flatten());
    let child =
        |child: Branch| child.index() as u16 | if child.node().is_some() { 0 } else { SUBSECTOR };
    numbers.map(i16::cast_unsigned).chain(node.children.map(child))
}

/// A step in the direction of `span` that fits in 16 bits. It stays long, for Doom's test of sides
/// is only as fine as that.
fn step(span: [i64; 2]) -> [i16; 2] {
    let most = i64::from(i16::MAX);
    let longer = span[0].abs().max(span[1].abs());
    if longer <= most {
        return span.map(|part| part as i16);
    }
    let divisor = gcd(span[0], span[1]);
    match most / (longer / divisor) {
        // No exact step fits.
        0 => span.map(|part| (part / 2) as i16),
        times => span.map(|part| (part / divisor * times) as i16),
    }
}
