//! What a set's tile numbers mean. The meanings themselves are in `tiles.toml`.

use std::collections::BTreeMap;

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
    pub first_arrow: u16,
    pub goal: u16,
    pub lever: u16,
    pub ambush: u16,
    pub secret_lift: u16,
    pub after_secret: Vec<usize>,
    pub songs: Vec<String>,
    pub floor_colour: u8,
    ceiling_colours: Vec<u8>,
    wall_stand_ins: Vec<String>,
    doors: Vec<DoorKind>,
    objects: BTreeMap<String, u16>,
    monsters: BTreeMap<String, [u16; 3]>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct DoorKind {
    tile: u16,
    pub page: usize,
    #[serde(default)]
    pub lock: u8,
    pub stand_in: String,
}

/// What a tile of plane 1 puts in the level.
pub(super) struct Object<'a> {
    /// In `rules.toml`.
    pub name: &'a str,
    pub patrols: bool,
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
        (tile != 0).then_some(())?;
        let easiest = Skill::EASIEST.number();
        let plain =
            self.objects.iter().find(|&(_, &own)| own == tile).map(|(name, _)| (name, 0, easiest));
        let (name, offset, skill) = plain.or_else(|| {
            let mut firsts = self.monsters.iter().flat_map(|(name, firsts)| {
                firsts.iter().zip([easiest, 3, 4]).map(move |first| (name, first))
            });
            firsts.find_map(|(name, (&first, skill))| {
                (first..first + 8).contains(&tile).then(|| (name, tile - first, skill))
            })
        })?;
        Some(Object {
            name,
            patrols: offset >= 4,
            facing: Angle::from_degrees(90 * i32::from(offset)),
            skill,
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
