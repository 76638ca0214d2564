//! The episodes that a player chooses among for a new game.

use super::{Maps, Source};
use crate::pack::records::MAX_EPISODES;

/// A run of maps that a new game can begin with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Episode {
    pub name: String,
    /// The index of its first map in the source.
    pub first_map: usize,
    /// The lump of a WAD that shows its name in a menu.
    pub picture: Option<String>,
}

impl Source {
    /// In the order of a menu. There are none unless there is a choice.
    pub(crate) fn episodes(&self) -> Vec<Episode> {
        let episodes = match &self.maps {
            Maps::Levels(_) | Maps::Packs(_) => Vec::new(),
            Maps::Wads(set) => Vec::from_iter(set.episodes.iter().map(|episode| Episode {
                name: episode.name.clone(),
                first_map: episode.first_map,
                picture: episode.picture.clone(),
            })),
            Maps::Wolf(set) => {
                Vec::from_iter(set.episodes().into_iter().map(|(number, first_map)| Episode {
                    name: format!("Episode {number}"),
                    first_map,
                    picture: None,
                }))
            }
        };
        if episodes.len() > 1 { episodes } else { Vec::new() }
    }

    /// A warning, if there are more episodes than the menu has room for.
    pub(super) fn excess_episodes(&self) -> Option<String> {
        let count = self.episodes().len();
        (count > MAX_EPISODES).then(|| {
            let advice = "begin the others with --map";
            format!("the menu offers the first {MAX_EPISODES} of its {count} episodes; {advice}")
        })
    }
}
