//! What a WAD says of each map outside the map's own lumps.
//!
//! Doom tells a story after a map. A level has only an intro and an ending, so a story is the intro of the
//! map that follows or, if none does, the ending of its own.

use super::contents::MapEntry;
use super::definitions::Definitions;
use super::music::MapSongs;
use super::order::Order;
use super::summary::Summary;
use super::umapinfo::BossAction;
use crate::import::assets::GameAssets;
use crate::import::assets::wad::WadArt;
use crate::import::error::MAX_TEXT_BYTES;
use crate::import::wording::{listed, prose};

pub(super) struct MapDetails {
    /// The name that the player is shown.
    pub title: Option<String>,
    pub intro: String,
    pub ending: Option<String>,
    /// The wall that is its sky, if that is not the usual one.
    pub sky: Option<String>,
    pub songs: MapSongs,
    /// The indexes of the maps that follow by the usual exit and by the secret one.
    pub next: [Option<usize>; 2],
    /// Those that take the place of Doom's own for this map.
    pub boss_actions: Option<Vec<BossAction>>,
}

/// One for each of the `maps`. Missing maps and songs, and stories that cannot be shown whole, go in the `summary`.
pub(super) fn of_maps(
    maps: &[MapEntry],
    definitions: &Definitions,
    (game, art): (&GameAssets, &WadArt),
    summary: &mut Summary,
) -> Vec<MapDetails> {
    let order = Order::new(maps, definitions, game);
    let mut details = Vec::from_iter(maps.iter().map(|map| {
        let block = definitions.block(&map.name);
        let targets = block.iter().flat_map(|block| block.next.iter().flatten());
        if let Some(missing) = listed("map", targets.filter(|name| !order.has_map(name))) {
            let sentence = format!("{} leads to the missing {missing}", map.name);
            summary.of(&map.file).sentences.insert(sentence);
        }
        let songs = block.iter().flat_map(|it| it.music.iter().chain(&it.story_music));
        if !map.is_in_iwad() || maps[0].is_in_iwad() {
            summary
                .of(&map.file)
                .unknown_songs
                .extend(songs.filter(|it| !art.names_song(it)).cloned());
        }
        MapDetails {
            title: definitions.title(map).map(|it| prose(&it)).filter(|it| !it.is_empty()),
            intro: String::new(),
            ending: None,
            sky: block.and_then(|block| block.sky.clone()),
            songs: MapSongs::new(&map.name, block, art),
            next: [false, true].map(|secret| order.next(&map.name, secret)),
            boss_actions: block.and_then(|block| block.boss_actions.clone()),
        }
    }));
    place_stories(maps, definitions, &mut details, summary);
    details
}

/// A map with several ways into it gets the story, or the lack of one, of the first map whose usual exit
/// leads there.
fn place_stories(
    maps: &[MapEntry],
    definitions: &Definitions,
    details: &mut [MapDetails],
    summary: &mut Summary,
) {
    let mut intros = vec![None; maps.len()];
    for secret in [false, true] {
        for (map, own) in maps.iter().zip(&mut *details) {
            let next = own.next[usize::from(secret)];
            let with_iwad = map.is_in_iwad() && next.is_none_or(|next| maps[next].is_in_iwad());
            let story = definitions.story(&map.name, secret, with_iwad).map(prose);
            let story = story.unwrap_or_default();
            if story.is_empty() && (secret || next.is_none()) {
                continue;
            }
            let place = next.map_or(&mut own.ending, |next| &mut intros[next]);
            let is_shown = *place.get_or_insert_with(|| story.clone()) == story;
            let lost = match is_shown {
                false if !story.is_empty() && !map.is_in_iwad() => "the story".into(),
                true if story.len() > MAX_TEXT_BYTES => {
                    format!("all but {MAX_TEXT_BYTES} bytes of the story")
                }
                _ => continue,
            };
            let exit = if secret { "the secret exit of " } else { "" };
            summary.of(&map.file).ignored.insert(format!("{lost} after {exit}{}", map.name));
        }
    }
    details.iter_mut().zip(intros).for_each(|(own, intro)| own.intro = intro.unwrap_or_default());
}
