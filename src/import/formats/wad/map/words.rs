//! The plain words of a native map's blocks: tags, switches and effects.

use super::syntax::{UdmfBlock, UdmfFault};
use crate::import::assets::GameAssets;
use crate::import::builder::triggers::{
    EFFECT_WORDS, Effects, Tags, can_be_put_out, can_go, tag_of,
};
use crate::import::error::printable;
use crate::pack::records::Does;

/// Doom's specials for a switch that ends the level, and for one that leads to the secret level.
const EXITS: [(&str, i32); 2] = [("secretexit", 51), ("exit", 11)];

#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct Words {
    pub tag: Option<String>,
    pub is_switch: bool,
    pub patrols: bool,
    pub effects: Effects,
    pub message: Option<String>,
}

impl Words {
    pub(super) fn read<'t>(block: &UdmfBlock<'t>) -> Result<Self, UdmfFault<'t>> {
        let mut effects = Effects::default();
        for (word, field) in EFFECT_WORDS.into_iter().filter_map(|it| Some((it, block.get(it)?))) {
            effects.set(word, &field.text()).map_err(|cause| (field.value, cause))?;
        }
        let prose = |text: String| printable(&Vec::from_iter(text.split_whitespace()).join(" "));
        Ok(Self {
            tag: block.get("tag").map(|field| tag_of(&field.text())),
            is_switch: block.flag("switch")?,
            patrols: block.flag("patrol")?,
            effects,
            message: block.get("say").map(|field| prose(field.text())),
        })
    }

    pub fn is_trigger(&self) -> bool {
        !self.effects.is_empty() || self.message.is_some()
    }
}

/// The special that a linedef's `exit` or `secretexit` stands for.
pub(super) fn exit_special<'t>(line: &UdmfBlock<'t>) -> Result<Option<i32>, UdmfFault<'t>> {
    for (key, special) in EXITS {
        if line.flag(key)? {
            return Ok(Some(special));
        }
    }
    Ok(None)
}

/// Reports each effect that has no trigger, and each tag that is named and leads nowhere.
pub(super) fn check<'t>(
    blocks: &[UdmfBlock<'t>],
    game: &GameAssets,
    faults: &mut Vec<UdmfFault<'t>>,
) {
    const MAX_REPORTED: usize = 100;
    let name = |block: &UdmfBlock| block.get("name").map(|name| name.text().to_lowercase());
    let is = |block: &UdmfBlock, kind| block.kind.eq_ignore_ascii_case(kind);
    let worded = blocks.iter().filter_map(|block| Some((block, Words::read(block).ok()?)));
    let worded = Vec::from_iter(worded.filter(|(_, words)| *words != Words::default()));
    let mut tags = Tags::default();
    for (block, tag) in worded.iter().filter_map(|(it, words)| Some((it, words.tag.as_ref()?))) {
        let does = match name(block) {
            _ if is(block, "sector") => Does::OPEN,
            Some(name) if name == "landing" => Does::TELEPORT,
            Some(name) if game.rules.thing(&name).is_some_and(can_be_put_out) => Does::DOUSE,
            _ => continue,
        };
        tags.add(does, tag, [0; 2]);
    }
    let found = worded.iter().flat_map(|(block, words)| {
        let thing = name(block).and_then(|name| game.rules.thing(&name));
        let has_special = block.integer("special", 0) != Ok(0);
        let can_trigger = match block {
            _ if is(block, "thing") => thing.is_some_and(can_go),
            _ if is(block, "linedef") => words.is_switch || has_special,
            _ => true,
        };
        let misfits = [
            (words.is_trigger() && !can_trigger, Effects::NEEDS_A_TRIGGER),
            (
                words.patrols && !thing.is_some_and(|thing| thing.is_monster()),
                "`patrol` needs a thing that is a monster",
            ),
        ];
        let misfits = misfits.into_iter().filter(|it| it.0).map(|(_, cause)| cause.into());
        misfits.chain(tags.faults(&words.effects)).map(|cause| (block.kind, cause))
    });
    faults.extend(found.take(MAX_REPORTED));
}
