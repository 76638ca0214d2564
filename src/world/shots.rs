//! Hitscan and projectiles: where a shot starts, how far it gets and whom it touches.

use super::World;
use super::entity::{EntityId, Located};
use super::sectors::{Collider, Hit};
use crate::math::{Cells, Point};
use crate::pack::records::UNIT;
use crate::probe::{Probe, Work};

const PROJECTILE: Collider = Collider { size: [6, 8], flags: Collider::FLIES };
/// On a grid, a projectile or a blast touches whoever has their centre this near.
const GRID_HIT_RADIUS: Cells = Cells::lit("0.4");

impl World<'_> {
    /// Where a level hitscan at `height` leaves a puff on a wall. It leaves none on a grid.
    pub fn hitscan_impact(
        &self,
        from: Point,
        to: Point,
        height: Cells,
        probe: &mut impl Probe,
    ) -> Option<Point> {
        let fraction = self.sectors()?.impact(from, to, height, probe)?;
        Some(Point {
            x: from.x + (to.x - from.x) * fraction,
            y: from.y + (to.y - from.y) * fraction,
        })
    }

    /// The line whose special a hitscan activates, beyond the one that it has activated. A level
    /// shot has a `height`, and one at a body in sight has none.
    #[inline]
    pub fn next_shot(
        &self,
        path: (Point, Point),
        height: Option<Cells>,
        after: Option<Hit>,
        probe: &mut impl Probe,
    ) -> Option<Hit> {
        self.sectors()?.next_shot(path, height, after, probe)
    }

    /// The height of a bullet of the player's that is aimed at nobody. In Doom it is four units
    /// above a missile's.
    pub fn bullet_height(&self) -> Cells {
        self.muzzle_height(EntityId::Player) + if self.is_doom() { UNIT * 4 } else { Cells::ZERO }
    }

    /// The height that somebody shoots from.
    pub fn muzzle_height(&self, id: EntityId) -> Cells {
        let Some(sectors) = self.sectors() else { return Cells::ZERO };
        let [feet, head] = sectors.body(id).span();
        feet.mean(head) + UNIT * 4
    }

    /// Vertical auto-aim: the rise for each cell of a shot at the visible part of `target`.
    pub fn aim_slope(&self, from: Point, height: Cells, target: EntityId) -> Option<Cells> {
        let sectors = self.sectors()?;
        let body = sectors.body(target);
        let aim = sectors.sight(from, height, body.position, body.span(), &mut ())?;
        Some((aim - height) / from.spacing(body.position).max(Cells::ONE / 2))
    }

    /// Starts a projectile at a height, to climb by `rise` each tic.
    pub fn add_projectile(&mut self, (id, position): Located, height: Cells, rise: Cells) {
        if let Some(sectors) = self.sectors_mut() {
            sectors.set_collider(id, PROJECTILE);
            sectors.drop_at(id, position, height, rise);
        }
    }

    /// Moves a projectile to `to`, and says whether it met no wall, floor or ceiling.
    pub fn move_projectile(
        &mut self,
        (id, from): Located,
        to: Point,
        probe: &mut impl Probe,
    ) -> bool {
        self.contains(to)
            && match self {
                Self::Grid(grid) => grid.first_obstacle(from, to, probe).is_none(),
                Self::Sectors(sectors) => sectors.fly(id, to, probe),
            }
    }

    /// Moves a coin to `to`, and says whether it met no wall. Its body is at the height of the feet
    /// that it was thrown from, and it clears whatever is below the thrower's shoulders.
    pub fn move_coin(&mut self, (id, from): Located, to: Point, probe: &mut impl Probe) -> bool {
        let feet = self.feet(id);
        let is_clear = self.contains(to)
            && match self {
                Self::Grid(grid) => grid.first_obstacle(from, to, probe).is_none(),
                Self::Sectors(map) => map.impact(from, to, feet + UNIT * 44, probe).is_none(),
            };
        if is_clear {
            self.add_projectile((id, to), feet, Cells::ZERO);
        }
        is_clear
    }

    /// The first of the player and the monsters that a projectile touches, among its targets.
    /// `target_at` gives the position of each target, and nothing for anybody else.
    pub fn projectile_victim(
        &self,
        (projectile, position): Located,
        monsters: usize,
        target_at: impl Fn(EntityId) -> Option<Point>,
        probe: &mut impl Probe,
    ) -> Option<EntityId> {
        let Some(sectors) = self.sectors() else {
            probe.count(Work::Scan, monsters);
            let is_near = |target: Point| target.spacing(position) < GRID_HIT_RADIUS;
            return (0..=monsters)
                .map(EntityId::of_slot)
                .find(|&id| target_at(id).is_some_and(is_near));
        };
        let mut first = None::<usize>;
        sectors.find_solid_at(projectile, position, probe, &mut |id, _| {
            if target_at(id).is_some() && self.are_level(projectile, id) {
                first = Some(first.map_or(id.slot(), |first| first.min(id.slot())));
            }
            false
        });
        first.map(EntityId::of_slot)
    }

    /// The distance from the centre of a blast to the edge of a body. Doom's blasts are square.
    pub fn blast_distance(&self, centre: Point, (id, position): Located) -> Cells {
        let radius = self.sectors().map_or(GRID_HIT_RADIUS, |sectors| sectors.body(id).radius());
        let distance = match self.is_doom() {
            true => centre.x.dist(position.x).max(centre.y.dist(position.y)),
            false => centre.spacing(position),
        };
        (distance - radius).max(Cells::ZERO)
    }
}
