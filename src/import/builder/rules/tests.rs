//! The rulebook for WADs is whole, and a builder gets what it says.

use std::collections::HashSet;
use std::path::Path;

use bytemuck::Zeroable;

use super::*;
use crate::import::assets::GameAssets;
use crate::import::assets::budget::ArtBudget;
use crate::import::assets::wad::WadArt;
use crate::import::files;
use crate::import::files::wad::Wad;
use crate::pack::records::{Monster, Rules};

fn wad_rules() -> Rulebook {
    files::parse_toml("rules.toml", include_str!("../../formats/wad/rules.toml")).unwrap()
}

fn draft_with<'a>(rules: &Rulebook, things: impl IntoIterator<Item = &'a str>) -> LevelBuilder {
    let mut builder = LevelBuilder::new(1, 1, Rules::zeroed(), ["", "", ""]);
    rules.write_config(&mut builder, None);
    for name in things {
        rules
            .place(&mut builder, name, Placement::in_cell((0, 0), Angle::default(), 1, 0))
            .unwrap();
    }
    builder
}

fn draft_of(numbers: &[u16]) -> LevelBuilder {
    let rules = wad_rules();
    draft_with(&rules, numbers.iter().map(|&number| rules.numbered(number).unwrap()))
}

/// The own and the built-in part of every name of a kind that the rulebook can give.
fn all_names(kind: ArtKind) -> Vec<(String, String)> {
    let rules = wad_rules();
    let builder = draft_with(&rules, rules.thing_names());
    let parts = builder.names(kind).iter().map(|name| name.split_once('|').unwrap_or(("", name)));
    parts.map(|(own, built_in)| (own.into(), built_in.into())).collect()
}

#[test]
fn every_thing_of_doom_has_one_entry() {
    let ranges = [5..=10, 12..=13, 15..=89, 2001..=2008, 2010..=2015, 2018..=2019, 2022..=2026];
    let others = [2028..=2028, 2035..=2035, 2045..=2049, 3001..=3006, 5001..=5002];
    let mut numbers = Vec::from_iter(wad_rules().things.values().filter_map(|thing| thing.number));
    numbers.sort_unstable();
    assert_eq!(numbers, Vec::from_iter(ranges.into_iter().chain(others).flatten()));
}

#[test]
fn every_missile_drop_and_icon_that_is_named_exists() {
    let rules = wad_rules();
    let monsters = || rules.things.values().filter_map(|thing| thing.monster.as_ref());
    let fired = rules.weapons.iter().map(|weapon| &weapon.missile);
    let named = fired.chain(monsters().map(|monster| &monster.missile)).flatten();
    assert_eq!(HashSet::<_>::from_iter(named), HashSet::from_iter(rules.missiles.keys()));
    let icons = rules.player.ammo_icons.iter().chain(&rules.player.key_icons);
    for name in monsters().filter_map(|monster| monster.drops.as_ref()).chain(icons) {
        assert!(rules.thing(name).is_some(), "{name}");
    }
}

#[test]
fn every_look_and_cue_has_built_in_art_to_fall_back_on() {
    let game = GameAssets::plain().unwrap();
    for (_, animation) in all_names(ArtKind::Animation) {
        let is_drawn = animation.is_empty() || animation.starts_with('#');
        assert!(is_drawn || game.file(&format!("{animation}.png")).is_some(), "{animation}");
    }
    for builder in [draft_of(&[]), draft_with(&game.rules, [])] {
        for cue in builder.config.cues {
            let name = builder.names(ArtKind::Effect)[usize::from(cue)].rsplit('|').next().unwrap();
            assert!(game.file(&format!("sounds/{name}.wav")).is_some(), "{name}");
        }
    }
}

#[test]
fn a_draft_gets_only_the_missiles_that_it_needs() {
    let names =
        |builder: LevelBuilder| Vec::from_iter(builder.missiles.into_iter().map(|(name, _)| name));
    assert_eq!(names(draft_of(&[3004])), ["bullet", "rocket", "plasma", "orb"]);
    assert_eq!(names(draft_of(&[69, 3003]))[4..], ["green_fire"]);
    let rules = GameAssets::plain().unwrap().rules;
    assert!(draft_with(&rules, rules.thing_names()).missiles.is_empty());
}

#[test]
fn a_barrel_is_no_monster_but_dies_with_a_blast() {
    let (rules, builder) = (wad_rules(), draft_of(&[2035]));
    assert!(!rules.thing(rules.numbered(2035).unwrap()).unwrap().is_monster());
    let (_, barrel) = builder.monsters[0];
    assert_ne!(barrel.flags & Monster::INERT, 0);
    assert_eq!(builder.missiles[usize::from(barrel.missile)].1.blast, 128);
}

#[test]
fn props_have_their_radius_and_may_hang() {
    let builder = draft_of(&[54, 48, 50, 59]);
    let things = builder.level().things.iter().map(|it| (it.role, it.kind, it.flags));
    let (prop, hangs) = (Role::PROP, Thing::HANGS);
    let expected = [(prop, 32, 0), (prop, 16, 0), (prop, 16, hangs), (Role::DECOR, 0, hangs)];
    assert_eq!(Vec::from_iter(things), expected);
}

#[test]
fn a_range_may_be_sixty_cells() {
    assert_eq!(draft_of(&[]).weapons[1].range, 60);
}

#[test]
#[ignore = "needs Freedoom"]
fn freedoom_has_every_sprite_and_sound_that_is_named() {
    let folder = std::env::var_os("DOOMWADDIR").unwrap_or("/usr/share/games/doom".into());
    let wad = Wad::open(&Path::new(&folder).join("freedoom2.wad")).unwrap();
    let art = WadArt::new(&[wad], &mut Vec::new());
    let own = |kind| all_names(kind).into_iter().map(|(own, _)| own).filter(|own| !own.is_empty());
    assert!(own(ArtKind::Animation).count() > 200 && own(ArtKind::Effect).count() > 80);
    for animation in own(ArtKind::Animation) {
        let steps = Vec::from_iter(animation.split(' ').filter(|word| word.contains(':')));
        assert!(art.frames(&steps, false, &ArtBudget::new()).is_some(), "{animation}");
    }
    own(ArtKind::Effect).for_each(|effect| assert!(art.sound(&effect).is_some(), "{effect}"));
}
