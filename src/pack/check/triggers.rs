//! Checks a level's actions.

use super::{is_index, require};
use crate::pack::records::{Does, LevelAction, MAX_LEVEL_ACTIONS, When, cell_of_code};
use crate::pack::{LevelSection, PackError};

/// A source that does not exist needs no check: it never happens.
pub(super) fn all(level: &LevelSection) -> Result<(), PackError> {
    let sector_map = level.sector_map();
    let is_cell = |code| {
        let (column, row) = cell_of_code(code);
        u16::from(column) < level.layout.width && u16::from(row) < level.layout.height
    };
    let is_valid = |&LevelAction { when, does, source, target, detail }| match (does, &sector_map) {
        (Does::OPEN, None) => is_index(target, level.doors),
        (Does::OPEN, Some(map)) => is_index(target, map.sectors) && is_index(detail, map.actions),
        (Does::TELEPORT, None) => is_cell(target),
        (Does::TELEPORT, Some(map)) => is_index(target, map.destinations),
        (Does::FLIP, None) => {
            when == When::USED && is_cell(source) && is_index(target, level.walls)
        }
        (does, _) => matches!(does, Does::DOUSE | Does::SAY | Does::ACHIEVE),
    };
    require(
        "actions",
        level.actions.len() <= MAX_LEVEL_ACTIONS && level.actions.iter().all(is_valid),
    )
}
