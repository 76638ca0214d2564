//! Gathers what a source has for the interface of a map's pack.

use super::episodes::Episode;
use super::{Maps, Source};
use crate::import::assets::picture::Picture;
use crate::import::builder::interface::{Description, EpisodeEntry, InterfaceSource};

/// What else is there when a pack is played.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Company {
    /// The packs of all of its source's maps.
    WholeGame,
    #[cfg(feature = "cli")]
    Alone,
}

impl Source {
    /// A title picture is large, so it is only in the pack that a game shows first. The ending's is
    /// only in those that can be the last.
    pub(super) fn interface(&self, index: usize, company: Company) -> InterfaceSource<'_> {
        let is_in_game = company == Company::WholeGame;
        let has_title = index == 0 || !is_in_game;
        let map_number = u16::try_from(index + 1).unwrap_or(u16::MAX);
        let mut description = match &self.maps {
            Maps::Levels(_) | Maps::Packs(_) => {
                let title = self.game.own.pictures.get("interface/title.png");
                let title = title.filter(|_| has_title).cloned();
                let ending = self.ending_picture(index);
                Description { title, ending, map_number, ..Description::of_game(&self.game) }
            }
            Maps::Wads(set) => Description { map_number, ..set.interface(has_title) },
            Maps::Wolf(set) => set.interface(index, has_title),
        };
        let entry = |Episode { name, first_map, picture }| {
            let picture = picture.and_then(|name| (description.pictures)(&name));
            let picture = picture.map(|it| it.picture).filter(|it| !it.is_blank());
            let first_map = first_map.try_into().ok()?;
            Some(EpisodeEntry { name, first_map, picture })
        };
        if is_in_game {
            description.episodes = self.episodes().into_iter().filter_map(entry).collect();
        }
        InterfaceSource::Described(description.into())
    }

    /// The built-in game's tells its own story, so no other game inherits it.
    fn ending_picture(&self, index: usize) -> Option<Picture> {
        const PATH: &str = "interface/ending.png";
        let can_end = [false, true].iter().any(|&secret| self.next_map(index, secret).is_none());
        let has_one = self.is_built_in || self.game.own.pictures.contains_key(PATH);
        let picture = (can_end && has_one).then(|| self.game.picture(PATH, &self.game.palette));
        Some(picture?.ok()??.into_owned())
    }
}
