//! Follows a grid's actions. It floods, does what the triggers within reach do, and floods again.

use std::collections::HashSet;

use super::flood_fill::{self, Reach};
use super::{CellKind, Grid};
use crate::import::check::goals::skills_of;
use crate::pack::records::{Does, LevelAction, Role, When, cell_of_code};

/// After this many floods, every action is taken to be within reach.
const MAX_FLOODS: usize = 64;

pub(super) struct Search {
    pub sure: Reach,
    /// All that may be reached, if the search was cut short.
    pub at_most: Option<Reach>,
    /// For each action, whether it can be set off.
    pub is_done: Vec<bool>,
}

impl Search {
    pub fn hoped(&self) -> &Reach {
        self.at_most.as_ref().unwrap_or(&self.sure)
    }
}

impl Grid<'_> {
    /// The column and the row of an action's trigger, if that is in a cell.
    pub(super) fn cell_of_trigger(&self, action: &LevelAction) -> Option<(u8, u8)> {
        let level = &self.pack.level;
        let (column, row) = match action.when {
            When::GONE => level.things.get(usize::from(action.source))?.position.cell(),
            _ => cell_of_code(action.source),
        };
        (u16::from(column) < level.layout.width && u16::from(row) < level.layout.height)
            .then_some((column, row))
    }

    fn can_trigger(&self, action: &LevelAction, reach: &Reach) -> bool {
        let Some(cell) = self.cell_of_trigger(action).map(|it| self.index(it)) else {
            return false;
        };
        let role = || self.pack.level.things[usize::from(action.source)].role;
        match action.when {
            When::GONE if role() == Role::MONSTER => reach.exposed[cell],
            When::GONE if role() == Role::ITEM => reach.entered[cell],
            When::ENTERED => reach.entered[cell],
            _ => reach.touched[cell] || reach.entered[cell],
        }
    }

    /// `gifts` has the keys in each cell.
    pub(super) fn search(
        &self,
        skill: usize,
        squares: &[CellKind],
        gifts: &[u8],
        start: usize,
    ) -> Search {
        let level = &self.pack.level;
        let mut squares = squares.to_vec();
        let mut starts = vec![start];
        let mut doused = HashSet::new();
        let mut is_done = vec![false; level.actions.len()];
        let mut floods = 0;
        loop {
            let (sure, at_most) = flood_fill::take(self, &squares, gifts, &starts);
            let mut search = Search { sure, at_most, is_done };
            let mut has_changed = false;
            floods += 1;
            for (index, action) in level.actions.iter().enumerate() {
                let is_due = floods >= MAX_FLOODS
                    || self.can_trigger(action, search.hoped())
                    || (action.when == When::GONE && doused.contains(&action.source));
                let is_present = skills_of(action, self.pack) >> skill & 1 != 0;
                if !is_due || !is_present || std::mem::replace(&mut search.is_done[index], true) {
                    continue;
                }
                match action.does {
                    Does::OPEN => {
                        let door = &level.doors[usize::from(action.target)];
                        squares[self.index((door.column, door.row))] = CellKind::Door(0);
                    }
                    Does::TELEPORT => starts.push(self.index(cell_of_code(action.target))),
                    Does::DOUSE => _ = doused.insert(action.target),
                    _ => continue,
                }
                has_changed = true;
            }
            if !has_changed {
                return search;
            }
            is_done = search.is_done;
        }
    }
}
