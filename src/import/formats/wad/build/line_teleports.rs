//! Finds the line that each of Boom's teleports from line to line leads to.

use std::collections::HashMap;

use crate::pack::records::{Action, Deed, Line, NOTHING};

/// Replaces the tag of each such teleport with the index of the first other line that has that tag
/// and two sides.
pub(super) fn join(lines: &mut [Line], actions: &[Action]) {
    let mut tagged: HashMap<u16, Vec<u16>> = HashMap::new();
    for (index, line) in (0..).zip(&*lines).filter(|(_, line)| line.sides[1].sector != NOTHING) {
        tagged.entry(line.tag).or_default().push(index);
    }
    for (index, line) in (0..).zip(lines) {
        if actions.get(usize::from(line.action)).is_some_and(|it| it.deed == Deed::LINE_TELEPORT) {
            let mut others = tagged.get(&line.tag).into_iter().flatten().copied();
            line.tag = others.find(|&other| other != index).unwrap_or(NOTHING);
        }
    }
}
