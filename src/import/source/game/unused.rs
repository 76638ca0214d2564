//! Finds a game's own pictures, sounds and songs that neither its levels nor its rules call for.

use std::collections::HashSet;

use bytemuck::Zeroable;

use super::strays::{MOST_NAMED, Stray};
use crate::import::assets::Game;
use crate::import::assets::built_in::built_in_file;
use crate::import::assets::custom::is_among;
use crate::import::assets::kind::Kind;
use crate::import::builder::{Draft, Placing};
use crate::import::files::likeliest;
use crate::import::source::level::Level;
use crate::math::Angle;
use crate::pack::records::Rules;

/// The art and sound of every thing and weapon, by such names as `sprites/barrel.png`.
fn named_by_rules(game: &Game) -> HashSet<String> {
    let mut draft = Draft::new(0, 0, Rules::zeroed(), [""; 3]);
    game.rules.equip(&mut draft, None);
    for name in game.rules.thing_names() {
        let placing = Placing::in_cell((0, 0), Angle::ZERO, 1, 0);
        game.rules
            .place(&mut draft, name, placing)
            .expect("one of each thing is within the limits");
    }
    let names = |kind| {
        let names = draft.names(kind).iter();
        names.filter_map(|name| name.rsplit('|').next()?.split('@').next())
    };
    let animations = names(Kind::Animation).map(|name| format!("{name}.png"));
    animations.chain(names(Kind::Effect).map(|name| format!("sounds/{name}.wav"))).collect()
}

/// `quoted` has the names in the sector levels. What replaces built-in art is taken to be meant.
pub(crate) fn find(game: &Game, levels: &[Level], quoted: &HashSet<&str>) -> Vec<Stray> {
    let by_rules = named_by_rules(game);
    let mut textures = quoted.clone();
    let mut songs = quoted.clone();
    for level in levels {
        if let Level::Grid(level) = level {
            textures.extend(level.textures());
            songs.extend(level.song());
        }
    }
    let mut count = 0;
    let mut cause = |name: &str| {
        let (shelf, file) = name.split_once('/')?;
        let (stem, _) = file.rsplit_once('.')?;
        let (is_used, cause) = match shelf {
            "textures" => (is_among(stem, &textures), "no level has this texture"),
            "music" => (songs.contains(stem), "no level has it as its `music`"),
            "sprites" => (false, "no thing in rules.toml is drawn with it"),
            "weapons" => (false, "no weapon in rules.toml has it as its `art`"),
            "sounds" => (false, "nothing makes a sound of this name"),
            _ => (false, "the interface has no picture of this name"),
        };
        if is_used || by_rules.contains(name) || built_in_file(name).is_some() {
            return None;
        }
        count += 1;
        if count > MOST_NAMED {
            return Some(cause.into());
        }
        // It may have been meant to replace built-in art, or to be a monster's voice or posture.
        let wanted = by_rules
            .iter()
            .map(String::as_str)
            .chain(crate::import::assets::built_in::built_in_files(shelf));
        let wanted = wanted.filter(|&other| !game.own.paths.contains_key(other));
        let stems =
            wanted.filter_map(|it| it.strip_prefix(shelf)?.strip_prefix('/')?.rsplit_once('.'));
        Some(match likeliest(stem, stems.map(|(stem, _)| stem)) {
            Some(other) => format!("{cause}; did you mean `{other}`?"),
            None => cause.into(),
        })
    };
    game.own.paths.iter().filter_map(|(name, path)| Some((path.clone(), cause(name)?))).collect()
}
