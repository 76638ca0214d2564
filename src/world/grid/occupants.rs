//! Collisions between the player and monsters. Each is a square, and corpses block nobody.

use super::{Grid, Square};
use crate::math::{Cells, Point};
use crate::probe::{Probe, Work};

const MONSTER_RADIUS: Cells = Cells::lit("0.3");

/// The player is eased round a corner that is in the way by less than this.
const CORNER: Cells = Cells::lit("0.24");

/// Tics from one rebuilding of [`Grid::crowd`] to the next.
const CROWD_TICS: u32 = 8;

/// The player and the living monsters.
pub(crate) struct Occupants<Monsters> {
    pub player: Square,
    /// The position of each living monster.
    pub monsters: Monsters,
    /// How many monsters that iterator looks at, alive or dead.
    pub scanned: usize,
}

impl<Monsters: Iterator<Item = Point> + Clone> Occupants<Monsters> {
    /// Whether any of them is in `square`.
    pub fn overlap(&self, square: Square) -> bool {
        self.player.overlaps(square) || self.has_monster_in(square)
    }

    #[inline(never)]
    pub fn has_monster_in(&self, square: Square) -> bool {
        self.monsters.clone().any(|centre| monster_at(centre).overlaps(square))
    }
}

fn monster_at(centre: Point) -> Square {
    Square { centre, radius: MONSTER_RADIUS }
}

impl Grid<'_> {
    /// Each axis is tried alone, so the player slides along monsters as along walls.
    pub fn move_player(
        &self,
        occupants: &Occupants<impl Iterator<Item = Point> + Clone>,
        wish: Point,
        probe: &mut impl Probe,
    ) -> Point {
        probe.count(Work::Scan, occupants.scanned);
        let mut body = occupants.player;
        let reach = Square { radius: body.radius + wish.x.abs().max(wish.y.abs()), ..body };
        if !occupants.has_monster_in(reach) {
            return self.slide(body, wish.x, wish.y, probe);
        }
        for (east, south) in [(wish.x, Cells::ZERO), (Cells::ZERO, wish.y)] {
            probe.count(Work::Scan, occupants.scanned);
            let moved = Square { centre: self.slide(body, east, south, probe), ..body };
            if !occupants.monsters.clone().any(|centre| body.runs_into(moved, monster_at(centre))) {
                body = moved;
            }
        }
        body.centre
    }

    /// A step to one side, if the player's move by `wish` has been stopped at `to` by a corner that
    /// only just catches them.
    #[inline(never)]
    pub fn round_corner(
        &self,
        occupants: &Occupants<impl Iterator<Item = Point> + Clone>,
        wish: Point,
        to: Point,
        probe: &mut impl Probe,
    ) -> Option<Point> {
        let is_eastward = wish.x.abs() > wish.y.abs();
        let along = |point: Point| if is_eastward { point.x } else { point.y };
        let point = |along, across| match is_eastward {
            true => Point { x: along, y: across },
            false => Point { x: across, y: along },
        };
        let from = occupants.player.centre;
        if along(to) != along(from) {
            return None;
        }
        let mut moved = |centre, by| {
            let player = Square { centre, ..occupants.player };
            let monsters = occupants.monsters.clone();
            self.move_player(&Occupants { player, monsters, ..*occupants }, by, probe)
        };
        let side = [CORNER, -CORNER].into_iter().find(|&side| {
            let beside = moved(from, point(Cells::ZERO, side));
            along(moved(beside, point(along(wish), Cells::ZERO))) != along(from)
        })?;
        Some(moved(from, point(Cells::ZERO, along(wish).abs() * side.signum())))
    }

    /// A monster keeps out of the player's square, and out of others' cells unless it
    /// `pushes_past`.
    pub fn move_monster(
        &mut self,
        from: Point,
        wish: Point,
        pushes_past: bool,
        player: Square,
        probe: &mut impl Probe,
    ) -> Point {
        let to = self.slide(monster_at(from), wish.x, wish.y, probe);
        let left = self.cell_index(from.cell());
        let entered = self.cell_index(to.cell());
        let is_crowded = left != entered && self.crowd.get(entered) && !pushes_past;
        if is_crowded || monster_at(from).runs_into(monster_at(to), player) {
            return from;
        }
        if left != entered {
            self.crowd.set(left, false);
            self.crowd.set(entered, true);
        }
        to
    }

    /// Every few tics, marks afresh the cells that have living monsters in them.
    pub fn mark_crowd(
        &mut self,
        tic: u32,
        occupants: &Occupants<impl Iterator<Item = Point> + Clone>,
        probe: &mut impl Probe,
    ) {
        if tic.is_multiple_of(CROWD_TICS) {
            probe.count(Work::Scan, occupants.scanned);
            probe.count(Work::StripFill, self.crowd.0.len());
            self.crowd.clear();
            for centre in occupants.monsters.clone() {
                self.crowd.set(self.cell_index(centre.cell()), true);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::fixtures::{arena, at, grid_level};

    #[test]
    fn a_monster_enters_the_cell_of_another_only_by_pushing_past() {
        let mut grid = Grid::new(grid_level(&["....."]), &mut arena());
        let player = Square::of_cell(4, 0);
        let monsters = [at(0.75, 0.5), at(1.5, 0.5)].into_iter();
        grid.mark_crowd(0, &Occupants { player, monsters, scanned: 2 }, &mut ());
        assert_eq!(
            grid.move_monster(at(0.75, 0.5), at(0.5, 0.0), false, player, &mut ()),
            at(0.75, 0.5)
        );
        assert_eq!(
            grid.move_monster(at(0.75, 0.5), at(0.5, 0.0), true, player, &mut ()),
            at(1.25, 0.5)
        );
    }
}
