//! What a set's tile numbers mean. The meanings themselves are in `tiles.toml`.

use serde::Deserialize;

use super::maps::Map;
use crate::game::Skill;
use crate::import::{Error, files};
use crate::math::{Angle, Point, Pose};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Tiles {
    first_floor: u16,
    first_start: u16,
    pub pushwall: u16,
    pub floor_colour: u8,
    ceiling_colours: Vec<u8>,
    wall_stand_ins: Vec<String>,
    doors: Vec<DoorKind>,
    objects: Vec<ObjectKind>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct DoorKind {
    tile: u16,
    pub page: usize,
    pub stand_in: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ObjectKind {
    #[serde(default)]
    tile: Option<u16>,
    #[serde(default)]
    facing_tiles: Vec<[u16; 3]>,
    pub sprite: usize,
    #[serde(default)]
    pub solid: bool,
    #[serde(default)]
    pub monster: bool,
    pub stand_in: Option<String>,
}

impl ObjectKind {
    pub fn directions(&self) -> usize {
        if self.facing_tiles.is_empty() { 1 } else { 8 }
    }
}

/// What a tile of plane 1 puts in the level.
pub(super) struct Object<'a> {
    pub kind: &'a ObjectKind,
    pub facing: Angle,
    /// The easiest on which it appears.
    pub skill: u8,
}

impl Tiles {
    pub fn standard() -> Result<Self, Error> {
        files::parse_toml("tiles.toml", include_str!("tiles.toml"))
    }

    pub fn is_wall(&self, tile: u16) -> bool {
        (1..self.first_floor).contains(&tile) && self.door(tile).is_none()
    }

    /// The kind of a door, and whether one walks east or west through it.
    pub fn door(&self, tile: u16) -> Option<(&DoorKind, bool)> {
        let kind = self.doors.iter().find(|door| (door.tile..door.tile + 2).contains(&tile))?;
        Some((kind, tile == kind.tile))
    }

    pub fn object(&self, tile: u16) -> Option<Object<'_>> {
        // Nearly all of a plane is empty.
        let kinds = if tile == 0 { &[][..] } else { &self.objects };
        kinds.iter().find_map(|kind| {
            let easiest = Skill::EASIEST.number();
            let plain = (kind.tile == Some(tile)).then_some((0, easiest));
            let mut firsts =
                kind.facing_tiles.iter().flat_map(|firsts| firsts.iter().zip([easiest, 3, 4]));
            let (quarters, skill) = plain.or_else(|| {
                firsts.find_map(|(&first, skill)| {
                    (first..first + 4).contains(&tile).then(|| (tile - first, skill))
                })
            })?;
            Some(Object { kind, facing: Angle::from_degrees(90 * i32::from(quarters)), skill })
        })
    }

    /// If a map has several starts, the last counts.
    pub fn start(&self, map: &Map) -> Option<Pose> {
        let starts = self.first_start..self.first_start + 4;
        let cell = map.objects.iter().rposition(|tile| starts.contains(tile))?;
        let quarters = i32::from(map.objects[cell] - self.first_start);
        Some(Pose {
            position: Point::centre_of((cell % map.width) as u8, (cell / map.width) as u8),
            facing: Angle::from_degrees(90 - 90 * quarters),
        })
    }

    pub fn ceiling_colour(&self, slot: usize) -> u8 {
        self.ceiling_colours[if slot < self.ceiling_colours.len() { slot } else { 0 }]
    }

    /// The built-in texture for a wall tile.
    pub fn wall_stand_in(&self, tile: u16) -> &str {
        &self.wall_stand_ins[usize::from(tile - 1) % self.wall_stand_ins.len()]
    }
}
