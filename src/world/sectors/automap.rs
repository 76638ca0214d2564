//! Uncovers the automap. A ray shows the sector on the near side of each line that it crosses, up to
//! and including the first wall or shut door.
//!
//! Nearly every ray shows nothing new, so a first pass only asks whether this one does. It marks each
//! line that it tests with the ray's number (Doom's `validcount`), so as to test it only once. And it
//! skips the *settled* lines, which can neither stop a ray nor show anything: they are open, both
//! their sectors have been seen, and neither is moving.

use core::ops::ControlFlow::Continue;

use super::Sectors;
use super::blockmap::{Crossing, Fraction, Trace};
use crate::math::Point;
use crate::memory::Bits;
use crate::pack::records::Line;
use crate::probe::{Probe, Work};

/// The mark of a settled line. It is above the number of every ray.
const SETTLED: u8 = u8::MAX;

/// The nearest things that a ray has met so far.
struct Nearest {
    wall: Fraction,
    /// A line with an unseen sector on its near side.
    unseen: Fraction,
}

impl Sectors<'_> {
    /// Marks the sectors that can be seen into along a line. No bit of `seen` is ever cleared.
    #[inline(never)]
    pub fn reveal(&mut self, from: Point, to: Point, seen: &mut Bits, probe: &mut impl Probe) {
        let ray = self.next_ray_number(probe);
        let mut nearest = Nearest { wall: Fraction::ONE, unseen: Fraction::MAX };
        let mut trace = Trace::new(from, to, probe);
        loop {
            for &index in self.lines_in(trace.block(), probe) {
                probe.count(Work::Scan, 1);
                let mark = &mut self.line_marks[usize::from(index)];
                if *mark >= ray {
                    continue;
                }
                *mark = ray;
                if let Some(crossing) = &trace.crossing(self.line(index), probe) {
                    self.meet_line(&mut trace, index, crossing, seen, &mut nearest, probe);
                }
            }
            if !trace.advance() {
                break;
            }
        }
        if nearest.unseen <= nearest.wall {
            _ = self.traverse(from, to, probe, &mut |trace, index, crossing, probe| {
                trace.shorten(nearest.wall);
                if crossing.fraction(probe) <= nearest.wall {
                    seen.set(self.line(index).sides[crossing.side].sector.into(), true);
                }
                Continue(())
            });
        }
    }

    /// Whatever starts a mover must call this.
    pub(super) fn unsettle_lines(&mut self) {
        self.line_marks.fill(0);
    }

    /// A number that is above the mark of every line that is not settled.
    fn next_ray_number(&mut self, probe: &mut impl Probe) -> u8 {
        self.ray_number += 1;
        if self.ray_number == SETTLED {
            probe.count(Work::Scan, self.line_marks.len());
            self.line_marks.iter_mut().filter(|mark| **mark != SETTLED).for_each(|mark| *mark = 0);
            self.ray_number = 1;
        }
        self.ray_number
    }

    #[inline(never)]
    fn meet_line(
        &mut self,
        trace: &mut Trace,
        index: u16,
        crossing: &Crossing,
        seen: &Bits,
        nearest: &mut Nearest,
        probe: &mut impl Probe,
    ) {
        let line = self.line(index);
        let is_shut = self.is_shut(line);
        let near_sector = usize::from(line.sides[crossing.side].sector);
        // The back of a solid wall has no sector, and so no bit.
        let is_unseen = !seen.get(near_sector) && near_sector / 8 < seen.0.len();
        if !is_shut && !is_unseen {
            if self.is_settled(line, seen) {
                self.line_marks[usize::from(index)] = SETTLED;
            }
            return;
        }
        let fraction = crossing.fraction(probe);
        if is_unseen {
            nearest.unseen = nearest.unseen.min(fraction);
        }
        if is_shut && fraction < nearest.wall {
            nearest.wall = fraction;
            trace.shorten(fraction);
        }
    }

    /// The line must be open.
    fn is_settled(&self, line: &Line, seen: &Bits) -> bool {
        let mut sectors = line.sides.iter().map(|side| usize::from(side.sector));
        sectors.all(|sector| seen.get(sector) && self.is_still(sector))
    }
}

#[cfg(test)]
mod tests {
    extern crate std;

    use std::vec::Vec;

    use super::*;
    use crate::world::fixtures::{
        SCATTERED_SECTORS, arena, plain_crossing, random_point, scattered_lines,
    };
    use crate::world::sectors::is_in_front;

    #[test]
    fn rays_show_what_a_test_of_every_line_does_while_doors_open_and_shut() {
        let mut random = fastrand::Rng::with_seed(3);
        for _ in 0..50 {
            let map = scattered_lines(&mut random);
            let mut sectors = Sectors::new(map, 0, &mut arena());
            let [mut seen, mut expected] =
                [(); 2].map(|()| Bits::new(&mut arena(), SCATTERED_SECTORS));
            for tic in 0..300 {
                if tic % 30 == 0 {
                    let event = &map.events[random.usize(..map.events.len())];
                    sectors.run_events(&|other| other.tag == event.tag);
                }
                sectors.tic(tic, &mut ());

                let [from, to] = [(); 2].map(|()| random_point(&mut random));
                let crossed = Vec::from_iter(
                    map.lines
                        .iter()
                        .filter_map(|line| Some((plain_crossing(from, to, line)?, line))),
                );
                let walls = crossed.iter().filter(|(_, line)| sectors.is_shut(line));
                let reach = walls.map(|&(fraction, _)| fraction).min().unwrap_or(Fraction::ONE);
                for (_, line) in crossed.iter().filter(|&&(fraction, _)| fraction <= reach) {
                    let side = usize::from(!is_in_front(from, line.start, line.end));
                    expected.set(line.sides[side].sector.into(), true);
                }
                sectors.reveal(from, to, &mut seen, &mut ());
                assert_eq!(seen.0, expected.0, "from {from:?} to {to:?}");
            }
        }
    }
}
