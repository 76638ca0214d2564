//! A grid's tags, and the actions that refer to them.

use std::collections::HashSet;

use super::{CellPositions, CellSpec, CellStructure, GridLevel};
use crate::import::assets::GameAssets;
use crate::import::builder::LevelBuilder;
use crate::import::builder::triggers::{Source, Tags, can_be_put_out};
use crate::import::diagnostics::Diagnostics;
use crate::import::error::Error;
use crate::math::Angle;
use crate::pack::records::{Does, When, cell_code};

/// The indexes that a cell's door and its thing have in the pack, if it has them.
#[derive(Clone, Copy, Default)]
struct Indexes {
    door: u16,
    thing: u16,
}

impl GridLevel {
    fn indexed_specs(&self) -> impl Iterator<Item = (usize, &CellSpec, Indexes)> {
        self.each_spec().enumerate().scan(Indexes::default(), |next, (cell, spec)| {
            let own = *next;
            next.door = next.door.wrapping_add(spec.is(CellStructure::Door).into());
            next.thing = next.thing.wrapping_add(spec.thing.is_some().into());
            Some((cell, spec, own))
        })
    }

    fn code_of(&self, cell: usize) -> u16 {
        cell_code(self.centre(cell).cell())
    }

    fn tags(&self, game: &GameAssets) -> Tags {
        let mut tags = Tags::default();
        for (cell, spec, Indexes { door, thing }) in self.indexed_specs() {
            let Some(tag) = &spec.tag else { continue };
            let kind = spec.thing.as_ref().and_then(|name| game.rules.thing(name));
            if spec.is(CellStructure::Door) {
                tags.add(Does::OPEN, tag, [door, 0]);
            } else if kind.is_some_and(can_be_put_out) {
                tags.add(Does::DOUSE, tag, [thing, 0]);
            } else if spec.structure.is_none() && kind.is_none_or(|kind| !kind.solid) {
                let facing = spec.facing.or(spec.start).unwrap_or_else(|| self.longest_view(cell));
                tags.add(Does::TELEPORT, tag, [self.code_of(cell), facing.to_bits()]);
            }
        }
        tags
    }

    /// The direction in which a cell has the most floor before it.
    fn longest_view(&self, cell: usize) -> Angle {
        let length = |side: usize| {
            let next = |&cell: &usize| self.neighbours(cell)[side];
            let ahead = std::iter::successors(next(&cell), next);
            ahead.take_while(|&cell| !self.spec(cell).is_solid()).count()
        };
        let sides = [180, 0, 90, 270].into_iter().enumerate();
        Angle::from_degrees(sides.max_by_key(|&(side, _)| length(side)).map_or(0, |it| it.1))
    }

    /// Reports each tag that is named and leads nowhere, once for each symbol. A Tiled map may have
    /// such a property for another program's sake, so there it is a warning.
    pub(super) fn check_tags(&self, game: &GameAssets, diagnostics: &mut Diagnostics) {
        const MAX_REPORTED: usize = 100;
        let tags = self.tags(game);
        let mut seen = HashSet::new();
        let firsts = (0..self.cells.len()).filter(|&cell| seen.insert(self.cells[cell]));
        let faults =
            firsts.flat_map(|cell| tags.faults(&self.spec(cell).effects).map(move |it| (cell, it)));
        for (cell, cause) in faults.take(MAX_REPORTED) {
            let error = self.error_at(cell, cause);
            match self.places {
                CellPositions::Tiles { .. } => diagnostics.warn_at(&error),
                CellPositions::Rows(_) if diagnostics.is_full() => return,
                CellPositions::Rows(_) => diagnostics.fault(error),
            }
        }
    }

    /// How many of its things are lamps of a kind that can be put out.
    #[cfg(feature = "cli")]
    pub fn lamps(&self, game: &GameAssets) -> usize {
        let things = self.each_spec().filter_map(|spec| game.rules.thing(spec.thing.as_ref()?));
        things.filter(|thing| can_be_put_out(thing)).count()
    }

    /// The tags of the doors that effects open.
    pub(super) fn remote_tags(&self) -> HashSet<&str> {
        let used = HashSet::<_>::from_iter(self.cells.iter().copied());
        used.into_iter().filter_map(|index| self.specs[index].effects.opens()).collect()
    }

    pub(super) fn add_actions(
        &self,
        builder: &mut LevelBuilder,
        game: &GameAssets,
    ) -> Result<(), Error> {
        let tags = self.tags(game);
        for (cell, spec, Indexes { thing, .. }) in self.indexed_specs() {
            let source = match spec {
                _ if !spec.is_trigger() => continue,
                _ if spec.is_solid() => Source { when: When::USED, index: self.code_of(cell) },
                CellSpec { thing: Some(_), .. } => Source { when: When::GONE, index: thing },
                _ => Source { when: When::ENTERED, index: self.code_of(cell) },
            };
            let added = builder.add_effects(source, (&spec.effects, spec.hint.as_deref()), &tags);
            added.map_err(|cause| self.error_at(cell, cause))?;
        }
        Ok(())
    }
}
