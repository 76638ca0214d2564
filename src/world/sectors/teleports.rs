//! Teleports: to a destination in a tagged sector, or from a point of one line to that of another.

use super::geometry::is_in_front;
use super::{Collider, Sectors};
use crate::math::{Angle, Cells, Point};
use crate::pack::records::{Action, Deed, Line, TeleportDestination, Trigger};
use crate::world::entity::EntityId;

/// How far from a line one arrives, so as to be on the right side of it: a 16th of a unit.
const NUDGE: Cells = Cells::from_bits(64);

/// Where somebody is to be teleported.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Teleport {
    pub position: Point,
    /// The way to face or, if it is silent, the angle to turn by.
    pub angle: Angle,
    pub is_silent: bool,
}

impl Sectors<'_> {
    /// Where a line takes whoever has activated it, if anywhere. `skill` is its bit.
    pub(super) fn teleport_by(
        &self,
        id: EntityId,
        skill: u8,
        line: &Line,
        action: &Action,
    ) -> Option<Teleport> {
        let position = self.body(id).position;
        // Whoever has ended up in front came from behind, and is stepping off the pad.
        if action.trigger == Trigger::WALK && is_in_front(position, line.start, line.end) {
            return None;
        }
        let teleport = if self.is_boom() && action.deed == Deed::LINE_TELEPORT {
            self.to_line(position, line, action)?
        } else {
            let &TeleportDestination { position, facing, .. } =
                self.destination(line.tag, skill)?;
            let is_silent = self.is_boom() && action.has(Action::SILENT);
            // This is Boom's turn. It is the mirror image of the one that would be expected.
            let turn = || line.start.bearing(line.end) - facing + Angle::QUARTER_TURN;
            Teleport { position, angle: if is_silent { turn() } else { facing }, is_silent }
        };
        let is_blocked =
            !self.counts_as_player(id) && self.teleport_victim(id, teleport.position, 0).is_some();
        (!is_blocked).then_some(teleport)
    }

    /// Among those for a tag and a skill, the first in the lowest sector.
    pub fn destination(&self, tag: u16, skill: u8) -> Option<&TeleportDestination> {
        let mut found = None;
        for destination in self.sector_map.destinations.iter().filter(|it| it.skills & skill != 0) {
            let sector = self.sector_at(destination.position);
            let own = match destination.tag {
                0 => self.sector_map.sectors[sector].tag,
                own => own,
            };
            if own == tag && found.is_none_or(|(lowest, _)| sector < lowest) {
                found = Some((sector, destination));
            }
        }
        Some(found?.1)
    }

    fn to_line(&self, position: Point, line: &Line, action: &Action) -> Option<Teleport> {
        let exit = self.sector_map.lines.get(usize::from(line.tag))?;
        let (along, offset) = (line.start.offset_to(line.end), line.start.offset_to(position));
        let (part, whole) =
            if along.x.abs() > along.y.abs() { (offset.x, along.x) } else { (offset.y, along.y) };
        let is_reversed = action.has(Action::REVERSED);
        let [from, to] = if is_reversed { [exit.start, exit.end] } else { [exit.end, exit.start] };
        let away = if is_reversed { -NUDGE } else { NUDGE };
        let [east, south] = exit.direction.map(|part| Cells::from_num(away.wide_mul(part)));
        let between = |from: Cells, to: Cells, nudge: Cells| {
            let length = i64::from((to - from).to_bits()) * i64::from(part);
            let length = length.checked_div(whole.into()).unwrap_or(0).clamp(-1 << 28, 1 << 28);
            from + Cells::from_bits(length as i32) + nudge
        };
        let position = Point { x: between(from.x, to.x, -south), y: between(from.y, to.y, east) };
        let angle = from.bearing(to) - line.start.bearing(line.end);
        Some(Teleport { position: self.clamp(position), angle, is_silent: true })
    }

    /// The first living body, from the slot `first` on, that `id` would overlap at `position`.
    pub fn teleport_victim(&self, id: EntityId, position: Point, first: usize) -> Option<EntityId> {
        let mut lowest = None::<usize>;
        self.find_solid_at(id, position, &mut (), &mut |other, body| {
            let slot = other.slot();
            if body.has(Collider::ALIVE) && slot >= first && lowest.is_none_or(|it| slot < it) {
                lowest = Some(slot);
            }
            false
        });
        lowest.map(EntityId::of_slot)
    }

    pub fn teleport(&mut self, id: EntityId, teleport: Teleport) {
        if !(self.is_boom() && teleport.is_silent) {
            return self.stand_at(id, teleport.position);
        }
        let (before, momentum) = (*self.body(id), self.momenta[id.slot()]);
        self.stand_at(id, teleport.position);
        let feet = self.body(id).floor + before.feet - before.floor;
        self.drop_at(id, teleport.position, feet, before.rise);
        let Point { x, y } = Point { x: momentum[0], y: momentum[1] }.turned(teleport.angle);
        self.push(id, [x, y]);
    }
}
