//! Finds a game's own pictures, sounds and songs that neither its levels nor its rules call for.

use std::collections::HashSet;

use bytemuck::Zeroable;

use super::unread::{MAX_NAMED, UnusedFile};
use crate::import::assets::GameAssets;
use crate::import::assets::built_in::built_in_file;
use crate::import::assets::custom::is_among;
use crate::import::builder::{LevelBuilder, Placement};
use crate::import::files::{closest_match, folded};
use crate::import::source::level::GameLevel;
use crate::math::Angle;
use crate::pack::ArtKind;
use crate::pack::records::Rules;

/// The art and sound of every thing and weapon and of the interface, by such names as `sprites/barrel.png`.
fn named_by_rules(game: &GameAssets) -> HashSet<String> {
    let mut builder = LevelBuilder::new(0, 0, Rules::zeroed(), [""; 3]);
    game.rules.write_config(&mut builder, None);
    for name in game.rules.thing_names() {
        let placement = Placement::in_cell((0, 0), Angle::ZERO, 1, 0);
        game.rules
            .place(&mut builder, name, placement)
            .expect("one of each thing is within the limits");
    }
    let names = |kind| {
        let names = builder.names(kind).iter();
        names.filter_map(|name| name.rsplit('|').next()?.split('@').next())
    };
    let animations = names(ArtKind::Animation).map(|name| format!("{name}.png"));
    let shown = game.interface.items().filter_map(|item| item.picture.as_ref());
    let shown = shown.map(|name| name.get_ref().as_str()).chain(["title", "ending"]);
    let animations = animations.chain(shown.map(|name| format!("interface/{}.png", folded(name))));
    animations.chain(names(ArtKind::Effect).map(|name| format!("sounds/{name}.wav"))).collect()
}

/// `quoted` has the names in the sector levels. What replaces built-in art is taken to be meant.
pub(crate) fn find(
    game: &GameAssets,
    levels: &[GameLevel],
    quoted: &HashSet<&str>,
) -> Vec<UnusedFile> {
    let by_rules = named_by_rules(game);
    let mut textures = quoted.clone();
    let mut songs = quoted.clone();
    for level in levels {
        if let GameLevel::Grid(level) = level {
            textures.extend(level.textures());
            songs.extend(level.song());
        }
    }
    let mut count = 0;
    let mut cause = |name: &str| {
        let (subfolder, file) = name.split_once('/')?;
        let (stem, _) = file.rsplit_once('.')?;
        let (is_used, cause) = match subfolder {
            "textures" => (is_among(stem, &textures), "no level has this texture"),
            "music" => (songs.contains(stem), "no level has it as its `music`"),
            "sprites" => (false, "no thing in rules.toml is drawn with it"),
            "weapons" => (false, "no weapon in rules.toml has it as its `art`"),
            "sounds" => (false, "nothing makes a sound of this name"),
            _ => (false, "the interface has no picture of this name"),
        };
        let as_song = format!("music/{stem}.song");
        let is_midi = name.ends_with(".mid");
        if is_midi && game.own.paths.contains_key(&as_song) {
            return Some(format!("{stem}.song has the same name, and plays instead"));
        }
        let replaced = if is_midi { &as_song } else { name };
        if is_used || by_rules.contains(name) || built_in_file(replaced).is_some() {
            return None;
        }
        count += 1;
        if count > MAX_NAMED {
            return Some(cause.into());
        }
        // It may have been meant to replace built-in art, or to be a monster's voice or posture.
        let wanted = by_rules
            .iter()
            .map(String::as_str)
            .chain(crate::import::assets::built_in::built_in_files(subfolder));
        let wanted = wanted.filter(|&other| !game.own.paths.contains_key(other));
        let stems =
            wanted.filter_map(|it| it.strip_prefix(subfolder)?.strip_prefix('/')?.rsplit_once('.'));
        Some(match closest_match(stem, stems.map(|(stem, _)| stem)) {
            Some(other) => format!("{cause}; did you mean `{other}`?"),
            None => cause.into(),
        })
    };
    game.own.paths.iter().filter_map(|(name, path)| Some((path.clone(), cause(name)?))).collect()
}
