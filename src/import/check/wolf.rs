//! What `mode13 check` finds only in a Wolfenstein 3D map: numbers that mean nothing, and more than
//! the original program has room for.

use std::collections::BTreeMap;

use super::{Findings, MapPart, Severity};
use crate::Pack;
use crate::import::formats::wolf::tiles::{CORPSE, PlaneObject};
use crate::import::formats::wolf::{SIDE, WolfMap, WolfSet, overrides};
use crate::pack::records::Role;

const MAX_ACTORS: usize = 150;
const MAX_OBJECTS: usize = 400;
const MAX_DOORS: usize = 64;

pub(super) fn check(set: &WolfSet, map: &WolfMap, pack: &Pack, findings: &mut Findings) {
    let spot = |cell: usize| MapPart::Cell((cell % map.width) as u8, (cell / map.width) as u8);
    let mut report = |kind: &str, plane: &[u16], fate: &dyn Fn(u16) -> Option<&'static str>| {
        let mut uses = BTreeMap::new();
        for (cell, &number) in plane.iter().enumerate() {
            uses.entry(number).or_insert((cell, 0)).1 += 1;
        }
        for (number, (first, count)) in uses {
            let Some(fate) = fate(number) else { continue };
            let cells = if count == 1 { String::new() } else { format!(", in {count} cells,") };
            let advice = format!("a {} beside the set can give it one", overrides::FILE);
            let cause = format!("{kind} {number}{cells} has no meaning, so it is {fate}; {advice}");
            findings.add(Severity::Warning, spot(first), cause);
        }
    };
    report("tile", &map.structure, &|tile| {
        let is_wall = set.tiles.structure(tile).is_wall();
        (!set.tiles.is_known(tile)).then_some(if is_wall { "a wall" } else { "floor" })
    });
    report("object", &map.objects, &|tile| set.tiles.object(tile).is_none().then_some("left out"));

    let is_corpse = |&&tile: &&u16| matches!(set.tiles.object(tile), Some(PlaneObject::Thing { name, .. }) if name == CORPSE);
    let (things, corpses) = (pack.level.things, map.objects.iter().filter(is_corpse).count());
    let actors = corpses + things.iter().filter(|thing| thing.role == Role::MONSTER).count();
    if map.width.max(map.height) > SIDE {
        let size = format!("{}×{}", map.width, map.height);
        let cause = format!("the map is {size}, and the original's are {SIDE}×{SIDE}");
        findings.add(Severity::Warning, MapPart::Map, cause);
    }
    for (count, most, what) in [
        (actors + 1, MAX_ACTORS, "actors, with the player"),
        (things.len() - actors, MAX_OBJECTS, "objects"),
        (pack.level.doors.len(), MAX_DOORS, "doors"),
    ] {
        if count > most {
            let cause = format!("it has {count} {what}, and the original has room for {most}");
            findings.add(Severity::Warning, MapPart::Map, cause);
        }
    }
}
