//! What a set's tile numbers mean. The usual meanings are in `tiles.toml`, and a set may have
//! [`TileOverrides`] of its own.

use std::collections::{BTreeMap, HashMap};

use serde::Deserialize;

use super::maps::WolfMap;
use crate::game::Skill;
use crate::math::{Angle, Point, Pose};

/// The one thing that the original makes an actor of, though it is no monster.
pub(crate) const CORPSE: &str = "dead_guard";
/// Coming to it ends the map.
pub(super) const SPEAR: &str = "spear";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct TileTable {
    last_wall: u16,
    first_floor: u16,
    last_floor: u16,
    first_start: u16,
    pushwall: u16,
    first_arrow: u16,
    goal: u16,
    lever: u16,
    ambush: u16,
    secret_lift: u16,
    pub after_secret: Vec<usize>,
    pub songs: Vec<String>,
    pub ambushers: Vec<String>,
    floor_colour: u8,
    ceiling_colours: Vec<u8>,
    wall_stand_ins: Vec<String>,
    doors: Vec<DoorKind>,
    objects: BTreeMap<String, u16>,
    monsters: BTreeMap<String, [u16; 3]>,
    #[serde(skip)]
    own: TileOverrides,
}

/// What Spear of Destiny has in place of the parts of a [`TileTable`] that have these names.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct TileChanges {
    ceiling_colours: Vec<u8>,
    songs: Vec<String>,
    ambushers: Vec<String>,
    /// Only those that differ.
    objects: BTreeMap<String, u16>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct DoorKind {
    tile: u16,
    page: u32,
    #[serde(default)]
    lock: u8,
    stand_in: String,
}

/// What a tile of plane 0 is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum PlaneTile {
    Floor,
    /// Floor on which a standing monster is deaf.
    Ambush,
    /// Floor from which a lever leads to the secret map.
    SecretLift,
    /// It shows `page` to the north and south, and the next to the east and west.
    Wall {
        page: u32,
        is_lever: bool,
    },
    /// It `faces_east` if one walks east or west through it.
    Door {
        faces_east: bool,
        lock: u8,
        pages: Pages,
    },
}

/// The two pages that a door shows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pages {
    /// Those of the usual door at this index.
    OfKind(usize),
    /// Those of the first usual door that has the same lock.
    OfLock,
    /// This page of `VSWAP`, and the next.
    From(u32),
}

impl PlaneTile {
    pub fn usual_page(tile: u16) -> u32 {
        2 * u32::from(tile.saturating_sub(1))
    }

    pub fn is_wall(self) -> bool {
        matches!(self, Self::Wall { .. })
    }

    pub fn is_floor(self) -> bool {
        matches!(self, Self::Floor | Self::Ambush | Self::SecretLift)
    }

    /// For the tile that is so far along a range, through which walls' pages count up.
    pub fn nth(self, nth: u16) -> Self {
        match self {
            Self::Wall { page, is_lever } => {
                Self::Wall { page: page + 2 * u32::from(nth), is_lever }
            }
            _ => self,
        }
    }
}

/// What a tile of plane 1 puts in the level.
#[derive(Clone, PartialEq, Eq)]
pub(crate) enum PlaneObject {
    Nothing,
    Start(Angle),
    Pushwall,
    Arrow(Angle),
    Goal,
    /// By its name in `rules.toml`, with the easiest skill on which it appears.
    Thing {
        name: String,
        patrols: bool,
        facing: Angle,
        skill: u8,
    },
}

impl PlaneObject {
    pub fn plain(name: &str) -> Self {
        let skill = Skill::EASIEST.number();
        Self::Thing { name: name.into(), patrols: false, facing: Angle::default(), skill }
    }
}

impl TileTable {
    /// The things that are `absent` lose their numbers.
    pub(super) fn change(&mut self, changes: TileChanges, absent: &[String]) {
        self.objects.retain(|name, number| {
            !absent.contains(name) && changes.objects.values().all(|other| other != number)
        });
        self.objects.extend(changes.objects);
        self.ceiling_colours = changes.ceiling_colours;
        self.songs = changes.songs;
        self.ambushers = changes.ambushers;
    }

    /// Where two `tiles.toml` files name one number, the later counts.
    pub fn lay_over(&mut self, own: TileOverrides) {
        self.own.tiles.extend(own.tiles);
        self.own.objects.extend(own.objects);
        self.own.ceiling_colours.extend(own.ceiling_colours);
        self.own.floor_colours.extend(own.floor_colours);
    }

    pub fn structure(&self, tile: u16) -> PlaneTile {
        let door = self.doors.iter().position(|door| (door.tile..door.tile + 2).contains(&tile));
        match (self.own.tiles.get(&tile), door) {
            (Some(&own), _) => own,
            (None, Some(kind)) => PlaneTile::Door {
                faces_east: tile == self.doors[kind].tile,
                lock: self.doors[kind].lock,
                pages: Pages::OfKind(kind),
            },
            _ if (1..self.first_floor).contains(&tile) => {
                PlaneTile::Wall { page: PlaneTile::usual_page(tile), is_lever: tile == self.lever }
            }
            _ if tile == self.ambush => PlaneTile::Ambush,
            _ if tile == self.secret_lift => PlaneTile::SecretLift,
            _ => PlaneTile::Floor,
        }
    }

    /// Whether a tile of plane 0 has a defined meaning, and not a guessed one.
    pub fn is_known(&self, tile: u16) -> bool {
        tile <= self.last_wall
            || (self.first_floor..=self.last_floor).contains(&tile)
            || self.own.tiles.contains_key(&tile)
            || matches!(self.structure(tile), PlaneTile::Door { .. })
    }

    /// There is none if the number has no meaning.
    pub fn object(&self, tile: u16) -> Option<PlaneObject> {
        let among = |first, count| tile.checked_sub(first).filter(|&it| it < count).map(i32::from);
        if let Some(own) = self.own.objects.get(&tile) {
            Some(own.clone())
        } else if tile == 0 {
            Some(PlaneObject::Nothing)
        } else if tile == self.pushwall {
            Some(PlaneObject::Pushwall)
        } else if tile == self.goal {
            Some(PlaneObject::Goal)
        } else if let Some(quarters) = among(self.first_start, 4) {
            Some(PlaneObject::Start(Angle::from_degrees(90 - 90 * quarters)))
        } else if let Some(eighths) = among(self.first_arrow, 8) {
            Some(PlaneObject::Arrow(Angle::from_degrees(45 * eighths)))
        } else if let Some((name, _)) = self.objects.iter().find(|&(_, &own)| own == tile) {
            Some(PlaneObject::plain(name))
        } else {
            let mut firsts = self.monsters.iter().flat_map(|(name, firsts)| {
                firsts.iter().zip([Skill::EASIEST.number(), 3, 4]).map(move |first| (name, first))
            });
            firsts.find_map(|(name, (&first, skill))| {
                let offset = among(first, 8)?;
                let facing = Angle::from_degrees(90 * offset);
                Some(PlaneObject::Thing { name: name.clone(), patrols: offset >= 4, facing, skill })
            })
        }
    }

    /// If a map has several starts, the last counts.
    pub fn start(&self, map: &WolfMap) -> Option<Pose> {
        map.objects.iter().enumerate().rev().find_map(|(cell, &tile)| {
            let PlaneObject::Start(facing) = self.object(tile)? else { return None };
            let position = Point::centre_of((cell % map.width) as u8, (cell / map.width) as u8);
            Some(Pose { position, facing })
        })
    }

    /// Those of a map's floor and its ceiling.
    pub fn colours(&self, map: &WolfMap) -> [u8; 2] {
        let ceiling = *self.ceiling_colours.get(map.slot).unwrap_or(&self.ceiling_colours[0]);
        [(&self.own.floor_colours, self.floor_colour), (&self.own.ceiling_colours, ceiling)]
            .map(|(own, usual)| own.get(&map.number).copied().unwrap_or(usual))
    }

    /// The names of the two textures of a wall that begins at `page`.
    pub fn wall_textures(&self, page: u32) -> [String; 2] {
        let stand_in = &self.wall_stand_ins[page as usize / 2 % self.wall_stand_ins.len()];
        [page, page + 1].map(|page| format!("{page}|{stand_in}"))
    }

    fn door_kind(&self, lock: u8, pages: Pages) -> &DoorKind {
        match pages {
            Pages::OfKind(kind) => &self.doors[kind],
            _ => self.doors.iter().find(|door| door.lock == lock).unwrap_or(&self.doors[0]),
        }
    }

    /// The first page, among those of doors, of a door that has a usual one's.
    pub fn door_page(&self, lock: u8, pages: Pages) -> u32 {
        self.door_kind(lock, pages).page
    }

    /// The name of a door's texture.
    pub fn door_texture(&self, faces_east: bool, lock: u8, pages: Pages) -> String {
        let kind = self.door_kind(lock, pages);
        match (pages, u32::from(faces_east)) {
            (Pages::From(page), side) => format!("{}|{}", page + side, kind.stand_in),
            (_, side) => format!("door {}|{}", kind.page + side, kind.stand_in),
        }
    }
}

#[derive(Default)]
pub(crate) struct TileOverrides {
    pub tiles: HashMap<u16, PlaneTile>,
    pub objects: HashMap<u16, PlaneObject>,
    /// By the number of a map, from 1.
    pub ceiling_colours: HashMap<u16, u8>,
    pub floor_colours: HashMap<u16, u8>,
}
