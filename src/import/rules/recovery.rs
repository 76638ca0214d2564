//! Error recovery, so that one mistake in a game's `rules.toml` gives one error. A thing whose
//! entry cannot be read gets a placeholder that is valid as a monster and as an item, so references
//! to it pass.

use std::collections::BTreeSet;

use toml::de::DeTable;

use super::Rulebook;
use super::bounds::{MAX_KINDS, MAX_NAME};
use super::schema::{self, BrokenRules};
use crate::import::error::Error;
use crate::import::files;

impl Rulebook {
    pub(super) fn mark_broken(&mut self, mut things: BTreeSet<String>, fault: Error) {
        for name in &things {
            let thing = self.things.entry(name.clone()).or_default();
            thing.gives.get_or_insert_default();
            thing.monster.get_or_insert_with(schema::Monster::default);
        }
        let drops_one = |thing: &schema::Thing| {
            let item = thing.monster.as_ref().and_then(|monster| monster.drops.as_ref());
            item.is_some_and(|item| things.contains(item))
        };
        let carriers = self.things.iter().filter(|(_, thing)| drops_one(thing));
        let carriers = Vec::from_iter(carriers.map(|(name, _)| name.clone()));
        things.extend(carriers);
        self.broken = Some(BrokenRules { things, fault });
    }

    /// Marks as broken each thing whose name can be recovered from a `text` that does not parse.
    pub(crate) fn mark_all_broken(&mut self, text: &str, fault: Error) {
        let text = if files::check_length("", text).is_ok() { text } else { "" };
        let (tables, _) = DeTable::parse_recoverable(text);
        // The fault may be in the very word `things`.
        let tables = tables.get_ref().iter().filter(|(key, _)| {
            !["player", "weapons", "missiles"].contains(&files::folded(key.get_ref()).as_str())
        });
        let entries = tables.filter_map(|(_, table)| table.get_ref().as_table()).flatten();
        let keys = entries.map(|(name, _)| &**name.get_ref());
        // Or it may be in a heading, which is then no table.
        let headings = text.lines().filter_map(|line| {
            let heading = line.trim().strip_prefix('[').unwrap_or(line.trim());
            let rest = heading
                .get(..6)
                .filter(|it| it.eq_ignore_ascii_case("things"))
                .map(|_| &heading[6..])?;
            rest.split(['.', ' ', ',', ']', '"']).find(|word| !word.is_empty())
        });
        let names = keys.chain(headings).filter(|name| name.len() <= MAX_NAME);
        self.mark_broken(names.take(2 * MAX_KINDS).map(files::folded).collect(), fault);
    }
}
