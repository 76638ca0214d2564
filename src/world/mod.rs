//! The two kinds of world, and the few questions that the game asks of either: what can be seen,
//! heard and walked to, and how light it is.

pub(crate) mod entity;
pub(crate) mod grid;
pub(crate) mod sectors;

use self::entity::{EntityId, Located, Spot};
use self::grid::{Grid, Ground};
use self::sectors::{NavGrid, Sectors};
use crate::math::{Cells, Point, Vector};
use crate::memory::{Arena, room_for};
use crate::pack::Pack;
use crate::render::Light;
use crate::senses::{Flood, Floorplan, Passage, Paths, first_obstacle};

/// Whose feet a route is for.
#[derive(Clone, Copy)]
pub(crate) struct Walker {
    pub id: EntityId,
    pub opens_doors: bool,
}

pub(crate) enum World<'a> {
    Grid(Grid<'a>),
    Sectors(Sectors<'a>),
}

impl<'a> World<'a> {
    pub fn memory_needed(pack: &Pack, entities: usize) -> usize {
        match pack.level.sector_map() {
            Some(sector_map) => Sectors::memory_needed(&sector_map, entities),
            None => Grid::memory_needed(&pack.level),
        }
    }

    /// Bytes of transient memory that [`World::new_flood`] needs.
    pub fn flood_bytes(pack: &Pack) -> usize {
        let (spots, edge) = Self::flood_size(pack);
        room_for::<u8>(spots) + room_for::<u16>(edge)
    }

    /// The spots that a flood may cover, and those on its edge.
    fn flood_size(pack: &Pack) -> (usize, usize) {
        let spots = if pack.level.sector_map.is_empty() {
            pack.level.cells.len()
        } else {
            NavGrid::SIDE.pow(2)
        };
        (spots, spots / 4 + 64)
    }

    #[inline(never)]
    pub fn new(pack: &Pack<'a>, entities: usize, arena: &mut Arena<'a>) -> Self {
        match pack.level.sector_map() {
            Some(sector_map) => Self::Sectors(Sectors::new(sector_map, entities, arena)),
            None => Self::Grid(Grid::new(pack.level, arena)),
        }
    }

    pub fn new_flood<'t>(pack: &Pack, transient: &'t mut [u8]) -> Flood<'t> {
        let (spots, edge) = Self::flood_size(pack);
        let mut arena = Arena::new(transient);
        Flood::new(arena.take_uncleared(spots), arena.take_uncleared(edge))
    }

    pub fn grid(&self) -> Option<&Grid<'a>> {
        if let Self::Grid(grid) = self { Some(grid) } else { None }
    }

    pub fn sectors(&self) -> Option<&Sectors<'a>> {
        if let Self::Sectors(sectors) = self { Some(sectors) } else { None }
    }

    pub fn sectors_mut(&mut self) -> Option<&mut Sectors<'a>> {
        if let Self::Sectors(sectors) = self { Some(sectors) } else { None }
    }

    /// The point of the map that is nearest to `point`.
    pub fn clamp(&self, point: Point) -> Point {
        match self {
            Self::Grid(grid) => grid.clamp(point),
            Self::Sectors(sectors) => sectors.clamp(point),
        }
    }

    pub fn contains(&self, point: Point) -> bool {
        self.clamp(point) == point
    }

    /// Whether nothing is between one's eyes and some part of another.
    pub fn sees(&self, (id, from): Located, (whom, to): Located) -> bool {
        match self {
            Self::Grid(grid) => first_obstacle(grid, from, to).is_none(),
            Self::Sectors(sectors) => sectors
                .sight(from, sectors.body(id).eyes(), to, sectors.body(whom).span())
                .is_some(),
        }
    }

    /// Whether a monster could walk straight to a place, if it were thin.
    pub fn is_walkable(&self, (id, from): Located, to: Point) -> bool {
        match self {
            Self::Grid(grid) => first_obstacle(grid, from, to).is_none(),
            Self::Sectors(sectors) => sectors.is_walkable(id, to),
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

    /// Whether two bodies are at heights at which they could touch.
    pub fn are_level(&self, one: EntityId, other: EntityId) -> bool {
        self.sectors().is_none_or(|sectors| sectors.body(one).is_level_with(sectors.body(other)))
    }

    /// The light on the player, from 0 to 255.
    pub fn light_at(&self, pack: &Pack, position: Point) -> u8 {
        match self {
            Self::Grid(_) => {
                u8::MAX
                    - Light::of(pack)
                        .and_then(|light| light.at(Vector::inside(position)))
                        .unwrap_or(0)
            }
            Self::Sectors(sectors) => {
                sectors.sector_states[usize::from(sectors.body(EntityId::Player).sector)].light
            }
        }
    }

    pub fn spot_of(&self, point: Point) -> Spot {
        match self {
            Self::Grid(_) => [point.x.to_num(), point.y.to_num()],
            Self::Sectors(_) => NavGrid::spot_of(point),
        }
    }

    pub fn centre_of(&self, spot: Spot) -> Point {
        match self {
            Self::Grid(_) => Point::centre_of(spot[0] as u8, spot[1] as u8),
            Self::Sectors(sectors) => sectors.clamp(NavGrid::centre_of(spot)),
        }
    }

    /// Whether there is room to stand at a spot.
    pub fn is_open(&self, spot: Spot) -> bool {
        match self {
            Self::Grid(grid) => grid.passage(spot[0] as u8, spot[1] as u8) == Passage::Open,
            Self::Sectors(sectors) => sectors.is_open_at(self.centre_of(spot)),
        }
    }

    /// Whether a walker can go from a spot to one beside it, perhaps by opening a door.
    pub fn leads(&self, Walker { id, opens_doors }: Walker, from: Spot, to: Spot) -> bool {
        Passage::Wall
            != match self {
                Self::Grid(grid) => Ground { grid, opens_doors }.at(to[0].into(), to[1].into()),
                Self::Sectors(sectors) => {
                    NavGrid { sectors, walker: sectors.body(id), opens_doors, origin: from }
                        .passage(from, to)
                }
            }
    }

    /// Floods from `goal` until the way from `start` is known. Returns the spot that is the flood's
    /// first column and row, and how many spots it reached.
    pub fn flood_route(
        &self,
        flood: &mut Flood,
        Walker { id, opens_doors }: Walker,
        goal: Spot,
        start: Spot,
    ) -> (Spot, usize) {
        fn spread(
            flood: &mut Flood,
            paths: &impl Paths,
            origin: Spot,
            ends: [Spot; 2],
        ) -> (Spot, usize) {
            const LONGEST: u8 = 200;
            const DOOR_DETOUR: u8 = 2;
            let [goal, start] = ends.map(|spot| within(origin, spot));
            let is_in_reach = |(column, row): (u8, u8)| {
                usize::from(column) < paths.size().0 && usize::from(row) < paths.size().1
            };
            let range = if start.is_some_and(is_in_reach) { LONGEST } else { 0 };
            (
                origin,
                flood.spread_until(
                    paths,
                    goal.unwrap_or((u8::MAX, u8::MAX)),
                    range,
                    DOOR_DETOUR,
                    start,
                ),
            )
        }
        match self {
            Self::Grid(grid) => spread(flood, &Ground { grid, opens_doors }, [0; 2], [goal, start]),
            Self::Sectors(sectors) => {
                let origin =
                    [0, 1].map(|axis| goal[axis].midpoint(start[axis]) - NavGrid::SIDE as i16 / 2);
                spread(
                    flood,
                    &NavGrid { sectors, walker: sectors.body(id), opens_doors, origin },
                    origin,
                    [goal, start],
                )
            }
        }
    }
}

/// A spot's column and row in a flood whose first are at `origin`.
pub(crate) fn within(origin: Spot, spot: Spot) -> Option<(u8, u8)> {
    let part = |axis: usize| u8::try_from(i32::from(spot[axis]) - i32::from(origin[axis])).ok();
    part(0).zip(part(1))
}
