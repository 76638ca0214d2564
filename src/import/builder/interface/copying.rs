//! Gives a pack the interface of another, whose animations have other indexes.

use std::collections::BTreeMap;

use super::{Animations, SharedArt, to_bytes};
use crate::Pack;
use crate::import::assets::budget::ArtBudget;
use crate::import::assets::resolver::animation_in;
use crate::pack::InterfaceSection;
use crate::pack::records::{InterfaceConfig, NOTHING};

pub(super) fn section(pack: &Pack, shared: SharedArt, animations: &mut Animations) -> Vec<u8> {
    let sheets = [shared.bar, shared.digits, shared.gauge];
    sheets.into_iter().for_each(|sheet| animations.empty(sheet));

    let (budget, mut copies) = (ArtBudget::new(), BTreeMap::new());
    let mut copy = |index: u16| {
        *copies.entry(index).or_insert_with(|| {
            let found = animation_in(&pack.art, index.into());
            let found = found.filter(|(_, it)| budget.spend(it.len() << u16::BITS).is_some());
            found.map_or(NOTHING, |(animation, pictures)| {
                animations.0.push((animation, pictures.collect()));
                animations.0.len() as u16 - 1
            })
        })
    };
    let mut widgets = pack.interface.widgets.to_vec();
    for widget in widgets.iter_mut().filter(|widget| widget.has_animation()) {
        widget.content[0] = copy(widget.content[0]);
    }
    let config =
        InterfaceConfig { logo: copy(pack.interface.config.logo), ..*pack.interface.config };
    to_bytes(&InterfaceSection { config: &config, widgets: &widgets, ..pack.interface })
}
