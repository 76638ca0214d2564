//! Flood-fills a sector map from its start, triggering each line that the player reaches.
//!
//! A floor or a ceiling that has been set moving is taken to go as far that way as need be, and to
//! be wherever on its way suits the player. So a sector changes only a few times, and its lines are
//! tried again only then. Props, narrow gaps and timing are ignored.
//!
//! Voodoo dolls have a flood of their own in the same way, wherever something may push them.

use std::collections::{HashMap, HashSet};

use super::consequences::{Consequence, Consequences, action_of};
use super::ledges::{Crossing, Ledges};
use super::{is_wall, locate};
use crate::import::check::goals::Reachability;
use crate::math::{Cells, Point};
use crate::pack::SectorMap;
use crate::pack::records::{Action, Deed, Does, Event, Goal, Line, NOTHING, Trigger, When};

/// The highest step that can be climbed, and the player's height: 24 and 56 units.
const STEP: Cells = Cells::lit("0.375");
const HEIGHT: Cells = Cells::lit("0.875");
/// Greater than any height on a map, and small enough to double without overflow.
const FAR: Cells = Cells::lit("4096");

/// The ways in which a sector can move.
const SINKS: u8 = 1;
const RISES: u8 = 1 << 1;
const OPENS: u8 = 1 << 2;
/// Its neighbours in a flight of stairs, or all its neighbours, move with it.
const STAIRS: u8 = 1 << 3;
const RING: u8 = 1 << 4;
const CRUSHES: u8 = 1 << 5;
/// The flight goes on through any tile.
const ANY_TILE: u8 = 1 << 6;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Walker {
    Player,
    Doll,
}

enum FloodTask {
    Enter(Walker, usize),
    See(usize),
    Cross(Walker, Crossing),
    Move(usize, u8),
    Take(Consequence),
}

struct Flood<'a> {
    sector_map: &'a SectorMap<'a>,
    consequences: &'a Consequences,
    skill: usize,
    reachability: Reachability,
    seen: Vec<bool>,
    has_doll: Vec<bool>,
    /// What waits for each sector to be seen.
    on_sight: Vec<Vec<Consequence>>,
    motions: Vec<u8>,
    /// Each tag that has been set moving, and how.
    moved: HashSet<(u16, u8)>,
    /// Lines that wait for a key.
    locked: Vec<Consequence>,
    /// Events that wait for a kind of monster, or for [`NOTHING`].
    events: HashMap<u16, Vec<&'a Event>>,
    /// For each of the level's actions, whether it has been done.
    is_done: Vec<bool>,
    ledges: Ledges,
    tasks: Vec<FloodTask>,
}

pub(super) fn take(
    sector_map: &SectorMap,
    consequences: &Consequences,
    start: Point,
    skill: usize,
) -> Reachability {
    let (sectors, attained) = (sector_map.sectors.len(), vec![false; consequences.goals.len()]);
    let mut flood = Flood {
        sector_map,
        consequences,
        skill,
        reachability: Reachability { reached: vec![false; sectors], attained, keys: 0 },
        seen: vec![false; sectors],
        has_doll: vec![false; sectors],
        on_sight: consequences.on_sight.clone(),
        motions: vec![0; sectors],
        moved: HashSet::new(),
        locked: Vec::new(),
        events: HashMap::new(),
        is_done: vec![false; consequences.actions.len()],
        ledges: Ledges::default(),
        tasks: consequences.at_once.iter().copied().map(FloodTask::Take).collect(),
    };
    sector_map.events.iter().for_each(|it| flood.events.entry(it.monster).or_default().push(it));
    flood.happen(NOTHING);
    flood.tasks.extend(consequences.dolls.iter().map(|&it| FloodTask::Enter(Walker::Doll, it)));
    flood.tasks.push(FloodTask::Enter(Walker::Player, locate(sector_map, start).0));
    while let Some(task) = flood.tasks.pop() {
        flood.carry_out(task);
    }
    flood.reachability
}

fn motion(action: &Action) -> u8 {
    let by_offset = if action.offset < 0 { SINKS } else { RISES };
    let way = match (action.deed, action.goal) {
        (Deed::DOOR | Deed::CEILING, Goal::FLOOR) => 0,
        (Deed::DOOR | Deed::CEILING, _) => OPENS,
        (Deed::STAIRS, _) => {
            let back = if action.has(Action::ALTERNATES) && action.has(Action::REPEATS) {
                SINKS | RISES
            } else {
                0
            };
            let tiles = if action.has(Action::IGNORES_TILES) { ANY_TILE } else { 0 };
            STAIRS | by_offset | back | tiles
        }
        (Deed::ELEVATOR, _) => SINKS | RISES | OPENS,
        (Deed::DONUT, _) => RING | SINKS | RISES,
        (Deed::FLOOR, _) if action.flags & Action::CYCLES != 0 => SINKS | RISES,
        (Deed::FLOOR, Goal::HERE) => by_offset,
        (Deed::FLOOR, Goal::SHORTEST_TEXTURE) if action.direction < 0 => SINKS,
        (Deed::FLOOR, Goal::LOWEST_FLOOR | Goal::NEXT_FLOOR_DOWN) => SINKS,
        (Deed::FLOOR, Goal::NEXT_FLOOR_UP | Goal::SHORTEST_TEXTURE | Goal::CEILING) => RISES,
        (Deed::FLOOR, _) => SINKS | RISES,
        _ => 0,
    };
    if action.flags & Action::CRUSHES != 0 { way | CRUSHES } else { way }
}

impl<'a> Flood<'a> {
    fn carry_out(&mut self, task: FloodTask) {
        match task {
            FloodTask::Enter(Walker::Doll, sector) if !self.has_doll[sector] => {
                self.has_doll[sector] = true;
                let near = self.consequences.on_entry[sector].iter().map(|&(it, _)| it);
                let is_key = |it: &Consequence| matches!(*it, Consequence::Goal(goal) if self.consequences.goals[goal].prize.keys() != 0);
                self.tasks.extend(near.filter(is_key).map(FloodTask::Take));
                self.try_lines(sector);
            }
            FloodTask::Enter(Walker::Player, sector) if !self.reachability.reached[sector] => {
                self.reachability.reached[sector] = true;
                for &(consequence, door) in &self.consequences.on_entry[sector] {
                    match door.filter(|&door| !self.seen[door]) {
                        Some(shut) => self.on_sight[shut].push(consequence),
                        None => self.tasks.push(FloodTask::Take(consequence)),
                    }
                }
                self.tasks.push(FloodTask::See(sector));
                self.try_lines(sector);
            }
            FloodTask::See(sector) if !self.seen[sector] => {
                self.seen[sector] = true;
                self.tasks.extend(self.on_sight[sector].drain(..).map(FloodTask::Take));
                self.try_lines(sector);
            }
            FloodTask::Move(sector, motion) if motion & !self.motions[sector] != 0 => {
                self.motions[sector] |= motion;
                if motion & CRUSHES != 0 {
                    self.crush(sector);
                }
                self.move_neighbours(sector, motion);
                self.try_lines(sector);
            }
            FloodTask::Cross(walker, crossing) => self.cross(walker, crossing),
            FloodTask::Take(consequence) => self.take(consequence, Walker::Player),
            FloodTask::Enter(..) | FloodTask::See(_) | FloodTask::Move(..) => {}
        }
    }

    fn crush(&mut self, sector: usize) {
        self.tasks
            .extend(self.consequences.on_crushing[sector].iter().copied().map(FloodTask::Take));
    }

    /// The lines of a sector that have a back, each with the sectors on its two sides.
    fn openings(&self, sector: usize) -> impl Iterator<Item = (usize, [usize; 2])> + use<'a> {
        let (lines, borders) = (self.sector_map.lines, self.sector_map.borders_of(sector).iter());
        let open = borders.map(|&index| usize::from(index)).filter(|&it| !is_wall(&lines[it]));
        open.map(|index| (index, lines[index].sides.map(|side| side.sector.into())))
    }

    /// The lowest and the highest that a sector's floor can be, and the highest for its ceiling.
    fn heights(&self, sector: usize) -> [Cells; 3] {
        let record = &self.sector_map.sectors[sector];
        [(SINKS, -FAR, record.floor), (RISES, FAR, record.floor), (OPENS, FAR, record.ceiling)]
            .map(|(motion, far, own)| if self.motions[sector] & motion != 0 { far } else { own })
    }

    fn try_lines(&mut self, sector: usize) {
        for (index, sides) in self.openings(sector) {
            for from in [0, 1] {
                let (line, here, there) =
                    (&self.sector_map.lines[index], sides[from], sides[1 - from]);
                let [[own_lowest, feet, own_ceiling], [lowest, _, ceiling]] =
                    [here, there].map(|sector| self.heights(sector));
                let gap = own_ceiling.min(ceiling) - own_lowest.max(lowest);
                if self.seen[here] && gap > 0 {
                    self.tasks.push(FloodTask::See(there));
                }
                if gap < HEIGHT || line.flags & (Line::BLOCKS | Line::BLOCKS_PLAYER) != 0 {
                    continue;
                }
                if self.has_doll[here]
                    && self.consequences.pushes_dolls[here]
                    && lowest - STEP <= feet
                {
                    self.tasks.push(FloodTask::Cross(Walker::Doll, (index, from)));
                }
                if !self.reachability.reached[here] {
                    continue;
                }
                if lowest < feet {
                    let opened = self.ledges.leave(line, feet, self.sector_map.sectors[here].floor);
                    self.tasks
                        .extend(opened.into_iter().map(|it| FloodTask::Cross(Walker::Player, it)));
                }
                if lowest - STEP <= feet || self.ledges.can_land(line, lowest - STEP, (index, from))
                {
                    self.tasks.push(FloodTask::Cross(Walker::Player, (index, from)));
                }
            }
        }
    }

    fn cross(&mut self, walker: Walker, (index, from): Crossing) {
        let line = &self.sector_map.lines[index];
        self.tasks.push(FloodTask::Enter(walker, line.sides[1 - from].sector.into()));
        let is_set_off = action_of(self.sector_map, line).is_some_and(|action| {
            action.trigger == Trigger::WALK
                && action.flags & Action::NOT_PLAYER == 0
                && (!action.deed.teleports() || from == 0)
        });
        if is_set_off {
            self.take(Consequence::Line(index), walker);
        }
    }

    fn move_neighbours(&mut self, sector: usize, motion: u8) {
        let tile = |sector: usize| self.sector_map.sectors[sector].floor_tile;
        for (_, [front, back]) in self.openings(sector) {
            if motion & RING != 0 {
                self.tasks
                    .extend([front, back].map(|sector| FloodTask::Move(sector, motion & !RING)));
            } else if motion & STAIRS != 0
                && front == sector
                && (motion & ANY_TILE != 0 || tile(back) == tile(front))
            {
                self.tasks.push(FloodTask::Move(back, motion));
            }
        }
    }

    fn take(&mut self, consequence: Consequence, walker: Walker) {
        match consequence {
            Consequence::Goal(index) if self.consequences.goals[index].is_on(self.skill) => {
                let keys = self.consequences.goals[index].prize.keys();
                self.reachability.attained[index] = true;
                if keys & !self.reachability.keys != 0 {
                    self.reachability.keys |= keys;
                    self.tasks.extend(self.locked.drain(..).map(FloodTask::Take));
                }
            }
            Consequence::Death(kind, skills) if skills >> self.skill & 1 != 0 => {
                self.happen(kind.into());
            }
            Consequence::Line(index) => {
                let (line, [lock, exit]) =
                    (&self.sector_map.lines[index], self.consequences.of_lines[index]);
                let action = &self.sector_map.actions[usize::from(line.action)];
                if let Some(goal) = lock {
                    self.reachability.attained[goal] = true;
                }
                if !action.is_unlocked_by(self.reachability.keys) {
                    return self.locked.push(consequence);
                }
                if let Some(goal) = exit {
                    self.reachability.attained[goal] = true;
                }
                let effects = self.consequences.of_trigger(When::USED, index as u16);
                self.tasks.extend(effects.map(FloodTask::Take));
                if !action.deed.teleports() {
                    let is_local = action.has(Action::LOCAL);
                    self.perform(action, if is_local { line.sides[1].sector } else { line.tag });
                } else if let Some(sector) =
                    self.consequences.destination(self.sector_map, line, self.skill)
                {
                    self.tasks.push(FloodTask::Enter(walker, sector));
                    self.crush(sector);
                }
            }
            Consequence::Action(index) => self.do_action(index),
            Consequence::Goal(_) | Consequence::Death(..) => {}
        }
    }

    fn do_action(&mut self, index: usize) {
        let (action, skills, objective) = self.consequences.actions[index];
        if skills >> self.skill & 1 == 0 || std::mem::replace(&mut self.is_done[index], true) {
            return;
        }
        let target = usize::from(action.target);
        match action.does {
            Does::OPEN => self.tasks.push(FloodTask::Move(target, OPENS)),
            Does::TELEPORT => {
                let landing = self.sector_map.destinations[target].position;
                self.tasks
                    .push(FloodTask::Enter(Walker::Player, locate(self.sector_map, landing).0));
            }
            Does::DOUSE => {
                let effects = self.consequences.of_trigger(When::GONE, action.target);
                self.tasks.extend(effects.map(FloodTask::Take));
            }
            _ => self.tasks.extend(objective.map(|goal| FloodTask::Take(Consequence::Goal(goal)))),
        }
    }

    fn happen(&mut self, monster: u16) {
        for event in self.events.remove(&monster).unwrap_or_default() {
            self.perform(&self.sector_map.actions[usize::from(event.action)], event.tag);
        }
    }

    /// `target` is a tag, or for a local action a sector.
    fn perform(&mut self, action: &Action, target: u16) {
        let second = self.sector_map.actions.get(usize::from(action.second));
        let motion = motion(action) | second.map_or(0, motion);
        if action.has(Action::LOCAL) {
            let sector = Some(usize::from(target)).filter(|&sector| sector < self.motions.len());
            self.tasks.extend(sector.map(|sector| FloodTask::Move(sector, motion)));
        } else if self.moved.insert((target, motion)) {
            let tagged = self.consequences.tagged.get(&target).into_iter().flatten();
            self.tasks.extend(tagged.map(|&sector| FloodTask::Move(sector, motion)));
        }
    }
}
