//! Finds the art that some WADs name but cannot give, so that built-in art would replace it.

use std::collections::BTreeSet;
use std::path::Path;

use super::cycles::Cycles;
use super::walls::{Definition, PatchPlacement, Wall};
use super::{Address, SurfaceKind, WadArt, patch};
use crate::import::assets::budget::ArtBudget;

/// Looking up one of a wall's patches takes about as long as so many texels.
const PLACEMENT_COST: usize = 256;

/// What is wrong with a lump.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Defect {
    /// A wall, and a patch of it that no WAD has.
    MissingPatch {
        wall: String,
        patch: String,
    },
    /// The definition of this wall cannot be read.
    Definition(String),
    Picture(String),
    Sound(String),
}

/// It looks at no more than one pack could hold.
pub(crate) struct Audit<'a> {
    art: &'a WadArt,
    budget: ArtBudget,
    checked_patches: BTreeSet<Address>,
    /// Each with the file that is at fault.
    found: Vec<(&'a Path, Defect)>,
}

impl WadArt {
    /// The file whose `ANIMATED` asks for speeds other than Doom's.
    pub fn file_with_own_speeds(&self) -> Option<&Path> {
        let &lump = self.loose.get("ANIMATED")?;
        Cycles::has_own_speeds(self.bytes(lump)).then(|| &*self.wads[lump.wad].path)
    }
}

impl<'a> Audit<'a> {
    pub fn new(art: &'a WadArt) -> Self {
        Self { art, budget: ArtBudget::new(), checked_patches: BTreeSet::new(), found: Vec::new() }
    }

    /// Looks at each step of what is shown where a map asks for a wall or a flat.
    pub fn check_surface(&mut self, wanted: SurfaceKind, name: &str) {
        let art = self.art;
        let surface = art.surface_for(wanted, name);
        for step in art.cycles.steps(surface, name) {
            match (surface, art.flats.get(step), art.walls.get(step)) {
                (SurfaceKind::Flat, Some(&lump), _)
                    if patch::is_damaged_flat(art.bytes(lump), &self.budget) =>
                {
                    self.blame(lump, Defect::Picture(step.into()));
                }
                (SurfaceKind::Wall, _, Some(&Wall::Whole(lump))) => self.check_patch(lump),
                (SurfaceKind::Wall, _, Some(&Wall::Patched(definition))) => {
                    self.check_wall(step, definition);
                }
                _ => {}
            }
        }
    }

    /// Looks at the sprites and sounds too, and gives all that was found.
    pub fn finish(mut self) -> Vec<(&'a Path, Defect)> {
        let art = self.art;
        // A flat between sprite markers may have a name that reads as a sprite's.
        let flats = BTreeSet::from_iter(art.flats.values().copied());
        art.sprites.lumps().difference(&flats).for_each(|&lump| self.check_patch(lump));
        let sounds = art.loose.iter().filter(|(name, _)| name.starts_with("DS"));
        for (name, &lump) in sounds.filter(|(name, _)| art.sound(name).is_none()) {
            // A picture may have such a name too.
            if !flats.contains(&lump) && patch::is_damaged(art.bytes(lump), &self.budget) {
                self.blame(lump, Defect::Sound(name.clone()));
            }
        }
        self.found.sort();
        self.found
    }

    fn check_wall(&mut self, wall: &str, definition: Definition) {
        let art = self.art;
        let Some((_, placements)) = art.read_definition(definition) else {
            return self.blame(definition.list, Defect::Definition(wall.into()));
        };
        if self.budget.spend(PLACEMENT_COST * placements.len()).is_none() {
            return;
        }
        for PatchPlacement { number, name, .. } in placements {
            if let Some(&lump) = name.as_ref().and_then(|name| art.loose.get(name)) {
                self.check_patch(lump);
            } else {
                let patch = name.unwrap_or_else(|| format!("number {number} of PNAMES"));
                self.blame(definition.list, Defect::MissingPatch { wall: wall.into(), patch });
            }
        }
    }

    fn check_patch(&mut self, lump: Address) {
        let art = self.art;
        if self.checked_patches.insert(lump) && patch::is_damaged(art.bytes(lump), &self.budget) {
            self.blame(lump, Defect::Picture(art.wads[lump.wad].lumps()[lump.lump].name.clone()));
        }
    }

    fn blame(&mut self, lump: Address, defect: Defect) {
        self.found.push((&self.art.wads[lump.wad].path, defect));
    }
}
