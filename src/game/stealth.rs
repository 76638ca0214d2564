//! The state that the rules of stealth add to a game, and their part of a tic.
//!
//! | Module | Has |
//! |---|---|
//! | [`reach`](super::reach) | What the use key does, and the hand that does it |
//! | [`devices`](super::devices) | Lamps and bells |
//! | [`coins`](super::coins) | Throwing a coin |
//! | [`bodies`](super::bodies) | Knocking out, dragging and waking |
//! | [`errands`](super::errands) | Guards who go to a body, a lamp or a bell |

use bytemuck::Zeroable;

use super::actor::Actor;
use super::{Game, Input};
use crate::codec::{Decoder, Field, Sink, fields};
use crate::kinds;
use crate::math::Point;
use crate::pack::Pack;
use crate::pack::records::{Footing, Habits, NOTHING, StealthCue};
use crate::probe::Probe;
use crate::world::entity::{EntityId, Located};

#[derive(Clone, Copy)]
pub(super) struct StealthState {
    /// Where the guard who runs for a bell last knew the player to be.
    pub alarm: Point,
    /// The actor whose body the player drags, or [`NOTHING`].
    pub dragged: u16,
    pub coins: u8,
    /// Tics for which the coin in the air flies on.
    pub coin_tics: u8,
    /// The last [`Gesture`](crate::pack::records::Gesture), and the tics that are left of it.
    pub gesture: u8,
    pub gesture_tics: u8,
    /// Whether a bell has been rung.
    pub is_roused: bool,
    /// Whether a flame may be changing, or a bell ringing. It is not saved.
    pub has_busy_devices: bool,
}

fields!(StealthState: alarm, dragged, coins, coin_tics, gesture, gesture_tics, is_roused);

impl StealthState {
    pub fn new(pack: &Pack) -> Self {
        Self {
            alarm: pack.level.layout.start,
            dragged: NOTHING,
            coins: pack.stealth.config.map_or(0, |config| config.coins),
            coin_tics: 0,
            gesture: 0,
            gesture_tics: 0,
            is_roused: false,
            has_busy_devices: false,
        }
    }
}

impl Game<'_> {
    #[inline(always)]
    pub fn has_stealth(&self) -> bool {
        kinds::LIGHT && self.pack.stealth.config.is_some()
    }

    /// The player's part, after walking and before the weapon's.
    #[inline(never)]
    pub(super) fn hands_tic(&mut self, input: Input, was: Input) {
        self.drag_body();
        if input.throw && !was.throw {
            self.begin_throw();
        }
        self.gesture_tic();
    }

    /// The part that follows the monsters' turns.
    #[inline(never)]
    pub(super) fn stealth_tic(&mut self, probe: &mut impl Probe) {
        self.coin_tic(probe);
        self.devices_tic(probe);
        self.notice_tic(probe);
    }

    #[inline(never)]
    pub(super) fn habits(&self, index: usize) -> Habits {
        let habits = self.pack.stealth.habits.get(usize::from(self.entities[index].kind));
        habits.copied().unwrap_or_else(Habits::zeroed)
    }

    /// The effect of a cue.
    pub(super) fn effect(&self, cue: StealthCue) -> u16 {
        self.pack.stealth.config.map_or(NOTHING, |config| config.cues[cue as usize])
    }

    /// The light by which somebody is seen, from 0 to 255. With stealth it is as bright as the place
    /// looks.
    #[inline]
    pub(super) fn light_on(&self, located: Located) -> u8 {
        self.apparent(self.world.light_on(located))
    }

    /// A grid's light is its brightness on the screen. A sector's falls twice as fast as its number:
    /// from a few cells off, 96 is black and 224 is full light.
    #[inline]
    pub fn apparent(&self, light: u8) -> u8 {
        match self.world.sectors() {
            Some(_) if self.has_stealth() => light.saturating_sub(96).saturating_mul(2),
            _ => light,
        }
    }

    /// How loud a floor's flat or tile is.
    pub fn footing_of(&self, floor: usize) -> Footing {
        self.pack.stealth.footings.get(floor).copied().unwrap_or(Footing::USUAL)
    }

    /// How loud the floor under the player is.
    pub(super) fn footing(&self) -> Footing {
        self.footing_of(self.world.floor_under(self.locate(EntityId::Player)))
    }

    /// Writes nothing unless the rules have stealth.
    pub(super) fn put_stealth(&self, sink: Sink) {
        if self.has_stealth() {
            self.stealth.put(sink);
            self.player.held.throw.put(sink);
            self.tally.knockouts.put(sink);
            self.tally.bodies_found.put(sink);
            self.devices.put(sink);
        }
    }

    pub(super) fn get_stealth(&mut self, source: &mut Decoder) -> Option<()> {
        if !self.has_stealth() {
            return Some(());
        }
        Field::get(&mut self.stealth, source)?;
        self.player.held.throw = source.read()?;
        self.tally.knockouts = source.read()?;
        self.tally.bodies_found = source.read()?;
        Field::get(&mut self.devices, source)?;
        self.restore_light();
        self.stealth.has_busy_devices = true;
        let body = <[Actor]>::get(self.actors, usize::from(self.stealth.dragged));
        let has_body = body.map_or(self.stealth.dragged == NOTHING, |body| !body.is_alive());
        (has_body && self.world.contains(self.stealth.alarm)).then_some(())
    }
}
