//! Moving floors and ceilings: doors, lifts and crushers (Doom's sector thinkers). A sector has at
//! most one mover at a time.
//!
//! ```text
//! idle ─▶ going ─▶ waiting ─▶ returning ─▶ idle, or resting and then going again if it cycles
//!           ▲                     │
//!           └─────────────────────┘ somebody is in the way
//! ```

use bytemuck::{Pod, Zeroable};

use super::geometry::Bounds;
use super::{Body, Collider, SectorState, Sectors, is_height};
use crate::codec::fields;
use crate::math::Cells;
use crate::pack::SectorMap;
use crate::pack::records::{Action, Cue, Deed};
use crate::probe::{Probe, Work};
use crate::world::entity::EntityId;

#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct MoverStage(u8);

impl MoverStage {
    pub const IDLE: Self = Self(0);
    pub const GOING: Self = Self(1);
    const WAITING: Self = Self(2);
    pub const RETURNING: Self = Self(3);
    const RESTING: Self = Self(4);
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Mover {
    goal: Cells,
    /// Where it returns to.
    home: Cells,
    pub action: u16,
    /// Tics that are left of a wait or a rest.
    timer: u16,
    pub stage: MoverStage,
    /// Not zero while a cycle is halted.
    pub is_halted: u8,
    /// The next sector in the list of [`thinkers`](super::thinkers).
    pub next_thinker: u16,
}

fields!(MoverStage: 0);
fields!(Mover: goal, home, action, timer, stage, is_halted);

impl Mover {
    pub fn is_idle(&self) -> bool {
        self.stage == MoverStage::IDLE
    }

    pub fn is_valid(&self, sector_map: &SectorMap) -> bool {
        let has_action = self.is_idle() || usize::from(self.action) < sector_map.actions.len();
        has_action && is_height(self.goal) && is_height(self.home)
    }
}

/// The index of the first body whose box overlaps `bounds`.
#[inline(never)]
fn first_overlapping(bodies: &[Body], bounds: &Bounds) -> Option<usize> {
    // Most are too far east or west for even the widest body to reach.
    let reach = bounds.grown(Body::MAX_RADIUS, Cells::ZERO);
    bodies.iter().position(|body| {
        (reach.low.x..reach.high.x).contains(&body.position.x) && body.bounds().overlaps(*bounds)
    })
}

impl Sectors<'_> {
    pub(super) fn start_mover(&mut self, sector: usize, action: u16, goal: Cells) {
        let home = self.return_height(sector, &self.sector_map.actions[usize::from(action)], goal);
        self.movers[sector] = Mover { goal, home, action, ..Mover::zeroed() };
        self.enter(sector, MoverStage::GOING);
    }

    /// Begins a stage, with its sound.
    pub(super) fn enter(&mut self, sector: usize, stage: MoverStage) {
        let mover = &mut self.movers[sector];
        let action = &self.sector_map.actions[usize::from(mover.action)];
        mover.stage = stage;
        mover.timer = action.wait;
        let target = match stage {
            MoverStage::GOING => Some(mover.goal),
            MoverStage::RETURNING => Some(mover.home),
            _ => None,
        };
        let cue = match (action.deed, target) {
            (Deed::DOOR, Some(target)) if target > self.sector_states[sector].ceiling => {
                Cue::DoorOpen
            }
            (Deed::DOOR, Some(_)) => Cue::DoorClose,
            (Deed::DOOR, None) => return,
            (_, Some(_)) => Cue::LiftStart,
            (_, None) => Cue::LiftStop,
        };
        let ear = self.body(EntityId::Player).position;
        let place = self.bounds_of(sector).map_or(ear, |bounds| bounds.nearest(ear));
        if self.sound.is_none_or(|(_, other)| ear.spacing(place) < ear.spacing(other)) {
            self.sound = Some((cue, place));
        }
    }

    fn bounds_of(&self, sector: usize) -> Option<Bounds> {
        let lines = self.sector_map.borders_of(sector).iter().map(|&line| self.line(line));
        lines.map(|line| Bounds::between(line.start, line.end)).reduce(Bounds::with)
    }

    #[inline(never)]
    pub(super) fn advance(&mut self, sector: usize, probe: &mut impl Probe) {
        let mover = self.movers[sector];
        let action = self.sector_map.actions[usize::from(mover.action)];
        let has = |flags| action.flags & flags != 0;
        let (target, next) = match mover.stage {
            MoverStage::GOING if has(Action::RETURNS | Action::CYCLES) => {
                (mover.goal, MoverStage::WAITING)
            }
            MoverStage::GOING => (mover.goal, MoverStage::IDLE),
            MoverStage::RETURNING if has(Action::CYCLES) => (mover.home, MoverStage::RESTING),
            MoverStage::RETURNING => (mover.home, MoverStage::IDLE),
            _ if mover.timer > 0 => return self.movers[sector].timer -= 1,
            MoverStage::WAITING => return self.enter(sector, MoverStage::RETURNING),
            _ => return self.enter(sector, MoverStage::GOING),
        };
        let before = self.sector_states[sector];
        let from = action.plane_of(&before);
        let to = target.clamp(from - action.speed, from + action.speed);
        let after = match action.moves_ceiling() {
            true => SectorState { ceiling: to, ..before },
            false => SectorState { floor: to, ..before },
        };
        let is_closing = after.ceiling - after.floor < before.ceiling - before.floor;
        self.sector_states[sector] = after;
        if self.carry_bodies(sector, is_closing && has(Action::CRUSHES), probe)
            && is_closing
            && !has(Action::CRUSHES)
        {
            self.sector_states[sector] = before;
            self.carry_bodies(sector, false, probe);
            if mover.stage == MoverStage::RETURNING {
                self.enter(sector, MoverStage::GOING);
            }
        } else if to == target {
            if has(Action::COPIES_NEIGHBOUR) || (action.deed == Deed::DONUT && is_closing) {
                self.copy_neighbour(sector);
            }
            self.enter(sector, next);
        }
    }

    /// Fits the bodies in a sector to its new heights, and says whether a living one has no room.
    fn carry_bodies(&mut self, sector: usize, crushes: bool, probe: &mut impl Probe) -> bool {
        let Some(bounds) = self.bounds_of(sector) else { return false };
        probe.count(Work::Line, self.sector_map.borders_of(sector).len());
        probe.count(Work::Scan, self.bodies.len());
        let bounds = bounds.grown(Cells::DELTA, Cells::DELTA);
        let mut is_tight = false;
        let mut next = 0;
        while let Some(skipped) = first_overlapping(&self.bodies[next..], &bounds) {
            let slot = next + skipped;
            next = slot + 1;
            let (floor, ceiling) = self.floor_and_ceiling(&self.bodies[slot], probe);
            let body = &mut self.bodies[slot];
            let is_squeezed = ceiling - floor < body.height().min(body.ceiling - body.floor);
            if is_squeezed && body.has(Collider::ALIVE) {
                is_tight = true;
                body.collider.flags |= if crushes { Collider::CRUSHED } else { 0 };
            }
            // Whoever stands on a floor goes down with it, and does not bounce after it.
            if body.feet == body.floor && !body.has(Collider::FLIES) {
                body.feet = floor;
            }
            body.floor = floor;
            body.ceiling = ceiling;
            body.settle();
            self.note_fall(slot);
        }
        is_tight
    }

    fn copy_neighbour(&mut self, sector: usize) {
        let floor = self.sector_states[sector].floor;
        let mut around = self.neighbours(sector).map(|(_, other)| other);
        let is_model = |&other: &usize| {
            self.sector_states[other].floor == floor && self.movers[other].is_idle()
        };
        if let Some(model) = around.find(is_model) {
            self.copy_floor(sector, model);
        }
    }

    pub(super) fn copy_floor(&mut self, sector: usize, model: usize) {
        let SectorState { floor_tile, damage, .. } = self.sector_states[model];
        self.sector_states[sector] =
            SectorState { floor_tile, damage, ..self.sector_states[sector] };
    }
}
