//! What can be seen and heard: lines of sight, light, sound propagation and the automap.

use super::entity::{EntityId, Located};
use super::grid::LightMap;
use super::sectors::NoiseEntry;
use super::{DeviceState, World};
use crate::math::{Angle, Cells, Point, Ratio, Vector};
use crate::memory::{Arena, Bits};
use crate::pack::records::UNIT;
use crate::pack::{Devices, Pack};
use crate::probe::Probe;
use crate::senses::Flood;

/// The cells of range that a noise loses at a closed door.
const GRID_MUFFLING: u8 = 6;
/// The rooms of a sector map are larger, and its guns louder.
const SECTOR_MUFFLING: u8 = 24;

/// How far a ray uncovers a sector map's automap.
const AUTOMAP_RANGE: Cells = Cells::lit("32");

/// How far a noise has spread, in transient memory.
pub(crate) enum Spread<'t> {
    Cells(Flood<'t>),
    Sectors(&'t [NoiseEntry]),
    /// It is as loud wherever it has come.
    Carrying(&'t [NoiseEntry]),
}

impl World<'_> {
    /// Whether nothing is between one's eyes and some part of another.
    pub fn sees(&self, (id, from): Located, (whom, to): Located, probe: &mut impl Probe) -> bool {
        match self {
            Self::Grid(grid) => grid.first_obstacle(from, to, probe).is_none(),
            Self::Sectors(sectors) => sectors
                .sight(from, sectors.body(id).eyes(), to, sectors.body(whom).span(), probe)
                .is_some(),
        }
    }

    /// The same for an entity and the player. It is quicker for one that looks again and again.
    pub fn sees_player(
        &mut self,
        index: usize,
        from: Point,
        to: Point,
        probe: &mut impl Probe,
    ) -> bool {
        match self {
            Self::Grid(_) => {
                self.sees((EntityId::Entity(index), from), (EntityId::Player, to), probe)
            }
            Self::Sectors(sectors) => sectors.sees_player(index, from, to, probe),
        }
    }

    /// Whether a wall is between an ear and a sound. The door or wall that makes it does not count.
    pub fn is_muffled(&self, ear: Point, source: Point) -> bool {
        match self {
            Self::Grid(grid) => grid
                .first_obstacle(ear, source, &mut ())
                .is_some_and(|cell| cell != (source.x.to_num(), source.y.to_num())),
            Self::Sectors(sectors) => sectors.is_walled_off(
                ear,
                source.moved(
                    source.bearing(ear),
                    const { Cells::lit("0.3") }.min(source.spacing(ear) / 2),
                ),
            ),
        }
    }

    /// The light on somebody, from 0 to 255.
    pub fn light_on(&self, (id, position): Located) -> u8 {
        match self {
            Self::Grid(grid) => grid.light_at(position),
            Self::Sectors(sectors) => {
                sectors.sector_states[usize::from(sectors.body(id).sector)].light
            }
        }
    }

    /// Sets the light of all that is lit by a lamp whose state has changed.
    pub fn relight(&mut self, devices: &Devices, states: &[DeviceState], probe: &mut impl Probe) {
        match self {
            Self::Grid(grid) => grid.relight(states, probe),
            Self::Sectors(sectors) => sectors.relight(devices.sectors, states, probe),
        }
    }

    /// The flat or the tile of the floor under somebody.
    pub fn floor_under(&self, (id, position): Located) -> usize {
        match self {
            Self::Grid(grid) => {
                let (column, row) = position.cell();
                grid.light_map().surface(column, row).floor.into()
            }
            Self::Sectors(sectors) => {
                sectors.sector_states[usize::from(sectors.body(id).sector)].floor_tile.into()
            }
        }
    }

    /// Propagates a noise for `range` cells or, if it `carries`, as Doom does. `transient` has at least [`World::flood_bytes`].
    pub fn spread_noise<'t>(
        &self,
        pack: &Pack,
        transient: &'t mut [u8],
        source: Point,
        (range, carries): (u8, bool),
        probe: &mut impl Probe,
    ) -> Spread<'t> {
        match self {
            Self::Grid(grid) => {
                let mut flood = Self::new_flood(pack, transient);
                flood.spread_until(grid, source.cell(), range, GRID_MUFFLING, None, probe);
                Spread::Cells(flood)
            }
            Self::Sectors(sectors) => {
                let entries = Arena::new(transient).take_uncleared(sectors.sector_states.len());
                if carries && sectors.is_doom() {
                    sectors.spread_carrying_noise(entries, source, probe);
                    return Spread::Carrying(entries);
                }
                sectors.spread_noise(entries, source, range, SECTOR_MUFFLING, probe);
                Spread::Sectors(entries)
            }
        }
    }

    /// How many cells a noise travelled to reach a point, if it did.
    pub fn noise_distance(
        &self,
        spread: &Spread,
        point: Point,
        probe: &mut impl Probe,
    ) -> Option<u8> {
        match spread {
            Spread::Cells(flood) => flood.distance(point.cell()),
            Spread::Sectors(entries) => self.sectors()?.noise_distance(entries, point, probe),
            Spread::Carrying(entries) => {
                self.sectors()?.is_reached(entries, point, probe).then_some(0)
            }
        }
    }

    /// How many bits the automap needs: one for each cell, or for each sector.
    pub fn automap_bits(pack: &Pack) -> usize {
        pack.level.sector_map().map_or(pack.level.cells.len(), |map| map.sectors.len())
    }

    /// Marks as seen the cells or the sectors that two rays pass through: one at `angle`, and one
    /// in the opposite direction.
    pub fn reveal(&mut self, from: Point, angle: Angle, seen: &mut Bits, probe: &mut impl Probe) {
        let (mut cos, mut sin) = (angle.cos(), angle.sin());
        for _ in 0..2 {
            match self {
                Self::Grid(grid) => {
                    let direction = Vector { x: Ratio::from_num(cos), y: -Ratio::from_num(sin) };
                    grid.reveal(from, direction, seen, probe);
                }
                Self::Sectors(sectors) => {
                    let part = |ratio| Cells::from_num(AUTOMAP_RANGE.wide_mul(ratio));
                    let to = Point { x: from.x + part(cos), y: from.y - part(sin) };
                    sectors.reveal(from, to, seen, probe);
                }
            }
            (cos, sin) = (-cos, -sin);
        }
    }

    /// The height of an eye that stands at `free`, or else of the player's, less `lowered`.
    pub fn eye_height(&self, free: Option<Point>, lowered: Cells) -> Cells {
        let Some(sectors) = self.sectors() else { return Cells::ZERO };
        let standing = sectors.sector_map.header.eye_height;
        let (height, ceiling) = if let Some(point) = free {
            let sector = &sectors.sector_states[sectors.sector_at(point)];
            (sector.floor + standing, sector.ceiling)
        } else {
            let body = sectors.body(EntityId::Player);
            (body.feet + (standing - lowered).max(standing / 5), body.ceiling)
        };
        height.min(ceiling - UNIT * 4)
    }
}
