//! A native map's tags and effects, as the level's actions.

use std::collections::HashSet;

use bytemuck::Zeroable;

use super::actions::Actions;
use crate::import::builder::LevelBuilder;
use crate::import::builder::triggers::{Source, Tags, can_be_put_out};
use crate::import::formats::wad::map::{DoomMap, MapPart, ThingType, ValidLine};
use crate::import::formats::wad::specials::{Dialect, LineEffect, Special, Specials};
use crate::import::rules::Rulebook;
use crate::math::{Cells, Point, Pose};
use crate::pack::records::{Action, Deed, Does, Marker, REMOTE_LOCK, Trigger, When};
use crate::world::sectors::NavGrid;

/// Doom's special for a door that is opened by hand and stays open.
const OPEN_AND_STAY: i32 = 31;

/// The records that the parts of a map with words have become.
pub(super) struct Triggers<'m> {
    map: &'m DoomMap,
    /// The sectors that effects open.
    remote_doors: HashSet<usize>,
    /// The index of each part among the pack's things, destinations or lines.
    indexes: Vec<(MapPart, u16)>,
}

impl<'m> Triggers<'m> {
    pub fn new(map: &'m DoomMap) -> Self {
        let opened =
            HashSet::<_>::from_iter(map.words.values().filter_map(|it| it.effects.opens()));
        let sectors = map.words.iter().filter_map(|(part, words)| match part {
            MapPart::Sector(index) => Some((*index, words.tag.as_deref())),
            _ => None,
        });
        let doors = sectors.clone().filter(|(_, tag)| tag.is_some_and(|it| opened.contains(it)));
        Self {
            map,
            remote_doors: doors.map(|(index, _)| index).collect(),
            indexes: sectors.map(|(index, _)| (MapPart::Sector(index), index as u16)).collect(),
        }
    }

    /// Notes the index that a part has in the pack.
    pub fn note(&mut self, part: MapPart, index: usize) {
        if self.map.words.contains_key(&part) {
            self.indexes.push((part, index as u16));
        }
    }

    /// What a line with no special does, if it is a switch or the face of a remote door.
    pub fn effect_of(&self, line: &ValidLine) -> Option<LineEffect> {
        let words = self.map.words.get(&MapPart::Line(line.number));
        let is_switch = words.is_some_and(|words| words.is_switch);
        let is_face = line.back.is_some_and(|back| self.remote_doors.contains(&back.sector));
        let repeats = words.is_some_and(|words| words.effects.teleports());
        let action = Action {
            trigger: Trigger::USE,
            deed: Deed::SWITCH,
            lock: if is_switch { 0 } else { REMOTE_LOCK },
            flags: if repeats { Action::REPEATS } else { 0 },
            ..Action::zeroed()
        };
        (line.record.special.number == 0 && (is_switch || is_face))
            .then(|| LineEffect { action: Some(action), ..LineEffect::default() })
    }

    pub fn add_actions(
        &self,
        rules: &Rulebook,
        actions: &mut Actions,
        builder: &mut LevelBuilder,
    ) -> Result<(), String> {
        let mut tags = Tags::default();
        for &(part, index) in &self.indexes {
            let Some(tag) = &self.map.words[&part].tag else { continue };
            match part {
                MapPart::Sector(_) => {
                    let door = Special::of_doom(OPEN_AND_STAY, 0);
                    let door = Specials::standard().line(Dialect::Doom, door).unwrap_or_default();
                    tags.add(Does::OPEN, tag, [index, actions.add(door, true)]);
                }
                MapPart::Thing(thing) => match self.map.things[thing].what {
                    ThingType::TeleportDestination => tags.add(Does::TELEPORT, tag, [index, 0]),
                    ThingType::Named(name)
                        if rules.thing(&self.map.names.all[name]).is_some_and(can_be_put_out) =>
                    {
                        tags.add(Does::DOUSE, tag, [index, 0]);
                    }
                    _ => {}
                },
                MapPart::Line(_) => {}
            }
        }
        for &(part, index) in &self.indexes {
            let when = match part {
                MapPart::Thing(_) => When::GONE,
                MapPart::Sector(_) => When::ENTERED,
                MapPart::Line(_) => When::USED,
            };
            let words = &self.map.words[&part];
            let effects = (&words.effects, words.message.as_deref());
            builder.add_effects(Source { when, index }, effects, &tags)?;
        }
        Ok(())
    }
}

/// An arrow turns patrols at the four nodes around it, which make a square of one cell.
pub(super) fn add_arrow(builder: &mut LevelBuilder, Pose { position, facing }: Pose) {
    let quarter = Cells::ONE / 4;
    let [west, north] =
        NavGrid::node_of(Point { x: position.x - quarter, y: position.y - quarter });
    for (east, south) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
        let node = ((west + east) as u8, (north + south) as u8);
        builder.add_marker_at(node, Marker::ARROW, facing.to_bits());
    }
}
