//! The specials that move several floors, which they find from the first: stairs and donuts.

use super::Sectors;
use crate::pack::records::{Action, FARTHEST, NOTHING, UNIT};

impl Sectors<'_> {
    /// Moves each step by one rise more than the last, and gives the top step. The next step is
    /// behind a line that faces into this one.
    pub(super) fn build_stairs(
        &mut self,
        first: usize,
        index: u16,
        is_reversed: bool,
    ) -> Option<usize> {
        let action = &self.sector_map.actions[usize::from(index)];
        if action.has(Action::ALTERNATES) && self.is_boom() && self.is_still_building(first, index)
        {
            return None;
        }
        let rise = UNIT * i32::from(action.offset) * if is_reversed { -1 } else { 1 };
        let direction = if action.direction == 0 { 0 } else { rise.signum().to_num() };
        let (mut step, mut height) = (first, self.sector_states[first].floor);
        loop {
            height = (height + rise).clamp(-FARTHEST, FARTHEST);
            self.start_mover(step, index, (height, direction), None);
            let mut next = None;
            for other in self.steps_after(step, action) {
                if self.movers[other].is_idle() {
                    next = Some(other);
                    break;
                }
                // Doom counts a step that it cannot move.
                if self.is_vanilla() {
                    height = (height + rise).clamp(-FARTHEST, FARTHEST);
                }
            }
            let Some(next) = next else { return Some(step) };
            step = next;
        }
    }

    fn steps_after(&self, step: usize, action: &Action) -> impl Iterator<Item = usize> {
        let tile = move |sector: usize| self.sector_states[sector].floor_tile;
        self.neighbours(step).filter_map(move |(line, other)| {
            let is_alike = action.has(Action::IGNORES_TILES) || tile(other) == tile(step);
            (usize::from(line.sides[0].sector) == step && is_alike).then_some(other)
        })
    }

    /// Whether a later step is still moving from the last time. The first step arrives first.
    fn is_still_building(&self, first: usize, index: u16) -> bool {
        let action = &self.sector_map.actions[usize::from(index)];
        let next = |&(before, step): &(usize, usize)| {
            let mut others = self.steps_after(step, action);
            others.find(|&other| other != before && other != first).map(|other| (step, other))
        };
        let mut steps = core::iter::successors(Some((first, first)), next).take(self.movers.len());
        steps.any(|(_, step)| !self.movers[step].is_idle() && self.movers[step].action == index)
    }

    /// Lowers a pillar, and raises the ring around it, to the floor beyond that ring.
    pub(super) fn fill_donut(&mut self, pillar: usize, index: u16) -> Option<()> {
        let action = &self.sector_map.actions[usize::from(index)];
        let (_, ring) = self.neighbours(pillar).next()?;
        if self.is_boom() && !self.movers[ring].is_idle() {
            return None;
        }
        // Doom takes the back of a line, even if that is the ring itself.
        let beyond = self.neighbours(ring).find_map(|(line, other)| {
            let beyond = if self.is_doom() { line.sides[1].sector } else { other as u16 };
            (beyond != NOTHING && usize::from(beyond) != pillar).then_some(usize::from(beyond))
        })?;
        let model = self.sector_states[beyond];
        let up = action.direction.signum();
        self.start_mover(ring, index, (model.floor, up), Some(model.model_for(action)));
        self.start_mover(pillar, index, (model.floor, -up), None);
        Some(())
    }
}
