//! The lists that stealth adds to the level section and the rules section, still growing.

use super::writer::Writer;
use crate::import::assets::resolver::AS_FLAT;
use crate::pack::records::{
    Device, Footing, Habits, LightPatch, LightShare, LitSector, Stealth, WeaponChoice,
};

/// See [`Devices`](crate::pack::Devices).
#[derive(Clone, Default)]
pub(crate) struct DeviceLists {
    pub all: Vec<Device>,
    pub unlit: Vec<u16>,
    pub shares: Vec<LightShare>,
    pub patches: Vec<LightPatch>,
    pub sectors: Vec<LitSector>,
}

impl DeviceLists {
    pub(super) fn write(&self, level: Writer) -> Writer {
        level
            .array(&self.all)
            .array(&self.unlit)
            .array(&self.shares)
            .array(&self.patches)
            .array(&self.sectors)
    }
}

#[derive(Default)]
pub(crate) struct StealthLists {
    pub choice: Option<WeaponChoice>,
    pub config: Option<Stealth>,
    /// If there is a `config`, one for each of the builder's monsters, and for each of its items.
    pub habits: Vec<Habits>,
    pub coins: Vec<u8>,
    /// The textures whose footing is not the usual one.
    pub footings: Vec<(String, Footing)>,
}

impl StealthLists {
    /// `floors` has the names of the level's flats or tiles.
    pub(super) fn write(&self, rules: Writer, floors: &[String]) -> Writer {
        let footing = |floor: &String| {
            let known =
                self.footings.iter().find(|(name, _)| name == floor.trim_end_matches(AS_FLAT));
            known.map_or(Footing::USUAL, |&(_, footing)| footing)
        };
        let floors = floors.iter().filter(|_| self.config.is_some());
        rules
            .array(self.choice.as_slice())
            .array(self.config.as_slice())
            .array(&self.habits)
            .array(&self.coins)
            .array(&Vec::from_iter(floors.map(footing)))
    }
}
