//! What the ghost says of a level that it cannot finish.

use std::collections::BTreeMap;
use std::fmt;

use mode13::{Engine, Point, internals};

use crate::grid::{Cell, middle};

/// Why the ghost has not finished.
#[derive(Debug)]
pub enum Stuck {
    /// No route leads to an exit, whatever the guards do.
    NoRoute,
    /// It found no way past the guards.
    Seen {
        /// What it was going for, and where that is.
        goal: (&'static str, Point),
        /// The guards who raised the alarm most often in its last search.
        witnesses: Vec<Witness>,
    },
}

/// A guard who has seen the ghost.
#[derive(Debug)]
pub struct Witness {
    /// Where the guard begins the level.
    pub post: Point,
    /// Where it saw the ghost most often.
    pub place: Point,
}

impl fmt::Display for Stuck {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self::Seen { goal: (name, at), witnesses } = self else {
            return f.write_str("It knows no route to an exit, even with no guards.");
        };
        write!(f, "It was on its way to {name} at {:.1},{:.1}.", at.x, at.y)?;
        witnesses.iter().try_for_each(|Witness { post, place }| {
            write!(
                f,
                "\nThe guard who begins at {:.1},{:.1} saw it at {:.1},{:.1}.",
                post.x, post.y, place.x, place.y
            )
        })
    }
}

/// The three guards with the most sightings.
pub fn witnesses(engine: &Engine, sightings: &BTreeMap<(usize, Cell), u32>) -> Vec<Witness> {
    let mut witnesses = Vec::from_iter(internals::senses::guards(engine).filter_map(|guard| {
        let own = sightings.iter().filter(|((index, _), _)| *index == guard.index);
        let ((_, cell), _) = own.clone().max_by_key(|(_, count)| **count)?;
        let witness = Witness { post: guard.pose.position, place: middle(*cell) };
        Some((own.map(|(_, count)| count).sum::<u32>(), witness))
    }));
    witnesses.sort_by_key(|(count, _)| std::cmp::Reverse(*count));
    witnesses.into_iter().take(3).map(|(_, witness)| witness).collect()
}
