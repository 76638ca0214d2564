//! A sector map's state, field by field.

use super::momentum::MAX_MOMENTUM;
use super::{SectorState, Sectors, is_height};
use crate::codec::{Decoder, Field, Sink, fields};
use crate::pack::records::LightEffect;
use crate::world::active_range::ActiveRange;

fields!(LightEffect: 0);
fields!(SectorState: floor, ceiling, floor_tile, light, damage, flags, light_effect, bright, dim, ceiling_tile);

impl Sectors<'_> {
    pub fn put_state(&self, sink: Sink) {
        self.sector_states.put(sink);
        self.movers.put(sink);
        self.uses.put(sink);
        self.bodies.put(sink);
        if self.has_momentum() {
            self.momenta.put(sink);
            self.drives.put(sink);
            self.frozen_tics.put(sink);
        }
    }

    /// Reads the state, and gives nothing if it is invalid.
    pub fn get_state(&mut self, source: &mut Decoder) -> Option<()> {
        Field::get(&mut self.sector_states, source)?;
        Field::get(&mut self.movers, source)?;
        Field::get(&mut self.uses, source)?;
        Field::get(&mut self.bodies, source)?;
        if self.has_momentum() {
            Field::get(&mut self.momenta, source)?;
            Field::get(&mut self.drives, source)?;
            Field::get(&mut self.frozen_tics, source)?;
            let speeds = -MAX_MOMENTUM..=MAX_MOMENTUM;
            self.momenta.as_flattened().iter().all(|part| speeds.contains(part)).then_some(())?;
            self.drifting = ActiveRange::all(self.momenta.len());
        }
        self.pressed = ActiveRange::all(self.uses.len());
        self.link_thinkers();
        let sector_states = self
            .sector_states
            .iter()
            .all(|sector_state| is_height(sector_state.floor) && is_height(sector_state.ceiling));
        (sector_states && self.movers.iter().all(|mover| mover.is_valid(&self.sector_map)))
            .then_some(())?;
        self.restore_bodies()
    }
}
