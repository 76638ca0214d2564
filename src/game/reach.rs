//! What the use key does to lamps, guards and bodies, and the gestures of the hand that does it.

use super::Game;
use super::actor::Activity;
use super::weapons::RAISE_TICS;
use crate::math::{Angle, Cells};
use crate::pack::records::{Device, Gesture, Habits, NOTHING};
use crate::world::DeviceState;
use crate::world::entity::EntityId;

/// How far from the player's centre the hand reaches, across and up or down. That is to the middle
/// of a prop's cell from beside its corner.
const ARM: Cells = Cells::lit("1.3");
/// How far to each side of straight ahead it reaches.
const HALF_SWEEP: Angle = Angle::from_bits(6400);

const GESTURE_TICS: u8 = 24;
/// Tics into a gesture at which its pictures show the act itself.
pub(super) const ACT_TICS: u8 = GESTURE_TICS / 2;

/// What the use key would do now, other than work a door or a wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// None of these.
    Nothing,
    /// Put out a lamp.
    PutOut,
    /// Light a lamp.
    Light,
    /// Knock out a guard.
    KnockOut,
    /// Begin to drag a body.
    Drag,
    /// Let go of it.
    Drop,
}

impl Game<'_> {
    pub fn reach(&self) -> Reach {
        self.reach_target().0
    }

    /// What the use key would do, and to which entity. A guard comes before all else, and otherwise
    /// it is whatever is nearest.
    #[inline(never)]
    fn reach_target(&self) -> (Reach, usize) {
        const NONE: (Reach, usize) = (Reach::Nothing, 0);
        if !self.has_stealth() || !self.player.is_alive() {
            return NONE;
        }
        if self.is_dragging() {
            return if self.world.has_door_ahead(self.player.pose) {
                NONE
            } else {
                (Reach::Drop, 0)
            };
        }
        let (mut found, mut nearest) = (NONE, ARM);
        for (index, actor) in self.actors.iter().enumerate() {
            let Some(distance) = self.distance_in_reach(index) else { continue };
            if !self.world.are_level(EntityId::Player, EntityId::Entity(index)) {
                continue;
            }
            if actor.is_alert()
                && self.habits(index).flags & Habits::KNOCK_OUT != 0
                && self.is_surprised(index)
            {
                return (Reach::KnockOut, index);
            }
            if actor.is_body() && actor.activity == Activity::NONE && distance < nearest {
                (found, nearest) = ((Reach::Drag, index), distance);
            }
        }
        for (state, device) in self.devices.iter().zip(self.pack.level.devices.all) {
            let reach = match (device.kind, state.has(DeviceState::OUT)) {
                (Device::LAMP | Device::BEACON, false) => Reach::PutOut,
                (Device::LAMP, true) => Reach::Light,
                _ => continue,
            };
            let entity = usize::from(state.entity);
            if let Some(distance) = self.distance_in_reach(entity).filter(|&it| it < nearest) {
                (found, nearest) = ((reach, entity), distance);
            }
        }
        found
    }

    /// How far off an entity is, if it is there, ahead of the player and in reach.
    #[inline(never)]
    fn distance_in_reach(&self, entity: usize) -> Option<Cells> {
        let (pose, place) = (self.player.pose, self.entities.get(entity)?.position);
        if pose.position.x.dist(place.x) >= ARM || pose.position.y.dist(place.y) >= ARM {
            return None;
        }
        let id = EntityId::Entity(entity);
        let distance = pose.position.spacing(place);
        let is_in_reach = distance < ARM
            && distance > 0
            && pose.facing.gap(pose.position.bearing(place)) < HALF_SWEEP.to_bits()
            && self.world.feet(id).dist(self.world.feet(EntityId::Player)) < ARM
            && self.world.sees((EntityId::Player, pose.position), (id, place), &mut ());
        is_in_reach.then_some(distance)
    }

    /// Does what [`Self::reach`] says, and says whether that was anything.
    #[inline(never)]
    pub(super) fn use_reach(&mut self) -> bool {
        let (reach, entity) = self.reach_target();
        match reach {
            Reach::Nothing => return false,
            Reach::PutOut => {
                self.begin_gesture(Gesture::Snuff);
                self.put_out_lamp(entity);
            }
            Reach::Light => {
                self.begin_gesture(Gesture::Snuff);
                self.light_lamp(entity);
            }
            Reach::KnockOut => {
                self.begin_gesture(Gesture::Cosh);
                self.knock_out(entity);
            }
            Reach::Drag => self.seize_body(entity),
            Reach::Drop => self.drop_body(),
        }
        true
    }

    pub(super) fn begin_gesture(&mut self, gesture: Gesture) {
        self.stealth.gesture = gesture as u8;
        self.stealth.gesture_tics = GESTURE_TICS;
    }

    /// While the hand is busy the weapon stays down.
    pub(super) fn gesture_tic(&mut self) {
        if self.stealth.gesture_tics == 0 && !self.is_dragging() {
            return;
        }
        self.player.raising = RAISE_TICS;
        self.player.attack_tic = 0;
        self.stealth.gesture_tics = self.stealth.gesture_tics.saturating_sub(1);
        if self.stealth.gesture == Gesture::Throw as u8
            && self.stealth.gesture_tics == GESTURE_TICS - ACT_TICS
        {
            self.release_coin();
        }
    }

    /// The animation that shows in place of the weapon, and how far through it is, in 256ths.
    pub fn gesture(&self) -> Option<(u16, u8)> {
        let hands = self
            .pack
            .stealth
            .config
            .filter(|_| self.has_stealth() && self.player.is_alive())?
            .hands;
        if self.is_dragging() {
            return Some((hands[Gesture::Drag as usize], 0));
        }
        let left = Some(self.stealth.gesture_tics).filter(|&left| left > 0)?;
        let part = u16::from(GESTURE_TICS.saturating_sub(left)) * 256 / u16::from(GESTURE_TICS);
        let animation = hands.get(usize::from(self.stealth.gesture));
        Some((animation.copied().unwrap_or(NOTHING), part as u8))
    }
}
