//! Binary space partitioning: how a BSP tree is built, and how it orders walls for drawing. The
//! engine's node builder is in `src/import/builder/nodes`, and its front-to-back traversal is
//! `src/render/bsp/traversal.rs`.

mod orders;
mod splits;

use bytemuck::Zeroable;
use glam::{DVec2, dvec2};
use mode13::internals::nodes;
use mode13::internals::records::{Line, Side};
use mode13::{Angle, Pose};

use super::{Held, Key, Scene};
use crate::diagram::regions::{BspTree, Region};
use crate::diagram::{Canvas, edges, to_point, to_vector};

/// The room goes clockwise and its pillars the other way, so that every wall faces the open.
const OUTLINES: [&[[f64; 2]]; 3] = [
    &[[3.0, 3.0], [3.0, 7.0], [6.0, 5.0]],
    &[[0.0, 0.0], [10.0, 0.0], [10.0, 3.0], [14.0, 3.0], [14.0, 9.0], [11.0, 12.0], [0.0, 12.0]],
    &[[8.0, 7.0], [8.0, 9.0], [11.0, 9.0], [11.0, 7.0]],
];
const CORNERS: [DVec2; 2] = [DVec2::ZERO, dvec2(14.0, 12.0)];

/// While the views are drawn slowly, each wall takes this long.
const WALL_TICS: usize = 25;
/// The eye keeps this many cells from the walls.
const WALL_CLEARANCE: f64 = 0.4;

struct SampleMap {
    lines: Vec<Line>,
    built: nodes::Tree,
}

impl SampleMap {
    fn new() -> Self {
        let outlines =
            OUTLINES.map(|corners| Vec::from_iter(corners.iter().copied().map(DVec2::from)));
        let lines = outlines.iter().flat_map(|corners| edges(corners)).map(|[start, end]| Line {
            start: to_point(start),
            end: to_point(end),
            sides: [Side { sector: 0, ..Side::NONE }, Side::NONE],
            ..Line::zeroed()
        });
        let lines = Vec::from_iter(lines);
        Self { built: nodes::build(&lines), lines }
    }

    fn tree(&self) -> BspTree<'_> {
        BspTree {
            nodes: &self.built.nodes,
            subsectors: &self.built.subsectors,
            segs: &self.built.segs,
        }
    }

    /// Every branch, from near to far, or with no eye in the order in which it was built.
    fn regions(&self, eye: Option<Pose>) -> Vec<Region> {
        self.tree().traverse(CORNERS, eye.map(|eye| eye.position), |_| true)
    }

    fn is_free(&self, position: DVec2) -> bool {
        self.lines.iter().all(|line| {
            let along = to_vector(line.end) - to_vector(line.start);
            let offset = position - to_vector(line.start);
            offset.distance(along * (offset.dot(along) / along.length_squared()).clamp(0.0, 1.0))
                > WALL_CLEARANCE
        })
    }
}

pub struct Bsp {
    map: SampleMap,
    shows_orders: bool,
    /// How many of the builder's splits have been made.
    splits: usize,
    eye: Pose,
    /// Tics since the views began to be drawn slowly.
    tics: Option<usize>,
}

impl Bsp {
    pub fn new() -> Self {
        let eye = Pose { position: to_point(dvec2(1.0, 0.8)), facing: Angle::from_degrees(-38) };
        Self { map: SampleMap::new(), shows_orders: false, splits: 0, eye, tics: None }
    }
}

impl Scene for Bsp {
    fn keys(&self) -> &'static [(&'static str, &'static str)] {
        match self.shows_orders {
            false => &[("→", "next split"), ("←", "undo"), ("Enter", "draw with the tree")],
            true => &[
                ("↑ ↓", "walk"),
                ("← →", "turn"),
                ("Space", "draw wall by wall"),
                ("Enter", "build the tree"),
            ],
        }
    }

    fn press(&mut self, key: Key) {
        match (key, self.shows_orders) {
            (Key::Enter, _) => self.shows_orders ^= true,
            (Key::Space, true) => self.tics = self.tics.xor(Some(0)),
            (Key::Right | Key::Space, false) => {
                self.splits = self.map.built.nodes.len().min(self.splits + 1);
            }
            (Key::Left, false) => self.splits = self.splits.saturating_sub(1),
            _ => {}
        }
    }

    fn tic(&mut self, held: &Held) -> bool {
        let was_slow = self.tics.is_some();
        let walls = || orders::in_view(&self.map, self.eye).len();
        self.tics = self.tics.map(|tics| tics + 1).filter(|tics| tics / WALL_TICS < walls());
        self.shows_orders
            && (held.walk(&mut self.eye, |position| self.map.is_free(position)) || was_slow)
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        let wall_count = self.tics.map_or(usize::MAX, |tics| tics / WALL_TICS);
        match self.shows_orders {
            false => splits::draw(&self.map, self.splits, canvas),
            true => orders::draw(&self.map, self.eye, wall_count, canvas),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::orders::{Order, in_view};
    use super::*;

    #[test]
    fn each_split_makes_one_more_part_and_the_leaves_are_the_whole_room() {
        let map = SampleMap::new();
        let regions = map.regions(None);
        for count in 0..=map.built.nodes.len() {
            assert_eq!(splits::parts(&map, &regions, count).len(), count + 1);
        }
        let subsectors = regions.iter().filter(|region| region.branch.node().is_none());
        // A rectangle, less its notch, its cut corner and the two pillars.
        assert!(
            (subsectors.map(Region::area).sum::<f64>() - (168.0 - 12.0 - 4.5 - 6.0 - 6.0)).abs()
                < 1e-3
        );
    }

    #[test]
    fn the_three_orders_draw_one_picture_and_only_front_to_back_has_no_overdraw() {
        let (mut scene, mut random) = (Bsp::new(), fastrand::Rng::with_seed(3));
        let mut writes = [0; 3];
        scene.press(Key::Enter);
        for _ in 0..200 {
            let held = Held::only([Key::Up, Key::Up, Key::Left, Key::Right][random.usize(..4)]);
            (0..random.u8(..80)).for_each(|_| _ = scene.tic(&held));
            let walls = in_view(&scene.map, scene.eye);
            let views = Order::ALL.map(|order| order.draw(&walls, usize::MAX));
            assert!(
                views[0].pixels == views[2].pixels && views[1].pixels == views[2].pixels,
                "{:?}",
                scene.eye
            );
            assert!(views[2].writes.iter().all(|&count| count == 1));
            (0..3).for_each(|order| writes[order] += views[order].writes.iter().sum::<usize>());
        }
        assert!(writes[0] > writes[1] && writes[1] > writes[2], "{writes:?}");
        assert_eq!(Order::ALL.map(Order::bytes), [0, 128_000, 320]);
    }
}
