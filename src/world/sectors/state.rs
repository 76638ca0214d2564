//! A sector map's state, field by field.

use super::{Room, Sectors, is_height};
use crate::codec::{Field, Sink, Source, fields};
use crate::pack::records::Glimmer;

fields!(Glimmer: 0);
fields!(Room: floor, ceiling, floor_tile, light, damage, flags, glimmer, bright, dim);

impl Sectors<'_> {
    pub fn put_state(&self, sink: Sink) {
        self.rooms.put(sink);
        self.movers.put(sink);
        self.uses.put(sink);
        self.bodies.put(sink);
    }

    /// Reads the state, and gives nothing if it could not be.
    pub fn get_state(&mut self, source: &mut Source) -> Option<()> {
        Field::get(&mut self.rooms, source)?;
        Field::get(&mut self.movers, source)?;
        Field::get(&mut self.uses, source)?;
        Field::get(&mut self.bodies, source)?;
        self.has_pressed = true;
        let rooms = self.rooms.iter().all(|room| is_height(room.floor) && is_height(room.ceiling));
        (rooms && self.movers.iter().all(|mover| mover.is_possible(&self.terrain))).then_some(())?;
        self.restore_bodies()
    }
}
