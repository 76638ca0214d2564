//! What can be seen and heard: lines of sight, light, sound propagation and the automap.

use super::World;
use super::entity::{EntityId, Located};
use crate::math::{Angle, Cells, Point};
use crate::memory::Bits;
use crate::pack::Pack;
use crate::pack::records::UNIT;
use crate::probe::{Probe, Work};
use crate::senses::{Flood, first_obstacle};

/// The cells of range that a noise loses at a closed door.
const GRID_MUFFLING: u8 = 6;
/// The rooms of a sector map are larger, and its guns louder.
const SECTOR_MUFFLING: u8 = 24;

/// How far a ray uncovers a sector map's automap.
const AUTOMAP_RANGE: Cells = Cells::lit("32");

impl World<'_> {
    /// Whether nothing is between one's eyes and some part of another.
    pub fn sees(&self, (id, from): Located, (whom, to): Located) -> bool {
        match self {
            Self::Grid(grid) => first_obstacle(grid, from, to).is_none(),
            Self::Sectors(sectors) => sectors
                .sight(from, sectors.body(id).eyes(), to, sectors.body(whom).span())
                .is_some(),
        }
    }

    /// Whether a wall is between an ear and a sound. The door or wall that makes it does not count.
    pub fn is_muffled(&self, ear: Point, source: Point) -> bool {
        match self {
            Self::Grid(grid) => first_obstacle(grid, ear, source)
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

    /// The light on the player, who is at `position`, from 0 to 255.
    pub fn light_at(&self, position: Point) -> u8 {
        match self {
            Self::Grid(grid) => grid.light_at(position),
            Self::Sectors(sectors) => {
                sectors.sector_states[usize::from(sectors.body(EntityId::Player).sector)].light
            }
        }
    }

    /// Propagates a noise for `range` cells. Returns how many cells or lines it tried.
    pub fn spread_noise(&mut self, flood: &mut Flood, source: Point, range: u8) -> usize {
        match self {
            Self::Grid(grid) => flood.spread(grid, source.cell(), range, GRID_MUFFLING),
            Self::Sectors(sectors) => sectors.spread_noise(source, range, SECTOR_MUFFLING),
        }
    }

    /// How many cells the last noise travelled to reach a point, if it did.
    pub fn noise_distance(&self, flood: &Flood, point: Point) -> Option<u8> {
        match self {
            Self::Grid(_) => flood.distance(point.cell()),
            Self::Sectors(sectors) => sectors.noise_distance(point),
        }
    }

    /// How many bits the automap needs: one for each cell, or for each sector.
    pub fn automap_bits(pack: &Pack) -> usize {
        pack.level.sector_map().map_or(pack.level.cells.len(), |map| map.sectors.len())
    }

    /// Marks as seen the cells or the sectors that a ray passes through.
    pub fn reveal(&self, from: Point, angle: Angle, seen: &mut Bits, probe: &mut impl Probe) {
        match self {
            Self::Grid(grid) => grid.trace(from, angle, probe, |column, row| {
                seen.set(grid.cell_index((column as u8, row as u8)), true);
            }),
            Self::Sectors(sectors) => {
                probe.count(Work::Multiply32, 250);
                let to = from.moved(angle, AUTOMAP_RANGE);
                sectors.visible_sectors(from, to, &mut |sector| seen.set(sector, true));
            }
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
