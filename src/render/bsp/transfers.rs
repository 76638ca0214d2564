//! Boom's property transfers: sectors that are drawn with the heights, the light or the sky of
//! another part of the map. The first is its `R_FakeFlat`.
//!
//! A control sector's floor and ceiling divide a sector into three zones. It is drawn as the zone
//! that the eye is in, in the eye's own sector:
//!
//! ```text
//!   ────────── its own ceiling
//!    above       the control's tiles and light
//!   ┄┄┄┄┄┄┄┄┄┄ the control's ceiling
//!    between     its own tiles and light
//!   ┄┄┄┄┄┄┄┄┄┄ the control's floor: the surface of deep water
//!    below       the control's tiles and light
//!   ────────── its own floor
//! ```

use super::ViewState;
use super::tiers::Planes;
use crate::math::{Cells, Point};
use crate::pack::records::{NOTHING, SKY, SectorProperties};
use crate::world::sectors::{Body, SectorState, Sectors};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Zone {
    Below,
    Between,
    Above,
}

impl Zone {
    pub fn of_eye(sectors: &Sectors, position: Point, height: Cells) -> Self {
        if !sectors.is_boom() {
            return Self::Between;
        }
        let properties = sectors.properties_of(sectors.sector_at(position));
        match properties.and_then(|it| sectors.sector_states.get(usize::from(it.heights))) {
            Some(control) if height <= control.floor => Self::Below,
            Some(control) if height >= control.ceiling => Self::Above,
            _ => Self::Between,
        }
    }
}

impl ViewState<'_> {
    fn sector_state(&self, sector: u16) -> Option<&SectorState> {
        self.sectors.sector_states.get(usize::from(sector))
    }

    /// The sector whose tiles and light show in `own`, if that is its control.
    fn shown_control(
        &self,
        own: &SectorState,
        properties: &SectorProperties,
    ) -> Option<&SectorState> {
        self.sector_state(properties.heights).filter(|control| match self.zone {
            Zone::Below => true,
            Zone::Between => false,
            Zone::Above => own.ceiling > control.ceiling,
        })
    }

    /// The light on a sector's walls.
    #[inline(always)]
    pub(super) fn wall_light(&self, own: &SectorState) -> u8 {
        let properties = self.sectors.sector_map.properties_at(own.properties);
        properties.and_then(|it| self.shown_control(own, it)).unwrap_or(own).light
    }

    /// The planes of a sector that has properties.
    #[inline(never)]
    pub(super) fn transferred_planes(
        &self,
        own: &SectorState,
        properties: &SectorProperties,
    ) -> Planes {
        let shown = self.shown_control(own, properties);
        let mut planes = self.lit_planes(shown.unwrap_or(own));
        let Some(control) = self.sector_state(properties.heights) else { return planes };
        let Planes { floor, ceiling } = &mut planes;
        [floor.height, ceiling.height] = match (shown, self.zone) {
            (None, _) => [control.floor, control.ceiling],
            (_, Zone::Below) => [own.floor, control.floor],
            _ => [control.ceiling, own.ceiling],
        };
        // Seen from under water, a sky would be a hole in the surface.
        if shown.is_some() && self.zone == Zone::Below && ceiling.tile == SKY {
            ceiling.tile = floor.tile;
        }
        planes
    }

    /// A sector's own planes, with the light and the scrollers that have been transferred to it.
    fn lit_planes(&self, state: &SectorState) -> Planes {
        let mut planes = Planes::of(state);
        let Some(properties) = self.sectors.sector_map.properties_at(state.properties) else {
            return planes;
        };
        for (index, key) in [&mut planes.floor, &mut planes.ceiling].into_iter().enumerate() {
            key.light = self.sector_state(properties.lights[index]).unwrap_or(state).light.into();
            key.scroller = properties.scrollers[index];
            key.sky = if key.tile == SKY && properties.sky != NOTHING {
                state.properties
            } else {
                NOTHING
            };
        }
        planes
    }

    /// The lowest and the highest that can be seen of a body. Deep water and a false ceiling hide
    /// the part that is in another zone than the eye.
    #[inline(always)]
    pub(super) fn visible_heights(&self, body: &Body) -> Option<[Option<Cells>; 2]> {
        let control = self.sector_state(self.sectors.properties_of(body.sector.into())?.heights)?;
        Some(match self.zone {
            Zone::Below => [None, Some(control.floor)],
            Zone::Above => [Some(control.ceiling), None],
            Zone::Between => [control.floor, control.ceiling].map(Some),
        })
    }
}
