//! Checks the rules of stealth, and a level's lamps and bells.

use super::{is_index, require};
use crate::pack::records::{Device, Footing, LightShare, Role};
use crate::pack::{Devices, Pack, PackError};

pub(super) fn all(pack: &Pack) -> Result<(), PackError> {
    let rules = &pack.stealth;
    let has_weapon = rules.choice.is_none_or(|it| usize::from(it.first) <= pack.weapons.len());
    let footings = rules.footings.iter().all(|footing| footing.0 <= Footing::QUIET.0);
    require("stealth", has_weapon && footings)?;

    let Devices { all, unlit, shares, patches, sectors } = pack.level.devices;
    let things = all.iter().all(|device| {
        let thing = pack.level.things.get(usize::from(device.thing));
        thing.is_some_and(|thing| thing.role == Role::DECOR || thing.role == Role::PROP)
    });
    require("lamps", things && all.len() <= Device::MAX)?;
    require("lamps", all.is_empty() || rules.config.is_some())?;

    let cells = shares.iter().filter(|share| share.flags & LightShare::LAST != 0).count();
    let shares = shares.iter().all(|it| is_index(it.device, all) && is_index(it.patch, patches));
    require("lamps", shares && cells == unlit.len())?;
    require("lamps", unlit.iter().all(|&patch| is_index(patch, patches)))?;

    let count = pack.level.sector_map().map_or(0, |map| map.sectors.len());
    let mut sectors = sectors.iter();
    require("lamps", sectors.all(|it| is_index(it.device, all) && usize::from(it.sector) < count))
}
