//! The episodes of some WADs: those of their `ExMy` maps, as `UMAPINFO` changes them.

use std::collections::HashMap;

use super::contents::MapEntry;
use super::definitions::Definitions;
use super::dehacked::Purpose;
use super::slot::Slot;
use crate::import::assets::wad::WadArt;
use crate::import::wording::prose;

pub(crate) struct WadEpisode {
    pub name: String,
    pub first_map: usize,
    pub picture: Option<String>,
}

/// The episodes of `maps`, of which the IWAD's count only if no PWAD has any. An episode whose first map
/// is missing is left out.
pub(super) fn list(maps: &[MapEntry], definitions: &Definitions, art: &WadArt) -> Vec<WadEpisode> {
    let with_iwad = maps[0].is_in_iwad();
    let number_of = |index: usize| match Slot::of(&maps[index].name) {
        Slot::Episode(number, _) => Some(number),
        _ => None,
    };
    let own = (0..maps.len()).filter(|&index| maps[index].is_in_iwad() == with_iwad);
    let mut firsts = Vec::from_iter(own.filter_map(|index| Some((number_of(index)?, index))));
    firsts.dedup_by_key(|(number, _)| *number);
    let mut by_default = Vec::from_iter(firsts.into_iter().map(|(number, first_map)| {
        let mut layers = definitions.layers(with_iwad);
        let name = layers.find_map(|layer| layer.strings.get(Purpose::EpisodeName(number)));
        let picture = format!("M_EPI{number}");
        let has_picture = art.wad_of(&picture).is_some_and(|wad| with_iwad || !wad.is_iwad);
        WadEpisode {
            name: name.map_or_else(|| format!("Episode {number}"), prose),
            first_map,
            picture: has_picture.then_some(picture),
        }
    }));

    let indexes: HashMap<&str, usize> = maps.iter().map(|map| map.name.as_str()).zip(0..).collect();
    let mut defined = Vec::<WadEpisode>::new();
    for umapinfo in definitions.layers(with_iwad).rev().map(|layer| &layer.umapinfo) {
        if umapinfo.clears_episodes {
            by_default.clear();
            defined.clear();
        }
        for key in &umapinfo.episodes {
            let Some(&first_map) = indexes.get(&*key.first_map) else { continue };
            let picture = art.wad_of(&key.picture).map(|_| key.picture.clone());
            let episode = WadEpisode { name: prose(&key.name), first_map, picture };
            let mut known = by_default.iter_mut().chain(&mut defined);
            match known.find(|other| other.first_map == first_map) {
                Some(other) => *other = episode,
                None => defined.push(episode),
            }
        }
    }
    // An episode that begins elsewhere than at its lowest map is not listed twice.
    let begun_elsewhere = Vec::from_iter(defined.iter().map(|it| number_of(it.first_map)));
    by_default.retain(|episode| !begun_elsewhere.contains(&number_of(episode.first_map)));
    by_default.into_iter().chain(defined).collect()
}
