//! Gathers the actions and events of a map.

use std::collections::HashMap;

use super::TextureSource;
use crate::import::formats::wad::map::DoomMap;
use crate::import::formats::wad::specials::{LineEffect, Tier};
use crate::pack::records::{Action, Event, NOTHING};

pub(super) struct Actions {
    /// The height of the shortest texture in each tier, around the sectors of each tag.
    shortest: HashMap<(Tier, u16), i16>,
    indexes: HashMap<[u8; size_of::<Action>()], u16>,
    actions: Vec<Action>,
    events: Vec<Event>,
}

impl Actions {
    pub fn new(map: &DoomMap, texture_source: TextureSource) -> Self {
        let mut shortest = HashMap::new();
        for sides in map.valid_lines().filter_map(|line| Some([line.front, line.back?])) {
            let tags = sides.map(|side| map.sectors[side.sector].tag);
            for tier in [Tier::Upper, Tier::Lower].into_iter().filter(|_| tags != [0; 2]) {
                let names = sides.iter().filter_map(|side| side.textures[tier as usize]);
                for height in names.map(|name| texture_source.wall_height(&map.names.all[name])) {
                    for tag in tags.into_iter().filter(|&tag| tag != 0) {
                        let least = shortest.entry((tier, tag)).or_insert(height);
                        *least = height.min(*least);
                    }
                }
            }
        }
        Self { shortest, indexes: HashMap::new(), actions: Vec::new(), events: Vec::new() }
    }

    /// The index of an effect's action, or [`NOTHING`]. A door with no sector behind it has none.
    pub fn add(&mut self, effect: LineEffect, has_sector_behind: bool) -> u16 {
        let works = |action: &Action| has_sector_behind || action.flags & Action::LOCAL == 0;
        let Some(mut action) = effect.action.filter(works) else { return NOTHING };
        if let Some(tier) = effect.scale {
            let height = self.shortest.get(&(tier, effect.tag)).copied().unwrap_or(0);
            action.offset = action.offset.saturating_mul(height);
        }
        *self.indexes.entry(bytemuck::cast(action)).or_insert_with(|| {
            self.actions.push(action);
            u16::try_from(self.actions.len() - 1).unwrap_or(NOTHING)
        })
    }

    pub fn add_event(&mut self, monster: u16, seconds: u16, effect: LineEffect) {
        let action = self.add(effect, true);
        self.events.push(Event { monster, seconds, action, tag: effect.tag });
    }

    pub fn finish(self) -> (Vec<Action>, Vec<Event>) {
        (self.actions, self.events)
    }
}
