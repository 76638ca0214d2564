//! Boom's teleports from line to line, as teleports to a landing by the middle of the other line.

use std::collections::HashMap;

use crate::import::builder::sector_map::off;
use crate::import::formats::wad::specials::BY_ID;
use crate::math::Pose;
use crate::pack::records::{Line, NOTHING, TeleportDestination, UNIT};

/// Gives each of the `line_teleports` a landing and a tag of its own. Each is the index of a line,
/// and 1 or −1 for the front or the back of the line that it leads to.
pub(super) fn join(
    lines: &mut [Line],
    line_teleports: &[(usize, i32)],
) -> Vec<TeleportDestination> {
    let mut tagged: HashMap<u16, Vec<usize>> = HashMap::new();
    for (index, line) in lines.iter().enumerate() {
        if line.tag != 0 && line.sides[1].sector != NOTHING {
            tagged.entry(line.tag).or_default().push(index);
        }
    }
    // From the top down, where no mapper's own tags are.
    let (mut destinations, tags) = (Vec::new(), (BY_ID..=u16::MAX).rev());
    for (&(index, side), tag) in line_teleports.iter().zip(tags) {
        let mut others = tagged.get(&lines[index].tag).into_iter().flatten();
        let Some(&other) = others.find(|&&other| other != index) else {
            lines[index].action = NOTHING;
            continue;
        };
        let Pose { position, facing } = off(&lines[other], UNIT * side);
        lines[index].tag = tag;
        destinations.push(TeleportDestination { position, facing, tag });
    }
    destinations
}
