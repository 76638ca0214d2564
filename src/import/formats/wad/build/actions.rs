//! Gathers the actions and events of a map.

use std::collections::HashMap;

use crate::import::formats::wad::specials::LineEffect;
use crate::pack::records::{Action, Deed, Event, MapHeader, NOTHING};

pub(super) struct Actions {
    /// Those of the [`MapHeader`].
    map_flags: u32,
    indexes: HashMap<[u8; size_of::<Action>()], u16>,
    actions: Vec<Action>,
    events: Vec<Event>,
}

impl Actions {
    pub fn new(map_flags: u32) -> Self {
        Self { map_flags, indexes: HashMap::new(), actions: Vec::new(), events: Vec::new() }
    }

    /// The index of an effect's action, or [`NOTHING`]. A door with no sector behind it has none.
    pub fn add(&mut self, effect: LineEffect, has_sector_behind: bool) -> u16 {
        let works = |action: &Action| match action.has(Action::LOCAL) {
            true => has_sector_behind,
            false => effect.tag != 0 || self.works_with_no_tag(action),
        };
        let Some(mut action) = effect.action.filter(works) else { return NOTHING };
        if action.deed == Deed::STAIRS {
            // All of Doom's stairs crush, Boom's fast ones do, and none of ours.
            action.flags = match self.map_flags & (MapHeader::DOOM | MapHeader::BOOM) {
                MapHeader::DOOM => action.flags | Action::CRUSHES,
                0 | MapHeader::BOOM => action.flags & !Action::CRUSHES,
                _ => action.flags,
            };
        }
        action.second = effect.second.map_or(NOTHING, |second| self.index_of(second));
        self.index_of(action)
    }

    /// Boom ignores most lines with no tag, where Doom would move every sector with none.
    fn works_with_no_tag(&self, action: &Action) -> bool {
        self.map_flags & MapHeader::BOOM == 0
            || matches!(action.deed, Deed::LIGHT | Deed::STROBE | Deed::TELEPORT | Deed::SWITCH)
            || action.deed.exits()
    }

    fn index_of(&mut self, action: Action) -> u16 {
        *self.indexes.entry(bytemuck::cast(action)).or_insert_with(|| {
            self.actions.push(action);
            u16::try_from(self.actions.len() - 1).unwrap_or(NOTHING)
        })
    }

    pub fn add_event(&mut self, monster: u16, seconds: u16, effect: LineEffect) {
        let action = self.add(effect, true);
        if action != NOTHING {
            self.events.push(Event { monster, seconds, action, tag: effect.tag });
        }
    }

    pub fn finish(self) -> (Vec<Action>, Vec<Event>) {
        (self.actions, self.events)
    }
}
