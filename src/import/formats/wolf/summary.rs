//! Gathers what a set's maps use and mode13 leaves out or replaces, so that each is named once.

use std::collections::BTreeSet;

use bytemuck::Zeroable;

use super::tiles::{Pages, PlaneObject, PlaneTile};
use super::{WolfSet, overrides};
use crate::import::assets::vswap::Vswap;
use crate::import::builder::{LevelBuilder, Placement};
use crate::import::diagnostics::Diagnostics;
use crate::math::Angle;
use crate::pack::ArtKind;
use crate::pack::records::Rules;

/// The most of each kind that are named.
const MAX_NAMED: usize = 8;

impl WolfSet {
    /// A map that cannot be read says why when it is asked for.
    pub(super) fn summarise(&mut self, diagnostics: &mut Diagnostics) {
        let mut used = [BTreeSet::new(), BTreeSet::new()];
        for map in (0..self.map_count()).filter_map(|index| self.map(index).ok()) {
            for (used, mut plane) in used.iter_mut().zip([map.structure, map.objects]) {
                plane.sort_unstable();
                plane.dedup();
                used.extend(plane);
            }
        }
        let [tiles, objects] = used;

        if let Some((vswap, _)) = &self.art {
            let lacking = [
                numbered("tile", tiles.iter().filter(|&&it| self.lacks_texture(vswap, it))),
                numbered("object", objects.iter().filter(|&&it| self.lacks_sprite(vswap, it))),
            ];
            if let Some(lacking) = joined(lacking) {
                let effect = "so the built-in art stands in";
                diagnostics.warn(&vswap.path, format!("it has no picture for {lacking}, {effect}"));
            }
        }
        if (0..self.map_count()).any(|index| self.maps.uses_third_plane(index)) {
            let text = "its maps' third plane is not used, so floors and ceilings are flat";
            diagnostics.warn(self.file(), text);
        }
        let unknown = [
            numbered("tile", tiles.iter().filter(|&&it| !self.tiles.is_known(it))),
            numbered("object", objects.iter().filter(|&&it| self.tiles.object(it).is_none())),
        ];
        if let Some(unknown) = joined(unknown) {
            let advice = format!("a {} beside the set can give one", overrides::FILE);
            diagnostics.warn(self.file(), format!("no meaning is known for {unknown}; {advice}"));
            self.unknown_numbers = diagnostics.warnings.last().cloned();
        }
    }

    /// A tile with no meaning is named for that, and not for its picture too.
    fn lacks_texture(&self, vswap: &Vswap, tile: u16) -> bool {
        let texture = match self.tiles.structure(tile) {
            _ if !self.tiles.is_known(tile) => return false,
            PlaneTile::Wall { page, .. } | PlaneTile::Door { pages: Pages::From(page), .. } => {
                [page, page + 1].map(|page| vswap.texture(page as usize))
            }
            PlaneTile::Door { lock, pages, .. } => {
                let page = self.tiles.door_page(lock, pages);
                [page, page + 1].map(|page| vswap.door_texture(page as usize))
            }
            PlaneTile::Floor | PlaneTile::Ambush | PlaneTile::SecretLift => return false,
        };
        texture.contains(&Ok(None))
    }

    /// A thing is judged by the first of its sprites.
    fn lacks_sprite(&self, vswap: &Vswap, object: u16) -> bool {
        let Some(PlaneObject::Thing { name, .. }) = self.tiles.object(object) else { return false };
        let mut builder = LevelBuilder::new(1, 1, Rules::zeroed(), [""; 3]);
        let placement = Placement::in_cell((0, 0), Angle::default(), 1, 0);
        let placed = self
            .rules
            .place(&mut builder, &name, placement)
            .ok()
            .and(builder.level().things.first());
        // The name of an animation begins with the number of a sprite, if the set should have one.
        let animation = placed
            .and_then(|thing| builder.names(ArtKind::Animation).get(usize::from(thing.animation)));
        let first =
            animation.and_then(|it| it.split(|it: char| !it.is_ascii_digit()).next()?.parse().ok());
        first.is_some_and(|number| vswap.sprite(number) == Ok(None))
    }
}

/// Such as "tiles 64, 65".
fn numbered<'a>(noun: &str, numbers: impl Iterator<Item = &'a u16>) -> Option<String> {
    let numbers = Vec::from_iter(numbers);
    let list = Vec::from_iter(numbers.iter().take(MAX_NAMED).map(|it| it.to_string())).join(", ");
    let plural = if numbers.len() > 1 { "s" } else { "" };
    let rest = numbers.len().saturating_sub(MAX_NAMED);
    let more = if rest > 0 { format!(" and {rest} more") } else { String::new() };
    (!numbers.is_empty()).then(|| format!("{noun}{plural} {list}{more}"))
}

fn joined(lists: [Option<String>; 2]) -> Option<String> {
    lists.into_iter().flatten().reduce(|tiles, objects| format!("{tiles} or {objects}"))
}
