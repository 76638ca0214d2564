//! The game's state, field by field. What the level and the rules fix is left out.

use super::actor::{Activity, Actor, AiState};
use super::projectiles::pool_size;
use super::{Game, Input, Inventory, Player, Setup, Skill, Status, Tally, Things};
use crate::codec::{Decoder, Field, Sink, fields};
use crate::math::{Cells, Point};
use crate::pack::records::Role;
use crate::world::ActiveRange;
use crate::world::entity::Entity;

fields!(AiState: 0);
fields!(Activity: 0);
fields!(Role: 0);
fields!(Inventory: health, armour, ammo, weapons, weapon, keys, has_satchel, score);
fields!(Tally: kills, treasure, secrets_found, alarms, tics);
fields!(Entity: position, facing, animation, phase, sign, role, kind);
fields!(Player: pose, inventory, velocity, held, tics_turning, stride, attack_tic, raising, flare, hurt, pickup_flash, falling, killer, shows_map, step_lag, powers);
fields!(Actor: goal, route, health, patience, heading, waypoint, route_length, ai_state, activity, activity_tics, rest, shots, awareness, stuck, stride, searches, flags);

impl Field for Input {
    fn put(&self, sink: Sink) {
        self.to_word().put(sink);
    }

    fn get(&mut self, source: &mut Decoder) -> Option<()> {
        source.read().map(|bits| *self = Self::from_word(bits))
    }
}

const THINGS: [Things; 3] = [Things::None, Things::Decor, Things::All];
const STATUSES: [Status; 4] = [
    Status::Playing,
    Status::Dead,
    Status::Completed { secret: false },
    Status::Completed { secret: true },
];

fn put_choice<T: PartialEq>(choice: &T, among: &[T], sink: Sink) {
    (among.iter().take_while(|&other| other != choice).count() as u8).put(sink);
}

fn get_choice<T: Copy>(among: &[T], source: &mut Decoder) -> Option<T> {
    among.get(usize::from(source.read::<u8>()?)).copied()
}

impl Field for Setup {
    fn put(&self, sink: Sink) {
        put_choice(&self.things, &THINGS, sink);
        self.skill.number().put(sink);
        self.inventory.is_some().put(sink);
        self.inventory.unwrap_or_default().put(sink);
        self.no_clip.put(sink);
        self.no_damage.put(sink);
    }

    fn get(&mut self, source: &mut Decoder) -> Option<()> {
        self.things = get_choice(&THINGS, source)?;
        self.skill = Skill::new(source.read()?)?;
        self.inventory = source.read::<bool>()?.then_some(source.read()?);
        self.no_clip = source.read()?;
        self.no_damage = source.read()?;
        Some(())
    }
}

impl Game<'_> {
    /// The setup comes first, since it says how many of the rest there are.
    pub fn put_state(&self, sink: Sink) {
        self.setup.put(sink);
        put_choice(&self.status, &STATUSES, sink);
        self.tally.put(sink);
        self.random.put(sink);
        self.next_to_route.put(sink);
        self.player.put(sink);
        self.entities.put(sink);
        self.actors.put(sink);
        self.seen.put(sink);
        self.hints_shown.put(sink);
        self.world.put_state(sink);
        self.put_stealth(sink);
        self.put_triggers(sink);
    }

    /// Reads all but the setup into a game that has just begun with it. Gives nothing if the state
    /// is cut short, or is invalid.
    pub fn get_state(&mut self, source: &mut Decoder) -> Option<()> {
        self.status = get_choice(&STATUSES, source)?;
        Field::get(&mut self.tally, source)?;
        Field::get(&mut self.random, source)?;
        Field::get(&mut self.next_to_route, source)?;
        Field::get(&mut self.player, source)?;
        Field::get(&mut self.entities, source)?;
        Field::get(&mut self.actors, source)?;
        Field::get(&mut self.seen, source)?;
        Field::get(&mut self.hints_shown, source)?;
        self.projectiles = ActiveRange::all(pool_size(&self.pack));
        self.world.get_state(source)?;
        self.get_stealth(source)?;
        self.get_triggers(source)?;
        (source.is_spent() && self.is_valid()).then_some(())
    }

    fn is_valid(&self) -> bool {
        let (player, on_map) = (&self.player, |point| self.world.contains(point));
        let is_slow = |speed: Cells| (-Cells::ONE..Cells::ONE).contains(&speed);
        let entities = self.entities.iter().enumerate().all(|(index, entity)| {
            let kinds = match entity.role {
                Role::MONSTER => self.pack.monsters.len(),
                Role::ITEM => self.pack.items.len(),
                _ => usize::MAX,
            };
            let is_placed = on_map(entity.position) || *entity == Entity::ABSENT;
            is_placed
                && usize::from(entity.kind) < kinds
                && (entity.role == Role::MONSTER) == (index < self.actors.len())
        });
        entities
            && self.actors.iter().all(|actor| on_map(actor.goal))
            && on_map(player.pose.position)
            && (on_map(player.killer) || player.killer == Point::default())
            && is_slow(player.velocity.x)
            && is_slow(player.velocity.y)
            && is_slow(player.step_lag)
            && usize::from(player.inventory.weapon) < self.pack.weapons.len()
    }
}
