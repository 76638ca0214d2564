//! Finds the cheapest way to any of some goals, by Dijkstra's method.
//!
//! At a line that opens a door or calls a lift, the search forks. One branch goes on for a while as
//! if that had happened, and whatever it gets to beyond the door or the lift joins the other.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};

use mode13::internals::records::{Action, Deed, NOTHING, Sector};
use mode13::internals::{self, SectorState};
use mode13::{Engine, Point};

use super::Knowledge;
use super::lattice::{Footprint, Spot, crosses, handle_of, is_in_front};
use super::machines::{Heights, Opener, STEP};

/// East, and then round by the south. The odd ones are diagonal.
const WAYS: [[isize; 2]; 8] =
    [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]];

/// Costs: of a straight step and of a diagonal one, and what some things add to them.
pub const STRIDE: [u32; 2] = [10, 14];
const BY_AN_EDGE: u32 = 12;
const ON_HARM: u32 = 60;
const PAST_A_SNAG: u32 = 400;
const OPENING: u32 = 80;
/// An untried line is gone to at this cost, and one that has been tried at a multiple of it.
pub const TRYING: u32 = 20_000;
/// An opener that has let it down so often is no longer counted on.
const MOST_FAILURES: u32 = 4;

/// A spot on a route.
#[derive(Clone, Copy)]
pub struct Leg {
    pub spot: Spot,
    /// The line that is crossed on the way to the spot, or worked from it.
    pub line: Option<u16>,
}

#[derive(Clone, Copy)]
struct Visit {
    leg: Leg,
    before: Option<usize>,
    /// The opener that is counted on, and the steps that are left of it.
    opener: Option<(u16, u32)>,
    is_goal: bool,
}

pub struct Search<'s> {
    engine: &'s Engine<'s>,
    known: &'s Knowledge<'s>,
    sector_states: &'s [SectorState],
    visits: Vec<Visit>,
    queue: BinaryHeap<Reverse<(u32, usize)>>,
}

impl<'s> Search<'s> {
    /// For each spot that is worth going to, `goals` has a further cost, and the most that the way
    /// there may cost. Lines that end the level or may open some way are goals too.
    pub fn route(
        engine: &'s Engine<'s>,
        known: &'s Knowledge<'s>,
        goals: &HashMap<Spot, (u32, u32)>,
    ) -> Vec<Leg> {
        let sector_states = internals::sector_states(engine);
        let mut search =
            Self { engine, known, sector_states, visits: Vec::new(), queue: BinaryHeap::new() };
        search.set_out();
        let (mut plain, mut forked) = (vec![false; known.lattice.len()], HashSet::new());
        while let Some(Reverse((cost, index))) = search.queue.pop() {
            let visit @ Visit { leg: Leg { spot, .. }, opener, is_goal, .. } = search.visits[index];
            let is_new = match opener {
                _ if is_goal => return search.legs_to(index),
                Some((line, _)) => forked.insert((line, spot)),
                None => !std::mem::replace(&mut plain[spot], true),
            };
            if !is_new {
                continue;
            }
            let here = Visit { leg: Leg { spot, line: None }, before: Some(index), ..visit };
            if let Some(&(extra, _)) = goals.get(&spot).filter(|&&(_, most)| cost <= most) {
                search.push(cost + extra, Visit { is_goal: true, ..here });
            }
            for &line in &search.footprint(spot).handles {
                if search.is_at_hand(spot, line) {
                    search.set_off(cost, here, line);
                }
            }
            search.step_on(cost, here, &plain);
        }
        Vec::new()
    }

    fn push(&mut self, cost: u32, visit: Visit) {
        self.queue.push(Reverse((cost, self.visits.len())));
        self.visits.push(visit);
    }

    fn legs_to(&self, last: usize) -> Vec<Leg> {
        let visits = std::iter::successors(Some(last), |&index| self.visits[index].before);
        let mut legs = Vec::from_iter(visits.map(|index| self.visits[index].leg));
        legs.reverse();
        legs
    }

    fn footprint(&self, spot: Spot) -> &'s Footprint {
        self.known.lattice.footprint(self.engine, spot)
    }

    fn opener(&self, line: u16) -> Option<&'s Opener> {
        self.known.openers[usize::from(line)].as_ref()
    }

    fn heights(&self, spot: Spot, opener: Option<&Opener>) -> Option<Heights> {
        let each = self.footprint(spot).sectors.iter().map(|&sector| {
            let now = self.known.expected(self.sector_states, sector);
            let opener = opener.filter(|opener| opener.sectors.contains(&sector));
            opener.map_or(now, |it| {
                it.opened(&self.known.lattice.sector_map, self.sector_states, sector, now)
            })
        });
        each.reduce(Heights::with)
    }

    /// Whether a wall or a shut door is between two points that are close together.
    fn is_walled_off(&self, from: Point, to: Point, but_for: u16) -> bool {
        let lattice = &self.known.lattice;
        lattice.lines_near(from).filter(|&line| line != but_for).any(|line| {
            let line = lattice.line(line);
            let [front, back] =
                line.sides.map(|side| self.sector_states.get(usize::from(side.sector)));
            let gap =
                front.zip(back).map(|(front, back)| Heights::of(front).with(Heights::of(back)));
            gap.is_none_or(|gap| gap.ceiling <= gap.low) && crosses(from, to, line)
        })
    }

    fn is_at_hand(&self, spot: Spot, line: u16) -> bool {
        let point = self.known.lattice.point(spot);
        !self.is_walled_off(point, handle_of(self.known.lattice.line(line), point), line)
    }

    /// Begins at the spots around the player that can be stepped to.
    fn set_out(&mut self) {
        let (position, feet) = (self.engine.player().position, internals::feet(self.engine));
        let (lattice, here) =
            (&self.known.lattice, Heights { low: feet, high: feet, ceiling: feet });
        for spot in lattice.around(position, 1) {
            if self.heights(spot, None).is_some_and(|there| here.leads_to(there))
                && !self.is_walled_off(position, lattice.point(spot), NOTHING)
            {
                let (leg, gap) =
                    (Leg { spot, line: None }, crate::distance(position, lattice.point(spot)));
                self.push(
                    (gap * 100.0) as u32,
                    Visit { leg, before: None, opener: None, is_goal: false },
                );
            }
        }
    }

    /// Goes on from setting off a line, as a goal in itself and as a way through.
    fn set_off(&mut self, cost: u32, visit: Visit, line: u16) {
        let Some(action) = self.known.lattice.action(line) else { return };
        let (tries, failures) =
            (self.known.tries[usize::from(line)], self.known.failures[usize::from(line)]);
        let repeats = action.flags & Action::REPEATS != 0;
        if action.lock & !internals::keys(self.engine) != 0 {
            return;
        }
        let visit = Visit { leg: Leg { line: Some(line), ..visit.leg }, ..visit };
        let extra = match action.deed {
            Deed::EXIT | Deed::SECRET_EXIT => Some(TRYING / 2 + TRYING * tries),
            Deed::LIGHT | Deed::STROBE | Deed::STOP | Deed::TELEPORT => None,
            _ if repeats && action.flags & Action::RETURNS != 0 => None,
            _ => Some(TRYING * (1 + tries)),
        };
        if let Some(extra) = extra {
            self.push(cost + extra, Visit { is_goal: true, ..visit });
        }
        if let Some(opener) =
            self.opener(line).filter(|_| (repeats || tries == 0) && failures < MOST_FAILURES)
        {
            self.push(
                cost + OPENING * (1 + failures),
                Visit { opener: Some((line, opener.steps)), ..visit },
            );
        }
    }

    fn step_on(&mut self, cost: u32, visit: Visit, plain: &[bool]) {
        let (lattice, from) = (&self.known.lattice, visit.leg.spot);
        let opener = visit.opener.and_then(|(line, _)| self.opener(line));
        let Some(here) = self.heights(from, opener) else { return };
        let open = WAYS.map(|way| {
            let spot = lattice.beside(from, way)?;
            self.heights(spot, opener)
                .filter(|&there| here.leads_to(there))
                .map(|there| (spot, there))
        });
        let is_by_edge =
            open.iter().any(|next| next.is_none_or(|(_, there)| here.low - there.high > STEP));
        let is_on_opened = |print: &Footprint| {
            opener.is_some_and(|opener| print.sectors.iter().any(|it| opener.sectors.contains(it)))
        };
        for (way, next) in open.into_iter().enumerate() {
            // With both sides closed, it is a narrow way that runs aslant.
            let cuts_corner =
                way % 2 == 1 && open[way - 1].is_none() != open[(way + 1) % 8].is_none();
            let Some((spot, _)) = next.filter(|_| !cuts_corner) else { continue };
            let print = self.footprint(spot);
            let is_harmful = |&sector: &usize| self.sector_states[sector].damage > 0;
            let cost = cost
                + STRIDE[way % 2]
                + BY_AN_EDGE * u32::from(is_by_edge)
                + ON_HARM * u32::from(print.sectors.iter().all(is_harmful))
                + PAST_A_SNAG * u32::from(self.known.snags[spot]);
            let next = Visit { leg: Leg { spot, line: None }, ..visit };
            if !self.trip(cost, next, from) {
                continue;
            }
            if print
                .sectors
                .iter()
                .all(|&it| self.sector_states[it].flags & Sector::ENDS_LEVEL != 0)
            {
                self.push(cost + TRYING / 2, Visit { is_goal: true, ..next });
            }
            match visit.opener {
                Some((line, left)) if is_on_opened(print) => {
                    self.push(cost, Visit { opener: Some((line, left)), ..next });
                }
                Some((line, left)) => {
                    if is_on_opened(self.footprint(from)) && !plain[spot] {
                        self.push(cost, Visit { opener: None, ..next });
                    }
                    if left > 0 {
                        self.push(cost, Visit { opener: Some((line, left - 1)), ..next });
                    }
                }
                None if !plain[spot] => self.push(cost, next),
                None => {}
            }
        }
    }

    /// Follows up the lines that a step crosses, and says whether the step ends where it was aimed.
    fn trip(&mut self, cost: u32, visit: Visit, from: Spot) -> bool {
        let lattice = &self.known.lattice;
        let (start, end) = (lattice.point(from), lattice.point(visit.leg.spot));
        for &index in &self.footprint(visit.leg.spot).tripwires {
            let line = lattice.line(index);
            if is_in_front(start, line) == is_in_front(end, line) {
                continue;
            }
            if let Some(destination) =
                self.known.destination(self.engine, index).filter(|_| is_in_front(start, line))
            {
                let leg = Leg { line: Some(index), ..visit.leg };
                self.visits.push(Visit { leg, ..visit });
                let before = Some(self.visits.len() - 1);
                for spot in lattice.around(destination, 1) {
                    let (leg, gap) = (
                        Leg { spot, line: None },
                        crate::distance(destination, lattice.point(spot)),
                    );
                    self.push(
                        cost + (gap * 100.0) as u32,
                        Visit { leg, before, opener: None, is_goal: false },
                    );
                }
                return false;
            }
            if crosses(start, end, line) {
                self.set_off(cost, visit, index);
            }
        }
        true
    }
}
