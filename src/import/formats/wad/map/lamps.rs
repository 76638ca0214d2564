//! The keys of native UDMF that join lamps to the sectors that they light: a word for `lamp` on
//! both, and on a sector `lightout`, its light when they are out.

use super::syntax::{Field, UdmfBlock, UdmfFault};
use super::{DoomMap, ThingType};
use crate::import::assets::GameAssets;
use crate::math::Point;

/// The most pairs of a lamp and a sector.
const MAX_PAIRS: usize = 4096;

/// A sector, and one of its lamps.
pub(crate) struct SectorLamp {
    pub sector: usize,
    pub lamp: Point,
    pub unlit: u8,
}

fn of_kind<'b, 't>(
    blocks: &'b [UdmfBlock<'t>],
    kind: &'static str,
) -> impl Iterator<Item = &'b UdmfBlock<'t>> {
    blocks.iter().filter(move |block| block.kind.eq_ignore_ascii_case(kind))
}

impl DoomMap {
    /// The pairs, in the order of the sectors. The map has all the `blocks` already.
    pub(super) fn read_lamps<'t>(
        &self,
        blocks: &[UdmfBlock<'t>],
        game: &GameAssets,
        faults: &mut Vec<UdmfFault<'t>>,
    ) -> Vec<SectorLamp> {
        let word = |field: Field| field.text().to_lowercase();
        // For each word, its lamps and whether a sector has it.
        let mut groups = std::collections::BTreeMap::<_, (Field, Vec<Point>, bool)>::new();
        for (block, thing) in of_kind(blocks, "thing").zip(&self.things) {
            let Some(field) = block.get("lamp") else { continue };
            let rules = match thing.what {
                ThingType::Named(name) => game.rules.thing(&self.names.all[name]),
                _ => None,
            };
            if !rules.and_then(|rules| rules.lamp).is_some_and(|lamp| lamp.goes_out) {
                let cause = "`lamp` is for a lamp that can be put out, such as a `lantern`";
                faults.push((field.key, cause.into()));
            }
            let group = groups.entry(word(field)).or_insert((field, Vec::new(), false));
            group.1.push(thing.pose.position);
        }

        let mut pairs = Vec::new();
        for (sector, block) in of_kind(blocks, "sector").enumerate() {
            let unlit = block.get("lightout");
            let Some(field) = block.get("lamp") else {
                let cause = "`lightout` needs the sector's lamp, as in `lamp = \"hall\";`";
                faults.extend(unlit.map(|unlit| (unlit.key, cause.into())));
                continue;
            };
            let unlit = unlit.and_then(|it| it.within(0..=255).map_err(|it| faults.push(it)).ok());
            let unlit = unlit.map_or(self.sectors[sector].light / 2, |light| light.to_num());
            let Some((_, lamps, is_used)) = groups.get_mut(&word(field)) else {
                faults.push((field.value, "no thing has this `lamp`".into()));
                continue;
            };
            *is_used = true;
            if pairs.len() + lamps.len() > MAX_PAIRS {
                let cause = format!("a map can have at most {MAX_PAIRS} pairs of lamp and sector");
                faults.push((field.value, cause));
                return pairs;
            }
            pairs.extend(lamps.iter().map(|&lamp| SectorLamp { sector, lamp, unlit }));
        }
        let unused = groups.into_values().filter(|(.., is_used)| !is_used);
        faults.extend(unused.map(|(field, ..)| (field.value, "no sector has this `lamp`".into())));
        pairs
    }
}
