//! Moving floors and ceilings: doors, lifts and crushers (Doom's sector thinkers). A sector has one
//! mover at a time or, as in Boom, one for its floor and one for its ceiling.
//!
//! ```text
//! idle ─▶ going ─▶ waiting ─▶ returning ─▶ idle, or resting and then going again if it cycles
//!           ▲                     │
//!           └─────────────────────┘ somebody is in the way
//! ```
//!
//! In a WAD's map a mover arrives when Doom's would: at the end of the first Doom tic whose step
//! would take it past its goal. So cycles keep time with Doom's however long they run.

use bytemuck::{Pod, Zeroable};

use super::geometry::Bounds;
use super::{Body, Collider, SectorState, Sectors, ends_doom_tic, is_height};
use crate::codec::fields;
use crate::math::Cells;
use crate::pack::SectorMap;
use crate::pack::records::{Action, Change, Cue, Deed, FARTHEST, MapHeader};
use crate::probe::{Probe, Work};
use crate::world::entity::EntityId;

/// Tics from one hurt to the next, under a crusher.
const CRUSH_TICS: u32 = 8;
/// The speed of a crusher that has slowed down: an eighth of a unit in a Doom tic.
const SLOWED_SPEED: Cells = Cells::lit("0.0009765625");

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

/// What one sector can copy from another: a tile, and the special.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Model {
    tile: u16,
    damage: u8,
    flags: u8,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Mover {
    goal: Cells,
    /// Where it returns to.
    home: Cells,
    /// What it copies as it arrives, if it [`Mover::CHANGES`].
    model: Model,
    pub action: u16,
    /// Tics that are left of a wait or a rest.
    timer: u16,
    pub stage: MoverStage,
    pub flags: u8,
    /// The next sector in the list of [`thinkers`](super::thinkers).
    pub next_thinker: u16,
}

fields!(MoverStage: 0);
fields!(Model: tile, damage, flags);
fields!(Mover: goal, home, action, timer, stage, flags, model);

impl Mover {
    /// It has been stopped, and can be started again.
    pub const HALTED: u8 = 1;
    const SLOWED: u8 = 1 << 1;
    const CHANGES: u8 = 1 << 2;
    /// The direction in which it goes to its goal. With neither, that is toward it.
    const UP: u8 = 1 << 3;
    const DOWN: u8 = 1 << 4;

    pub fn is_idle(&self) -> bool {
        self.stage == MoverStage::IDLE
    }

    pub fn has(&self, flag: u8) -> bool {
        self.flags & flag != 0
    }

    pub fn is_valid(&self, sector_map: &SectorMap) -> bool {
        let has_action = self.is_idle() || usize::from(self.action) < sector_map.actions.len();
        has_action && is_height(self.goal) && is_height(self.home)
    }

    /// The height that it is making for, and its direction: 1, −1, or 0 for toward that.
    fn leg(&self) -> (Cells, i32) {
        let direction = i32::from(self.has(Self::UP)) - i32::from(self.has(Self::DOWN));
        match self.stage {
            MoverStage::RETURNING => (self.home, -direction),
            _ => (self.goal, direction),
        }
    }
}

impl SectorState {
    /// Itself, as a model for the floor or the ceiling that `action` moves.
    pub(super) fn model_for(&self, action: &Action) -> Model {
        let tile = if action.moves_ceiling() { self.ceiling_tile } else { self.floor_tile };
        Model { tile, damage: self.damage, flags: self.flags }
    }

    #[inline(never)]
    pub(super) fn copy(&mut self, model: Model, action: &Action) {
        *if action.moves_ceiling() { &mut self.ceiling_tile } else { &mut self.floor_tile } =
            model.tile;
        (self.damage, self.flags) = match action.change {
            Change::COPIED => (model.damage, model.flags),
            Change::CLEARED => (0, 0),
            _ => (self.damage, self.flags),
        };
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

impl<'a> Sectors<'a> {
    /// The index of the mover of a sector's ceiling, or of its floor. They may be the same.
    #[inline(always)]
    pub(super) fn mover_of(&self, sector: usize, is_ceiling: bool) -> usize {
        let is_second = is_ceiling && self.sector_map.has(MapHeader::TWO_MOVERS);
        sector + if is_second { self.sector_states.len() } else { 0 }
    }

    /// Whether neither the floor nor the ceiling of a sector has a mover.
    #[inline(always)]
    pub(super) fn is_still(&self, sector: usize) -> bool {
        self.movers[sector].is_idle() && self.movers[self.mover_of(sector, true)].is_idle()
    }

    pub(super) fn action_of_mover(&self, mover: usize) -> &'a Action {
        &self.sector_map.actions[usize::from(self.movers[mover].action)]
    }

    /// Starts a mover toward `goal`, with a direction as in an [`Action`]. It copies any `model` as
    /// it arrives.
    #[inline(never)]
    pub(super) fn start_mover(
        &mut self,
        sector: usize,
        index: u16,
        (goal, direction): (Cells, i8),
        model: Option<Model>,
    ) {
        let action = &self.sector_map.actions[usize::from(index)];
        let mover = self.mover_of(sector, action.moves_ceiling());
        let flag = |is_so: bool, flag: u8| if is_so { flag } else { 0 };
        self.movers[mover] = Mover {
            goal,
            home: self.return_height(sector, action, goal),
            model: model.unwrap_or(Model::zeroed()),
            action: index,
            flags: flag(direction > 0, Mover::UP)
                | flag(direction < 0, Mover::DOWN)
                | flag(model.is_some(), Mover::CHANGES),
            ..Mover::zeroed()
        };
        self.enter(sector, mover, MoverStage::GOING);
    }

    /// Begins a stage of one of a sector's movers, with its sound.
    #[inline(never)]
    pub(super) fn enter(&mut self, sector: usize, mover: usize, stage: MoverStage) {
        let action = self.action_of_mover(mover);
        let mover = &mut self.movers[mover];
        mover.stage = stage;
        mover.timer = action.wait;
        let is_moving = matches!(stage, MoverStage::GOING | MoverStage::RETURNING);
        let cue = match (action.deed, is_moving) {
            (Deed::DOOR, true) if mover.leg().0 > self.sector_states[sector].ceiling => {
                Cue::DoorOpen
            }
            (Deed::DOOR, true) => Cue::DoorClose,
            (Deed::DOOR, false) => return,
            (_, true) => Cue::LiftStart,
            (_, false) => Cue::LiftStop,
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

    /// Moves one of a sector's movers on by a tic.
    #[inline(never)]
    pub(super) fn advance(
        &mut self,
        sector: usize,
        index: usize,
        tic: u32,
        probe: &mut impl Probe,
    ) {
        let mover = &mut self.movers[index];
        let next = match mover.stage {
            MoverStage::GOING | MoverStage::RETURNING => None,
            _ if mover.timer > 0 => return mover.timer -= 1,
            MoverStage::WAITING => Some(MoverStage::RETURNING),
            _ => Some(MoverStage::GOING),
        };
        if let Some(stage) = next {
            self.enter(sector, index, stage);
        }
        if next.is_none() || self.is_doom() {
            self.step(sector, index, tic, probe);
        }
    }

    /// The height that a mover is making for now, and how far off that is in its direction.
    fn target_of(&self, sector_state: &SectorState, mover: &Mover, action: &Action) -> [Cells; 2] {
        let (goal, direction) = mover.leg();
        let target = match (action.deed, direction) {
            (Deed::DOOR, -1) => sector_state.floor,
            (Deed::CEILING, -1) if self.is_boom() => goal.max(sector_state.floor),
            (Deed::FLOOR | Deed::STAIRS, 1) if self.is_boom() => goal.min(sector_state.ceiling),
            _ => goal,
        };
        let offset = target - action.plane_of(sector_state);
        [target, if direction == 0 { offset.abs() } else { offset * direction }]
    }

    fn step(&mut self, sector: usize, index: usize, tic: u32, probe: &mut impl Probe) {
        let (mover, action) = (self.movers[index], self.action_of_mover(index));
        let before = self.sector_states[sector];
        let from = action.plane_of(&before);
        let [target, distance] = self.target_of(&before, &mover, action);
        let speed = if mover.has(Mover::SLOWED) { SLOWED_SPEED } else { action.speed };
        let to = if distance < speed { target } else { target.clamp(from - speed, from + speed) };
        let is_elevator = self.is_boom() && action.deed == Deed::ELEVATOR;
        let after = &mut self.sector_states[sector];
        *if action.moves_ceiling() { &mut after.ceiling } else { &mut after.floor } = to;
        if is_elevator {
            after.ceiling = (after.ceiling + to - from).clamp(-FARTHEST, FARTHEST);
        }
        let is_closing = is_elevator || after.ceiling - after.floor < before.ceiling - before.floor;
        let ends_tic = !self.is_doom() || ends_doom_tic(tic);

        let is_last = self.is_doom() && distance < speed;
        let mut arrives = if self.is_doom() { is_last && ends_tic } else { to == target };
        let crushes = is_closing && action.has(Action::CRUSHES);
        let hurts = crushes && (!self.is_doom() || self.crushers_hurt(tic));
        if self.carry_bodies(sector, hurts, probe) && is_closing {
            if action.has(Action::SLOWS) && ends_tic {
                self.movers[index].flags |= Mover::SLOWED;
            }
            // Stairs and Boom's floors hurt whoever is in their way, but do not go through them.
            let is_held =
                action.deed == Deed::STAIRS || (self.is_boom() && !action.moves_ceiling());
            if !crushes || is_last || is_held {
                self.sector_states[sector] = before;
                self.carry_bodies(sector, false, probe);
                // Doom's give up if their last step is blocked.
                arrives &= is_last;
            }
            if !crushes && !is_last {
                self.turn_back(sector, index);
            }
        }
        if arrives {
            self.arrive(sector, index);
        }
    }

    /// Whether crushers do their damage in a tic.
    pub fn crushers_hurt(&self, tic: u32) -> bool {
        tic % CRUSH_TICS == u32::from(self.is_doom())
    }

    /// Turns a mover round that somebody has blocked, if it is of a kind that comes back.
    fn turn_back(&mut self, sector: usize, index: usize) {
        let action = self.action_of_mover(index);
        if self.movers[index].stage == MoverStage::RETURNING {
            self.enter(sector, index, MoverStage::GOING);
        } else if action.deed == Deed::DOOR && action.has(Action::RETURNS) {
            self.enter(sector, index, MoverStage::RETURNING);
        }
    }

    fn arrive(&mut self, sector: usize, index: usize) {
        let action = self.action_of_mover(index);
        let mover = &mut self.movers[index];
        if mover.has(Mover::CHANGES) {
            self.sector_states[sector].copy(mover.model, action);
        }
        mover.flags &= !Mover::SLOWED;
        mover.flags |= if action.has(Action::TOGGLES) { Mover::HALTED } else { 0 };
        let next = match mover.stage {
            MoverStage::GOING if action.has(Action::RETURNS | Action::CYCLES) => {
                MoverStage::WAITING
            }
            MoverStage::RETURNING if action.has(Action::CYCLES) => MoverStage::RESTING,
            _ => MoverStage::IDLE,
        };
        self.enter(sector, index, next);
        if self.is_boom() && action.deed == Deed::DOOR && action.has(Action::LOCAL) {
            self.light_by_door(sector);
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
}
