//! The bodies of the player and the entities in a sector map: their heights, sizes and gravity.
//!
//! A body is an upright box. Solid ones are kept in a spatial hash, so that a move is tested only
//! against the bodies that are near.

use bytemuck::{Pod, Zeroable};

use super::geometry::Bounds;
use super::{SectorState, Sectors, is_height};
use crate::codec::fields;
use crate::math::{Cells, Point};
use crate::pack::records::{FARTHEST, NO_MOMENTUM, NOTHING, UNIT};
use crate::probe::{Probe, Work};
use crate::world::entity::EntityId;

/// In cells a tic, gained each tic.
const GRAVITY: Cells = Cells::lit("0.00390625");
/// The fastest rise or fall, in cells a tic.
const MAX_VERTICAL_SPEED: Cells = Cells::ONE;
/// The hash is of squares that are four cells wide. No body reaches further than two from its centre.
const BUCKET_SHIFT: u32 = 2;

/// A body's size, and the flags that say how it collides.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Collider {
    /// Half its side, and its height, in units.
    pub size: [u8; 2],
    pub flags: u16,
}

impl Collider {
    /// Others cannot walk into it.
    pub const SOLID: u16 = 1;
    /// Doors do not close on it, and crushers hurt it.
    pub const ALIVE: u16 = 1 << 1;
    /// It does not fall.
    pub const FLIES: u16 = 1 << 2;
    /// It keeps to the ceiling.
    pub const HANGS: u16 = 1 << 3;
    /// A crusher is at work on it.
    pub const CRUSHED: u16 = 1 << 4;
    /// It collides and activates lines as the player does.
    pub const DOLL: u16 = 1 << 5;
    /// It touches a conveyor.
    pub const CARRIED: u16 = 1 << 6;
    /// It has been carried. Like a living body, it rests on any floor that its box is over.
    pub const DRIFTED: u16 = 1 << 7;
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Body {
    /// Where it was last put, which a save holds apart from its entity's position. The two differ
    /// once the entity is absent, and for a projectile that has met a floor or a ceiling: the
    /// entity explodes one step back.
    pub position: Point,
    /// The height of its feet or, if it hangs, of its head.
    pub feet: Cells,
    /// Cells a tic, upward.
    pub rise: Cells,
    /// The highest floor under it, and the lowest ceiling over it.
    pub floor: Cells,
    pub ceiling: Cells,
    pub collider: Collider,
    /// The sector that its centre is in.
    pub sector: u16,
    /// The next in its bucket.
    next: u16,
}

fields!(Collider: size, flags);
fields!(Body: position, feet, rise, floor, ceiling, collider);

impl Body {
    pub(super) const MAX_RADIUS: Cells = Cells::lit("2");

    pub fn has(&self, flag: u16) -> bool {
        self.collider.flags & flag != 0
    }

    pub fn radius(&self) -> Cells {
        (UNIT * i32::from(self.collider.size[0])).min(Self::MAX_RADIUS)
    }

    pub fn height(&self) -> Cells {
        UNIT * i32::from(self.collider.size[1])
    }

    /// The heights of its feet and its head.
    #[inline(never)]
    pub fn span(&self) -> [Cells; 2] {
        let feet = self.feet - if self.has(Collider::HANGS) { self.height() } else { Cells::ZERO };
        [feet, feet + self.height()]
    }

    /// The height of its eyes.
    pub fn eyes(&self) -> Cells {
        self.span()[0] + self.height() * 3 / 4
    }

    /// Whether its range of heights overlaps that of `other`.
    pub fn is_level_with(&self, other: &Self) -> bool {
        let (own, others) = (self.span(), other.span());
        own[0] < others[1] && others[0] < own[1]
    }

    #[inline(never)]
    pub(super) fn bounds(&self) -> Bounds {
        Bounds::around(self.position, self.radius())
    }

    /// Whether gravity would leave it as it is.
    fn is_at_rest(&self) -> bool {
        (self.feet == self.floor && self.rise == 0) || self.has(Collider::FLIES | Collider::HANGS)
    }

    fn fall(&mut self) {
        self.rise = match self.feet > self.floor {
            true => (self.rise - GRAVITY).max(-MAX_VERTICAL_SPEED),
            false => Cells::ZERO,
        };
        self.feet = (self.feet + self.rise.min(Cells::ZERO)).max(self.floor);
    }

    /// Doom moves a body first, and then adds gravity: twice as much if it was neither rising nor
    /// falling.
    fn fall_for_a_doom_tic(&mut self) {
        let wanted = self.feet + self.rise * 2;
        self.feet = wanted;
        self.settle();
        let pull = GRAVITY * if self.rise == 0 { 4 } else { 2 };
        self.rise = match self.feet == wanted && self.feet > self.floor {
            true => (self.rise - pull).max(-MAX_VERTICAL_SPEED),
            false => Cells::ZERO,
        };
    }

    /// Keeps it between its floor and its ceiling. If it does not fit, the floor wins.
    pub(super) fn settle(&mut self) {
        let highest = self.ceiling - self.height();
        self.feet = match self.has(Collider::HANGS) {
            true => self.ceiling,
            false => self.feet.min(highest).max(self.floor),
        };
    }
}

pub(super) fn bucket_count(entities: usize) -> usize {
    entities.next_power_of_two().max(16)
}

impl Sectors<'_> {
    #[inline]
    pub fn body(&self, id: EntityId) -> &Body {
        &self.bodies[id.slot()]
    }

    fn bucket(&self, (column, row): (i32, i32)) -> usize {
        // The number of buckets is a power of two.
        (column + row * 37) as usize & (self.buckets.len() - 1)
    }

    fn bucket_of(&self, slot: usize) -> Option<usize> {
        let Point { x, y } = self.bodies[slot].position;
        let square = (x.to_num::<i32>() >> BUCKET_SHIFT, y.to_num::<i32>() >> BUCKET_SHIFT);
        self.bodies[slot].has(Collider::SOLID).then(|| self.bucket(square))
    }

    fn list(&self, bucket: usize) -> impl Iterator<Item = usize> {
        let known = |slot: u16| (slot != NOTHING).then_some(usize::from(slot));
        core::iter::successors(known(self.buckets[bucket]), move |&slot| {
            known(self.bodies[slot].next)
        })
    }

    fn link(&mut self, slot: usize) {
        if let Some(bucket) = self.bucket_of(slot) {
            self.bodies[slot].next = core::mem::replace(&mut self.buckets[bucket], slot as u16);
        }
    }

    fn unlink(&mut self, slot: usize) {
        let Some(bucket) = self.bucket_of(slot) else { return };
        let before = self.list(bucket).take_while(|&other| other != slot).last();
        let next = self.bodies[slot].next;
        *before.map_or(&mut self.buckets[bucket], |before| &mut self.bodies[before].next) = next;
    }

    /// The first wanted one of the other solid bodies that `id` would overlap at `position`, at
    /// whatever height.
    #[inline(never)]
    pub fn find_solid_at(
        &self,
        id: EntityId,
        position: Point,
        probe: &mut impl Probe,
        is_wanted: &mut dyn FnMut(EntityId, &Body) -> bool,
    ) -> Option<EntityId> {
        probe.count(Work::Trace, 1);
        let own_slot = id.slot();
        let radius = self.body(id).radius();
        let reach = Bounds::around(position, radius + Body::MAX_RADIUS);
        let shrunk = |Point { x, y }| Point { x: x >> BUCKET_SHIFT, y: y >> BUCKET_SHIFT };
        let squares = Bounds { low: shrunk(reach.low), high: shrunk(reach.high) };
        for row in squares.rows() {
            for column in squares.columns() {
                probe.count(Work::Block, 1);
                let mut slot = usize::from(self.buckets[self.bucket((column, row))]);
                while let Some(other) = self.bodies.get(slot) {
                    probe.count(Work::Scan, 1);
                    let touching = radius + other.radius();
                    if slot != own_slot
                        && (other.position.x - position.x).abs() < touching
                        && (other.position.y - position.y).abs() < touching
                        && is_wanted(EntityId::of_slot(slot), other)
                    {
                        return Some(EntityId::of_slot(slot));
                    }
                    slot = other.next.into();
                }
            }
        }
        None
    }

    /// The highest floor and the lowest ceiling that a body has where it is.
    pub(super) fn floor_and_ceiling(&self, body: &Body, probe: &mut impl Probe) -> (Cells, Cells) {
        let SectorState { mut floor, mut ceiling, .. } =
            self.sector_states[usize::from(body.sector)];
        if body.has(Collider::ALIVE | Collider::DRIFTED) {
            self.for_lines_in(&body.bounds(), probe, |_, line| {
                if let Some(opening) = self.opening(line) {
                    floor = floor.max(opening.bottom);
                    ceiling = ceiling.min(opening.top);
                }
            });
        }
        (floor, ceiling)
    }

    /// Moves a body, and lifts it if the floor there is higher.
    pub fn put(&mut self, id: EntityId, position: Point, probe: &mut impl Probe) {
        probe.count(Work::Body, 1);
        let slot = id.slot();
        let sector = self.find_sector(position, probe) as u16;
        self.unlink(slot);
        self.bodies[slot].position = position;
        self.bodies[slot].sector = sector;
        let (floor, ceiling) = self.floor_and_ceiling(&self.bodies[slot], probe);
        let body = &mut self.bodies[slot];
        body.floor = floor;
        body.ceiling = ceiling;
        body.settle();
        self.link(slot);
        self.note_fall(slot);
        if self.has_momentum() {
            self.note_conveyors(slot, probe);
        }
    }

    /// Whatever changes a body's heights or its collider must call this, for gravity to find it.
    #[inline(never)]
    pub(super) fn note_fall(&mut self, slot: usize) {
        if !self.bodies[slot].is_at_rest() {
            self.falling.include(slot);
        }
    }

    /// Puts a body at `position`, with its feet as near to `feet` as they can be.
    #[inline(never)]
    pub fn drop_at(&mut self, id: EntityId, position: Point, feet: Cells, rise: Cells) {
        let body = &mut self.bodies[id.slot()];
        body.feet = feet;
        body.rise = rise.clamp(-MAX_VERTICAL_SPEED, MAX_VERTICAL_SPEED);
        self.put(id, position, &mut ());
    }

    /// Puts a body on the floor at `position`, at rest.
    #[inline(never)]
    pub fn stand_at(&mut self, id: EntityId, position: Point) {
        if self.has_momentum() {
            self.momenta[id.slot()] = NO_MOMENTUM;
        }
        self.drop_at(id, position, -FARTHEST, Cells::ZERO);
    }

    #[inline(never)]
    pub fn set_collider(&mut self, id: EntityId, collider: Collider) {
        self.unlink(id.slot());
        self.bodies[id.slot()].collider = collider;
        self.link(id.slot());
        self.note_fall(id.slot());
    }

    /// Raises something that flies, or lowers it, and says whether there was room to.
    pub fn hover(&mut self, id: EntityId, rise: Cells) -> bool {
        let body = &mut self.bodies[id.slot()];
        let wanted = body.feet + rise;
        body.feet = wanted;
        body.settle();
        let has_room = body.feet == wanted;
        self.note_fall(id.slot());
        has_room
    }

    /// In a WAD's map it is called once in a Doom tic.
    pub(super) fn apply_gravity(&mut self, probe: &mut impl Probe) {
        let is_doom = self.is_doom();
        for slot in self.falling.take() {
            probe.count(Work::Scan, 1);
            let body = &mut self.bodies[slot];
            if body.is_at_rest() {
                continue;
            }
            if is_doom {
                body.fall_for_a_doom_tic();
            } else {
                body.fall();
            }
            self.note_fall(slot);
        }
    }

    /// Whether a crusher has been at work on a body since this was last asked.
    pub fn take_crushing(&mut self, id: EntityId) -> bool {
        let flags = &mut self.bodies[id.slot()].collider.flags;
        core::mem::replace(flags, *flags & !Collider::CRUSHED) & Collider::CRUSHED != 0
    }

    /// Works out again what a save leaves out.
    pub(super) fn restore_bodies(&mut self) -> Option<()> {
        self.buckets.fill(NOTHING);
        for slot in 0..self.bodies.len() {
            let Body { position, feet, rise, floor, ceiling, .. } = self.bodies[slot];
            let lengths = [position.x, position.y, feet, floor, ceiling];
            (lengths.into_iter().all(is_height)
                && (-MAX_VERTICAL_SPEED..=MAX_VERTICAL_SPEED).contains(&rise))
            .then_some(())?;
            self.bodies[slot].sector = self.sector_at(position) as u16;
            self.link(slot);
            self.note_fall(slot);
        }
        Some(())
    }
}
