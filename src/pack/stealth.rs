//! The lists that stealth adds at the ends of the level section and the rules section.

use super::records::{
    Device, Footing, Habits, LightPatch, LightShare, LitSector, Stealth, WeaponChoice,
};
use super::{PackError, Reader};

/// A level's lamps and bells, and what the lamps light.
///
/// Light adds up, so a cell of a grid has the darkness that it would have with its lamps out, less
/// the share of each one that burns.
#[derive(Clone, Copy, Default)]
pub struct Devices<'a> {
    /// Each lamp that can be put out, and each bell.
    pub all: &'a [Device],
    /// For each cell that such a lamp lights, its patch with all of them out.
    pub unlit: &'a [u16],
    /// The shares of those cells, in the same order.
    pub shares: &'a [LightShare],
    /// The patches that those two lists name.
    pub patches: &'a [LightPatch],
    /// What the lamps of a sector map light.
    pub sectors: &'a [LitSector],
}

impl<'a> Devices<'a> {
    pub(super) fn read(level: &mut Reader<'a>) -> Result<Self, PackError> {
        Ok(Self {
            all: level.array("lamps")?,
            unlit: level.array("lamps")?,
            shares: level.array("lamps")?,
            patches: level.array("lamps")?,
            sectors: level.array("lamps")?,
        })
    }
}

/// The rules of stealth, and of the choice of weapon.
#[derive(Clone, Copy, Default)]
pub(crate) struct StealthRules<'a> {
    pub choice: Option<&'a WeaponChoice>,
    pub config: Option<&'a Stealth>,
    /// One for each kind of monster.
    pub habits: &'a [Habits],
    /// The coins that each kind of item gives.
    pub coins: &'a [u8],
    /// One for each flat of a grid, or each tile of a sector map.
    pub footings: &'a [Footing],
}

impl<'a> StealthRules<'a> {
    pub(super) fn read(rules: &mut Reader<'a>) -> Result<Self, PackError> {
        Ok(Self {
            choice: rules.array("stealth")?.first(),
            config: rules.array("stealth")?.first(),
            habits: rules.array("stealth")?,
            coins: rules.array("stealth")?,
            footings: rules.array("stealth")?,
        })
    }
}
